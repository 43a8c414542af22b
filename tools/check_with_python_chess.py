#!/usr/bin/env python3
"""Checks plytree against python-chess (`pip install chess`).

    check_with_python_chess.py books PLYTREE BOOK.bin...     the same moves and weights, along seeded lines
    check_with_python_chess.py writing PLYTREE ARCHIVE.pgn   it reads the Polyglot and PGN that we write
    check_with_python_chess.py games PLYTREE ENGINE COUNT    games at 2 s + 0.02 s, every fourth pondering

`games` reads the engine's memory from /proc, so it needs Linux.
"""

import collections
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.polyglot


def books(plytree, *paths):
    for path in paths:
        rng, expected = random.Random(0), {}
        with chess.polyglot.open_reader(path) as reader:
            for _ in range(300):
                board = chess.Board()
                while (entries := list(reader.find_all(board))) and board.ply() < 40:
                    weights = expected[board.fen()] = collections.Counter()
                    for entry in entries:
                        weights[entry.move.uci()] += entry.weight
                    board.push(rng.choice(entries).move)
        command = [plytree, "book", "probe", "--book", path, "--positions", "-", "--json"]
        lines = subprocess.check_output(command, input="\n".join(expected), text=True).splitlines()
        found = [{it["move"]: it["games"] for it in json.loads(line)["moves"]} for line in lines]
        assert expected and found == list(expected.values()), path
        print(f"{Path(path).name}: {len(found)} positions agree")


def writing(plytree, archive):
    with tempfile.TemporaryDirectory() as folder:
        book, pgn = f"{folder}/book.bin", f"{folder}/games.pgn"
        subprocess.run([plytree, "book", "build", archive, "--out", book], check=True)
        books(plytree, book)
        players = ["--strategy", "random", "--strategy", "mcts", "--nodes", "20", "--pairs", "20"]
        subprocess.run([plytree, "match", *players, "--pgn", pgn], check=True)
        ours = subprocess.check_output([plytree, "book", "check", pgn, "--json"], text=True).splitlines()
        with open(pgn) as file:
            for line in ours:
                game = chess.pgn.read_game(file)
                assert not game.errors and game.end().board().fen() == json.loads(line)["fen"]
        print(f"{len(ours)} games agree")


def games(plytree, opponent, count):
    engines = [chess.engine.SimpleEngine.popen_uci(command) for command in ([plytree, "uci"], opponent)]
    status, late, peaks = Path(f"/proc/{engines[0].transport.get_pid()}/status"), 0, []
    for number in range(int(count)):
        board, clocks, ours = chess.Board(), {chess.WHITE: 2.0, chess.BLACK: 2.0}, number % 2 == 0
        while not board.is_game_over() and not board.is_repetition(3) and not board.is_fifty_moves():
            limit = chess.engine.Limit(
                white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK], white_inc=0.02, black_inc=0.02
            )
            mine, started = board.turn == ours, time.monotonic()
            # python-chess raises an error at an illegal move or a crash.
            result = engines[not mine].play(board, limit, game=number, ponder=mine and number % 4 == 3)
            clocks[board.turn] -= time.monotonic() - started
            if clocks[board.turn] < 0:
                late += mine
                break
            clocks[board.turn] += 0.02
            board.push(result.move)
        peaks.append(int(status.read_text().split("VmRSS:")[1].split()[0]) // 1024)
    for engine in engines:
        engine.quit()
    print(f"{count} games, {late} lost on time; MiB after every tenth: {peaks[::10] + peaks[-1:]}")
    assert late == 0


if __name__ == "__main__":
    parts = {part.__name__: part for part in (books, writing, games)}
    if len(sys.argv) < 4 or sys.argv[1] not in parts:
        raise SystemExit(__doc__)
    parts[sys.argv[1]](*sys.argv[2:])
