"""Exceptions, Ctrl-C, threads and memory. No test is timed: one that would fail never ends."""

import concurrent.futures
import gc
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
import weakref

import numpy as np
import pyspiel
import pytest
from games import Endless, TicTacToe

import plytree

FOR_EVER = "100h"


class Oops(BaseException):
    pass


def raises_itself(error, call):
    with pytest.raises(Oops) as caught:
        call()
    assert caught.value is error
    return [frame.name for frame in traceback.extract_tb(caught.value.__traceback__)]


@pytest.mark.parametrize("method", ["turn", "moves", "play", "outcome", "key", "noise"])
@pytest.mark.parametrize("strategy", ["pvs", "mcts:cutoff=5", "bestfirst", "maxn"])
def test_an_exception_in_the_rules_comes_back_and_leaves_the_tree_sound(method, strategy):
    error = Oops()
    calls = iter(range(10**9))

    class Flaky(Endless):
        def asked(self, name):
            if name == method and next(calls) == 40:
                raise error

    tree = plytree.Tree(Flaky())
    frames = raises_itself(error, lambda: plytree.search(tree, strategy, nodes=2000))
    assert frames[-2:] == [method, "asked"]
    after, fresh = (plytree.search(it, strategy, nodes=2000) for it in (tree, plytree.Tree(Endless())))
    assert (after.score, after.pv, after.leaves) == (fresh.score, fresh.pv, fresh.leaves)


def test_an_exception_in_any_callback_on_any_thread_comes_back(capfd):
    error = Oops()

    def fail(*arguments):
        raise error

    def fail_on_a_helper(child):
        return threading.current_thread() is threading.main_thread() or fail()

    tree = plytree.Tree("connect4")
    network = plytree.Strategy("mcts", network=fail)
    strategy = plytree.strategy(name="failing")(lambda run: run.visit(run.root, fail))
    for call in [
        lambda: list(tree.filter(fail).root.children()),
        lambda: plytree.search(tree.map_fitness(fail)),
        lambda: plytree.search(tree.filter(fail_on_a_helper), "mcts", threads=2, time=FOR_EVER),
        lambda: plytree.search(tree, network, threads=2),
        lambda: plytree.draw(tree, strategy),
        lambda: plytree.match(tree, strategy, "minimax", time=FOR_EVER, concurrency=2),
        lambda: plytree.selfplay(tree, network, concurrency=2),
        lambda: plytree.tournament(tree, ["pvs", "random"], nodes=9, progress=fail, concurrency=2),
        lambda: plytree.Tablebase.build(plytree.Tree("connect4:5x5"), progress=fail),
        lambda: plytree.Tablebase.build(plytree.Tree(TicTacToe()), progress=fail),
    ]:
        assert "fail" in raises_itself(error, call)
    assert capfd.readouterr().err == ""


def spin(run):
    run.publish(0, run.root.moves()[:1])
    while True:
        run.visit(run.root, int)


def uniform(batch):
    return np.ones((len(batch), 121)), np.zeros(len(batch))


def go():
    return plytree.Tree.from_open_spiel(pyspiel.load_game("go").new_initial_state())


ENDLESS_CALLS = {
    "search": lambda: plytree.search(plytree.Tree("chess"), "pvs", time=FOR_EVER),
    "threads": lambda: plytree.search(plytree.Tree("hex"), "mcts", time=FOR_EVER, threads=2),
    "solver": lambda: plytree.search(plytree.Tree("othello"), "solver", time=FOR_EVER),
    "puzzle": lambda: plytree.search(plytree.Tree("morpion"), "nmcs:level=5", time=FOR_EVER),
    "python": lambda: plytree.search(plytree.Tree(Endless()), "pvs", time=FOR_EVER),
    "open_spiel": lambda: plytree.search(go(), "mcts", time=FOR_EVER),
    "network": lambda: plytree.search(plytree.Tree("hex"), "mcts", network=uniform, time=FOR_EVER),
    "large table": lambda: plytree.search(plytree.Tree("chess"), "pvs", time=FOR_EVER, table="1GiB"),
    "count_lines": lambda: plytree.Tree("chess").count_lines(12),
    "sample": lambda: plytree.compare(plytree.Tree("chess"), sample=10**6, sample_plies=(100, 200)),
    "truth": lambda: plytree.compare(plytree.Tree("othello"), truth="solve"),
    "match": lambda: plytree.match(plytree.Tree("chess"), "pvs", "pvs", time=FOR_EVER),
    "boards": lambda: plytree.match(plytree.Tree("chess"), "pvs", plytree.strategy(spin), time=FOR_EVER, concurrency=2),
    "rotations": lambda: plytree.tournament(plytree.Tree("rolit"), ["maxn", "brs"], time=FOR_EVER),
    "tune": lambda: plytree.tune(plytree.Tree("othello"), "mcts", "exploration", time=FOR_EVER),
    "selfplay": lambda: plytree.selfplay(plytree.Tree("hex"), time=FOR_EVER, concurrency=2),
    "tablebase": lambda: plytree.Tablebase.build(plytree.Tree("connect4:5x5"), progress=False),
    "draw": lambda: plytree.draw(plytree.Tree("chess"), "pvs", time=FOR_EVER),
}


@pytest.mark.parametrize("name", ENDLESS_CALLS)
def test_ctrl_c_stops_it(name):
    # The timer's thread must get the GIL to send the signal.
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS_CALLS[name]()
    timer.join()


def test_a_game_in_rust_releases_the_gil():
    with concurrent.futures.ThreadPoolExecutor() as pool:
        search = pool.submit(plytree.search, plytree.Tree("chess"), "pvs", time=0.5)
        naps = 0
        while not search.done():
            time.sleep(0.001)
            naps += 1
    assert naps > 10


def test_threads_share_the_tree_of_a_game_in_python():
    class Yielding(Endless):
        def asked(self, method):
            time.sleep(0)

    tree = plytree.Tree(Yielding())
    view = tree.filter(lambda child: child.fitness < 10**6)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        scores = set(pool.map(lambda it: plytree.search(it, "pvs", depth=5).score, [tree, view] * 4))
    assert scores == {plytree.search(plytree.Tree(Endless()), "minimax", depth=5).score}


def test_a_game_in_python_is_searched_on_one_thread():
    tree = plytree.Tree(Endless())
    with pytest.warns(RuntimeWarning, match="one thread"):
        assert plytree.search(tree, "pvs", depth=4, threads=2).depth == 4
    for view in (tree, tree.filter(bool)):
        with pytest.raises(ValueError, match="one thread"):
            plytree.search(view, "mcts:threads=2", time=FOR_EVER)


def test_a_rule_may_search_another_tree_but_not_its_own():
    def by_search(state, player):
        return int(plytree.search(plytree.Tree(state), depth=1).score > 0)

    assert plytree.search(plytree.Tree(TicTacToe(), criteria={"deep": by_search}), depth=2).depth == 2
    tree = plytree.Tree(TicTacToe(), criteria={"own": lambda state, player: tree.root.fitness})
    with pytest.raises(RuntimeError, match="cannot use the tree"):
        plytree.search(tree, depth=1)


def test_a_strategy_may_hand_nodes_to_other_threads_but_not_its_run():
    kept = []

    @plytree.strategy
    def parallel(run):
        kept.append(run)
        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            scores = pool.map(lambda child: (-child.fitness, child.line), run.root.children())
            assert isinstance(pool.submit(lambda: run.root).exception(), RuntimeError)
        run.publish(*max(scores))

    assert plytree.search(plytree.Tree(TicTacToe()), parallel).best == (1, 1)
    with pytest.raises(RuntimeError, match="only during its search"):
        kept[0].leaf(plytree.Tree("chess").root)


def test_endless_recursion_is_an_exception():
    tree = plytree.Tree("chess")
    nested = plytree.strategy(name="nested")(lambda run: plytree.search(tree, "nested"))
    view = tree.filter(lambda child: view.root.moves())
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**6)
    try:
        for call in (lambda: plytree.match(tree, nested, nested, concurrency=2), view.root.moves):
            with pytest.raises(RecursionError):
                call()
    finally:
        sys.setrecursionlimit(limit)
    with pytest.raises(ValueError, match="at most 32 views"):
        for _ in range(1000):
            tree = tree.keep_first(3)


def test_a_strategy_can_go_to_the_greatest_depth():
    @plytree.strategy
    def diver(run):
        @run.visits
        def dive(node):
            return run.leaf(node) if node.ply == run.depth else dive(node.child("a"))

        run.publish(dive(run.root), ["a"])

    assert plytree.search(plytree.Tree(Endless(), criteria={}), diver, time=FOR_EVER).nodes == 256


def test_states_are_freed_even_after_an_exception():
    alive = weakref.WeakSet()

    class Tracked(Endless):
        def asked(self, method):
            alive.add(self)
            if len(self.line) > 7:
                raise Oops

    tree = plytree.Tree(Tracked())
    plytree.match(tree, "pvs", "minimax", depth=1, max_plies=6, pairs=2)
    with pytest.raises(Oops):
        plytree.search(tree, "mcts")
    gc.collect()
    assert len(alive) == 1
    del tree
    assert len(alive) == 0


def test_a_cycle_through_a_tree_is_collected():
    class Agent(Endless):
        def keep(self, child):
            return True

        def play(self, move):
            child = super().play(move)
            child.parent = self
            return child

    agent = Agent()
    agent.tree = plytree.Tree(agent)
    agent.node = agent.tree.play("a").filter(agent.keep).root.child("b")
    agent.children = plytree.Tree("hex").filter(agent.keep).root.children()
    plytree.search(agent.node, depth=2)
    reference = weakref.ref(agent)
    del agent
    gc.collect()
    assert reference() is None


def test_many_searches_do_not_grow_the_process():
    script = """
import resource, games, plytree
def peak(searches):
    for _ in range(searches):
        plytree.search(plytree.Tree("connect4", retain="all"), "pvs", depth=6, table="1MiB", keep_tree=500)
        plytree.search(plytree.Tree(games.Endless()), "pvs", depth=4, table="1MiB")
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak(50), peak(500))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=os.path.dirname(__file__))
    early, late = map(int, printed.split())
    assert late < 1.1 * early


def test_the_interpreter_exits_while_daemon_threads_search():
    script = """
import threading, time, games, plytree
for game in ("chess", games.Endless()):
    view = plytree.Tree(game).filter(bool)
    threading.Thread(target=plytree.search, args=(view,), kwargs={"time": "1h"}, daemon=True).start()
time.sleep(0.2)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=os.path.dirname(__file__), check=False).returncode == 0


def test_an_earlier_exit_handler_can_still_search():
    script = "import atexit; atexit.register(lambda: print(search(Tree('hex'), depth=1).depth)); from plytree import *"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"1\n"


def test_stop_iteration_in_a_rule_does_not_end_a_loop_in_silence():
    class Exhausted(Endless):
        def play(self, move):
            return next(iter([]))

    with pytest.raises(RuntimeError, match="StopIteration"):
        list(plytree.Tree(Exhausted()).root.children())


def test_a_thread_with_a_small_stack_gets_an_exception():
    @plytree.strategy
    def bottomless(run):
        def dive():
            return run.visit(run.root, dive)

        dive()

    usual, limit = threading.stack_size(512 << 10), sys.getrecursionlimit()
    sys.setrecursionlimit(10**6)
    try:
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            search = pool.submit(plytree.search, plytree.Tree("chess"), bottomless, time=FOR_EVER)
    finally:
        threading.stack_size(usual)
        sys.setrecursionlimit(limit)
    assert isinstance(search.exception(), RecursionError)
