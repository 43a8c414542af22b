"""OpenSpiel's games, against OpenSpiel."""

import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import minimax

import plytree

GAMES = """
    amazons antichess breakthrough checkers chess chinese_checkers clobber connect_four crazyhouse cursor_go
    dots_and_boxes go gomoku havannah hex hive lines_of_action mancala mnk nim nine_mens_morris othello oware pentago
    quoridor shogi tic_tac_toe twixt ultimate_tic_tac_toe xiangqi y
    backgammon banqi einstein_wurfelt_nicht maedn pig yacht
    2048 catch cliff_walking morpion_solitaire
    pig(players=3,winscore=10) chinese_checkers(players=3) maedn(players=4)
"""


def start_of(name):
    return pyspiel.load_game(name).new_initial_state()


def random_game(name):
    rng = random.Random(0)
    states = [start_of(name)]
    while not states[-1].is_terminal():
        states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
    return states


def count_lines(state, plies):
    actions = state.legal_actions()
    return len(actions) if plies == 1 else sum(count_lines(state.child(action), plies - 1) for action in actions)


@pytest.mark.parametrize("name", GAMES.split())
def test_lines_are_counted_as_open_spiel_counts_them(name):
    states = random_game(name)
    for state in (states[0], states[len(states) // 2], states[max(len(states) - 3, 0)]):
        tree = plytree.Tree.from_open_spiel(state)
        for plies in range(1, 7):
            expected = count_lines(state, plies)
            assert tree.count_lines(plies) == expected
            if expected > 300:
                break


@pytest.mark.parametrize("name", GAMES.split())
def test_a_search_gives_a_legal_line_and_a_whole_game_its_returns(name):
    states = random_game(name)
    tree = plytree.Tree.from_open_spiel(states[0]).play(*states[-1].history())
    assert tree.root.payoffs == pytest.approx(states[-1].returns())

    choices = [state for state in states if state.is_player_node()]
    root = choices[len(choices) // 2]
    history = root.history()
    for strategy in (None, "mcts"):
        report = plytree.search(plytree.Tree.from_open_spiel(root), strategy, nodes=1500)
        state = root
        assert report.pv
        for action in report.pv:
            assert action in state.legal_actions()
            state = state.child(action)
    assert root.history() == history


@pytest.mark.parametrize("name", ["tic_tac_toe", "nim", "clobber", "dots_and_boxes", "connect_four", "othello"])
def test_an_ending_has_open_spiels_value(name):
    state = random_game(name)[-6:][0]
    value, _ = minimax.alpha_beta_search(state.get_game(), state)
    report = plytree.search(plytree.Tree.from_open_spiel(state), "pvs", depth=30)
    assert (report.stop, report.payoffs[state.current_player()]) == ("solved", value)


def test_dice_have_open_spiels_odds():
    state = start_of("pig(winscore=6,horizon=5)")
    value, _ = minimax.expectiminimax(state, 20, None, 0)
    tree = plytree.Tree.from_open_spiel(state)
    assert plytree.Tablebase.build(tree).probe(tree).value == pytest.approx(value)


def test_a_key_joins_transpositions():
    assert len(plytree.Tablebase.build(plytree.Tree.from_open_spiel(start_of("tic_tac_toe"), key=str))) == 5478


def test_the_tree_does_not_share_a_state_that_can_change():
    state = start_of("tic_tac_toe")
    tree = plytree.Tree.from_open_spiel(state)
    state.apply_action(0)
    tree.state.apply_action(1)
    assert tree.root.moves() == list(range(9))


def test_a_network_gets_the_observation_tensor():
    seen = []

    def network(batch):
        seen.append(batch)
        return np.ones((len(batch), 7)), np.zeros(len(batch))

    state = start_of("connect_four").child(3)
    plytree.search(plytree.Tree.from_open_spiel(state), "mcts", network=network, simulations=5)
    assert seen[0].shape == (1, 3, 6, 7)
    assert seen[0].ravel().tolist() == state.observation_tensor()


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("kuhn_poker", "imperfect information"),
        ("goofspiel", "simultaneous moves"),
        ("mfg_crowd_modelling", "mean-field"),
        ("stones_and_gems", "sampled chance"),
    ],
)
def test_other_kinds_are_refused_by_name(name, fault):
    with pytest.raises(ValueError, match=f"{name} has {fault}"):
        plytree.Tree.from_open_spiel(start_of(name))
