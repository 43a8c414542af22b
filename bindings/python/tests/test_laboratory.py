"""Comparisons, matches, tournaments, tuning, tablebases and pictures."""

import xml.etree.ElementTree as ElementTree

import pytest
from games import Sticks, TicTacToe

import plytree
from plytree import _progress


def untimed(row):
    return {key: value for key, value in row.items() if "seconds" not in key and key != "command"}


def test_a_comparison_is_the_commands_with_a_column_for_each_swept_key(command):
    flags = "--strategy pvs --strategy minimax --sweep killers=on,off --sweep nodes=50,500 --sample 4"
    expected = [row for row in command(f"compare --game othello {flags}") if "summary" not in row]
    sweep = {"killers": [True, False], "nodes": [50, 500]}
    comparison = plytree.compare(plytree.Tree("othello"), ["pvs", "minimax"], sweep=sweep, sample=4)
    frame = comparison.to_pandas()
    for key in ("strategy", "position", "best", "leaves", "nodes"):
        assert frame[key].tolist() == [row[key] for row in expected]
    assert frame.killers.tolist()[:6] == [True, True, False, False, None, None]
    assert frame.swept_nodes.tolist()[:6] == [50, 500] * 3
    assert comparison.summary().nodes.tolist() == [50, 500] * 3


def test_a_comparison_takes_positions_depths_and_a_truth(tmp_path):
    tree = plytree.Tree("tictactoe")
    (tmp_path / "positions.txt").write_text("a1 b2 c3\r\n\r\nb2\r\n")
    for positions in (tmp_path / "positions.txt", [tree.play("a1 b2 c3"), tree.root.child("b2")]):
        for truth in (plytree.Tablebase.build(tree), "solve"):
            rows = plytree.compare(tree, "pvs", positions=positions, depths=[1, 9], truth=truth).rows
            assert [row["position"] for row in rows] == ["a1 b2 c3"] * 2 + ["b2"] * 2
            assert [row["optimal"] for row in rows[1::2]] == [True, True]
    with pytest.raises(ValueError, match="another game"):
        plytree.compare(tree, positions=[plytree.Tree("othello")])


def test_a_match_is_the_commands_and_resumes_its_file(command, tmp_path):
    out = tmp_path / "match.jsonl"
    flags = "match --game connect4 --strategy pvs --strategy mcts --nodes 300 --seed 2"
    command(f"{flags} --pairs 2 --out {out}")
    steps = []
    options = {"nodes": 300, "seed": 2, "out": out, "progress": lambda *step: steps.append(step)}
    result = plytree.match(plytree.Tree("connect4"), "pvs", "mcts", pairs=5, **options)
    assert untimed(result.summary) == untimed(command(f"{flags} --pairs 5")[0])
    assert steps == [(3, 5), (4, 5), (5, 5)]
    assert result.to_pandas().score.mean() == result.score


def test_a_match_from_one_position_warns_that_it_repeats():
    with pytest.warns(RuntimeWarning, match="all 3 pairs are the same"):
        plytree.match(plytree.Tree("tictactoe").play("b2"), "pvs", "mtdf", pairs=3)


def test_a_file_of_a_game_in_python_is_refused_once_its_rules_change(tmp_path):
    class Changed(Sticks):
        name = "Sticks"

        def moves(self):
            return range(1, min(self.left, 2) + 1)

    options = {"nodes": 50, "out": tmp_path / "match.jsonl"}
    plytree.match(plytree.Tree(Sticks(20)), "pvs", "random", pairs=3, **options)
    assert len(plytree.match(plytree.Tree(Sticks(20)), "pvs", "random", pairs=4, **options).games) == 8
    with pytest.raises(ValueError, match="rules"):
        plytree.match(plytree.Tree(Changed(20)), "pvs", "random", pairs=5, **options)


@pytest.mark.parametrize("game", ["tictactoe", "nim"])
def test_a_tournament_is_the_commands_and_plots_elo(game, command, tmp_path):
    flags = "--strategy maxn:depth=1 --strategy mcts --sweep simulations=2,30 --nodes 999 --pairs 6"
    expected = command(f"tournament --game {game} {flags}")
    sweep = {"simulations": [2, 30]}
    result = plytree.tournament(plytree.Tree(game), ["maxn:depth=1", "mcts"], sweep=sweep, nodes=999, pairs=6)
    assert [untimed(row) for row in result.rows] == [
        untimed(row) | {"simulations": value} for row, value in zip(expected, [None, 2, 30], strict=True)
    ]
    assert result.to_pandas().simulations.tolist()[1:] == [2, 30]
    assert "Elo against" in result._repr_html_()
    assert "body{" not in result._repr_html_()
    result.save(tmp_path / "table.TEX")
    assert "tabular" in (tmp_path / "table.TEX").read_text()


def test_a_tuning_is_the_commands(command):
    flags = "--strategy pvs:weight.corners=0 --key weight.corners:step=2 --depth 1 --pairs 16"
    [expected] = command(f"tune --game othello {flags}")
    keys = {"weight.corners": {"step": 2}}
    tuning = plytree.tune(plytree.Tree("othello"), "pvs:weight.corners=0", keys, depth=1, pairs=16)
    assert tuning.strategy.spec == expected["strategy"] == f"pvs:weight.corners={tuning.values['weight.corners']}"
    assert tuning.to_pandas()["weight.corners"].tolist()[0] == 0


@pytest.mark.parametrize("game", ["tictactoe", TicTacToe()])
def test_a_tablebase_is_saved_probed_and_played_from(game, tmp_path):
    plytree.Tablebase.build(plytree.Tree(game)).save(tmp_path / "game.tb")
    tree = plytree.Tree(game)
    table = plytree.Tablebase.load(tmp_path / "game.tb", tree)
    won = tree.play(*(["b2", "a2"] if game == "tictactoe" else [(1, 1), (1, 0)]))
    assert (table.probe(tree), table.probe(won)) == (plytree.PositionValue(0, None), plytree.PositionValue(1, 5))
    assert table.moves(won)[plytree.search(won, "perfect", tablebase=table).best].value == 1
    assert plytree.search(won, "pvs", depth=1, tablebase=table).win_in == 5
    with pytest.raises(ValueError, match="another game"):
        table.probe(plytree.Tree(Sticks(3)))


def test_a_picture_is_svg_in_which_names_stay_text():
    class Marked(Sticks):
        name = "<b>&"

    tree = plytree.Tree(Marked(5))
    for strategies in (None, "alphabeta"):
        svg = ElementTree.fromstring(plytree.draw(tree, strategies, depth=3)._repr_svg_())
        assert "<b>&" in "".join(svg.itertext())
    assert "minimax" in repr(plytree.draw(tree, ["minimax", "alphabeta"], depth=3))


def test_a_bar_is_drawn_and_cleared(monkeypatch, capsys):
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", 0)
    plytree.compare(plytree.Tree("tictactoe"), "pvs", sample=4)
    _, bar, blank, end = capsys.readouterr().err.split("\r")
    assert bar.startswith("[######------------------] 1/4 searches")
    assert (blank, end) == (" " * len(bar), "")
    plytree.compare(plytree.Tree("tictactoe"), "pvs", sample=4, progress=False)
    assert capsys.readouterr().err == ""


def test_other_trees_of_a_game_in_python_serve_as_positions_openings_and_probes():
    table = plytree.Tablebase.build(plytree.Tree(Sticks(12)).play(1))
    tree = plytree.Tree(Sticks(20))
    others = [plytree.Tree(Sticks(6)), plytree.Tree(Sticks(9)).play([2])]
    assert [next(iter(table.moves(other))) for other in others] == [2, 3]
    assert plytree.search(others[0], "perfect", tablebase=table).best == 2

    rows = plytree.compare(tree, "pvs", positions=others, depth=9, truth=table).rows
    assert [(row["id"], row["best"], row["optimal"]) for row in rows] == [("1", 2, True), ("2", 3, True)]
    result = plytree.match(tree, "pvs", "mtdf", openings=others, pairs=2)
    assert sorted((game["moves"][:3], game["player"], game["score"]) for game in result.games)[-1] == ("2 3", 1, 1)


def test_a_tablebase_refuses_a_view():
    with pytest.raises(ValueError, match="beneath the view"):
        plytree.Tablebase.build(plytree.Tree("tictactoe").keep_first(2))
