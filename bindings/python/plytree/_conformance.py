"""Checks that a game in Python keeps its contract."""

import dataclasses
import random
from collections.abc import Hashable
from typing import Any

from plytree import _core
from plytree._options import as_options
from plytree._rules import Game, Rules, rules_of

_LONGEST_GAME = 300
_NO_MEMORY = as_options({"retain": "never"})


class ConformanceError(ValueError):
    """A game breaks its contract. The message says where, and how."""


def check_game(game: Game, games: int = 50) -> None:
    """Plays seeded random games, and raises `ConformanceError` at the first fault in the rules, hints or criteria.

    A search does not look for these faults, and gives wrong answers if there are any.
    """
    rules = _for_checking(rules_of(game, None))
    if games < 1:
        raise ValueError(f"the check needs at least one game, not {games}")
    if (outcome := game.outcome()) is not None:
        raise ConformanceError(f"at the start: outcome() gives {outcome!r}, and must give None until the game is over")
    for seed in range(games):
        _check_random_game(game, random.Random(seed))
    try:
        _core.Tree.scripted(game, rules, _NO_MEMORY).check(games)
    except ValueError as error:
        is_from_the_game = error.__traceback__ is not None and error.__traceback__.tb_next is not None
        if is_from_the_game:
            raise
        raise ConformanceError(str(error)) from None


def _for_checking(rules: Rules) -> Rules:
    """The library's check expects more than a game in Python need give."""

    def moves(state: Game) -> list[Any]:
        return sorted(state.moves(), key=str)

    def chances(state: Any) -> list[Any]:
        return sorted(dict(state.chances()).items(), key=str)

    # Equal sets may be listed and printed in different orders, and a game may have more moves than codes.
    draw = rules.draw if rules.draw is str else lambda state: ""
    return dataclasses.replace(rules, moves=moves, chances=rules.chances and chances, draw=draw, move_codes=0)


@dataclasses.dataclass(frozen=True)
class _Answers:
    """What a state says of itself."""

    key: Hashable
    outcome: str
    turn: int | None
    moves: list[Any]

    @classmethod
    def of(cls, state: Any) -> "_Answers":
        outcome = state.outcome()
        if outcome is not None:
            return cls(state.key(), repr(outcome), None, [])
        turn = state.turn()
        is_chance = turn == _core.CHANCE and hasattr(state, "chances")
        return cls(state.key(), "None", turn, list(dict(state.chances()) if is_chance else state.moves()))

    def first_difference(self, other: "_Answers") -> str | None:
        names = [field.name for field in dataclasses.fields(self)]
        return next((name for name in names if getattr(self, name) != getattr(other, name)), None)


def _check_random_game(start: Any, rng: random.Random) -> None:
    """Finds the faults that only Python allows. The library's own check then finds the rest."""
    state = start
    line: list[Any] = []
    while len(line) < _LONGEST_GAME:
        answers = _Answers.of(state)
        fault = _fault_in(answers, state)
        for move in answers.moves:
            fault = fault or _fault_in_move(answers, state, move)
        if fault:
            raise ConformanceError(f"after {line!r}: {fault}" if line else f"at the start: {fault}")
        if not answers.moves:
            return
        line.append(rng.choice(answers.moves))
        state = state.play(line[-1])


def _fault_in(answers: _Answers, state: Any) -> str | None:
    if not _is_hashable(answers.key):
        return f"key() gives {answers.key!r}, which is not hashable"
    for move in answers.moves:
        if not _is_hashable(move):
            return f"the move {move!r} is not hashable"
        if answers.moves.count(move) > 1:
            return f"the move {move!r} is listed twice"
    if answers.turn is not None and not answers.moves:
        return "there is no move and no outcome: end the game here, or add a pass"
    if method := answers.first_difference(_Answers.of(state)):
        return f"{method}() gives another answer when it is asked again, or values that are compared by identity"
    return None


def _fault_in_move(answers: _Answers, state: Any, move: Any) -> str | None:
    child = state.play(move)
    if child is state or answers.first_difference(_Answers.of(state)):
        return f"play({move!r}) changes its own state, or returns it: copy the state, and change the copy"
    if child is None:
        return f"play({move!r}) returns None, and not the new state"
    key = child.key()
    if _is_hashable(key) and key != state.play(move).key():
        return f"play({move!r}) gives another key each time: compare keys by value, and for dice write chances()"
    if getattr(state, "alternates", False) and child.outcome() is None and child.turn() == answers.turn:
        return f"the turn stays after {move!r}, though alternates is set"
    return None


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
