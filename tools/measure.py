#!/usr/bin/env python3
"""Measures plytree as whole processes, beside other programs: measure.py PLYTREE DATA [PART...]

DATA is the folder of public test files. The parts are solver, mcts, files, bishbosh, memory, threads
and growth; the default is all. mcts needs `pip install open-spiel`, and files needs pgn-extract.
Times are CPU seconds, the median of several alternating runs.
"""

import gzip
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
MIDDLEGAME = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"


def run(*command):
    """CPU seconds, peak MiB and the last line of output. GNU time gives the child's own peak."""
    with tempfile.TemporaryFile() as out, tempfile.NamedTemporaryFile("r") as peak:
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)]
        child = subprocess.Popen(timed, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"{command} failed")
        out.seek(0)
        lines = out.read().splitlines() or [b""]
        return usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024, lines[-1]


def race(*commands, rounds=3):
    results = [[run(*command) for command in commands] for _ in range(rounds)]
    return [[statistics.median(it[at][field] for it in results) for field in (0, 1)] for at in range(len(commands))]


def show(name, seconds, peak, *_):
    print(f"{name:44} {seconds:8.3f} s {peak:7.1f} MiB", flush=True)


def rate(key, *flags):
    report = json.loads(run(PLYTREE, "search", "--json", *flags)[2])
    return report[key] / report["seconds"]


def solver():
    show("Test_L2_R2", *race([PLYTREE, "solve", "--game", "connect4", "--positions", DATA / "connect4/Test_L2_R2"])[0])


def mcts():
    import pyspiel

    game, ratios, count = pyspiel.load_game("connect_four"), [], 100_000
    for seed in range(3):
        bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, count, 1000, True, seed, False)
        started = time.perf_counter()
        bot.step(game.new_initial_state())
        theirs = count / (time.perf_counter() - started)
        ours = rate("simulations", "--game", "connect4", "--strategy", "mcts", "--nodes", "800k")
        ratios.append(ours / theirs)
    print(f"simulations a second: {ours:.0f} against OpenSpiel's {theirs:.0f}; median {statistics.median(ratios):.1f}x")


def files():
    show("load SCID_ECO.pgn", *race([PLYTREE, "book", "probe", "--book", DATA / "pgn/SCID_ECO.pgn"], rounds=5)[0])
    extract = shutil.which("pgn-extract") or "/usr/games/pgn-extract"
    with tempfile.TemporaryDirectory() as folder:
        text = gzip.decompress((DATA / "openings/8moves_v3.pgn.gz").read_bytes())
        once, tenfold = Path(folder, "1.pgn"), Path(folder, "10.pgn")
        once.write_bytes(text)
        tenfold.write_bytes(text * 10)
        ours, theirs = race([PLYTREE, "book", "check", once], [extract, "-r", once], rounds=5)
        show(f"check 8moves_v3.pgn ({theirs[0] / ours[0]:.1f}x pgn-extract)", *ours)
        show("check ten times the games", *run(PLYTREE, "book", "check", tenfold))
        games = text.split(b"[Event ")
        tenfold.write_bytes(b"[Event ".join(games[: len(games) // 10]))
        for name, path in [("load a tenth of it as a book", tenfold), ("load all of it", once)]:
            show(name, *run(PLYTREE, "book", "probe", "--book", path))


def bishbosh():
    known = [("startpos", 6, 28.8, 7928), (KIWIPETE, 6, 20.7, 5811), (MIDDLEGAME, 5, 20.4, 4229)]
    ours = race(*([PLYTREE, "search", "--strategy", "bishbosh", "--position", it[0], "--depth", it[1]] for it in known))
    cpu, memory = (
        math.prod(it[2 + n] / own[n] for it, own in zip(known, ours, strict=True)) ** (1 / 3) for n in (0, 1)
    )
    print(f"against BishBosh's published figures: {cpu:.0f}x less CPU, {memory:.0f}x less memory")
    show("pvs:table=loose to depth 10", *run(PLYTREE, "search", "--strategy", "pvs:table=loose", "--depth", 10))


def memory():
    show("30M nodes, all, 128 MiB", *run(PLYTREE, "search", "--nodes", "30M", "--retain", "all", "--memory", "128MiB"))


def threads():
    flags = ["--strategy", "strong", "--time", "1s"]
    rates = [[rate("nodes", *flags, "--threads", n) for n in (1, 2)] for _ in range(5)]
    gain = statistics.median(two / one for one, two in rates)
    print(f"strong on chess: two threads give {gain:.2f}x the nodes a second")


def growth():
    for count in (1, 2):
        for nodes in ("500k", "5M"):
            command = [PLYTREE, "search", "--strategy", "strong", "--nodes", nodes, "--threads", count]
            show(f"strong, {nodes} nodes, {count} threads", *run(*command))
    for plies in (2000, 20_000):
        show(f"a game of {plies} plies", *run(PLYTREE, "eval", "--moves", "Nf3 Nf6 Ng1 Ng8 " * (plies // 4)))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    PLYTREE, DATA = sys.argv[1], Path(sys.argv[2])
    for part in (solver, mcts, files, bishbosh, memory, threads, growth):
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
