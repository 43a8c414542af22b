//! Positions drawn from seeded play.

use std::collections::HashSet;

use plytree::book::{Formats, Record};
use plytree::games::{Chess, ConnectFour, Othello, TicTacToe};
use plytree::lab::Comparison;
use plytree::search::Registry;
use plytree::{Game, Result, Tree};

use crate::support::*;

fn sample<G: Formats>(tree: &Tree<G>, count: usize, seed: u64) -> Result<Vec<Record<G>>> {
    let random = Registry::new().contender("random", tree)?;
    let comparison = Comparison::new([random], small().seed(seed)).sample(count, 0..=40)?;
    Ok(comparison.run(|_| Ok(()))?.rows().iter().map(|row| row.case.record.clone()).collect())
}

fn check<G: Formats>(game: G) {
    let tree = Tree::new(game);
    let names =
        |seed| sample(&tree, 40, seed).unwrap().iter().map(Record::position).collect::<Vec<_>>();
    assert_eq!(names(1), names(1));
    assert_ne!(names(1), names(2));

    let mut hashes = HashSet::new();
    for name in names(1) {
        let position = Record::at(tree.state(), &name).unwrap().replay(&tree).unwrap();
        assert_eq!(position.outcome(), None, "{name}");
        assert!(!position.state().is_chance(), "{name}");
        hashes.insert(position.state().hash());
    }
    assert_eq!(hashes.len(), 40);
}

#[test]
fn a_sample_is_seeded_distinct_and_unfinished_in_any_game() {
    check(Chess::default());
    check(ConnectFour::default());
    check(Othello::default());
    check(kalah(6, 4));
    check(pig(100));
}

#[test]
fn a_sample_can_take_every_position_and_no_more() {
    // Of tic-tac-toe's 5,478 positions, 958 are finished.
    let tree = Tree::new(TicTacToe::default());
    assert_has(&message(sample(&tree, 4521, 0)), "finds only 4,520 distinct, unfinished positions");
}

#[test]
fn a_sample_has_no_win_in_one() {
    let wins_at_once = |record: &&Record<ConnectFour>| {
        let state = record.end();
        state.legal_moves().iter().any(|&mv| state.after(mv).outcome().is_some())
    };
    let positions = sample(&Tree::new(ConnectFour::default()), 200, 0).unwrap();
    assert_eq!(positions.iter().filter(wins_at_once).count(), 0);
}

#[test]
fn the_command_line_draws_the_librarys_sample_from_the_position_given() {
    let tree = Tree::new(Othello::default()).play_line("d3 c5").unwrap();
    let own: Vec<String> = sample(&tree, 6, 9).unwrap().iter().map(Record::position).collect();

    let rows = run(
        "compare --game othello --moves 'd3 c5' --strategy random --sample 6 --seed 9 --json",
        "",
    )
    .json();

    assert!(own.iter().zip(rows).all(|(name, row)| row["position"] == **name));
    assert!(own.iter().all(|name| name.starts_with("d3 c5")));
}

#[test]
fn a_sample_keeps_to_its_plies_and_refuses_what_cannot_be() {
    let line = "compare --game connect4 --strategy random --json";
    let rows = run(&format!("{line} --sample 49 --sample-plies 2"), "").json();
    assert!(rows[..49].iter().all(|row| row["position"].as_str().unwrap().len() == "1 1".len()));

    for (flags, cause) in [
        ("--sample 50 --sample-plies 2", "finds only 49"),
        ("--sample 1 --sample-plies 2000", "finds only 0"),
        ("--sample-plies 2", "--sample <N>"),
        ("--sample 0", "from 1 to 1,000,000 positions"),
        ("--sample 1G", "from 1 to 1,000,000 positions"),
        ("--sample 5 --sample-plies 9-3", "the lower first"),
        ("--sample 5 --position 1212121", "already over"),
        ("--sample 5 --positions -", "not both"),
    ] {
        assert_has(&run(&format!("{line} {flags}"), "").err, cause);
    }
}
