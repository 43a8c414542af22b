"""The shipped games and strategies give the command's results."""

import copy
import math
import pickle
import subprocess

import numpy as np
import pytest

import plytree

GAMES = [usage.split("[")[0] for usage in plytree.games() if not usage.startswith("file")]
STRATEGIES = [name for name in plytree.strategies() if name not in ("perfect", "textbook")]


@pytest.mark.parametrize("game", GAMES)
def test_every_strategy_gives_the_commands_report_or_its_refusal(game, command):
    searched = 0
    for strategy in STRATEGIES:
        [expected] = command(f"search --game {game} --strategy {strategy} --nodes 2k --table 1MiB --seed 3")
        try:
            report = plytree.search(plytree.Tree(game), strategy, nodes="2k", table="1MiB", seed=3)
        except ValueError as error:
            assert str(error) == expected["error"]
            continue
        searched += 1
        for key in ("best", "score", "pv", "nodes", "leaves", "evaluations", "depth", "stop", "counters"):
            assert getattr(report, key) == expected[key], (strategy, key)
    assert searched >= 4


def test_keywords_are_the_commands_keys(command):
    spec = "mcts:select=puct,noise=0.5,noise-alpha=2,reuse=on"
    [expected] = command(f"search --game hex:5 --strategy {spec} --simulations 300")
    report = plytree.search(plytree.Tree("hex:5"), "mcts:select=puct", noise=0.5, noise_alpha=2, simulations=300)
    assert [vars(move) for move in report.moves] == expected["moves"]
    assert pickle.loads(pickle.dumps(report)).pv == expected["pv"]


def test_a_tree_is_persistent_and_its_nodes_know_their_paths():
    start = plytree.Tree("connect4")
    tree = start.play("4 4").play(3)
    assert (start.history, tree.history) == ([], ["4", "4", "3"])
    assert repr(tree) == "<Tree of connect4:7x6 after ['4', '4', '3']>"

    child = tree.root.child("1")
    assert (child.move, child.line, child.ply, child.turn, child.parent) == ("1", ["1"], 1, 0, tree.root)
    assert {child} == {start.play("4431").root}
    assert child != tree.root.child("2")
    assert child.hash == start.play("3 1 4 4").root.hash
    assert sorted(node.move for node in tree.root.children()) == list("1234567")
    assert plytree.search(child, "pvs", depth=3).win_in == 3


def test_chess_reads_positions_and_both_notations():
    tree = plytree.Tree("chess").play("f3 e7e5 g4")
    report = plytree.search(tree, depth=2)
    assert (report.best, report.win_in) == ("d8h4", 1)
    assert tree.play(report.best).outcome == -1
    assert plytree.Tree("chess", tree.state.text).root.hash == tree.root.hash
    assert plytree.Tree("chess").count_lines(3) == 8902


def test_lines_and_only():
    tree = plytree.Tree("tictactoe").play("a1 a2 b1 b2")
    best, second = plytree.search(tree, "pvs", lines=2).lines
    assert (best.pv, best.win_in, second.pv[0]) == (["c1"], 1, "c2")
    assert plytree.search(tree, "pvs", only=["a3"]).win_in == -2


def test_a_finished_search_can_be_walked():
    tree = plytree.Tree("connect4")
    report = plytree.search(tree, "minimax", depth=2, keep_tree=100)
    lines = dict(report.tree.walk())
    assert len(lines) == 1 + 7 + 49
    assert lines["4", "1"].score == tree.play("4 1").root.fitness

    report = plytree.search(tree, "mcts", simulations=200, keep_tree=1000)
    assert sum(child.visits for child in report.tree.children.values()) == 200


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda tree: plytree.Tree("conect4"), ValueError, "connect4"),
        (lambda tree: plytree.Tree("file:missing.json"), FileNotFoundError, "missing.json"),
        (lambda tree: plytree.Tree("chess", "8/8 w"), ValueError, "position"),
        (lambda tree: plytree.Tree("chess", retain="some"), ValueError, "retain"),
        (lambda tree: tree.play("4 9"), ValueError, "move 2"),
        (lambda tree: plytree.search(tree, "pvss"), ValueError, "pvs"),
        (lambda tree: plytree.search(tree, "pvs", dept=3), ValueError, "depth"),
        (lambda tree: plytree.search(tree, depth=300), ValueError, "depth is a number from 0 to 255"),
        (lambda tree: plytree.search(tree, time=-1), ValueError, "time"),
        (lambda tree: plytree.search(tree, "pvs", table="loose"), ValueError, "pvs:table=loose"),
        (lambda tree: plytree.search(tree.keep_first(1), only=["7"]), ValueError, "'7', which a view hides"),
        (lambda tree: tree.count_lines(-1), ValueError, "from 0 to 255"),
        (lambda tree: plytree.search("connect4"), TypeError, "give a Tree"),
        (lambda tree: plytree.compare(tree, dept=3), TypeError, "dept"),
    ],
)
def test_bad_input_is_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call(plytree.Tree("connect4"))


def test_the_command_has_its_statuses_and_names_itself(program, command):
    def status(*words):
        return subprocess.run([program, *words], capture_output=True, check=False).returncode

    assert [status("list"), status("search", "--game", "none"), status("--nonsense")] == [0, 1, 2]
    [*_, summary] = command("compare --game tictactoe --depth 2 --summary")
    assert summary["command"] == "plytree compare --game tictactoe --depth 2 --summary"
    assert summary["version"] == plytree.__version__


def test_any_kind_of_number_will_do():
    tree = plytree.Tree("tictactoe")
    assert plytree.search(tree, time=1e-9).stop == "time"
    assert len(plytree.search(tree, time=math.inf, ties=np.False_).lines) == 1
    assert len(plytree.search(tree, depth=np.int64(9), ties=1, nodes=1e6).lines) == 9


def test_positions_and_strategies_are_values():
    one, other = (plytree.Tree("hex").play(line).state for line in ("a1 b2 c3", "c3 b2 a1"))
    assert {copy.deepcopy(one)} == {other}
    assert one != one.play("d4")
    assert plytree.Strategy("pvs", killers=False) == plytree.Strategy("pvs:killers=off")
