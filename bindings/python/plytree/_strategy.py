"""Strategies as Python values: shipped ones with their keys, networks, and searches written in Python."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, overload

from plytree import _core
from plytree._network import Network, predict
from plytree._options import as_text
from plytree._run import Run

Setting = bool | int | float | str

# The keywords of `search` and of `Strategy`, and the keys that any strategy takes.
_RESERVED = (
    {"depth", "nodes", "time", "simulations", "table", "threads", "seed"}
    | {"tree", "strategy", "lines", "ties", "only", "keep_tree", "tablebase"}
    | {"network", "logits", "name", "fitness", "order"}
)


@dataclasses.dataclass(frozen=True)
class Abilities:
    chance: bool = False
    any_players: bool = False
    simulates: bool = False
    exact: bool = False


@dataclasses.dataclass(frozen=True, eq=False)
class Definition:
    """A strategy that the library does not ship, as the library is given it."""

    name: str
    summary: str
    # What the user gave, and what the library calls.
    source: object
    function: Callable[..., Any]
    # `None` unless it is a network.
    logits: bool | None = None
    defaults: Sequence[tuple[str, Setting]] = ()
    abilities: Abilities = Abilities()


# The strategies that `@strategy` has made, by name.
REGISTERED: dict[str, Definition] = {}


class Strategy:
    """A strategy with its keys. Wherever one is taken, so is a spec such as "mcts:select=puct,fpu=0.2".

    `Strategy("mcts", select="puct", noise_alpha=0.3)` is the spec "mcts:select=puct,noise-alpha=0.3".

    network: for "mcts", a callable that takes the place of rollouts. It gets a `float32` array with an observation in
        each row. It gives the policies, with `move_count` weights in each row, and the values, from -1 to 1 for the
        player to move. Unless two play for a zero sum, each row of values has one for every player.
    logits: whether the network's policies are logits.
    name: what results call the network. Two networks in one experiment need different names.
    """

    def __init__(
        self,
        spec: "str | Strategy",
        /,
        *,
        network: Network | None = None,
        logits: bool = False,
        name: str | None = None,
        **keys: object,
    ) -> None:
        if not isinstance(spec, str | Strategy):
            raise TypeError(f"a strategy is a name, a Strategy, or a function under @plytree.strategy, not {spec!r}")
        base, settings = split_spec(str(spec))
        self._definition: Definition | None = spec._definition if isinstance(spec, Strategy) else REGISTERED.get(base)
        if network is not None:
            if base != "mcts":
                raise ValueError(f"only mcts takes a network, not {base}")
            base = _checked_name(name or "network")
            self._definition = Definition(
                base, "MCTS with a network", network, functools.partial(predict, network), logits
            )
        elif logits or name:
            raise TypeError("logits and name are for a network")

        own_keys = own_keys_of([self])
        settings |= {spelled(key, own_keys): checked_value(key, value) for key, value in keys.items()}
        written = ",".join(f"{key}={value}" for key, value in settings.items())
        self.spec: str = f"{base}:{written}" if written else base

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Strategy) and (self.spec, self._definition) == (other.spec, other._definition)

    def __hash__(self) -> int:
        return hash(self.spec)

    def __str__(self) -> str:
        return self.spec

    def __repr__(self) -> str:
        return f"Strategy({self.spec!r})"


@overload
def strategy(function: Callable[..., object], /) -> Strategy: ...
@overload
def strategy(
    *, name: str | None = None, exact: bool = ..., chance: bool = ..., any_players: bool = ..., simulates: bool = ...
) -> Callable[[Callable[..., object]], Strategy]: ...
def strategy(function: Callable[..., object] | None = None, /, *, name: str | None = None, **abilities: bool) -> Any:
    """Registers `function(run)` as a strategy, under its own name or `name`. It replaces an earlier one of that name.

    The function's other parameters need defaults, and are its keys, which can be swept and tuned.

    exact: it gives the minimax score, so a comparison checks it against the other exact strategies.
    chance: it can search a game with dice.
    any_players: it can search a game that is not for two players with a zero sum.
    simulates: it calls `run.next_simulation`, and so obeys a limit on simulations.
    """

    def register(function: Callable[..., object]) -> Strategy:
        def call(core: _core.Run, /, **settings: Setting) -> None:
            Run(core)._conduct(function, settings)

        own_name = _checked_name(name or function.__name__)
        summary = (inspect.getdoc(function) or "a strategy in Python").splitlines()[0]
        defaults = _defaults_of(function)
        REGISTERED[own_name] = Definition(own_name, summary, function, call, None, defaults, Abilities(**abilities))
        return Strategy(own_name)

    return register if function is None else register(function)


def definitions_of(strategies: Sequence[Strategy]) -> list[Definition]:
    """Their definitions, and every registered one, since an adapter may name any."""
    given: dict[str, Definition] = {}
    for definition in filter(None, (strategy._definition for strategy in strategies)):
        earlier = given.setdefault(definition.name, definition)
        if (earlier.source, earlier.logits) != (definition.source, definition.logits):
            raise ValueError(f"two strategies are called {definition.name}: give each a name of its own, by name=")
    return list((REGISTERED | given).values())


def own_keys_of(strategies: Sequence[Strategy]) -> set[str]:
    definitions = filter(None, (strategy._definition for strategy in strategies))
    return {key for definition in definitions for key, _ in definition.defaults}


def spelled(key: str, own_keys: Collection[str]) -> str:
    """The library's keys have hyphens, which a keyword cannot. Names from Python code stay as they are."""
    return key if key in own_keys or "." in key else key.replace("_", "-")


def checked_value(key: str, value: object) -> str:
    text = as_text(value)
    if "," in text:
        raise ValueError(f"the value of {key} cannot have a comma: {text!r}")
    return text


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """A spec's name and its settings. A comma between quotes, as in an engine's arguments, does not split."""
    name, _, written = spec.partition(":")
    settings: dict[str, str] = {}
    for setting in re.findall(r"""(?:(?<=[= ])(?:"[^"]*"|'[^']*')|[^,])+""", written):
        key, has_value, value = (part.strip() for part in setting.partition("="))
        if key and (not has_value or key in settings):
            raise ValueError(f"{key!r} in {spec!r} needs exactly one value: write KEY=VALUE")
        if key:
            settings[key] = value
    return name.strip(), settings


def _checked_name(name: str) -> str:
    if not re.fullmatch(r"[\w.-]+", name):
        raise ValueError(f"a strategy's name is one word, not {name!r}")
    if name in _shipped_names():
        raise ValueError(f"{name} is the name of a shipped strategy: choose another")
    return name


@functools.cache
def _shipped_names() -> set[str]:
    return {"uci", *(name for name, _, _ in _core.strategies(_core.Tree.shipped("tictactoe", {}), []))}


def _defaults_of(function: Callable[..., object]) -> list[tuple[str, Setting]]:
    parameters: Mapping[str, inspect.Parameter] = inspect.signature(function).parameters
    defaults = [(key, parameter.default) for key, parameter in parameters.items()][1:]
    for key, default in defaults:
        if key in _RESERVED:
            raise TypeError(f"{key} is a keyword of every search: rename the parameter, or use run.depth or run.seed")
        if not isinstance(default, Setting):
            raise TypeError(f"the parameter {key} needs a default that is a bool, a number or text")
    return defaults
