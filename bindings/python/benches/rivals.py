"""Times the Python package against the command, easyAI and OpenSpiel.

    pip install . easyAI open-spiel
    cargo build --release
    python bindings/python/benches/rivals.py target/release/plytree [command|depth|simulations]...

The two sides of a ratio take turns. Against a rival, a figure is the median of the ratios. The command runs the same
code as the package, so there it is the ratio of the best times, which noise disturbs least.
"""

import functools
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import easyAI
import numpy as np
import pyspiel
from connect_four import ORDERS, ConnectFour, ForEasyAi, ForOpenSpiel
from open_spiel.python.algorithms import mcts, minimax

import plytree

SEARCHES = [
    ("chess", "pvs", "nodes", 1_000_000),
    ("chess", "strong", "nodes", 500_000),
    ("connect4", "pvs", "nodes", 1_000_000),
    ("othello", "mtdf", "nodes", 1_000_000),
    ("hex", "mcts", "simulations", 30_000),
    ("rolit", "maxn", "nodes", 1_000_000),
]
OPEN_SPIEL_GAMES = ["tic_tac_toe", "connect_four", "breakthrough", "othello", "hex", "pig", "backgammon", "chess"]
DEPTHS = [("left to right", 6), ("left to right", 8), ("centre first", 6), ("centre first", 8), ("centre first", 10)]
OPENINGS = 8


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def report(name: str, numerator: Callable[[], float], denominator: Callable[[], float], rounds: int) -> None:
    ratios = sorted(numerator() / denominator() for _ in range(rounds))
    print(f"{name:62} {statistics.median(ratios):6.2f}   ({ratios[0]:.2f} to {ratios[-1]:.2f})", flush=True)


def against_the_command(program: str, game: str, strategy: str, limit: str, amount: int) -> None:
    def by_command() -> float:
        words = [program, "search", "--json", f"--game={game}", f"--strategy={strategy}", f"--{limit}={amount}"]
        return float(json.loads(subprocess.check_output(words))["seconds"])

    def by_python() -> float:
        return plytree.search(plytree.Tree(game), strategy, **{limit: amount}).seconds

    ours, its = zip(*((by_python(), by_command()) for _ in range(31)), strict=True)
    name = f"{game}, {strategy}: time over the command's"
    print(f"{name:62} {min(ours) / min(its):6.2f}   ({min(its):.2f} s)", flush=True)


def openings() -> list[ConnectFour]:
    rng = random.Random(0)
    return [functools.reduce(ConnectFour.play, rng.choices(range(7), k=4), ConnectFour()) for _ in range(OPENINGS)]


def to_a_depth(order: str, depth: int) -> None:
    """All three list their moves in the same order."""
    ConnectFour.columns = ORDERS[order]

    def ours(state: ConnectFour) -> object:
        return plytree.search(plytree.Tree(state), "pvs", depth=depth)

    def easy_ai(state: ConnectFour) -> object:
        return easyAI.Negamax(depth, tt=easyAI.TranspositionTable())(ForEasyAi(state))

    def open_spiel(state: ConnectFour) -> object:
        game = pyspiel.load_game("connect_four")
        return minimax.alpha_beta_search(game, ForOpenSpiel(state), lambda it: it.state.lines(state.turn()), depth)

    def timed(search: Callable[[ConnectFour], object]) -> Callable[[], float]:
        return lambda: seconds(lambda: [search(state) for state in openings()])

    report(f"{order}, depth {depth}: times as fast as easyAI", timed(easy_ai), timed(ours), 3)
    report(f"{order}, depth {depth}: times as fast as alpha_beta_search", timed(open_spiel), timed(ours), 3)


def simulations_a_second(name: str, count: int) -> None:
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])

    def ours() -> float:
        started = time.perf_counter()
        done = plytree.search(plytree.Tree.from_open_spiel(state), "mcts", simulations=count).simulations
        return done / (time.perf_counter() - started)

    def theirs() -> float:
        rng = np.random.RandomState(0)
        bot = mcts.MCTSBot(game, 2, count, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
        started = time.perf_counter()
        done: int = bot.mcts_search(state).explore_count
        return done / (time.perf_counter() - started)

    report(f"{name}: simulations a second over MCTSBot's", ours, theirs, 5)


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    parts = sys.argv[2:] or ["command", "depth", "simulations"]
    for search in SEARCHES if "command" in parts else []:
        against_the_command(sys.argv[1], *search)
    for order, depth in DEPTHS if "depth" in parts else []:
        to_a_depth(order, depth)
    for name in OPEN_SPIEL_GAMES if "simulations" in parts else []:
        simulations_a_second(name, 200 if name in ("backgammon", "chess") else 1000)


if __name__ == "__main__":
    main()
