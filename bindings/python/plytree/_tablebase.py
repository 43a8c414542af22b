"""A solved game."""

import dataclasses
from typing import Any

from plytree import _core
from plytree._core import Node
from plytree._options import StrPath, as_options
from plytree._progress import Progress, listening
from plytree._tree import Tree, core_of


@dataclasses.dataclass(frozen=True)
class PositionValue:
    """The payoff that the player to move can expect under perfect play, and the plies to a certain win or loss."""

    value: float
    plies: int | None


class Tablebase:
    """The value of every position that can be reached from a root, in a game for two with a zero sum.

    Give it to a search as `tablebase`, where the strategy "perfect" plays from it, or to a comparison as `truth`.
    """

    def __init__(self, core: _core.Tablebase) -> None:
        self._core = core

    @classmethod
    def build(
        cls,
        tree: Tree | Node,
        *,
        symmetry: bool = False,
        memory: int | str | None = None,
        threads: int | None = None,
        tolerance: float | None = None,
        progress: Progress = True,
    ) -> "Tablebase":
        """Solves the game below `tree`, or refuses if that would take more than `memory`, 4 GiB by default.

        symmetry: keep as one the positions that the game calls symmetric.
        tolerance: in a game of chance, how far a value may be from the truth.
        """
        options = as_options({"symmetry": bool(symmetry), "memory": memory, "threads": threads, "tolerance": tolerance})
        with listening(progress, "positions") as listener:
            return cls(_core.Tablebase.build(core_of(tree), options, listener))

    @classmethod
    def load(cls, path: StrPath, tree: Tree | Node) -> "Tablebase":
        """Reads a file, and checks that it is of the game that `tree` is of."""
        return cls(_core.Tablebase.load(path, core_of(tree)))

    def save(self, path: StrPath) -> None:
        """Writes a file, whole or not at all."""
        self._core.save(path)

    def probe(self, tree: Tree | Node) -> PositionValue | None:
        """The position's value, if the tablebase holds it."""
        entry = self._core.probe(core_of(tree))
        return None if entry is None else PositionValue(*entry)

    def moves(self, tree: Tree | Node) -> dict[Any, PositionValue] | None:
        """What each move is worth to the player who makes it, best first."""
        moves = self._core.moves(core_of(tree))
        return None if moves is None else {move: PositionValue(*entry) for move, entry in moves}

    def __len__(self) -> int:
        return self._core.positions

    def __repr__(self) -> str:
        return f"<Tablebase of {len(self):,} positions>"
