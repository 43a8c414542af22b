//! The examples that make a claim.
#![allow(dead_code, reason = "each example has a `main`")]

#[path = "../../examples/10_beam.rs"]
mod beam;
#[path = "../../examples/14_correction.rs"]
mod correction;
#[path = "../../examples/7_etc.rs"]
mod etc;
#[path = "../../examples/12_heap.rs"]
mod heap;
#[path = "../../examples/15_implicit_minimax.rs"]
mod implicit;
#[path = "../../examples/8_negac.rs"]
mod negac;
#[path = "../../examples/6_probcut.rs"]
mod probcut;
#[path = "../../examples/13_treestrap.rs"]
mod treestrap;
#[path = "../../examples/9_weights.rs"]
mod weights;

use plytree::book::Formats;
use plytree::games::{AnyGame, AnyMove, Chess, ConnectFour, Graph, Othello};
use plytree::lab::{check_proofs, check_strategy};
use plytree::search::{Mcts, Registry, SearchTree, Strategy};
use plytree::{Game, Heuristics, Side, Tree};

use crate::support::*;

/// The visits on each of the game's samples.
fn visits<G: Formats>(strategies: &Registry<G>, spec: &str, game: G, depth: u8) -> Vec<u64> {
    let contender = strategies.contender(spec, &Tree::new(game.clone())).unwrap();
    let mut visits = Vec::new();
    for sample in game.samples() {
        let tree = sample.replay(contender.tree()).unwrap();
        visits.push(contender.strategy().search(&tree, &small().depth(depth)).unwrap().nodes);
    }
    visits
}

fn strategy<G: Heuristics>(strategies: &Registry<G>, spec: &str, game: G) -> Box<dyn Strategy<G>> {
    strategies.contender(spec, &Tree::new(game)).unwrap().strategy()
}

fn total(visits: &[u64]) -> u64 {
    visits.iter().sum()
}

#[test]
fn probcut_saves_visits_and_is_its_parent_when_off() {
    let visits = |spec| visits(&probcut::strategies(), spec, Othello::default(), 8);
    let parent = visits("pvs");
    assert_eq!(visits("probcut:cuts=off"), parent);
    assert!(total(&visits("probcut:margin=100")) < total(&parent));
}

#[test]
fn etc_saves_visits_and_is_its_parent_when_off() {
    let visits = |spec| visits(&etc::strategies(), spec, ConnectFour::default(), 9);
    let parent = visits("mtdf");
    assert_eq!(visits("etc:cuts=off"), parent);
    assert!(total(&visits("etc")) < total(&parent));
}

#[test]
fn negac_changes_the_visits_and_is_its_parent_when_off() {
    let visits = |spec| visits(&negac::strategies(), spec, Othello::default(), 5);
    let parent = visits("alphabeta");
    assert_eq!(visits("negac:bisect=off"), parent);
    assert_ne!(visits("negac"), parent);
}

#[test]
fn etc_and_negac_give_minimaxs_score() {
    let mut etc = strategy(&etc::strategies(), "etc:from=2", Graph::random(0));
    check_strategy(&mut *etc, (0..300).map(Graph::random), 7).unwrap();

    let mut negac = strategy(&negac::strategies(), "negac", Graph::random(0));
    check_strategy(&mut *negac, (0..300).map(Graph::random), 7).unwrap();
}

#[test]
fn probcut_proves_nothing_false() {
    let mut probcut =
        strategy(&probcut::strategies(), "probcut:plies=1,margin=0", Graph::random(0));
    let trees = (0..500).map(|seed| Tree::new(Graph::random(seed)));
    assert!(check_proofs(&mut *probcut, trees, &small().depth(12)).unwrap() > 50);
}

#[test]
fn only_the_first_weight_that_is_not_zero_costs_any_playouts() {
    let playouts = weights::experiment().unwrap();
    assert!(matches!(playouts[..], [0, 1..=u64::MAX, 0, 0, 0]), "{playouts:?}");
}

#[test]
fn a_narrower_beam_goes_deeper() {
    let results = beam::experiment(2000).unwrap();
    let [full, three, two] = [0, 1, 2].map(|row| results.rows()[row].report.depth);
    assert!(full < three && three < two);
}

#[test]
fn the_heap_finds_a_won_game() {
    let end = heap::best_first(&Tree::new(ConnectFour::default()), 100).unwrap();
    let replayed = end.line().iter().fold(ConnectFour::default(), |state, &mv| state.after(mv));
    assert_eq!(replayed.outcome().unwrap().winner(), Some(Side::First));
}

#[test]
fn treestrap_beats_the_weights_that_it_starts_from() {
    let game = breakthrough(6, 6);
    let weights = treestrap::learn(&game, 10).unwrap();
    let standings = treestrap::trial(&game, &weights, 20).unwrap().standings;
    let (least_elo, _) = standings.elo_interval().unwrap();
    assert!(least_elo > 0.0, "{weights:?}: {least_elo}");
}

#[test]
fn correction_history_changes_the_pruning_and_is_its_parent_with_no_room_to() {
    let visits = |spec| visits(&correction::strategies(), spec, Chess::default(), 6);
    let parent = visits("strong");
    assert_eq!(visits("corrected:limit=0"), parent);
    assert_ne!(visits("corrected"), parent);
}

#[test]
fn implicit_backups_keep_the_minimax_of_the_moves_below() {
    /// Checks each node whose moves have all been tried, and counts them.
    fn check(state: &AnyGame, node: &SearchTree<AnyMove>) -> usize {
        let minimax = |node: &SearchTree<AnyMove>| node.statistics.own["minimax"];
        let mut checked = 0;
        for (mv, below) in &node.children {
            let next = state.after(*mv);
            if next.outcome().is_none() && below.children.len() == next.legal_moves().len() {
                let best = below.children.iter().map(|(_, it)| minimax(it)).fold(0.0, f64::max);
                let expected = if next.turn() == state.turn() { best } else { 1.0 - best };
                assert!((minimax(below) - expected).abs() < 1e-6);
                checked += 1;
            }
            checked += check(&next, below);
        }
        checked
    }

    let mut mcts = Mcts::new().with(implicit::ImplicitMinimax { alpha: 0.4 });
    let request = small().simulations(1000).keep_tree(10_000);
    let report = mcts.search(&Tree::new(kalah(6, 4)), &request).unwrap();
    assert!(check(&kalah(6, 4), &report.tree.unwrap()) > 20);
}
