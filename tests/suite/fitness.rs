//! The weighted mean, chess's criteria by their formulas, and the network.

use plytree::fitness::{Evaluator, Value, WeightedMean, fit_weights};
use plytree::games::Kalah;
use plytree::games::chess::{Chess, Network, Trainer};
use plytree::{Game, Heuristics, Node, Score, Tree};
use proptest::prelude::*;

use crate::support::*;

fn everything(preset: &str) -> WeightedMean<Chess> {
    let mean = Chess::criteria_from_toml(preset).unwrap();
    let ones: Vec<_> = mean.weights().map(|(name, _)| (name.to_owned(), 1.0)).collect();
    mean.with_weights(&ones).unwrap()
}

fn value(mean: &WeightedMean<Chess>, name: &str, state: &Chess) -> f64 {
    mean.explain(state).iter().find(|term| term.name == name).unwrap().value.to_f64()
}

#[test]
fn each_criterion_follows_its_formula() {
    let table = |entry: f64| format!("{:?}", [entry; 32]);
    let preset = format!(
        "base = 'bishbosh'\n[opening]\nking = {0}\nrook = {1}\n[endgame]\nking = {0}\nrook = {2}",
        table(0.5),
        table(1.0),
        table(0.25)
    );
    let mean = everything(&preset);
    for (name, fen, expected) in [
        (
            "material",
            "4k3/p7/8/8/8/8/8/R3K3 w",
            (0.525 - 0.1) / (9.0 + 2.0 * (0.525 + 0.35 + 0.35)),
        ),
        ("mobility", "4k3/8/8/8/8/8/8/R3K3 w Q", 1.0 / 6.0 - 1.0 / 17.0),
        ("mobility", "R3k3/8/8/8/8/8/8/4K3 b", 1.0 / 16.0 - 1.0 / 4.0),
        ("piece-square", "4k3/8/8/8/8/8/8/R3K2R w", 2.0 * (1.0 / 29.0 + 0.25 * 28.0 / 29.0) / 16.0),
        ("castling-potential", "r3k3/8/8/8/8/8/8/5RK1 w q", 1.0 - 0.5),
        ("castling-potential", "r3k2r/8/8/8/8/8/8/5K2 w kq", -1.0),
        ("defence", "4k3/8/8/8/8/2P5/1P6/RN2K3 w", 3.0 / 70.0),
        ("doubled-pawns", "4k3/p7/p7/p7/8/7P/7P/4K3 w", (2.0 - 1.0) / 6.0),
        ("isolated-pawns", "4k3/pp6/8/8/8/7P/P6P/4K3 b", 3.0 / 8.0),
        ("passed-pawns", "4k3/p6P/8/8/1P6/4p3/8/K7 w", (1.0 - 0.5) / 8.0),
        ("king-safety", "k4r2/8/8/8/8/7P/5PP1/6K1 w", (2.0 + 2.0 + 1.0 - 1.0) / 32.0),
        ("square-control", "k7/8/8/8/8/5N2/8/K7 w", (2.0 * 3.0 + 6.0) / 256.0),
    ] {
        let found = value(&mean, name, &chess(fen));
        assert!((found - expected).abs() < 1e-6, "{name} of {fen}: {found}, not {expected}");
    }
}

#[test]
fn a_pawn_under_bishboshs_weights_is_0_008() {
    let tree = Tree::new(Chess::default()).with_fitness_named("bishbosh").unwrap();
    assert_eq!(tree.evaluator().scale().unit(), (1e5 * 0.1 / 11.45 / 1.072_f64).round() as i32);
}

#[test]
fn bad_weights_and_presets_are_refused_with_their_cause() {
    for (toml, cause) in [
        ("[weights]\nmaterail = 1", "did you mean \"material\""),
        ("[weights]\nmaterial = -1", "must be from 0"),
        ("[weights]\nmaterial = nan", "must be from 0"),
        ("[weights]\nmaterial = 0", "every weight is zero"),
        ("\n[ranks]\npawn = 'one'", "line 3"),
        ("[ranks]\nking = 1", "unknown piece"),
        ("[opening]\npawn = [1]", "1 entries"),
        ("version = 2", "version 2"),
        ("base = 'nobody'", "unknown preset"),
    ] {
        assert_has(&message(Chess::criteria_from_toml(toml)), cause);
    }
}

#[test]
fn proven_scores_order_by_result_then_margin_then_distance() {
    let wins = [
        Score::MAX_HEURISTIC,
        Score::win(0, 9),
        Score::win(0, 1),
        Score::win(1, 900),
        Score::INFINITY,
    ];
    assert!(wins.is_sorted_by(|&a, &b| a < b));
    assert!(wins.is_sorted_by(|&a, &b| -a > -b));
    assert_eq!(Score::new(i32::MAX), Score::MAX_HEURISTIC);
}

#[test]
fn regression_recovers_the_weights_that_made_the_results() {
    let mean = Kalah::default().criteria().with("constant", 1.0, |_: &Kalah| Value::ZERO);
    let mut samples = Vec::new();
    for seed in 0..400 {
        let state = *wandered(&Kalah::default(), 20, seed).state();
        let values: Vec<f64> =
            mean.explain(&state).iter().map(|term| term.value.to_f64()).collect();
        let result = 1.0 / (1.0 + (-6.0 * values[0] - 1.5 * values[1]).exp());
        samples.push((state, result));
    }

    let fit = fit_weights(&mean, samples).unwrap();
    assert_eq!(fit.mean.weights().count(), 3);
    for ((name, found), made) in fit.mean.weights().zip([6.0, 1.5, 0.0]) {
        assert!((found - made).abs() < 0.01, "{name}: {found}, not {made}");
    }
    assert_has(&message(fit_weights(&mean, [(Kalah::default(), 2.0)])), "sample 1");
    assert_has(&message(fit_weights(&mean, [])), "no samples");
}

#[test]
fn a_seeded_trainer_learns_and_its_network_survives_a_file() {
    let ahead = chess("4k3/8/8/8/8/8/8/3QK3 w");
    let behind = chess("4k3/8/8/8/8/8/8/3QK3 b");
    let train = || {
        let mut trainer = Trainer::new(5);
        trainer.add(&ahead, 300);
        trainer.add(&behind, -300);
        for _ in 0..60 {
            trainer.epoch(0.0005);
        }
        trainer.network()
    };
    let folder = Folder::new();
    let path = folder.path("a.nnue");
    train().save(&path).unwrap();

    let loaded = Network::load(&path).unwrap();
    assert_eq!(loaded.fitness(&ahead), train().fitness(&ahead));
    assert!(loaded.fitness(&ahead).get() > 150);
    assert!(loaded.fitness(&behind).get() < -150);

    let good = std::fs::read(&path).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (changed(0), "not a plytree"),
        (changed(13), "version 514"),
        (changed(999), "checksum"),
        (good[..99].to_vec(), "bytes long"),
    ] {
        assert_has(&message(Network::from_bytes(&bytes)), cause);
    }
}

/// Asks siblings' children in turn, skipping levels, as no tidy search would.
fn check_accumulators(node: &Node<Chess>, afresh: &impl Evaluator<Chess>) {
    let children: Vec<_> = node.children().chain(node.null_child()).collect();
    for round in 0..2 {
        for grandchild in children.iter().filter_map(|child| child.children().nth(round)) {
            assert_eq!(grandchild.fitness(), afresh.fitness(grandchild.state()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn colour_flipped_positions_have_equal_fitness(seed: u64, plies in 0_usize..150) {
        let state = wandered(&chess(KIWIPETE), plies, seed).state().clone();
        let flipped = state.flipped().unwrap();
        let mean = everything("");
        prop_assert_eq!(mean.explain(&state), mean.explain(&flipped));
        prop_assert_eq!(mean.fitness(&state), mean.fitness(&flipped));
        prop_assert_eq!(Network::builtin().fitness(&state), Network::builtin().fitness(&flipped));
    }

    #[test]
    fn mobility_counts_what_the_move_generator_gives(seed: u64, plies in 0_usize..60, at in 0_usize..2) {
        let mean = everything("");
        let start = [KIWIPETE, "qrk1r3/p5Pp/8/8/8/8/P5pP/QRK1R3 w EBeb"][at];
        for child in wandered(&chess(start), plies, seed).root().children() {
            let Some(passed) = child.state().null_move() else { continue };
            let share = |state: &Chess| 1.0 / (1.0 + state.legal_moves().len() as f64);
            let expected = share(&passed) - share(child.state());
            let found = value(&mean, "mobility", child.state());
            prop_assert!((found - expected).abs() < 1e-6, "{}", child.state());
        }
    }

    #[test]
    fn an_incremental_fitness_equals_the_portable_one_from_scratch(seed: u64, plies in 0_usize..40, at in 0_usize..2) {
        let start = chess([KIWIPETE, "5kr1/1P6/8/8/8/8/1p6/5KR1 w Gg"][at]);
        let tree = wandered(&start, plies * plies / 40, seed).with_evaluator(Network::builtin());
        check_accumulators(&tree.root(), &Network::builtin().portable());

        let mean = everything("grain = 1");
        check_accumulators(&tree.with_evaluator(mean.clone()).root(), &mean);
        let terms = mean.explain(tree.state());
        let by_terms: f64 = terms.iter().map(|term| term.value.to_f64() * 1e4).sum();
        let whole = f64::from(mean.fitness(tree.state()).get());
        prop_assert!((whole - by_terms).abs() <= 1.0);
    }
}
