"""One Connect Four in plain Python, and its forms for easyAI and for OpenSpiel's searches."""

import easyAI

import plytree

WIDTH, HEIGHT = 7, 6
ORDERS = {"left to right": (0, 1, 2, 3, 4, 5, 6), "centre first": (3, 2, 4, 1, 5, 0, 6)}
# The cells of each line of four. A cell's number is its column times the height, plus its row.
LINES = [
    tuple((column + step * across) * HEIGHT + row + step * up for step in range(4))
    for column in range(WIDTH)
    for row in range(HEIGHT)
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    if column + 3 * across < WIDTH and 0 <= row + 3 * up < HEIGHT
]
LINES_THROUGH = [[line for line in LINES if cell in line] for cell in range(WIDTH * HEIGHT)]
WORTH = [len(lines) for lines in LINES_THROUGH]
ALL_WORTH = sum(WORTH)


class ConnectFour:
    """A cell is 1 for the first player's stone, and -1 for the second's."""

    columns: tuple[int, ...] = ORDERS["left to right"]

    def __init__(self, cells: tuple[int, ...] = (0,) * (WIDTH * HEIGHT), plies: int = 0, last: int = 0) -> None:
        self.cells = cells
        self.plies = plies
        self.last = last

    def turn(self) -> int:
        return self.plies % 2

    def moves(self) -> list[int]:
        return [column for column in self.columns if not self.cells[column * HEIGHT + HEIGHT - 1]]

    def play(self, column: int) -> "ConnectFour":
        cell = self.cells.index(0, column * HEIGHT)
        cells = list(self.cells)
        cells[cell] = -1 if self.plies % 2 else 1
        return ConnectFour(tuple(cells), self.plies + 1, cell)

    def outcome(self) -> int | None:
        cells = self.cells
        stone = cells[self.last]
        for a, b, c, d in LINES_THROUGH[self.last]:
            if stone and cells[a] == cells[b] == cells[c] == cells[d]:
                return stone
        return 0 if self.plies == WIDTH * HEIGHT else None

    def key(self) -> tuple[int, ...]:
        return self.cells

    @plytree.criterion
    def lines(self, player: int) -> float:
        lead = sum(stone * worth for stone, worth in zip(self.cells, WORTH, strict=True)) / ALL_WORTH
        return -lead if player else lead


class ForEasyAi(easyAI.TwoPlayerGame):
    """It takes moves back, which is quicker than easyAI's default of copying the game."""

    def __init__(self, state: ConnectFour) -> None:
        self.states = [state]
        self.current_player = state.turn() + 1
        self.players = [None, None]

    def possible_moves(self) -> list[int]:
        return self.states[-1].moves()

    def make_move(self, column: int) -> None:
        self.states.append(self.states[-1].play(column))

    def unmake_move(self, column: int) -> None:
        self.states.pop()

    def is_over(self) -> bool:
        return self.states[-1].outcome() is not None

    def scoring(self) -> float:
        state = self.states[-1]
        outcome = state.outcome()
        return state.lines(state.turn()) if outcome is None else -100 * abs(outcome)

    def ttentry(self) -> tuple[int, ...]:
        return self.states[-1].key()


class ForOpenSpiel:
    """What `alpha_beta_search` asks of a state."""

    def __init__(self, state: ConnectFour) -> None:
        self.state = state

    def clone(self) -> "ForOpenSpiel":
        return ForOpenSpiel(self.state)

    def current_player(self) -> int:
        return self.state.turn()

    def legal_actions(self) -> list[int]:
        return self.state.moves()

    def apply_action(self, column: int) -> None:
        self.state = self.state.play(column)

    def is_terminal(self) -> bool:
        return self.state.outcome() is not None

    def player_return(self, player: int) -> int:
        return (-1) ** player * (self.state.outcome() or 0)
