"""Self-play, as arrays to train a network on."""

import dataclasses
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from plytree import _core
from plytree._core import Node
from plytree._network import Floats
from plytree._options import Limits, StrPath
from plytree._progress import Progress, listening
from plytree._strategy import Strategy
from plytree._task import Task
from plytree._tree import Tree

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Examples:
    """Arrays with a row for each position that was searched, in the order of the games.

    observations: the network's input.
    policies: the search's policy, with a share for each of `move_count` moves.
    legal: which of those moves were legal.
    values: how the game ended for the player to move, from -1 to 1.
    results: the same for each player.
    search_values: what the search expected for the player to move. Where it has no estimate, this is the value.
    games: the number of the game, from 1.
    """

    observations: Floats
    policies: Floats
    legal: "NDArray[np.bool_]"
    values: Floats
    results: Floats
    search_values: Floats
    games: "NDArray[np.int64]"

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Examples of {len(self):,} positions, from {len(set(self.games)):,} games>"


def selfplay(
    tree: Tree | Node,
    strategy: str | Strategy = "mcts",
    *,
    games: int = 100,
    temperature: float = 1.0,
    temperature_moves: int = 30,
    random_plies: int = 0,
    max_plies: int = 1000,
    concurrency: int = 1,
    out: StrPath | None = None,
    progress: Progress = True,
    **limits: Unpack[Limits],
) -> Examples:
    """Plays a strategy against itself. A move gets 800 simulations, or 10,000 nodes, unless a limit is given.

    A game depends only on the `seed` and its number, so give each generation a seed of its own.

    strategy: for a network, `Strategy("mcts", network=...)`.
    temperature: a move is drawn in proportion to its policy, raised to 1 / temperature. At 0 the best is played.
    temperature_moves: the temperature is 0 after so many searches in a game.
    random_plies: start each game with so many random plies, which are not searched.
    max_plies: a game this long is drawn.
    out: a file that keeps each game, and from which self-play resumes. The arrays have all of its games.
    limits: `depth`, `nodes`, `time`, `simulations`, `table`, `threads` and `seed`, as for `search`.
    """
    options = {
        "games": games,
        "temperature": temperature,
        "temperature_moves": temperature_moves,
        "random_plies": random_plies,
        "max_plies": max_plies,
        "concurrency": concurrency,
        "out": out,
        **limits,
    }
    with listening(progress, "games") as listener:
        arrays = _core.selfplay(Task(tree, [strategy], options, progress=listener))
    return _examples_of(arrays)


def _examples_of(arrays: Mapping[str, Any]) -> Examples:
    import numpy as np

    policies = np.zeros((len(arrays["games"]), arrays["move_count"]), np.float32)
    legal = np.zeros(policies.shape, np.bool_)
    places = np.array(arrays["rows"], np.intp), np.array(arrays["columns"], np.intp)
    policies[places] = arrays["shares"]
    legal[places] = True
    return Examples(
        observations=arrays["observations"],
        policies=policies,
        legal=legal,
        values=np.array(arrays["values"], np.float32),
        results=arrays["results"],
        search_values=np.array(arrays["search_values"], np.float32),
        games=np.array(arrays["games"], np.int64),
    )
