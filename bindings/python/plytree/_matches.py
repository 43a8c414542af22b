"""Matches, tournaments and tuning."""

import io
import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from plytree import _core
from plytree._core import Node
from plytree._options import Conditions
from plytree._progress import Progress, listening
from plytree._results import Table, frame, json_lines
from plytree._strategy import Strategy, spelled, split_spec
from plytree._tablebase import Tablebase
from plytree._task import Strategies, Sweep, Task, cores_of
from plytree._tree import Tree

if TYPE_CHECKING:
    import pandas


class Match:
    """The result of `match`, for the first strategy.

    wins, draws, losses, score: its games, and its share of the points.
    elo, elo_low, elo_high: its lead and the 95% interval, or `None` where they are undefined.
    summary: the keys of `plytree match --json`.
    games: for each game, its `pair`, the first strategy's `player` and `score`, its `reason` and its `moves` as text.
    """

    def __init__(self, names: Sequence[str], summary: str, text: str, games: Sequence[str]) -> None:
        self.summary: dict[str, Any] = json.loads(summary)
        self.games: list[dict[str, Any]] = sorted(map(json.loads, games), key=lambda game: game["pair"])
        self.wins: int = self.summary["wins"]
        self.draws: int = self.summary["draws"]
        self.losses: int = self.summary["losses"]
        self.score: float | None = (self.wins + self.draws / 2) / len(self.games) if self.games else None
        self.elo: float | None = self.summary["elo"]
        self.elo_low: float | None = self.summary["elo_low"]
        self.elo_high: float | None = self.summary["elo_high"]
        self._text = f"{' against '.join(names)}: {text}"

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each game."""
        return frame(self.games)

    def __repr__(self) -> str:
        return self._text


class Tournament(Table):
    """The result of `tournament`. In a notebook or as HTML, it plots Elo against each swept key.

    rows: each entrant in the order given, with the keys of `plytree tournament --json` and each swept key.
    """

    def __init__(self, renderings: Mapping[str, str], task: Task) -> None:
        super().__init__(renderings)
        self.rows = [task.with_swept_keys(row) for row in json_lines(self.render("json"))]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each entrant."""
        return frame(self.rows)


class Tuning(Table):
    """The result of `tune`. It is fitted to those games, so test it by a match with another seed.

    strategy: the strategy with its tuned keys.
    values: each tuned key's value.
    """

    def __init__(self, renderings: Mapping[str, str], start: Strategy, keys: Mapping[str, str]) -> None:
        super().__init__(renderings)
        _, settings = split_spec(json.loads(self.render("json"))["strategy"])
        tuned: dict[str, Any] = {key: settings[key] for key in keys.values()}
        self._columns = {f"values.{key}": given for given, key in keys.items()}
        self.strategy = Strategy(start, **tuned)
        self.values: dict[str, float] = {given: json.loads(settings[key]) for given, key in keys.items()}

    def to_pandas(self) -> "pandas.DataFrame":
        """The path that the values took, with a column for each key."""
        import pandas

        path = pandas.read_csv(io.StringIO(self.render("csv")))
        return path.rename(columns=self._columns)


def match(
    tree: Tree | Node,
    first: str | Strategy,
    second: str | Strategy,
    *,
    pairs: int | None = None,
    sprt: tuple[float, float] | None = None,
    openings: Sequence[Tree | Node] = (),
    tablebase: Tablebase | None = None,
    progress: Progress = True,
    **conditions: Unpack[Conditions],
) -> Match:
    """Plays pairs of games, each pair from one opening with the sides exchanged.

    A move gets 10,000 nodes unless a limit or `tc` is given. From the start of a game, each opening is four random
    plies. From a later position, every pair starts there.

    pairs: 50 by default.
    sprt: stop when a sequential test has chosen between two differences in normalised Elo.
    openings: trees of the same game to start from.
    conditions: `depth`, `nodes`, `time`, `simulations`, `table`, `threads` and `seed`, as for `search`. Also `tc`,
        `random_plies`, `max_plies`, `resign`, `draw` and `concurrency`, as on the command line. `out` is a file that
        keeps each pair, and from which the match resumes.
    """
    with listening(progress, "pairs") as listener:
        task = Task(tree, [first, second], {"pairs": pairs, **conditions}, tablebase=tablebase, progress=listener)
        if not task.tree.has_sides:
            raise ValueError("a match is for two players with a zero sum: use tournament, which rotates the seats")
        result = Match(task.specs, *_core.play_match(task, cores_of(openings), sprt))
    played, distinct = len(result.games) // 2, result.summary["distinct"]
    if distinct == 1 < played:
        advice = "give openings, or play from the start of the game with random_plies"
        warnings.warn(f"all {played} pairs are the same: {advice}", RuntimeWarning, stacklevel=2)
    return result


def tournament(
    tree: Tree | Node,
    strategies: Strategies,
    *,
    sweep: Sweep | None = None,
    pairs: int = 50,
    gauntlet: bool = False,
    openings: Sequence[Tree | Node] = (),
    tablebase: Tablebase | None = None,
    progress: Progress = True,
    **conditions: Unpack[Conditions],
) -> Tournament:
    """Plays a `match` between every two entrants, and rates each against the first.

    Unless two play for a zero sum, it plays so many rounds, in which each entrant has each seat.

    sweep: enter a strategy once for each value of each key, as in {"simulations": [10, 100, 1000]}.
    gauntlet: the others meet only the first entrant.
    conditions: as for `match`.
    """
    options = {"pairs": pairs, "gauntlet": bool(gauntlet), **conditions}
    with listening(progress, "pairs") as listener:
        task = Task(tree, strategies, options, sweep=sweep, tablebase=tablebase, progress=listener)
        return Tournament(_core.tournament(task, cores_of(openings)), task)


def tune(
    tree: Tree | Node,
    strategy: str | Strategy,
    keys: str | Iterable[str] | Mapping[str, Mapping[str, float]],
    *,
    pairs: int = 1000,
    batch: int = 8,
    rate: float = 1.0,
    openings: Sequence[Tree | Node] = (),
    progress: Progress = True,
    **conditions: Unpack[Conditions],
) -> Tuning:
    """Looks for better values of a strategy's numbers, by SPSA over pairs of games against itself.

    keys: numeric keys, or "weight.NAME" for a criterion. A mapping can give each a "step", a "low" and a "high".
    batch: move the values after so many pairs.
    rate: move them this many times as far as usual.
    conditions: as for `match`.
    """
    bounds = keys if isinstance(keys, Mapping) else {key: {} for key in ([keys] if isinstance(keys, str) else keys)}
    options = {"pairs": pairs, "batch": batch, "rate": rate, **conditions}
    with listening(progress, "pairs") as listener:
        task = Task(tree, [strategy], options, progress=listener)
        spellings = {key: spelled(key, task.own_keys) for key in bounds}
        parameters = [
            f"{spellings[key]}:{','.join(f'{name}={value}' for name, value in bounds[key].items())}" for key in bounds
        ]
        return Tuning(_core.tune(task, cores_of(openings), parameters), task.strategies[0], spellings)
