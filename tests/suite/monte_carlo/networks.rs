//! What a network is asked, and what becomes of its answers.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use plytree::games::{AnyGame, ConnectFour};
use plytree::search::best_first::mcts::{MctsStep, Network, Prediction};
use plytree::search::{Control, Request, Strategy};
use plytree::{Error, Game, Hash, Heuristics, Node, Result, Side, Tree};

use super::{arbitrary, even, mcts, simulations, total_visits};
use crate::support::*;

/// Notes each batch that it is asked about.
#[derive(Clone, Default)]
struct Witness(Arc<Mutex<Vec<Vec<Hash>>>>);

impl<G: Game> Network<G> for Witness {
    fn predict(&self, positions: &[G]) -> Result<Vec<Prediction>> {
        assert!(positions.iter().all(|it| !it.is_chance() && it.outcome().is_none()));
        self.0.lock().unwrap().push(positions.iter().map(G::hash).collect());
        arbitrary(positions)
    }
}

fn assert_asks_once<G: Heuristics>(game: G) {
    for (keys, threads, bytes) in [
        ("select=puct", 1, 1 << 24),
        ("select=puct,batch=16", 3, 1 << 24),
        ("select=gumbel,batch=8,transpositions=on", 2, 1 << 24),
        ("select=puct,batch=8", 1, 5000),
    ] {
        let witness = Witness::default();
        let mut mcts = mcts(keys).network(witness.clone());
        let mut tree = Tree::new(game.clone());
        for _ in 0..6 {
            let report = mcts.search(&tree, &simulations(400).threads(threads).table(bytes));
            tree = tree.play(report.unwrap().best().unwrap()).unwrap();
        }
        let asked = witness.0.lock().unwrap().concat();
        assert!(asked.len() > 30, "{keys}");
        assert_eq!(asked.iter().collect::<HashSet<_>>().len(), asked.len(), "{keys}");
    }
}

#[test]
fn no_position_is_asked_about_twice_by_any_path_thread_or_move() {
    assert_asks_once(ConnectFour::default());
    assert_asks_once(kalah(6, 4));
    assert_asks_once(pig(100));
}

#[test]
fn batches_are_nearly_full_and_never_overfull() {
    let witness = Witness::default();
    let mut mcts = mcts("select=puct,batch=32").network(witness.clone());
    mcts.search(&Tree::new(hex(7)), &simulations(3200)).unwrap();
    let batches = witness.0.lock().unwrap();
    assert_eq!(batches.iter().map(Vec::len).max(), Some(32));
    assert!(batches.len() <= 110, "{} calls", batches.len());
}

#[test]
fn a_value_is_for_the_side_to_move_through_extra_turns_and_dice() {
    fn first_is_ahead<G: Game>(positions: &[G]) -> Result<Vec<Prediction>> {
        let value = |state: &G| if state.turn() == Side::First { 0.5 } else { -0.5 };
        let predict = |it: &G| Prediction::new(vec![1.0; it.legal_moves().len()], value(it));
        Ok(positions.iter().map(predict).collect())
    }
    fn check<G: Heuristics>(game: G) {
        for keys in ["select=puct,batch=8", "select=puct,batch=8,transpositions=on"] {
            let mut mcts = mcts(keys).network(first_is_ahead);
            let report = mcts.search(&Tree::new(game.clone()), &simulations(300)).unwrap();
            assert!(report.moves.iter().all(|it| it.value == Some(0.5)), "{:?}", report.moves);
        }
    }
    check(kalah(6, 4));
    check(pig(100));
}

#[test]
fn a_policy_follows_the_legal_moves_and_not_the_static_order() {
    let rising = |positions: &[ConnectFour]| {
        let weights =
            |it: &ConnectFour| it.legal_moves().iter().map(|&mv| f32::from(mv)).collect::<Vec<_>>();
        Ok(positions.iter().map(|it| Prediction::new(weights(it), 0.0)).collect())
    };
    let tree = Tree::new(ConnectFour::default());
    for it in mcts("").network(rising).search(&tree, &simulations(5)).unwrap().moves {
        assert!((it.prior - f64::from(it.mv) / 21.0).abs() < 1e-6, "{it:?}");
    }
}

#[test]
fn an_error_comes_back_from_any_thread_and_the_next_search_is_whole() {
    for (threads, failing_call) in [(1, 0), (1, 5), (3, 5), (3, 9)] {
        let calls = AtomicU32::new(0);
        let flaky = move |positions: &[ConnectFour]| {
            let fails = calls.fetch_add(1, Relaxed) == failing_call;
            if fails { Err(Error::new("out of memory")) } else { even(positions) }
        };
        let mut mcts = mcts("select=puct,batch=4").network(flaky);
        let tree = Tree::new(ConnectFour::default());
        let unlimited = Request::new().threads(threads);
        assert_eq!(message(mcts.search(&tree, &unlimited)), "the network: out of memory");
        assert_eq!(total_visits(&mcts.search(&tree, &simulations(200)).unwrap()), 200);
    }
}

#[test]
fn a_panic_leaves_no_thread_waiting() {
    let calls = AtomicU32::new(0);
    let fragile = move |positions: &[ConnectFour]| {
        assert_ne!(calls.fetch_add(1, Relaxed), 3);
        even(positions)
    };
    let mut mcts = mcts("batch=4").network(fragile);
    let request = simulations(5000).threads(3);
    let search = move || mcts.search(&Tree::new(ConnectFour::default()), &request);
    assert!(std::thread::spawn(search).join().is_err());
}

#[test]
fn a_prediction_that_cannot_be_one_is_named() {
    for (predictions, cause) in [
        (vec![], "it gave 0 predictions for a batch of 1"),
        (vec![Prediction::new([1.0; 6], 0.0)], "6 weights for 7 legal moves"),
        (vec![Prediction::new([-1.0; 7], 0.0)], "logits need from_logits"),
        (vec![Prediction::from_logits([f32::NAN; 7], 0.0)], "its policy has NaN"),
        (vec![Prediction::new([1.0; 7], f32::NAN)], "its value is NaN"),
        (vec![Prediction::new([1.0; 7], 35.0)], "not from -1 to 1"),
    ] {
        let mut mcts = mcts("").network(move |_: &[ConnectFour]| Ok(predictions.clone()));
        let tree = Tree::new(ConnectFour::default());
        assert_has(&message(mcts.search(&tree, &simulations(9))), cause);
    }
}

#[test]
fn a_step_that_panics_leaves_no_thread_waiting_for_its_questions() {
    #[derive(Clone)]
    struct Fragile(std::thread::ThreadId);

    impl<G: Game> MctsStep<G> for Fragile {
        type Stats = ();

        fn expands(&self, _: &Node<G>, visits: u64, expands: bool) -> bool {
            assert!(visits == 0 || std::thread::current().id() != self.0);
            expands
        }
    }

    let search = || {
        let mut mcts = mcts("batch=32").network(even).with(Fragile(std::thread::current().id()));
        mcts.search(&Tree::new(ConnectFour::default()), &Request::new().threads(3))
    };
    assert!(std::thread::spawn(search).join().is_err());
}

#[test]
fn no_call_follows_a_cancellation() {
    let control = Control::new();
    let calls = Arc::new(AtomicU32::new(0));
    let request = Request::new().control(control.clone());
    let counted = calls.clone();
    let network = move |positions: &[AnyGame]| {
        if counted.fetch_add(1, Relaxed) == 500 {
            control.cancel();
        }
        even(positions)
    };
    mcts("").network(network).search(&Tree::new(hex(11)), &request).unwrap();
    assert_eq!(calls.load(Relaxed), 501);
}

#[test]
fn the_empty_board_of_another_size_is_another_position() {
    let mut mcts = mcts("").network(even);
    mcts.search(&Tree::new(hex(4)), &simulations(1)).unwrap();
    let report = mcts.search(&Tree::new(hex(7)), &simulations(1)).unwrap();
    assert!(report.moves.iter().all(|it| (it.prior - 1.0 / 49.0).abs() < 1e-6));
}
