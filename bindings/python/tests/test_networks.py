"""Networks and self-play."""

import numpy as np
import pytest
from games import Sticks, TicTacToe

import plytree

BOARD_GAMES = [
    "chess",
    "tictactoe",
    "connect4",
    "othello",
    "kalah",
    "hex:5",
    "breakthrough",
    "nim",
    "inarow",
    "rolit",
    "tiles:3",
    "morpion",
]


def uniform(tree, seen=None):
    def network(batch):
        if seen is not None:
            seen.append(batch)
        values = (len(batch),) if tree.players == 2 else (len(batch), tree.players)
        return np.ones((len(batch), tree.state.move_count)), np.zeros(values)

    return network


@pytest.mark.parametrize("game", [*BOARD_GAMES, TicTacToe()])
def test_every_board_game_is_searched_in_batches(game):
    tree = plytree.Tree(game)
    seen = []
    report = plytree.search(tree, "mcts", network=uniform(tree, seen), select="puct", batch=4, simulations=40)
    assert report.evaluations == sum(map(len, seen))
    assert 1 < max(map(len, seen)) <= 4
    assert seen[0].dtype == np.float32
    assert np.array_equal(seen[0][0], tree.state.observation())


def test_a_policy_is_read_by_move_number_as_weights_or_as_logits():
    tree = plytree.Tree("connect4").play("1 1 1 1 1 1")
    weights = np.array([9, 1, 1, 2, 1, 1, 4])
    for policy, logits in [(weights, False), (np.log(weights) - 5, True)]:
        network = plytree.Strategy("mcts", network=lambda batch, policy=policy: ([policy], [0]), logits=logits)
        report = plytree.search(tree, network, select="puct", simulations=10)
        priors = {move.move: move.prior for move in report.moves}
        assert priors == pytest.approx({"2": 0.1, "3": 0.1, "4": 0.2, "5": 0.1, "6": 0.1, "7": 0.4}, abs=1e-3)


def test_a_value_is_for_the_player_to_move():
    def likes_the_corner(batch):
        return np.ones((len(batch), 9)), 0.9 * (batch[:, 0, 2, 0] - batch[:, 1, 2, 0])

    report = plytree.search(plytree.Tree("tictactoe"), "mcts", network=likes_the_corner, simulations=100)
    assert report.best == "a3"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (None, "policies and values"),
        ((np.ones((1, 8)), [0]), r"shape \(1, 8\), and not \(1, 9\)"),
        ((np.ones((1, 9)), [0, 0]), "values have the shape"),
        ((np.ones((1, 9)), [[0, 0, 0]]), "3 values"),
        ((np.ones((1, 9)), [2]), "not from -1 to 1"),
        ((-np.ones((1, 9)), [0]), "logits=True"),
        ((np.full((1, 9), np.nan), [0]), "NaN"),
    ],
)
def test_a_bad_prediction_is_named(reply, message):
    with pytest.raises((ValueError, TypeError), match=message):
        plytree.search(plytree.Tree("tictactoe"), "mcts", network=lambda batch: reply, simulations=9)


@pytest.mark.parametrize("game", ["pig", Sticks(9)])
def test_a_game_with_no_board_is_refused(game):
    with pytest.raises(ValueError, match="a network needs"):
        plytree.search(plytree.Tree(game), "mcts", network=print, simulations=9)
    with pytest.raises(ValueError, match="a network needs"):
        plytree.selfplay(plytree.Tree(game))


def test_two_networks_need_two_names():
    tree = plytree.Tree("tictactoe")
    old, new = (plytree.Strategy("mcts", network=uniform(tree)) for _ in range(2))
    with pytest.raises(ValueError, match="name="):
        plytree.match(tree, old, new)
    renamed = plytree.Strategy("mcts", network=uniform(tree), name="new")
    assert plytree.match(tree, old, renamed, simulations=5, pairs=4, concurrency=2).score == 0.5


def test_self_play_gives_the_commands_games_as_arrays(command):
    _, *episodes = command("selfplay --game connect4:5x4 --simulations 30 --games 4 --seed 5")
    examples = plytree.selfplay(plytree.Tree("connect4:5x4"), simulations=30, games=4, seed=5, concurrency=2)
    positions = [(episode["game"], position) for episode in episodes for position in episode["positions"]]
    assert len(examples) == len(positions)
    for row, (game, position) in enumerate(positions):
        state = plytree.Tree("connect4:5x4").play(position["position"]).state
        assert np.array_equal(examples.observations[row], state.observation())
        assert examples.policies[row] == pytest.approx([position["policy"].get(move, 0) for move in "12345"])
        assert examples.legal[row].tolist() == [move in position["policy"] for move in "12345"]
        assert (examples.games[row], examples.values[row]) == (game, position["result"])
        assert examples.results[row, position["turn"]] == position["result"]


def test_self_play_of_a_game_in_python_resumes_from_its_file(tmp_path):
    def play(games, out=None):
        tree = plytree.Tree(TicTacToe())
        return plytree.selfplay(tree, plytree.Strategy("mcts", network=uniform(tree)), games=games, nodes=99, out=out)

    play(2, tmp_path / "games.jsonl")
    resumed, whole = play(4, tmp_path / "games.jsonl"), play(4)
    assert np.array_equal(resumed.policies, whole.policies)
    assert np.array_equal(whole.legal, whole.observations == 0)
    assert play(0).observations.shape == (0, 9)
