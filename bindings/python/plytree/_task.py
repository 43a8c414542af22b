"""What a search and every experiment are given, in the library's terms."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from plytree import _core
from plytree._core import Node
from plytree._options import as_options
from plytree._progress import Listener
from plytree._strategy import Definition, Strategy, checked_value, definitions_of, own_keys_of, spelled, split_spec
from plytree._tablebase import Tablebase
from plytree._tree import Tree, core_of

Strategies = str | Strategy | Iterable[str | Strategy]
Sweep = Mapping[str, Iterable[object]]


@dataclasses.dataclass(frozen=True)
class SweptKey:
    # The key as its user wrote it, and as a spec does.
    given: str
    key: str
    # The values as they were given, by their text.
    values: dict[str, object]

    def value_in(self, spec: str) -> object:
        text = split_spec(spec)[1].get(self.key)
        return None if text is None else self.values.get(text, text)


class Task:
    def __init__(
        self,
        tree: Tree | Node,
        strategies: Strategies | None,
        options: Mapping[str, object],
        *,
        sweep: Sweep | None = None,
        tablebase: Tablebase | None = None,
        progress: Listener | None = None,
    ) -> None:
        if strategies is None:
            strategies = []
        elif isinstance(strategies, Mapping):
            raise TypeError("give a list of strategies: results call each by its spec")
        elif isinstance(strategies, str) or not isinstance(strategies, Iterable):
            strategies = [strategies]
        self.strategies = [Strategy(strategy) for strategy in strategies]
        _check_simulations(self.strategies, options)
        self.own_keys = own_keys_of(self.strategies)
        self.swept = [self._swept(key, values) for key, values in (sweep or {}).items()]

        # The library reads these.
        self.tree = core_of(tree)
        self.specs = [strategy.spec for strategy in self.strategies]
        self.definitions: list[Definition] = definitions_of(self.strategies)
        self.sweeps = [f"{swept.key}={','.join(swept.values)}" for swept in self.swept]
        self.tablebase = None if tablebase is None else tablebase._core
        self.options = as_options(options)
        self.progress = progress

    def _swept(self, key: str, values: Iterable[object]) -> SweptKey:
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"the sweep of {key} needs a list of values, not {values!r}")
        return SweptKey(key, spelled(key, self.own_keys), {checked_value(key, value): value for value in values})

    def with_swept_keys(self, row: dict[str, Any]) -> dict[str, Any]:
        """The row with a column for each swept key, after its strategy. A key that it has already gets a prefix."""
        columns = {
            f"swept_{swept.given}" if swept.given in row else swept.given: swept.value_in(row["strategy"])
            for swept in self.swept
        }
        return {"strategy": row["strategy"], **columns, **row}


def _check_simulations(strategies: Sequence[Strategy], options: Mapping[str, object]) -> None:
    limits = [name for name in ("depth", "nodes", "time", "simulations", "tc") if options.get(name) is not None]
    for definition in filter(None, (strategy._definition for strategy in strategies)):
        if limits == ["simulations"] and definition.logits is None and not definition.abilities.simulates:
            advice = "limit its nodes, depth or time too, or register it with simulates=True"
            raise ValueError(f"{definition.name} makes no simulations: {advice}")


def cores_of(trees: Sequence[Tree | Node]) -> list[_core.Tree]:
    return [core_of(tree) for tree in trees]
