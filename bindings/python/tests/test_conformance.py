"""The conformance check names what a game gets wrong."""

import copy
import itertools

import pytest
from games import Bet, Coins, Count, Sticks, TicTacToe

import plytree


class Sets(Sticks):
    """Equal states list their moves and their keys in different orders."""

    def moves(self):
        return sorted(super().moves(), reverse=getattr(self, "took", 0) == 1)

    def play(self, take):
        child = super().play(take)
        object.__setattr__(child, "took", take)
        return child

    def key(self):
        return self.left, frozenset([0, 8] if getattr(self, "took", 0) == 1 else [8, 0])


@pytest.mark.parametrize("game", [TicTacToe(), Sets(12), Sticks(9, players=3), Coins((1, 5, 2)), Bet(), Count(22)])
def test_sound_games_pass(game):
    assert plytree.check_game(game) is None


class SharesItsPile:
    def __init__(self):
        self.pile = []

    def turn(self):
        return len(self.pile) % 2

    def moves(self):
        return [1, 2]

    def play(self, move):
        child = copy.copy(self)
        child.pile.append(move)
        return child

    def outcome(self):
        return 0 if len(self.pile) > 3 else None

    def key(self):
        return tuple(self.pile)


class ForgetsCells(TicTacToe):
    def key(self):
        return self.board[:5]


class Fickle(Sticks):
    calls = itertools.count()

    def moves(self):
        return [1, 2][: 1 + next(self.calls) % 2]


class Stuck(Sticks):
    def outcome(self):
        return None


class Repeats(Sticks):
    def moves(self):
        return [1, 1]


class KeepsTheTurn(Sticks):
    alternates = True

    def turn(self):
        return 0


class Miscounts(Sticks):
    def plies_left(self):
        return 3


class Unhashable(Sticks):
    def key(self):
        return [self.left]


class LooksBack(Coins):
    def play(self, end):
        child = LooksBack(**vars(super().play(end)))
        object.__setattr__(child, "last", end)
        return child

    @plytree.criterion
    def leftward(self, player):
        return int(getattr(self, "last", "") == "left")


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (SharesItsPile(), r"at the start: play\(1\) changes its own state"),
        (ForgetsCells(), "leaves something out"),
        (Fickle(9), r"moves\(\) gives another answer"),
        (Stuck(1), r"after \[1\]: there is no move and no outcome"),
        (Repeats(5), "listed twice"),
        (KeepsTheTurn(9), "alternates"),
        (Miscounts(9), "plies_left"),
        (Unhashable(3), "not hashable"),
        (Sticks(0), "must give None until"),
        (LooksBack((0, 0, 0, 0)), "leftward"),
    ],
)
def test_a_fault_is_named(game, message):
    with pytest.raises(plytree.ConformanceError, match=message):
        plytree.check_game(game)


def test_a_games_own_exception_comes_back_as_itself():
    class Raising(Sticks):
        @plytree.criterion
        def broken(self, player):
            return int("many")

    with pytest.raises(ValueError, match="many") as caught:
        plytree.check_game(Raising(5))
    assert caught.type is ValueError
