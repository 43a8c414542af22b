#!/usr/bin/env python3
"""Writes engine-labelled positions as EPD: label.py ENGINE SEED COUNT > FILE

Stockfish plays itself from seeded random openings, with an occasional random move so that
lopsided positions occur too. Each position out of check gets its best move and score.
"""

import random
import subprocess
import sys

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
DEPTH = 4
BLUNDER_RATE = 0.02
LONGEST_GAME = 240
# Past this many centipawns a position teaches nothing more.
DECIDED = 1500


class Engine:
    def __init__(self, path):
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("setoption name Hash value 2\nisready", "readyok")

    def ask(self, commands, last):
        self.process.stdin.write(commands + "\n")
        self.process.stdin.flush()
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(last):
                return lines
        raise SystemExit("the engine ended early")

    def study(self, position):
        """Gives the FEN, whether it is check, the score (None for a mate) and the best move."""
        lines = self.ask(f"position fen {position}\nd\ngo depth {DEPTH}", "bestmove")
        at = next(i for i, line in enumerate(lines) if line.startswith("Fen: "))
        info = lines[-2].split()
        score = int(info[info.index("cp") + 1]) if "cp" in info else None
        return lines[at][5:].strip(), len(lines[at + 2].split()) > 1, score, lines[-1].split()[1]

    def legal_moves(self):
        return [line.split(":")[0] for line in self.ask("go perft 1", "Nodes") if line.endswith(": 1\n")]


def game(engine, rng):
    position, seen, random_plies = START, set(), rng.randint(2, 9)
    for ply in range(LONGEST_GAME):
        fen, check, score, move = engine.study(position)
        board, clock, _ = fen.rsplit(" ", 2)
        if score is None or abs(score) > DECIDED or board in seen or int(clock) > 30:
            return
        seen.add(board)
        if move == "(none)":
            return
        if ply >= random_plies and not check:
            yield f"{board} bm {move}; ce {score};"
        if ply < random_plies or rng.random() < BLUNDER_RATE:
            move = rng.choice(engine.legal_moves())
        position = f"{fen} moves {move}"


def main():
    if len(sys.argv) != 4:
        raise SystemExit(__doc__)
    engine, rng, left = Engine(sys.argv[1]), random.Random(int(sys.argv[2])), int(sys.argv[3])
    while left > 0:
        lines = list(game(engine, rng))[:left]
        left -= len(lines)
        sys.stdout.write("".join(line + "\n" for line in lines))


if __name__ == "__main__":
    main()
