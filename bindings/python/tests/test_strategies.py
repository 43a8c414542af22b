"""Strategies and views that are written in Python."""

import math
import random

import pytest
from games import Sticks, TicTacToe

import plytree

PLAIN = "alphabeta:table=off,killers=off,history=off"


@plytree.strategy(exact=True)
def textbook(run):
    """Alpha-beta."""

    @run.visits
    def alphabeta(node, depth, alpha=-math.inf, beta=math.inf):
        if depth == 0 or node.verdict is not None:
            return run.leaf(node), []
        best = -math.inf, []
        for child in node.children():
            score, line = alphabeta(child, depth - 1, -beta, -max(alpha, best[0]))
            if -score > best[0]:
                best = -score, [child.move, *line]
            if best[0] >= beta:
                run.cutoff(child)
                break
        return best

    run.deepen(lambda depth: alphabeta(run.root, depth))


def test_it_visits_knuth_and_moores_minimal_tree():
    report = plytree.search(plytree.Tree("uniform:width=4,depth=6,order=best"), textbook, depth=4)
    assert report.leaves == sum(4 ** math.ceil(depth / 2) + 4 ** (depth // 2) - 1 for depth in range(1, 5))
    assert report.cutoffs == report.first_move_cutoffs > 0


@pytest.mark.parametrize("game", ["othello", "tictactoe", TicTacToe()])
def test_it_is_compared_with_ours(game):
    comparison = plytree.compare(plytree.Tree(game), ["minimax", "textbook"], depth=3, sample=5)
    assert [row["score"] for row in comparison.rows[::2]] == [row["score"] for row in comparison.rows[1::2]]
    assert comparison.ratios[1]["ratio"] < 1
    assert plytree.strategies()["textbook"].summary == "Alpha-beta."


def test_one_that_claims_to_be_exact_is_checked():
    @plytree.strategy(exact=True)
    def boastful(run):
        run.publish(12345, run.root.moves()[:1], run.depth)

    with pytest.warns(RuntimeWarning, match="boastful scores 12345"):
        plytree.compare(plytree.Tree("othello"), ["minimax", boastful], depth=1)


def test_it_is_limited():
    tree = plytree.Tree("othello")
    report = plytree.search(tree, textbook, nodes=500)
    assert (report.nodes, report.stop) == (500, "nodes")
    assert report.score == plytree.search(tree, "minimax", depth=report.depth).score
    assert plytree.search(tree, textbook, time=0.02).stop == "time"
    assert plytree.search(tree, textbook, nodes=0).best in tree.root.moves()


def test_it_gives_several_lines_with_no_code_for_that():
    tree = plytree.Tree("othello").play("d3 c3")
    ours, its = ([line.score for line in plytree.search(tree, it, depth=3, lines=3).lines] for it in (PLAIN, textbook))
    assert ours == its
    assert plytree.search(tree, textbook, depth=2, only=["c4"]).best == "c4"


@pytest.mark.parametrize("concurrency", [1, 2])
def test_it_is_matched(concurrency):
    tree = plytree.Tree("connect4")
    result = plytree.match(tree, textbook, "random", depth=2, pairs=5, concurrency=concurrency)
    assert result.wins >= 9


def test_it_is_drawn_and_its_tree_is_kept():
    tree = plytree.Tree("tictactoe").play("b2 a1 c3 a3 a2")
    ours, its = (repr(plytree.draw(tree, it, depth=3)).splitlines()[1:] for it in (f"{PLAIN},deepening=off", textbook))
    assert "cut off by" in "".join(its)
    assert [line.split()[:2] for line in its[:3]] == [line.split()[:2] for line in ours[:3]]
    report = plytree.search(tree, textbook, depth=3, keep_tree=100)
    assert report.tree.children[report.best].score == -report.score


def test_it_runs_inside_an_adapter():
    @plytree.strategy
    def greedy(run):
        assert run.root.state == Sticks(3, players=3)
        best = max(run.root.children(), key=lambda child: -run.leaf(child))
        run.publish(-best.score, best.line)

    assert plytree.search(plytree.Tree(Sticks(3, players=3)), "paranoid:search=greedy").best == 3


def test_its_parameters_are_keys():
    seen = []

    @plytree.strategy(simulates=True)
    def sampler(run, beam_width=3, rate=0.5, shuffle=False, label="plain"):
        seen.append((beam_width, rate, shuffle, label))
        rng = random.Random(run.seed)
        while run.next_simulation():
            run.publish(0, [rng.choice(run.root.moves())])

    tree = plytree.Tree("tictactoe")
    assert plytree.search(tree, "sampler:rate=2", beam_width=5, shuffle=True, simulations=7).simulations == 7
    plytree.compare(tree.play("a1"), sampler, sweep={"label": ["a", "b"]}, nodes=5)
    assert seen == [(5, 2.0, True, "plain"), (3, 0.5, False, "a"), (3, 0.5, False, "b")]
    assert [type(value) for value in seen[0]] == [int, float, bool, str]
    with pytest.raises(ValueError, match="whole number"):
        plytree.search(tree, sampler, beam_width=0.5)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda run: run.publish(0, ["z9"]), "not a legal move"),
        (lambda run: run.publish(0, []), "must start with"),
        (lambda run: run.publish(math.inf, ["a1"]), "infinite"),
        (lambda run: run.publish(0.4, ["a1"]), "scale and round"),
        (lambda run: run.publish(0, ["a1"], 256), "from 0 to 255"),
        (lambda run: run.deepen(lambda depth: 0), "a score and a list"),
        (lambda run: run.leaf(plytree.Tree("othello").root), "not below run.root"),
        (lambda run: "a1", "returned a value"),
        (lambda run: None, "published nothing"),
    ],
)
def test_its_mistakes_are_named(body, message):
    with pytest.raises((ValueError, TypeError), match=message):
        plytree.search(plytree.Tree("tictactoe"), plytree.strategy(name="faulty")(body), depth=2)


def test_what_it_cannot_be_or_do_is_refused():
    with pytest.raises(ValueError, match="shipped"):
        plytree.strategy(name="pvs")(lambda run: None)
    with pytest.raises(TypeError, match="depth is a keyword"):
        plytree.strategy(name="shallow")(lambda run, depth=3: None)
    with pytest.raises(ValueError, match="simulates=True"):
        plytree.search(plytree.Tree("hex"), textbook, simulations=5)
    with pytest.raises(ValueError, match="chance"):
        plytree.search(plytree.Tree("pig"), textbook)


@pytest.mark.parametrize(("game", "centre"), [("tictactoe", "b2"), (TicTacToe(), (1, 1))])
def test_views(game, centre):
    tree = plytree.Tree(game)
    ring = tree.filter(lambda child: child.move != centre)
    assert ring.count_lines(2) == 8 * 7
    assert plytree.search(ring, "minimax", depth=2).leaves == 8 * 7
    with pytest.raises(ValueError, match="hides"):
        ring.root.child(centre)

    ordered = tree.sort_by_key(lambda child: (child.move == centre, -child.fitness))
    *others, last = ordered.root.children()
    assert last.move == centre
    assert [child.fitness for child in others] == sorted((child.fitness for child in others), reverse=True)

    first_only = tree.filter(lambda child: child.move == child.parent.moves()[0])
    assert first_only.count_lines(3) == 1
    assert tree.map_fitness(lambda state, fitness: fitness + len(state.moves())).root.fitness == tree.root.fitness + 9
    assert plytree.search(tree.keep_best(2).to_depth(3), "minimax", depth=9).leaves == 8


def test_a_view_of_a_game_that_has_compiled_searches():
    view = plytree.Tree("connect4").filter(lambda child: child.move in "17")
    assert set(plytree.search(view, "pvs", depth=5, threads=2).pv) <= set("17")


def test_one_that_a_limit_stops_before_it_publishes_gets_a_warning():
    @plytree.strategy
    def dawdler(run):
        while True:
            run.visit(run.root, int)

    with pytest.warns(RuntimeWarning, match="not its own"):
        plytree.search(plytree.Tree("hex"), dawdler, nodes=10)
