"""Small games for the tests."""

import dataclasses
import math
from collections import Counter

import plytree

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclasses.dataclass(frozen=True)
class TicTacToe:
    """A move is a row and a column. The marks are -1 and -2, which Python hashes alike."""

    board: tuple = (0,) * 9
    move_count = 9

    def turn(self):
        return (9 - self.board.count(0)) % 2

    def moves(self):
        return [divmod(cell, 3) for cell in range(9) if not self.board[cell]]

    def play(self, move):
        board = list(self.board)
        board[3 * move[0] + move[1]] = -1 - TicTacToe.turn(self)
        return dataclasses.replace(self, board=tuple(board))

    def outcome(self):
        for a, b, c in LINES:
            if self.board[a] and self.board[a] == self.board[b] == self.board[c]:
                return 1 if self.board[a] == -1 else -1
        return None if 0 in self.board else 0

    def key(self):
        return self.board

    @plytree.criterion
    def open_lines(self, player):
        def open_to(mark):
            return sum(all(self.board[cell] in (0, mark) for cell in line) for line in LINES)

        return (open_to(-1 - player) - open_to(-2 + player)) / 8

    def observation(self):
        return self.board

    def move_number(self, move):
        return 3 * move[0] + move[1]


class Endless:
    """Four moves at every node, and no end. It counts the calls of each method, by the line that leads to it."""

    def __init__(self, line=(), calls=None):
        self.line = line
        self.calls = Counter() if calls is None else calls

    def asked(self, method):
        self.calls[method, self.line] += 1

    def turn(self):
        self.asked("turn")
        return len(self.line) % 2

    def moves(self):
        self.asked("moves")
        return "abcd"

    def play(self, move):
        self.asked("play")
        return type(self)((*self.line, move), self.calls)

    def outcome(self):
        self.asked("outcome")

    def key(self):
        self.asked("key")
        return self.line

    @plytree.criterion
    def noise(self, player):
        self.asked("noise")
        value = math.sin(sum(ord(move) * 7**ply for ply, move in enumerate(self.line)))
        return -value if player else value


@dataclasses.dataclass(frozen=True)
class Sticks:
    """Take one to three. Whoever takes the last gets 1, and the others -1."""

    left: int
    players: int = 2
    mover: int = 0

    def turn(self):
        return self.mover

    def moves(self):
        return range(1, min(self.left, 3) + 1)

    def play(self, take):
        return dataclasses.replace(self, left=self.left - take, mover=(self.mover + 1) % self.players)

    def outcome(self):
        if self.left == 0:
            return [1 if (player + 1) % self.players == self.mover else -1 for player in range(self.players)]

    def key(self):
        return self.left


@dataclasses.dataclass(frozen=True)
class Coins:
    """Take a coin from either end of a row. The payoff is the lead."""

    row: tuple
    lead: int = 0
    mover: int = 0
    payoff_range = (-500, 500)

    def turn(self):
        return self.mover

    def moves(self):
        return ["left", "right"]

    def play(self, end):
        coin, row = (self.row[0], self.row[1:]) if end == "left" else (self.row[-1], self.row[:-1])
        return Coins(row, self.lead + (-coin if self.mover else coin), 1 - self.mover)

    def outcome(self):
        return None if self.row else self.lead

    def key(self):
        return self.row, self.lead


@dataclasses.dataclass(frozen=True)
class Bet:
    """One bet: a fair die that wins on a six and draws on a five, or a coin that wins three times in ten."""

    line: tuple = ()

    def turn(self):
        return plytree.CHANCE if self.line else 0

    def moves(self):
        return ["die", "coin"]

    def chances(self):
        return dict.fromkeys(range(1, 7), 1 / 6) if self.line == ("die",) else {"heads": 3, "tails": 7, "edge": 0}

    def play(self, move):
        return Bet((*self.line, move))

    def outcome(self):
        if len(self.line) == 2:
            return {6: 1, 5: 0, "heads": 1}.get(self.line[1], -1)

    def key(self):
        return self.line


@dataclasses.dataclass(frozen=True)
class Count:
    """A puzzle: reach the goal from 1, by adding one or doubling."""

    goal: int
    number: int = 1
    players = 1
    payoff_range = (0, 1)

    def turn(self):
        return 0

    def moves(self):
        return ["+1", "*2"]

    def play(self, move):
        return Count(self.goal, self.number + 1 if move == "+1" else self.number * 2)

    def outcome(self):
        return None if self.number < self.goal else int(self.number == self.goal)

    def key(self):
        return self.number

    def plies_to_solve(self):
        return math.ceil(math.log2(self.goal / self.number)) if self.number <= self.goal else None
