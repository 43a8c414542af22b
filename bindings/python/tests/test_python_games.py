"""Games that are written in Python."""

import collections
import dataclasses
import enum
import functools
import os
import subprocess
import sys

import numpy as np
import pytest
from games import Bet, Coins, Count, Endless, Sticks, TicTacToe

import plytree


def test_tic_tac_toe_has_its_known_counts_and_is_a_draw():
    tree = plytree.Tree(TicTacToe())
    assert [tree.count_lines(plies) for plies in range(1, 7)] == [9, 72, 504, 3024, 15120, 54720]
    assert len(plytree.Tablebase.build(tree)) == 5478
    for strategy in ("alphabeta", "pvs", "mtdf", "solver"):
        report = plytree.search(tree, strategy, depth=9)
        assert (report.score, report.stop) == (0, "solved")


def test_moves_come_back_as_themselves():
    tree = plytree.Tree(TicTacToe()).play((0, 0), (1, 0)).play("(0,1) (1,1)")
    report = plytree.search(tree, "mcts", simulations=100, keep_tree=100)
    assert report.best == report.pv[0] == report.moves[0].move == (0, 2)
    assert (0, 2) in report.tree.children
    assert tree.history == [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert tree.root.child((0, 2)).state == TicTacToe((-1, -1, -1, -2, -2, 0, 0, 0, 0))
    assert plytree.compare(tree, ["pvs"]).rows[0]["best"] == (0, 2)
    with pytest.raises(ValueError, match="not a legal move"):
        tree.play((0, 0))


def test_nothing_is_asked_before_it_is_needed():
    game = Endless()
    children = plytree.Tree(game).root.children()
    assert {method for method, _ in game.calls} == {"turn", "outcome", "moves"}
    assert next(children).fitness == pytest.approx(100_000 * Endless(("a",)).noise(1), abs=1)
    assert {line for _, line in game.calls} == {(), ("a",)}


@pytest.mark.parametrize("strategy", ["minimax", "pvs:stride=2", "mtdf", "strong", "mcts:playout=fitness", "bestfirst"])
def test_each_rule_is_asked_once_for_each_node(strategy):
    game = Endless()
    tree = plytree.Tree(game)
    for start in (tree, tree, tree.play("b")):
        plytree.search(start, strategy, depth=6, nodes=2000)
    asked = {call: count for call, count in game.calls.items() if call[0] != "play"}
    assert {method for method, _ in asked} == {"turn", "moves", "outcome", "key", "noise"}
    assert set(asked.values()) == {1}


def test_memory_changes_no_result():
    allowances = [{}, {"retain": "never", "cache": 0}, {"memory": "20KiB"}]
    for strategy in ("pvs", "mcts"):
        reports = [plytree.search(plytree.Tree(TicTacToe(), **it), strategy, nodes=3000) for it in allowances]
        assert len({(report.score, report.leaves, *report.pv) for report in reports}) == 1


def test_a_game_of_points_is_played_for_the_margin():
    @functools.cache
    def lead(row):
        return max(row[0] - lead(row[1:]), row[-1] - lead(row[:-1])) if row else 0

    row = (30, 150, 2, 9, 200, 41, 7, 18)
    for strategy in ("alphabeta", "solver", "mcts"):
        assert plytree.search(plytree.Tree(Coins(row)), strategy, nodes="100k").margin == lead(row)


def test_chance():
    tree = plytree.Tree(Bet())
    moves = plytree.Tablebase.build(tree).moves(tree)
    assert {move: entry.value for move, entry in moves.items()} == pytest.approx({"coin": -0.4, "die": -0.5})
    assert plytree.search(tree, depth=2).best == "coin"
    coin = tree.root.child("coin")
    assert coin.turn == plytree.CHANCE
    assert {child.move: child.probability for child in coin.children()} == {"heads": 0.3, "tails": 0.7}


def test_three_players_and_a_puzzle():
    report = plytree.search(plytree.Tree(Sticks(4, players=3)), depth=4)
    assert report.payoffs == (-1, 1, -1)
    assert plytree.Tree(Sticks(2, players=3)).play(2).outcome == (1, -1, -1)
    assert plytree.search(plytree.Tree(Count(22))).length == 6


def test_payoffs_in_steps():
    class Halves(Sticks):
        payoff_step = 0.5
        payoff_range = (0, 1)
        zero_sum = False

        def outcome(self):
            return None if self.left else (0.5, 1)

    tree = plytree.Tree(Halves(1))
    assert plytree.search(tree).payoffs == tree.play(1).outcome == (0.5, 1)


def test_weights_and_given_criteria():
    criteria = {"hope": (3, lambda state, player: 1), "doubt": lambda state, player: -1}
    tree = plytree.Tree(TicTacToe(), criteria=criteria)
    assert tree.root.fitness == 50_000
    assert plytree.search(tree, "minimax:weight.hope=0", depth=2).score == -100_000


def test_hints():
    class Hinted(Endless):
        alternates = True

        def priority(self, move):
            return {"a": -2.5, "b": 0.1, "c": 7, "d": -1}[move]

        def is_noisy(self, move):
            return move == "d" and len(self.line) < 3

    game = Hinted()
    tree = plytree.Tree(game)
    assert tree.play("a a a").root.moves() == ["c", "b", "d", "a"]
    assert tree.root.moves() == ["d", "c", "b", "a"]
    plytree.search(tree, "alphabeta:quiescence=on", depth=1)
    assert game.calls["noise", ("a", "d", "d")] or game.calls["noise", ("d", "d")]
    assert [line for method, line in game.calls if method == "turn"] == [()]


def test_a_third_occurrence_draws_only_if_the_game_says_that_it_repeats():
    class Shuffle(Endless):
        def key(self):
            return 0

    class Repeating(Shuffle):
        repeats = True

    assert [plytree.Tree(game()).play("a a a a").outcome for game in (Shuffle, Repeating)] == [None, 0]


Colour = enum.Enum("Colour", "RED BLUE")
Point = dataclasses.make_dataclass("Point", ["x"], frozen=True)


def hash_of(key):
    class Keyed(Endless):
        def key(self):
            return key

    return plytree.Tree(Keyed()).root.hash


def test_keys_that_differ_have_different_hashes_and_equal_keys_the_same():
    keys = [-1, -2, 1, 2**61, 2**64, -(2**64), 0, None, 0.5, "", b"", (), ((),), "a", b"a", "a\0", (1, 2), (2, 1)]
    keys += [((1,), 2), (1, (2,)), frozenset(), frozenset({1, 2}), Colour.RED, Colour.BLUE, Point(-1), Point(-2)]
    keys += [("dataclass", "Point", -1), ("float", (0.5).hex())]
    assert len({hash_of(key) for key in keys}) == len(keys)
    assert hash_of((1, 2**70)) == hash_of((True, 2.0**70)) == hash_of((np.int8(1), 2**70)) == hash_of((np.True_, 2**70))
    assert hash_of(frozenset([0, 8])) == hash_of(frozenset([8, 0]))


def test_a_key_of_any_other_type_tells_states_apart(tmp_path):
    class Opaque(TicTacToe):
        def key(self):
            return complex(sum(-mark * 3**cell for cell, mark in enumerate(self.board)), 1)

    table = plytree.Tablebase.build(plytree.Tree(Opaque()))
    assert len(table) == 5478
    with pytest.raises(ValueError, match="another run"):
        table.save(tmp_path / "opaque.tb")


def test_another_run_has_the_same_hashes():
    script = "import games, plytree; print(plytree.Tree(games.Endless()).play('a b').root.hash)"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.path.dirname(__file__)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment)
    assert int(printed) == plytree.Tree(Endless()).play("a b").root.hash


def test_more_moves_than_the_tables_have_codes_for():
    class Wide(Endless):
        def moves(self):
            return [(self.line, number) for number in range(30)]

        @plytree.criterion
        def noise(self, player):
            return (-1) ** player * (sum(number * 37**ply for ply, (_, number) in enumerate(self.line)) % 101) / 101

    tree = plytree.Tree(Wide())
    assert plytree.search(tree, "minimax", depth=3).score == plytree.search(tree, "pvs", depth=3).score


@pytest.mark.parametrize(
    ("method", "reply", "message"),
    [
        ("turn", 2, "set players"),
        ("turn", -1, "chances"),
        ("moves", [], "no move and no outcome"),
        ("moves", [[1]], "must be hashable"),
        ("play", None, "new state"),
        ("outcome", 5, "payoff_range"),
        ("outcome", float("nan"), "payoff_range"),
        ("outcome", 0.5, "payoff_step"),
        ("outcome", False, "give None"),
        ("outcome", np.False_, "give None"),
        ("outcome", (1, 0), "zero_sum"),
        ("outcome", (1, 0, -1), "set players"),
        ("key", [1], "must be hashable"),
        ("noise", 7, "noise gave 7"),
    ],
)
def test_a_bad_reply_is_named(method, reply, message):
    def replying(self, *arguments):
        return reply

    faulty = type("Faulty", (Endless,), {method: plytree.criterion(replying) if method == "noise" else replying})
    with pytest.raises((ValueError, TypeError), match=message):
        plytree.search(plytree.Tree(faulty()), depth=2)


def test_what_is_no_game_is_named():
    with pytest.raises(TypeError, match=r"no method turn\(\)"):
        plytree.Tree(object())
    with pytest.raises(TypeError, match="not the class"):
        plytree.Tree(TicTacToe)
    with pytest.raises(ValueError, match="from 1 to 8"):
        plytree.Tree(Sticks(3, players=9))


def test_equal_moves_of_different_types_stay_apart():
    place, remove = (collections.namedtuple(name, "cell") for name in ("Place", "Remove"))

    class Typed(Endless):
        def moves(self):
            return [place(1), remove(1), 1, True]

    tree = plytree.Tree(Typed(), criteria={})
    assert [type(child.state.line[0]) for child in tree.root.children()] == [place, remove, int, bool]
    assert [type(move) for move in tree.play(remove(1), np.int64(1)).history] == [remove, int]


def test_payoffs_must_keep_a_declared_zero_sum():
    class Generous(Sticks):
        zero_sum = True

        def outcome(self):
            return [1, 1, 1]

    with pytest.raises(ValueError, match="zero_sum = False"):
        plytree.search(plytree.Tree(Generous(3, players=3)))


def test_answers_last_as_long_as_the_nodes_of_a_full_tree():
    game = Endless()
    tree = plytree.Tree(game, memory="16MiB")
    for _ in range(2):
        plytree.search(tree, "minimax", depth=7)
    assert tree.bytes > 0.9 * 2**20
    assert {count for (method, _), count in game.calls.items() if method == "turn"} == {1}
