"""What a search found, and what that cost."""

import dataclasses
import json
import math
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

_BRIEF = reprlib.Repr()
_BRIEF.maxlist = _BRIEF.maxtuple = 12


@dataclasses.dataclass(frozen=True)
class Line:
    """A move from the root, the play expected after it, and its score."""

    pv: list[Any]
    score: int
    win_in: int | None
    win_in_exact: bool | None
    payoffs: tuple[float, ...] | None = None


@dataclasses.dataclass(frozen=True)
class RootMove:
    """What MCTS learned of a move from the root. `policy` is the target for training a network."""

    move: Any
    visits: int
    value: float | None
    prior: float
    policy: float


@dataclasses.dataclass(frozen=True, eq=False)
class SearchNode:
    """What a search learned of one node. A strategy leaves as `None` what it does not record.

    A score or a value is for the player to move there. `children` maps each move that was tried to its node.
    """

    visits: int
    score: int | None
    bound: Literal["exact", "lower", "upper"] | None
    depth: int | None
    value: float | None
    payoffs: tuple[float, ...] | None
    proof: int | None
    disproof: int | None
    children: dict[Any, "SearchNode"] = dataclasses.field(default_factory=dict, repr=False)

    def walk(self) -> Iterator[tuple[tuple[Any, ...], "SearchNode"]]:
        """This node and every node below it, depth first, each with the moves that lead there."""
        waiting: list[tuple[tuple[Any, ...], SearchNode]] = [((), self)]
        while waiting:
            line, node = waiting.pop()
            yield line, node
            waiting.extend(((*line, move), child) for move, child in reversed(node.children.items()))


@dataclasses.dataclass(frozen=True, repr=False, kw_only=True)
class Report:
    """The result of any strategy. Its fields are the keys of `plytree search --json`.

    best, pv: the move to play, unless the game is over, and the line expected.
    score: an integer for the player to move. A proven win or loss is beyond ±2**29.
    win_in, margin: for a proven result, its plies and its points, negative in a loss.
    payoffs: what each player can expect. It is NaN where the search cannot say.
    lines, moves: each line that was asked for, and the statistics of MCTS for each move.
    stop: why it ended, such as "depth", "time" or "solved".
    tree: the search's tree, if `keep_tree` asked for it.
    """

    best: Any
    score: int
    win_in: int | None
    margin: int | None
    margin_exact: bool | None
    win_in_exact: bool | None
    pv: list[Any]
    payoffs: tuple[float, ...]
    lines: list[Line]
    moves: list[RootMove]
    depth: int
    nodes: int
    leaves: int
    evaluations: int
    expansions: int
    reused: int
    cache_hits: int
    cutoffs: int
    first_move_cutoffs: int
    table_hits: int
    passes: int
    simulations: int
    counters: dict[str, int]
    tree_bytes: int
    full: bool
    seconds: float
    stop: str
    length: int | None = None
    tree: SearchNode | None = None

    def __repr__(self) -> str:
        shown: dict[str, object] = {"best": self.best, "score": self.score, "win_in": self.win_in}
        shown["margin"] = self.margin or None
        if len(self.payoffs) != 2 or self.payoffs[0] != -self.payoffs[1]:
            shown["payoffs"] = self.payoffs
        shown |= {"pv": self.pv, "depth": self.depth, "nodes": self.nodes, "stop": self.stop}
        return f"Report({', '.join(f'{name}={_BRIEF.repr(it)}' for name, it in shown.items() if it is not None)})"


def read_report(given: Mapping[str, Any], payoff_step: float) -> Report:
    fields = json.loads(given["json"])
    lines = [
        Line(**line | {"pv": pv, "payoffs": scaled(line.get("payoffs"), payoff_step)})
        for line, pv in zip(fields["lines"], given["lines"], strict=True)
    ]
    moves = [RootMove(**it | {"move": move}) for it, move in zip(fields["moves"], given["moves"], strict=True)]
    fields |= with_line(fields, lines[0].pv if lines else [], payoff_step)
    return Report(**fields | {"lines": lines, "moves": moves, "tree": _read_tree(given["tree"], payoff_step)})


def with_line(fields: Mapping[str, Any], pv: list[Any], payoff_step: float) -> dict[str, Any]:
    """A report's JSON, with its moves and its payoffs as the game gives them."""
    return {**fields, "best": pv[0] if pv else None, "pv": pv, "payoffs": scaled(fields["payoffs"], payoff_step)}


def scaled(steps: Sequence[float | None] | None, payoff_step: float) -> tuple[float, ...] | None:
    if steps is None:
        return None
    return tuple(math.nan if count is None else count * payoff_step for count in steps)


def _read_tree(flat: Sequence[dict[str, Any]], payoff_step: float) -> SearchNode | None:
    nodes: list[SearchNode] = []
    for fields in flat:
        parent = fields.pop("parent", None)
        move = fields.pop("move", None)
        fields["payoffs"] = scaled(fields["payoffs"], payoff_step)
        nodes.append(SearchNode(**fields))
        if parent is not None:
            nodes[parent].children[move] = nodes[-1]
    return nodes[0] if nodes else None
