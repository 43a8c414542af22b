"""Several strategies on the same positions."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Unpack

from plytree import _core
from plytree._core import Node
from plytree._options import Limits, StrPath
from plytree._progress import Progress, listening
from plytree._report import with_line
from plytree._results import Table, frame, json_lines
from plytree._tablebase import Tablebase
from plytree._task import Strategies, Sweep, Task, cores_of
from plytree._tree import Tree

if TYPE_CHECKING:
    import pandas


class Comparison(Table):
    """The result of `compare`. Its table has each strategy's ratio to the first.

    rows: each search, with the keys of `plytree compare --json` and each swept key.
    ratios: each strategy at each depth, likewise.
    disagreements: a sentence for each exact strategy whose score differs from another's.
    """

    def __init__(self, given: Mapping[str, Any], task: Task) -> None:
        super().__init__(given["summary"])
        step = task.tree.payoff_step
        self.rows = [task.with_swept_keys(with_line(json.loads(row), pv, step)) for row, pv in given["searches"]]
        self.ratios = [task.with_swept_keys(row) for row in json_lines(self.render("json"))]
        self.disagreements: list[str] = given["disagreements"]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each search. Each of a strategy's own counters has a column, `counters.NAME`."""
        return frame([_flattened(row) for row in self.rows])

    def summary(self) -> "pandas.DataFrame":
        """A row for each strategy and depth, with its ratio to the first strategy and that ratio's 95% interval."""
        return frame(self.ratios)


def compare(
    tree: Tree | Node,
    strategies: Strategies | None = None,
    *,
    sample: int | None = None,
    sample_plies: tuple[int, int] = (0, 40),
    positions: Iterable[Tree | Node] | StrPath | None = None,
    sweep: Sweep | None = None,
    depths: Iterable[int] = (),
    measure: str | None = None,
    repeats: int | None = None,
    truth: Tablebase | Literal["solve"] | None = None,
    tablebase: Tablebase | None = None,
    progress: Progress = True,
    **limits: Unpack[Limits],
) -> Comparison:
    """Runs each strategy on the same positions, to depth 4 unless a limit is given.

    With no `sample` or `positions`, it searches the root, or at the start of a game a few usual positions.

    sample: draw so many positions from seeded random play, each within `sample_plies` of the root.
    positions: trees of the same game, or a file with a position on each line.
    sweep: try each value of each key, as in {"killers": [True, False]}.
    depths: search to each of these.
    measure: what the ratios are of: "leaves" by default, "nodes", "evaluations", "seconds" or any other count.
    repeats: run each search so many times, and keep the median.
    truth: grade each choice against a tablebase, or by solving its position.
    progress: whether to show a bar, or a function of the steps done and the steps in all.
    limits: `depth`, `nodes`, `time`, `simulations`, `table`, `threads` and `seed`, as for `search`.
    """
    if sample is not None and positions is not None:
        raise TypeError("give sample or positions, not both")
    if not isinstance(truth, Tablebase | None) and truth != "solve":
        raise TypeError(f'truth is a Tablebase or "solve", not {truth!r}')
    file = positions if isinstance(positions, str | os.PathLike) else None
    trees = [] if isinstance(positions, str | os.PathLike | None) else cores_of(list(positions))
    if positions is not None and file is None and not trees:
        raise ValueError("positions is empty")

    first_ply, last_ply = sample_plies
    options = {
        "sample": sample,
        "first_sample_ply": first_ply,
        "last_sample_ply": last_ply,
        "positions": file,
        "measure": measure,
        "repeats": repeats,
        "solves": truth == "solve",
        **limits,
    }
    with listening(progress, "searches") as listener:
        task = Task(tree, strategies, options, sweep=sweep, tablebase=tablebase, progress=listener)
        given = _core.compare(task, trees, list(depths), truth._core if isinstance(truth, Tablebase) else None)
    comparison = Comparison(given, task)
    if comparison.disagreements:
        warnings.warn(f"exact strategies disagree: {comparison.disagreements[0]}", RuntimeWarning, stacklevel=2)
    return comparison


def _flattened(row: Mapping[str, Any]) -> dict[str, Any]:
    plain = {key: value for key, value in row.items() if key not in ("lines", "moves", "counters")}
    return plain | {f"counters.{name}": count for name, count in row["counters"].items()}
