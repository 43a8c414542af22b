//! Each part with the solver, extra turns, chance, reuse, threads and a full annex.

use plytree::games::{ConnectFour, Graph, TicTacToe};
use plytree::lab::check_proofs;
use plytree::search::{Mcts, Registry, Stop, Strategy};
use plytree::{Game, Notation, Score, Tree};

use super::{arbitrary, mcts, simulations, total_visits};
use crate::support::*;

const SELECTIONS: [&str; 5] = ["uct", "puct,noise=0.25", "rave", "grave,grave-visits=5", "gumbel"];

/// Every rule of selection, with each way to value a leaf, on a tree and on a graph.
fn every_kind<G: Game>() -> Vec<(String, Mcts<G>)> {
    let mut kinds = Vec::new();
    for select in SELECTIONS {
        for sharing in ["off", "on"] {
            let keys = format!("select={select},transpositions={sharing}");
            for playout in ["rollout", "fitness", "mast,cutoff=3"] {
                let keys = format!("{keys},playout={playout}");
                kinds.push((keys.clone(), mcts(&keys)));
            }
            kinds.push((format!("{keys} with a network"), mcts(&keys).network(arbitrary).batch(4)));
        }
    }
    kinds
}

fn assert_all_solve_most<G: Notation>(trees: &[Tree<G>]) {
    for (at, (name, mut mcts)) in every_kind().into_iter().enumerate() {
        let request = simulations(3000).threads(1 + at % 3);
        let solved = check_proofs(&mut mcts, trees.to_vec(), &request);
        let solved = solved.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(2 * solved > trees.len(), "{name} solved only {solved}");
    }
}

#[test]
fn every_kind_proves_only_the_truth_with_cycles_and_extra_turns() {
    let game = |seed| wandered(&Graph::random(seed), seed as usize % 4, seed);
    assert_all_solve_most(&(0..40).map(game).collect::<Vec<_>>());
    let kalah = kalah(3, 2);
    assert_all_solve_most(&(0..6).map(|seed| wandered(&kalah, 4, seed)).collect::<Vec<_>>());
}

#[test]
fn every_kind_proves_only_the_truth_with_dice() {
    let game = |seed| wandered(&Graph::random_with_dice(seed), seed as usize % 3, seed);
    assert_all_solve_most(&(0..20).map(game).collect::<Vec<_>>());
}

#[test]
fn every_kind_without_noise_keeps_what_lies_below_the_move_played() {
    let without_noise = every_kind().into_iter().filter(|(name, _)| !name.contains("noise"));
    for (name, mut mcts) in without_noise {
        let tree = Tree::new(ConnectFour::default());
        let first = mcts.search(&tree, &simulations(300)).unwrap();
        let next = mcts.search(&tree.play(first.moves[0].mv).unwrap(), &simulations(50)).unwrap();
        assert_eq!(next.simulations, 50, "{name}");
        // The move's first visit ended at the node itself.
        assert_eq!(total_visits(&next), first.moves[0].visits - 1 + 50, "{name}");
    }
}

#[test]
fn what_is_kept_through_a_game_with_cycles_stays_true() {
    let mut claims = 0;
    for seed in 0..150 {
        let mut kept = mcts("transpositions=on");
        let mut tree = Tree::new(Graph::random(seed));
        let mut rng = plytree::rules::Rng::new(seed);
        for _ in 0..8 {
            let report = kept.search(&tree, &simulations(2000)).unwrap();
            let fresh = mcts("").search(&tree, &simulations(2000)).unwrap();
            if report.stop == Stop::Solved && fresh.stop == Stop::Solved {
                assert_eq!(report.margin(), fresh.margin(), "seed {seed}");
                claims += 1;
            }
            let Some(mv) = rng.legal_move(tree.state()) else { break };
            tree = tree.play(mv).unwrap();
        }
    }
    assert!(claims > 200, "only {claims}");
}

#[test]
fn every_kind_makes_exactly_its_simulations_on_threads_and_when_full() {
    for (name, mut mcts) in every_kind() {
        for (threads, bytes) in [(1, 0), (3, 4000), (3, 1 << 22)] {
            let request = simulations(1500).threads(threads).table(bytes);
            let report = mcts.search(&Tree::new(ConnectFour::default()), &request).unwrap();
            assert_eq!(report.stop, Stop::Simulations, "{name}");
            assert_eq!(report.simulations, 1500, "{name}");
            assert_eq!(total_visits(&report), 1500, "{name}");
            assert_eq!(report.full, bytes < 1 << 22, "{name}");
        }
    }
}

#[test]
fn every_kind_repeats_itself_on_one_thread() {
    let tree = Tree::new(pig(20)).play_line("roll 4").unwrap();
    for (name, mut mcts) in every_kind() {
        let mut moves = |seed| {
            mcts.reset();
            mcts.search(&tree, &simulations(300).seed(seed)).unwrap().moves
        };
        assert_eq!(moves(1), moves(1), "{name}");
        assert_ne!(moves(1), moves(2), "{name}");
    }
}

#[test]
fn a_graph_solves_what_has_few_positions_and_countless_lines() {
    let mut text = String::new();
    for rung in 0..40 {
        let mover = ["max", "min"][rung % 2];
        text += &format!("n{rung} {mover}: left=n{0} right=n{0}\n", rung + 1);
    }
    let ladder: Graph = (text + "n40 max: 0").parse().unwrap();
    let search = |keys| mcts(keys).search(&Tree::new(ladder.clone()), &simulations(2000)).unwrap();
    assert_eq!(search("transpositions=on").stop, Stop::Solved);
    assert_eq!(search("transpositions=off").stop, Stop::Simulations);
}

#[test]
fn a_graph_needs_no_more_simulations_than_the_game_has_moves() {
    // Tic-tac-toe has 5,478 positions, and 16,167 moves between them.
    let tree = Tree::new(TicTacToe::default());
    let report = mcts("transpositions=on").search(&tree, &simulations(16_167)).unwrap();
    assert_eq!((report.stop, report.score), (Stop::Solved, Score::ZERO));
}

#[test]
fn a_graph_converges_in_a_game_that_goes_round_with_no_rule_against_it() {
    // The first player wins Pig to 2 six times in seven, and to 10 with a chance of 0.7094.
    for (goal, chance) in [(2, 6.0 / 7.0), (10, 0.709_424)] {
        let tree = Tree::new(pig(goal));
        let report = mcts("transpositions=on").search(&tree, &simulations(30_000)).unwrap();
        let found = f64::midpoint(report.moves[0].value.unwrap(), 1.0);
        assert!((found - chance).abs() < 0.01, "to {goal}: {found}");
        assert_eq!(total_visits(&report), report.simulations);
        assert!(report.nodes < 30 * report.simulations && report.pv().len() < 30);
    }
    let endless = mcts("transpositions=on").search(&Tree::new(pig(3)), &small());
    assert!([Stop::Solved, Stop::Depth].contains(&endless.unwrap().stop));
}

#[test]
fn a_graph_has_room_again_after_a_move() {
    let mut mcts = mcts("transpositions=on");
    let tree = Tree::new(ConnectFour::default());
    assert!(mcts.search(&tree, &simulations(2000).table(100_000)).unwrap().full);
    let later = tree.play_line("4 4").unwrap();
    assert!(!mcts.search(&later, &simulations(20).table(100_000)).unwrap().full);
}

#[test]
fn what_cannot_be_combined_is_refused_by_name() {
    let tree = Tree::new(ConnectFour::default());
    for (keys, cause) in [
        ("noise=0.25", "noise does nothing without select=puct"),
        ("select=rave,grave-visits=9", "grave-visits does nothing without select=grave"),
        ("select=rave,priors=order", "priors does nothing"),
        ("playout=fitness,cutoff=4", "cutoff does nothing"),
        ("mast-temperature=1", "playout=mast"),
    ] {
        assert_has(&message(Registry::new().contender(&format!("mcts:{keys}"), &tree)), cause);
    }

    let request = small().nodes(100);
    assert_has(&message(mcts("select=gumbel").search(&tree, &request)), "select=gumbel");
    assert_has(&message(mcts("batch=8").search(&tree, &request)), "without a network");
    assert_has(
        &message(mcts("playout=mast").network(arbitrary).search(&tree, &request)),
        "playout",
    );
    let view = tree.keep_first(2);
    assert_has(&message(mcts("transpositions=on").search(&view, &request)), "transpositions=on");
}
