"""A game in Python, and the description of it that the library is given."""

import dataclasses
import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar, overload

from plytree._keys import PlainKeys

# The name of a state's method, or a function that takes the state first.
Method = str | Callable[..., Any]
Criterion = Callable[[Any, int], float]
Criteria = Mapping[str, Criterion | tuple[float, Criterion]]
_Function = TypeVar("_Function", bound=Callable[..., float])

REQUIRED = ("turn", "moves", "play", "outcome", "key")
HINTS = (
    "chances",
    "priority",
    "is_noisy",
    "plies_left",
    "plies_to_solve",
    "symmetric_key",
    "observation",
    "move_number",
)
# The first so many moves to be met get a place in the history and transposition tables.
MOVE_CODES = 1 << 14
_WEIGHT = "_plytree_weight"


class Game(Protocol):
    """A state of a game of perfect information. Any class with these five methods is one.

    By default two players have a zero sum, and get 1, 0 or -1. These attributes say otherwise:

    players: from 1 to 8.
    zero_sum: whether the payoffs add up to 0. It is true by default only for two players.
    payoff_range: the least and the most that a player can get, as in (-64, 64).
    payoff_step: what every payoff is a multiple of, if that is not 1.

    For dice, have `turn` give `CHANCE`, and write `chances()`. It maps each move to its probability.

    The rest are optional hints:

    alternates: true if two players always take turns, so that `turn` is asked only at the start.
    repeats: true if a position can recur. Its third occurrence then draws.
    name, __str__(): the game's name, and a picture of the state.
    priority(move): a number. Moves of higher priority are searched first.
    is_noisy(move): whether a move, such as a capture, is to be followed by quiescence search.
    plies_left(): the most plies that the game can still last.
    plies_to_solve(): in a puzzle, a lower bound on the plies to a solution.
    symmetric_key(): a key that is the same for positions that are symmetric.
    observation(), move_count, move_number(move): a network's input, and the length of and a place in its policy.
    """

    def turn(self) -> int:
        """The player to move, from 0. Turns need not alternate."""

    def moves(self) -> Iterable[Any]:
        """The legal moves, as any hashable values. A forced pass is a move. It is not asked once the game is over."""

    def play(self, move: Any, /) -> "Game":
        """A new state. This one must not change."""

    def outcome(self) -> float | Sequence[float] | None:
        """`None` while the game goes on, and then the first player's payoff, or one for each player."""

    def key(self) -> Hashable:
        """A value that is equal only for states that are the same. It may leave out whose turn it is."""


@overload
def criterion(method: _Function, /) -> _Function: ...
@overload
def criterion(*, weight: float) -> Callable[[_Function], _Function]: ...
def criterion(method: _Function | None = None, /, *, weight: float = 1) -> Any:
    """Marks a game's method as a criterion. A node's fitness is the weighted mean of the criteria.

    The method takes a player's number, and says from -1 to 1 how good the state is for that player. Where two play
    for a zero sum, it is asked only about the player to move, and the other gets the negative. It must depend only on
    what the key covers. A mean of 1 is a fitness of 100,000.
    """

    def mark(method: _Function) -> _Function:
        setattr(method, _WEIGHT, weight)
        return method

    return mark if method is None else mark(method)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Rules:
    """How to ask a game's states each question."""

    name: str
    players: int
    # Whether two play for a zero sum.
    has_sides: bool
    # The library's payoffs are whole numbers of steps. These are the least and the most, and the greatest sum.
    payoff_step: float
    payoff_steps: tuple[int, int]
    total_steps: int | None
    alternates: bool = False
    repeats: bool = False
    move_codes: int = MOVE_CODES
    move_count: int = 0
    # What `turn` gives when, and only when, the game is over, if there is such a number.
    end_turn: int | None = None
    # The moves that led to the start. A game that gives them must have small integers for moves.
    history: Sequence[int] | None = None

    turn: Method
    moves: Method
    play: Method
    outcome: Method
    # Without one, two states are the same only if the same moves lead to them.
    key: Method | None
    plain_key: PlainKeys = dataclasses.field(default_factory=PlainKeys)
    draw: Method
    # For states that can change: a copy to hand out, and a move played in place.
    copy: Method | None = None
    apply: Method | None = None
    chances: Method | None = None
    priority: Method | None = None
    is_noisy: Method | None = None
    plies_left: Method | None = None
    plies_to_solve: Method | None = None
    symmetric_key: Method | None = None
    observation: Method | None = None
    move_number: Method | None = None
    criteria: Sequence[tuple[str, float, Method]] = ()


def rules_of(state: Any, criteria: Criteria | None) -> Rules:
    _check_methods(state)
    players = _count(state, "players", 2, most=8)
    zero_sum = getattr(state, "zero_sum", players == 2)
    hints: dict[str, Any] = {hint: hint for hint in HINTS if callable(getattr(state, hint, None))}
    alternates = bool(getattr(state, "alternates", False))
    if alternates and (players != 2 or "chances" in hints):
        raise ValueError("alternates is for two players, with no chance")

    step = getattr(state, "payoff_step", 1)
    has_picture = any("__str__" in vars(kind) for kind in type(state).__mro__[:-1])
    move_count = _count(state, "move_count", 0, most=1 << 24) if "observation" in hints else 0
    return Rules(
        name=str(getattr(state, "name", type(state).__name__)),
        players=players,
        has_sides=bool(players == 2 and zero_sum),
        payoff_step=step,
        payoff_steps=steps_in(getattr(state, "payoff_range", (-1, 1)), step),
        total_steps=0 if zero_sum else None,
        alternates=alternates,
        repeats=bool(getattr(state, "repeats", False)),
        move_count=move_count,
        turn="turn",
        moves="moves",
        play="play",
        outcome="outcome",
        key="key",
        draw=str if has_picture else _draw_key,
        criteria=weighted(_marked_criteria(type(state)) if criteria is None else criteria),
        **hints,
    )


def steps_in(payoff_range: tuple[float, float], step: float) -> tuple[int, int]:
    if not 0 < step < math.inf:
        raise ValueError(f"payoff_step must be above 0, not {step!r}")
    least, most = payoff_range
    if not -(1 << 30) < least / step <= most / step < 1 << 30:
        raise ValueError(f"payoff_range needs two finite payoffs, the least first, not {payoff_range!r}")
    return round(least / step), round(most / step)


def weighted(criteria: Criteria) -> list[tuple[str, float, Method]]:
    found: list[tuple[str, float, Method]] = []
    for name, given in criteria.items():
        weight, function = given if isinstance(given, tuple) else (1, given)
        if not 0 <= weight <= 1e12:
            raise ValueError(f"the weight of {name} must be from 0 to 1e12, not {weight!r}")
        found.append((name, weight, function))
    return found


def _count(state: object, attribute: str, usual: int, most: int) -> int:
    if not hasattr(state, attribute):
        return usual
    count = getattr(state, attribute)
    if not hasattr(count, "__index__") or not 1 <= count <= most:
        raise ValueError(f"a game's attribute {attribute} is a number from 1 to {most:,}, not {count!r}")
    return int(count)


def _check_methods(state: Any) -> None:
    if hasattr(state, "get_game") and not hasattr(state, "moves"):
        raise TypeError("for a state of OpenSpiel, call Tree.from_open_spiel")
    if isinstance(state, type):
        raise TypeError(f"give a state, as in {state.__name__}(), and not the class")
    missing = [f"{name}()" for name in REQUIRED if not callable(getattr(state, name, None))]
    if missing:
        raise TypeError(f"a game is a name or has five methods, and {type(state).__name__} has no method {missing[0]}")


def _marked_criteria(kind: type) -> Criteria:
    members = {name: getattr(kind, name, None) for name in dir(kind)}
    marked: dict[str, Any] = {name: member for name, member in members.items() if hasattr(member, _WEIGHT)}
    return {name: (getattr(method, _WEIGHT), method) for name, method in marked.items()}


def _draw_key(state: Game) -> str:
    return repr(state.key())
