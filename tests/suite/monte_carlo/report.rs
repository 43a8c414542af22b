//! Seeing inside a search, and limiting its simulations.

use plytree::Tree;
use plytree::games::{ConnectFour, Graph};
use plytree::search::{Exact, Stop, Strategy};

use super::{mcts, simulations};
use crate::support::*;

const GAMBLE: &str = "a max: safe=0 risky=b\nb chance: 9*3 -9*1";

#[test]
fn the_json_has_each_root_move() {
    let json =
        run("search --game hex:4 --strategy mcts --simulations 1k --json", "").json().remove(0);
    assert_eq!((&json["simulations"], &json["stop"]), (&1000.into(), &"simulations".into()));
    let moves = json["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 16);
    assert_eq!(moves[0]["move"], json["best"]);
    assert_eq!(moves.iter().map(|it| it["visits"].as_u64().unwrap()).sum::<u64>(), 1000);
    for it in moves {
        assert_eq!(it["prior"], 1.0 / 16.0);
        assert_eq!(it["policy"], it["visits"].as_f64().unwrap() / 1000.0);
    }

    let exact = run("search --game hex:4 --depth 2 --json", "").json().remove(0);
    assert_eq!((&exact["simulations"], &exact["moves"]), (&0.into(), &serde_json::json!([])));
}

#[test]
fn a_person_gets_a_table_and_a_picture_of_visits_and_values() {
    let flags = "--game tictactoe --moves 'a1 b1 a2 b2 c3 c1 c2' --strategy mcts --simulations 50";
    // X wins at once by a3, which the static order tries first.
    let table = run(&format!("search {}", flags.replace(" c2'", "'")), "").out;
    assert_has(&table, "| move | visits |  value | prior | policy |");
    assert_has(&table, "| a3   |      1 | +1.000 | 33.3% | 100.0% |");
    // With O to move, the same square wins for O.
    assert_has(&run(&format!("tree {flags}"), "").out, "a3 +1.00  (1 visit)");
}

#[test]
fn a_proved_move_has_its_exact_value_and_luck_has_its_odds() {
    let tree = Tree::new(GAMBLE.parse::<Graph>().unwrap());
    let report = mcts("margin=off").search(&tree, &simulations(99)).unwrap();
    assert_eq!(report.stop, Stop::Solved);
    assert_eq!((report.moves[0].value, report.moves[0].policy), (Some(0.5), 1.0));

    let rolled = mcts("").search(&tree.play_line("risky").unwrap(), &simulations(99)).unwrap();
    assert_eq!(rolled.moves.iter().map(|it| it.prior).collect::<Vec<_>>(), [0.75, 0.25]);
}

#[test]
fn only_the_allowed_moves_are_reported() {
    let tree = Tree::new(ConnectFour::default());
    for keys in ["", "select=gumbel", "select=puct,noise=0.5", "select=grave"] {
        let report = mcts(keys).search(&tree, &simulations(200).only([0, 5])).unwrap();
        let mut moves: Vec<u8> = report.moves.iter().map(|it| it.mv).collect();
        moves.sort_unstable();
        assert_eq!(moves, [0, 5]);
    }
}

#[test]
fn a_strategy_that_makes_no_simulations_needs_another_limit() {
    let tree = Tree::new(ConnectFour::default());
    assert_has(&message(Exact::pvs().search(&tree, &simulations(9))), "makes no simulations");
    assert_eq!(Exact::pvs().search(&tree, &simulations(9).depth(3)).unwrap().stop, Stop::Depth);

    let contest = "match --game tictactoe --simulations 9 --pairs 1 --strategy mcts --strategy";
    assert_has(&run(&format!("{contest} pvs"), "").err, "pvs makes no simulations");
    assert_eq!(run(&format!("{contest} random"), "").status, 0);
}

#[test]
fn a_match_file_is_bound_to_its_simulations() {
    let folder = Folder::new();
    let contest = "match --game tictactoe --pairs 1 --strategy mcts --strategy random --out m";
    folder.run(&format!("{contest} --simulations 9"), "");
    assert_has(
        &folder.run(&format!("{contest} --simulations 8"), "").err,
        "simulations is 9, not 8",
    );
}

#[test]
fn the_best_move_comes_first_however_few_the_simulations() {
    let tree = Tree::new(plytree::games::Chess::default());
    let report = mcts("playout=fitness").search(&tree, &simulations(3)).unwrap();
    assert_eq!((Some(report.moves[0].mv), report.moves[0].policy), (report.best(), 1.0));
    assert_eq!(report.moves[0].visits, 0);
}

#[test]
fn play_and_uci_give_simulations_only_to_those_who_make_them() {
    let played = run("play --game tictactoe --second mcts --simulations 20", "b2\nhint\nquit\n");
    assert_has(&played.out, "Try ");

    let engine =
        run("uci --strategy mcts:select=gumbel,playout=fitness --simulations 30", "go\n").out;
    assert_has(&engine, "bestmove");
    assert!(!engine.contains("plans its simulations"), "{engine}");
}
