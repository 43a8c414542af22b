//! Each rule against its paper.

use std::sync::{Arc, Mutex};

use plytree::book::Formats;
use plytree::games::ConnectFour;
use plytree::lab::{Entrant, Match};
use plytree::search::best_first::mcts::Prediction;
use plytree::search::{Observer, Registry, Report, Strategy};
use plytree::{Game, Node, Result, Tree, Window};

use super::{arbitrary, even, mcts, simulations};

use crate::support::*;

/// The share of the points that `keys` take from plain UCT.
fn score_against_uct<G: Formats>(game: G, keys: &str, count: u64) -> f64 {
    let entrant = |spec: &str| {
        Entrant::Strategy(Registry::new().contender(spec, &Tree::new(game.clone())).unwrap())
    };
    let entrants = [entrant(&format!("mcts:{keys}")), entrant("mcts")];
    let contest = Match::new(game.clone(), entrants, simulations(count)).pairs(20).random_plies(2);
    contest.run(|_, _| Ok(())).unwrap().standings.score().unwrap()
}

#[test]
fn rave_and_grave_beat_uct_at_hex() {
    for keys in ["select=rave", "select=grave"] {
        let score = score_against_uct(hex(6), keys, 150);
        assert!(score >= 0.8, "{keys}: {score}");
    }
}

#[test]
fn grave_is_rave_when_every_node_is_trusted() {
    let tree = Tree::new(hex(5));
    let moves = |keys| mcts(keys).search(&tree, &simulations(500)).unwrap().moves;
    assert_eq!(moves("select=grave,grave-visits=0"), moves("select=rave"));
    assert_ne!(moves("select=grave"), moves("select=rave"));
}

#[test]
fn mast_beats_random_rollouts_at_breakthrough() {
    let score = score_against_uct(breakthrough(6, 6), "playout=mast", 150);
    assert!(score >= 0.65, "{score}");
}

#[test]
fn a_rollout_of_no_plies_is_the_fitness() {
    let tree = Tree::new(kalah(6, 4));
    let search = |keys| mcts(keys).search(&tree, &simulations(500)).unwrap();
    assert_eq!(search("cutoff=0").moves, search("playout=fitness").moves);
    assert_eq!(search("cutoff=3").work.evaluations, 500);
}

/// Notes each simulation's first move.
#[derive(Default)]
struct Openings(Mutex<Vec<u8>>);

impl Observer<ConnectFour> for Openings {
    fn enter(&self, node: &Node<ConnectFour>, _: Window) {
        if node.ply() == 1 {
            self.0.lock().unwrap().extend(node.last_move());
        }
    }
}

#[test]
fn sequential_halving_keeps_the_published_schedule() {
    let expected = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6];
    // The wider board has a move that is not considered.
    for width in [8, 9] {
        let openings = Arc::new(Openings::default());
        let tree = Tree::new(ConnectFour::new(width, 6).unwrap());
        let request = simulations(24).observer(openings.clone());
        let report = mcts("select=gumbel,gumbel-moves=8").search(&tree, &request).unwrap();

        let moves = openings.0.lock().unwrap();
        let earlier = |at: usize| moves[..at].iter().filter(|&&mv| mv == moves[at]).count();
        assert_eq!((0..moves.len()).map(earlier).collect::<Vec<_>>(), expected);
        assert_eq!(report.moves[0].visits, 7);
    }
}

#[test]
fn sequential_halving_waits_for_its_batch() {
    let tree = Tree::new(ConnectFour::new(8, 6).unwrap());
    let search = |batch| {
        let mut gumbel = mcts("select=gumbel").network(arbitrary).batch(batch);
        gumbel.search(&tree, &simulations(24)).unwrap()
    };
    let dropped_first = |report: Report<u8>| {
        let mut moves: Vec<_> =
            report.moves.iter().filter(|it| it.visits == 1).map(|it| it.mv).collect();
        moves.sort_unstable();
        moves
    };
    assert_eq!(
        search(32).moves.iter().map(|it| it.visits).collect::<Vec<_>>(),
        [7, 7, 3, 3, 1, 1, 1, 1]
    );
    assert_eq!(dropped_first(search(32)), dropped_first(search(1)));
}

const PRIORS: [f32; 3] = [0.5, 0.3, 0.2];

/// For a board of three columns. The first side is worth 0.5 at the start, and 0 after a move.
fn fixed(positions: &[ConnectFour]) -> Result<Vec<Prediction>> {
    let predict = |state: &ConnectFour| {
        let value = if state == narrow().state() { 0.5 } else { 0.0 };
        Prediction::new(state.legal_moves().iter().map(|&it| PRIORS[usize::from(it)]), value)
    };
    Ok(positions.iter().map(predict).collect())
}

fn narrow() -> Tree<ConnectFour> {
    Tree::new(ConnectFour::new(3, 15).unwrap())
}

fn by_column<T>(
    report: &Report<u8>,
    field: impl Fn(&plytree::search::RootMove<u8>) -> T,
) -> Vec<T> {
    let mut moves = report.moves.clone();
    moves.sort_by_key(|it| it.mv);
    moves.iter().map(field).collect()
}

#[test]
fn gumbel_completes_untried_moves_by_the_mixed_value() {
    let mut gumbel = mcts("select=gumbel,gumbel-noise=0,gumbel-scale=0.1").network(fixed);
    let report = gumbel.search(&narrow(), &simulations(1)).unwrap();
    // The likeliest move is tried, and has the reward 0.5. The root's own is 0.75.
    let mixed = (0.75 + 0.5) / 2.0;
    let weight = |prior: f64, reward: f64| prior * ((50.0 + 1.0) * 0.1 * reward).exp();
    let weights = [weight(0.5, 0.5), weight(0.3, mixed), weight(0.2, mixed)];
    for (found, weight) in by_column(&report, |it| it.policy).into_iter().zip(weights) {
        assert!((found - weight / weights.iter().sum::<f64>()).abs() < 1e-5, "{found}");
    }
}

#[test]
fn gumbel_with_one_simulation_draws_from_the_prior() {
    let mut chosen = [0.0; 3];
    for seed in 0..2000 {
        let mut gumbel = mcts("select=gumbel").network(fixed);
        let report = gumbel.search(&narrow(), &simulations(1).seed(seed).self_play()).unwrap();
        chosen[usize::from(report.best().unwrap())] += 1.0 / 2000.0;
    }
    assert!(
        chosen.iter().zip(PRIORS).all(|(share, prior)| (share - prior).abs() < 0.035),
        "{chosen:?}"
    );
}

#[test]
fn puct_visits_equal_moves_in_proportion_to_their_priors() {
    let report = mcts("select=puct").network(fixed).search(&narrow(), &simulations(97)).unwrap();
    // It evens out prior / (1 + visits).
    assert_eq!(by_column(&report, |it| it.visits + 1), [50, 30, 20]);
}

#[test]
fn first_play_urgency_decides_whether_untried_moves_come_first() {
    let tree = Tree::new(hex(5));
    let tried = |keys| {
        let report = mcts(keys).network(even).search(&tree, &simulations(25)).unwrap();
        report.moves.iter().filter(|it| it.visits > 0).count()
    };
    assert_eq!(tried("select=puct,fpu=-1"), 25);
    assert_eq!(tried("select=puct,fpu=1"), 1);
}

#[test]
fn root_noise_has_the_moments_of_a_dirichlet_distribution_and_leaves_no_trace() {
    let tree = Tree::new(ConnectFour::default());
    for alpha in [0.3, 2.0] {
        let mut noisy = mcts("select=puct").noise(0.25, alpha as f32);
        let mut squares = 0.0;
        for seed in 0..2000 {
            let report = noisy.search(&tree, &simulations(0).seed(seed)).unwrap();
            let deviations = report.moves.iter().map(|it| (it.prior - 1.0 / 7.0) / 0.25);
            squares += deviations.map(|it| it * it).sum::<f64>() / (7.0 * 2000.0);
        }
        let variance = 6.0 / (49.0 * (7.0 * alpha + 1.0));
        assert!((squares / variance - 1.0).abs() < 0.05, "{squares} against {variance}");
    }
}

#[test]
fn gumbel_keeps_its_schedule_and_plays_the_better_finalist_in_large_batches() {
    for seed in 0..40 {
        let tree = crate::support::wandered(&hex(6), 3, seed);
        let mut gumbel = mcts("select=gumbel,gumbel-noise=0,batch=32").network(arbitrary);
        let moves = gumbel.search(&tree, &simulations(64)).unwrap().moves;
        let visits: Vec<u64> = moves[..9].iter().map(|it| it.visits).collect();
        assert_eq!(visits, [15, 15, 7, 7, 3, 3, 3, 3, 1]);
        // With no noise, the improved policy ranks them as their scores do.
        assert!(moves[0].policy >= moves[1].policy, "seed {seed}");
    }
}
