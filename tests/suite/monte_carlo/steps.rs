//! A user's step can replace each part.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use plytree::games::{ConnectFour, Graph};
use plytree::lab::check_proofs;
use plytree::rules::Rng;
use plytree::search::best_first::mcts::{Choice, Edge, Fork, MctsStep, Played, Simulation};
use plytree::search::{Report, Strategy};
use plytree::{Game, Node, Side, Tree, steps};

use super::{arbitrary, mcts, simulations};
use crate::support::*;

fn search_with(step: impl MctsStep<ConnectFour>, count: u64) -> Report<u8> {
    mcts("").with(step).search(&Tree::new(ConnectFour::default()), &simulations(count)).unwrap()
}

/// Adds its amount to a move at each visit, and holds that the sum is right at the end.
#[derive(Clone)]
struct Counts(u64);

impl<G: Game> MctsStep<G> for Counts {
    type Stats = AtomicU64;

    fn new_stats(&self, _: &Node<G>, _: G::Move) -> AtomicU64 {
        AtomicU64::new(1000)
    }

    fn back_up(
        &mut self,
        _: impl Fork<G, AtomicU64>,
        edge: Edge<G, AtomicU64>,
        reward: f32,
    ) -> f32 {
        edge.stats().fetch_add(self.0, Relaxed);
        reward
    }

    fn policy(&self, _: impl Fork<G, AtomicU64>, edge: Edge<G, AtomicU64>, weight: f64) -> f64 {
        assert_eq!(edge.stats().load(Relaxed), 1000 + self.0 * edge.visits());
        weight
    }
}

#[test]
fn each_step_has_statistics_of_its_own_and_changes_nothing_else() {
    let tree = Tree::new(ConnectFour::default());
    let counted = || mcts("select=grave").with(steps![Counts(1), Some(Counts(7))]);
    let plain = mcts("select=grave").search(&tree, &simulations(900)).unwrap();
    assert_eq!(counted().search(&tree, &simulations(900)).unwrap().moves, plain.moves);
    counted().search(&tree, &simulations(5000).threads(3)).unwrap();
}

/// Always the last column, in the tree and in rollouts, which it notes.
#[derive(Clone, Default)]
struct Rightmost(Arc<Mutex<Vec<MovesAndReward>>>);

type MovesAndReward = (Vec<u8>, f32);

impl MctsStep<ConnectFour> for Rightmost {
    type Stats = ();

    fn select(
        &mut self,
        _: &Node<ConnectFour>,
        fork: impl Fork<ConnectFour, ()>,
        _: &mut Rng,
    ) -> Option<Choice> {
        fork.most_urgent(|edge| edge.mv().into())
    }

    fn roll_out(
        &mut self,
        _: &ConnectFour,
        moves: &[u8],
        earlier: &[Played<u8>],
        _: &mut Rng,
    ) -> Option<u8> {
        assert_eq!(earlier[0].side, Some(Side::First));
        assert_eq!(moves.len(), 7 - earlier.len() / 6);
        moves.last().copied()
    }

    fn learn(&mut self, simulation: Simulation<u8>) {
        let moves = simulation.moves().iter().map(|it| it.mv).collect();
        self.0.lock().unwrap().push((moves, simulation.reward(Side::First)));
    }
}

#[test]
fn a_step_can_select_roll_out_and_learn() {
    let step = Rightmost::default();
    let report = search_with(step.clone(), 4);
    assert_eq!((report.best(), report.moves[0].visits), (Some(6), 4));
    // Three columns fill, and then the first side has the bottom row.
    let game = [&[6; 6][..], &[5; 6], &[4; 6], &[3]].concat();
    assert_eq!(*step.0.lock().unwrap(), vec![(game, 1.0); 4]);
}

/// Never expands, judges a leaf by its last move, halves each reward, and favours the least tried.
#[derive(Clone)]
struct Flat;

impl MctsStep<ConnectFour> for Flat {
    type Stats = ();

    fn expands(&self, _: &Node<ConnectFour>, _: u64, _: bool) -> bool {
        false
    }

    fn prior(&self, _: &Node<ConnectFour>, mv: u8, _: usize, _: f32) -> f32 {
        f32::from(mv == 2)
    }

    fn judge(&mut self, leaf: &Node<ConnectFour>, _: &mut Rng) -> Option<f32> {
        Some(f32::from(leaf.last_move()?) / 8.0)
    }

    fn back_up(
        &mut self,
        _: impl Fork<ConnectFour, ()>,
        _: Edge<ConnectFour, ()>,
        reward: f32,
    ) -> f32 {
        reward / 2.0
    }

    fn favour(&self, _: impl Fork<ConnectFour, ()>, _: Edge<ConnectFour, ()>, visits: f64) -> f64 {
        -visits
    }
}

#[test]
fn a_step_can_expand_judge_back_up_and_choose() {
    let report = search_with(Flat, 2000);
    assert_eq!(report.nodes, 2 * 2000);
    assert_eq!(report.best(), Some(6));
    for it in report.moves {
        assert_eq!(it.value, Some(-f64::from(it.mv) / 8.0));
        assert_eq!(it.prior.round(), f64::from(it.mv == 2));
    }
}

/// Gives numbers that mean nothing.
#[derive(Clone)]
struct Wild(f32);

impl<G: Game> MctsStep<G> for Wild {
    type Stats = ();

    fn select(&mut self, _: &Node<G>, fork: impl Fork<G, ()>, _: &mut Rng) -> Option<Choice> {
        fork.most_urgent(|_| self.0)
    }

    fn prior(&self, _: &Node<G>, _: G::Move, _: usize, _: f32) -> f32 {
        self.0
    }

    fn judge(&mut self, _: &Node<G>, _: &mut Rng) -> Option<f32> {
        Some(1.0)
    }

    fn back_up(&mut self, _: impl Fork<G, ()>, _: Edge<G, ()>, _: f32) -> f32 {
        0.0
    }

    fn favour(&self, _: impl Fork<G, ()>, _: Edge<G, ()>, _: f64) -> f64 {
        self.0.into()
    }

    fn policy(&self, _: impl Fork<G, ()>, _: Edge<G, ()>, _: f64) -> f64 {
        self.0.into()
    }
}

#[test]
fn no_step_makes_a_proof_false_or_a_report_meaningless() {
    let trees: Vec<_> = (0..30).map(|seed| Tree::new(Graph::random(seed))).collect();
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1.0] {
        let solved =
            check_proofs(&mut mcts("").with(Wild(number)), trees.clone(), &simulations(9000));
        assert!(solved.unwrap() > 20);

        let tree = Tree::new(pig(100)).play_line("roll 3").unwrap();
        let report = mcts("").with(Wild(number)).search(&tree, &simulations(50)).unwrap();
        assert_eq!(report.moves.iter().map(|it| it.prior).sum::<f64>(), 1.0);
        assert_eq!(report.moves.iter().map(|it| it.policy).sum::<f64>(), 1.0);
    }
}

/// One more move for every hundred visits.
#[derive(Clone)]
struct Widening;

impl<G: Game> MctsStep<G> for Widening {
    type Stats = ();

    fn width(&self, _: &Node<G>, fork: impl Fork<G, ()>, _: usize) -> usize {
        1 + fork.visits() as usize / 100
    }
}

#[test]
fn a_step_can_narrow_our_selection_and_the_solver_still_ends() {
    let report = search_with(Widening, 300);
    assert_eq!(report.moves.iter().filter(|it| it.visits > 0).count(), 3);

    let trees = (0..30).map(|seed| Tree::new(Graph::random(seed)));
    assert!(check_proofs(&mut mcts("").with(Widening), trees, &simulations(9000)).unwrap() > 20);
}

/// Makes a mistake in the method that it names.
#[derive(Clone)]
struct Slip(&'static str);

impl MctsStep<ConnectFour> for Slip {
    type Stats = ();

    fn select(
        &mut self,
        _: &Node<ConnectFour>,
        fork: impl Fork<ConnectFour, ()>,
        _: &mut Rng,
    ) -> Option<Choice> {
        fork.parent().filter(|_| self.0 == "select")?.most_urgent(|_| 0.0)
    }

    fn judge(&mut self, _: &Node<ConnectFour>, _: &mut Rng) -> Option<f32> {
        (self.0 == "judge").then_some(-0.6)
    }

    fn roll_out(&mut self, _: &ConnectFour, _: &[u8], _: &[Played<u8>], _: &mut Rng) -> Option<u8> {
        (self.0 == "roll_out").then_some(77)
    }

    fn back_up(
        &mut self,
        _: impl Fork<ConnectFour, ()>,
        _: Edge<ConnectFour, ()>,
        reward: f32,
    ) -> f32 {
        if self.0 == "back_up" { f32::NAN } else { reward }
    }
}

#[test]
fn a_steps_mistake_is_an_error_that_names_its_method() {
    for method in ["select", "judge", "roll_out", "back_up"] {
        let tree = Tree::new(ConnectFour::default());
        let searched = mcts("").with(Slip(method)).search(&tree, &simulations(100));
        assert_has(&message(searched), &format!("a step's {method} gave"));
    }
}

#[test]
fn a_steps_judgement_replaces_every_value_of_a_network() {
    #[derive(Clone)]
    struct Even;

    impl<G: Game> MctsStep<G> for Even {
        type Stats = ();

        fn judge(&mut self, _: &Node<G>, _: &mut Rng) -> Option<f32> {
            Some(0.5)
        }
    }

    let mut mcts = mcts("select=puct,batch=4").network(arbitrary).with(Even);
    let report = mcts.search(&Tree::new(ConnectFour::default()), &simulations(200)).unwrap();
    assert!(report.moves.iter().all(|it| it.value.is_none_or(|value| value == 0.0)));
    assert!(report.pv().len() > 2);
}
