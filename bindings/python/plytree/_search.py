"""One search, and the strategies that can make it."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from plytree import _core
from plytree._core import Node
from plytree._report import Report, read_report
from plytree._strategy import Strategy, definitions_of
from plytree._tablebase import Tablebase
from plytree._task import Task
from plytree._tree import Tree, core_of

_WHOLE_TREE = 1_000_000


def search(
    tree: Tree | Node,
    strategy: str | Strategy | None = None,
    *,
    depth: int | None = None,
    nodes: int | str | None = None,
    time: float | str | None = None,
    simulations: int | str | None = None,
    table: int | str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    lines: int = 1,
    ties: bool = False,
    only: Iterable[Any] | None = None,
    keep_tree: int | None = None,
    tablebase: Tablebase | None = None,
    **keys: Any,
) -> Report:
    """Searches until a limit is reached, or for a second if none is given.

    strategy: "alphabeta" by default, or what suits a game with dice or another number of players.
    depth, nodes, time, simulations: the limits. Time is in seconds. Text such as "500k" or "50ms" will do.
    table: the bytes for the strategy's transposition table or statistics, 16 MiB by default.
    lines, ties: report so many of the best moves, or all that tie for best.
    only: consider only these moves at the root.
    keep_tree: report what the search learned of up to so many nodes. `True` is a million.
    tablebase: take the value of any position that it holds.
    keys: the strategy's keys, and any `network`, as for `Strategy`. A criterion's weight goes in the spec, as in
        "pvs:weight.NAME=2".
    """
    if keys:
        if strategy is None:
            raise TypeError(f"name the strategy that has the key {next(iter(keys))}")
        strategy = Strategy(strategy, **keys)
    moves = [] if only is None else list(only)
    if only is not None and not moves:
        raise ValueError("only needs at least one move")
    limits = {"depth": depth, "nodes": nodes, "time": time, "simulations": simulations}
    resources = {"table": table, "threads": threads, "seed": seed}
    wishes = {"lines": lines, "ties": bool(ties), "keep_tree": _WHOLE_TREE if keep_tree is True else keep_tree or None}
    task = Task(tree, None if strategy is None else [strategy], limits | resources | wishes, tablebase=tablebase)
    return read_report(_core.search(task, moves), task.tree.payoff_step)


@dataclasses.dataclass(frozen=True)
class Listing:
    """What a strategy does, and each of its keys with the default, or with the choices and the default first."""

    summary: str
    keys: dict[str, str]


def strategies(tree: Tree | None = None) -> dict[str, Listing]:
    """Every strategy by name, the registered ones too."""
    listings = _core.strategies(core_of(tree or Tree("chess")), definitions_of([]))
    return {name: Listing(summary, dict(keys)) for name, summary, keys in listings}
