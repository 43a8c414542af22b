//! The cache of fitnesses, the memo of criteria, and the check of an evaluator's promise.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use plytree::fitness::{Cached, Caching, Evaluator, Scale, Value, WeightedMean};
use plytree::games::{Chess, ConnectFour, Othello};
use plytree::lab::check_caching;
use plytree::player::Player;
use plytree::rules::{Hash, Rng};
use plytree::search::{Exact, Registry, Report, Request, Strategy};
use plytree::tree::{Fitness, Retention};
use plytree::{Game, Heuristics, Score, Tree};

use crate::support::*;

/// A game's own fitness, which notes each position that it is asked about.
#[derive(Clone)]
struct Noting<G: Game> {
    mean: WeightedMean<G>,
    asked: Arc<Mutex<Vec<Hash>>>,
}

impl<G: Heuristics> Noting<G> {
    fn new(start: &G) -> Self {
        Self { mean: start.criteria(), asked: Arc::default() }
    }

    fn evaluations(&self) -> usize {
        self.asked.lock().unwrap().len()
    }

    fn positions(&self) -> usize {
        HashSet::<Hash>::from_iter(self.asked.lock().unwrap().iter().copied()).len()
    }
}

impl<G: Game> Evaluator<G> for Noting<G> {
    fn fitness(&self, state: &G) -> Score {
        self.asked.lock().unwrap().push(state.hash());
        self.mean.fitness(state)
    }

    fn scale(&self) -> Scale {
        self.mean.scale()
    }
}

/// The reports of up to 15 moves that one strategy plays for both sides.
fn play<G: Heuristics>(spec: &str, tree: &Tree<G>, request: &Request<G>) -> Vec<Report<G::Move>> {
    let mut strategy = Registry::new().contender(spec, tree).unwrap().strategy();
    let mut tree = tree.clone();
    let mut reports = Vec::new();
    while reports.len() < 15 && tree.outcome().is_none() {
        let report = strategy.search(&tree, request).unwrap();
        tree = tree.play(report.best().unwrap()).unwrap();
        reports.push(report);
    }
    reports
}

fn assert_a_game_evaluates_each_position_once<G: Heuristics>(start: G) {
    let request = small().nodes(3000);
    for spec in ["pvs", "strong", "bestfirst", "mcts:playout=fitness"] {
        let noting = Noting::new(&start);
        let tree = Tree::new(start.clone()).with_evaluator(Cached(noting.clone()));
        let cached = play(spec, &tree, &request);
        assert_eq!(noting.evaluations(), noting.positions(), "{spec}");
        let counted: u64 = cached.iter().map(|report| report.work.evaluations).sum();
        assert_eq!(counted, noting.evaluations() as u64, "{spec}");

        let plain = play(spec, &tree.with_cache(0), &request);
        assert_eq!(cached.len(), plain.len());
        for (cached, plain) in cached.iter().zip(&plain) {
            assert_eq!(cached.lines, plain.lines, "{spec}");
            assert_eq!(cached.nodes, plain.nodes, "{spec}");
            assert_eq!(cached.work.evaluations + cached.work.cache_hits, plain.work.evaluations);
        }
        assert!(cached.iter().any(|report| report.work.cache_hits > 0), "{spec}");
    }
}

#[test]
fn a_game_evaluates_each_position_once_and_is_played_as_without_a_cache() {
    assert_a_game_evaluates_each_position_once(Chess::default());
    assert_a_game_evaluates_each_position_once(ConnectFour::default());
    assert_a_game_evaluates_each_position_once(Othello::default());
    assert_a_game_evaluates_each_position_once(kalah(6, 4));
}

#[test]
fn minimax_evaluates_as_many_positions_as_are_published() {
    let evaluations = |flags: &str| {
        let line = format!("search --json --strategy minimax --cache 64MiB {flags}");
        run(&line, "").json()[0]["evaluations"].as_u64().unwrap()
    };
    assert_eq!(evaluations("--game connect4 --depth 6"), 16_422);
    // Four of chess's 72,078 positions are mates, and one repeats the start. Those need no fitness.
    assert_eq!(evaluations("--depth 4"), 72_078 - 5);
}

#[test]
fn an_evaluator_that_has_not_opted_in_is_never_cached() {
    let by_clock = |state: &Chess| Score::new(state.reversible_plies() as i32);
    let tree = Tree::new(Chess::default()).with_evaluator(by_clock).with_cache(1 << 20);
    let report = Exact::minimax().search(&tree, &small().depth(3)).unwrap();
    assert_eq!(report.work.evaluations, 8902);
    assert_eq!(tree.cache_budget(), 0);

    let mean = Chess::default().criteria().with("mine", 1.0, |_: &Chess| Value::ZERO);
    assert_eq!(mean.caching(), Caching::Never);
    let without_mine = mean.with_weights(&[("mobility", 1.0)]).unwrap();
    assert_eq!(without_mine.caching(), Caching::Small);
}

#[test]
fn only_a_costly_fitness_has_a_cache_unasked() {
    let chess = Tree::new(Chess::default());
    let has_cache = |name| chess.with_fitness_named(name).unwrap().cache_budget() > 0;
    assert!(has_cache("network") && has_cache("fitted") && has_cache("bishbosh"));
    assert!(!has_cache("standard"));
    assert_eq!(Tree::new(ConnectFour::default()).cache_budget(), 0);
}

#[test]
fn a_full_cache_keeps_to_its_budget_and_changes_no_score() {
    let tree = Tree::new(chess(KIWIPETE)).with_fitness_named("network").unwrap();
    let request = small().depth(4);
    let plain = Exact::pvs().search(&tree.with_cache(0), &request).unwrap();
    for budget in [1, 200, 5000] {
        let tree = tree.with_cache(budget);
        let report = Exact::pvs().search(&tree, &request).unwrap();
        assert_eq!(report.lines, plain.lines);
        assert_eq!(report.nodes, plain.nodes);
        assert!(tree.cache_bytes() <= budget);
    }
}

#[test]
fn threads_and_handles_share_one_cache() {
    let noting = Noting::new(&ConnectFour::default());
    let tree = Tree::new(ConnectFour::default()).with_retention(Retention::Never);
    let tree = tree.with_evaluator(Cached(noting.clone()));
    let score = |tree: &Tree<ConnectFour>, depth| {
        Exact::minimax().search(tree, &small().depth(depth)).unwrap().score
    };
    let expected = score(&Tree::new(ConnectFour::default()), 5);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(score(&tree, 5), expected));
        }
    });
    // A write is lost if it meets another, and one more search makes those good.
    score(&tree, 5);
    let before = noting.evaluations();
    score(&tree.play_line("4").unwrap(), 4);
    score(&tree.restarted(ConnectFour::default()), 5);
    assert_eq!(noting.evaluations(), before);
    assert_eq!(noting.positions(), 4263);
}

#[test]
fn a_player_that_is_reset_counts_as_a_new_one_does() {
    let tree = Tree::new(Othello::default()).with_cache(1 << 20);
    let mut player = Player::new(&Registry::new().contender("pvs", &tree).unwrap());
    let mut work = || {
        player.reset();
        Exact::pvs().search(player.tree(), &small().depth(4)).unwrap().work
    };
    assert_eq!(work(), work());
}

#[test]
fn a_cache_that_the_machine_cannot_give_is_an_error() {
    let tree = Tree::new(kalah(6, 4)).with_cache(usize::MAX);
    assert_has(&message(Exact::pvs().search(&tree, &Request::new().depth(1))), "a cache of");
}

#[test]
fn the_flag_the_setting_and_the_report_name_the_cache() {
    let folder = Folder::new();
    folder.write("cached.toml", "cache = \"1MiB\"\n");
    let search = "search --game connect4 --strategy minimax --depth 4";
    let hits = |flags: &str| {
        folder.run(&format!("{search} --json {flags}"), "").json()[0]["cache_hits"].clone()
    };
    assert_eq!(hits(""), 0);
    assert_eq!(hits("--config cached.toml"), 2401 - 1120);
    assert_eq!(hits("--config cached.toml --cache 0"), 0);
    assert_has(&run(&format!("{search} --cache 1MiB"), "").out, "1,281 of them from the cache");
    assert_has(&run(&format!("{search} --cache 64"), "").err, "only 64 bytes");
}

#[test]
fn uci_takes_a_size_of_cache() {
    let set = |value| format!("uci\nsetoption name Cache value {value}\ngo depth 2\nisready\n");
    for value in ["0", "4", "-1"] {
        let out = run("uci", &set(value)).out;
        assert_has(&out, "option name Cache type spin default -1 min -1");
        assert!(!out.contains("info string"), "{out}");
    }
    assert_has(&run("uci", &set("much")).out, "Cache is a number");

    let below_the_least = run("uci", "setoption name Cache value -2\nuci\n");
    assert_has(&below_the_least.out, "option name Cache type spin default -1");
}

#[test]
fn the_check_names_what_depends_on_more_than_the_hash() {
    let start = Chess::default();
    let by_clock = |state: &Chess| Value::ratio(state.reversible_plies() as i32, 100);
    let mean = start.criteria().with("patience", 1.0, by_clock);
    let error = message(check_caching(&start, &mean, 1));
    assert_has(&error, "the criterion patience depends on something that the hash leaves out");
    assert_has(&error, " and after ");

    // Only a line that comes back to a position changes its move number.
    let move_number = |state: &Chess| {
        let fen = state.to_string();
        Score::new(fen.rsplit(' ').next().unwrap().parse().unwrap())
    };
    let error = message(check_caching(&start, &move_number, 4));
    assert_has(&error, "the fitness depends");
    let values = error.rsplit_once('(').unwrap().1.trim_end_matches(')');
    let (one, other) = values.split_once(" and ").unwrap();
    assert_ne!(one.parse::<u32>().unwrap(), other.parse::<u32>().unwrap());
}

#[test]
fn the_check_finds_pairs_to_compare_in_every_kind_of_game() {
    fn pairs<G: Heuristics + plytree::Notation>(start: G) -> u64 {
        check_caching(&start, &start.criteria(), 5).unwrap()
    }
    assert!(pairs(ConnectFour::default()) > 20);
    assert!(pairs(Othello::default()) > 20);
    assert!(pairs(kalah(6, 4)) > 20);
    assert!(pairs(pig(100)) > 20);
}

/// A criterion that counts its calls.
fn counted(calls: &Arc<AtomicU64>, value: Value) -> impl Fn(&ConnectFour) -> Value + use<> {
    let calls = calls.clone();
    move |_| {
        calls.fetch_add(1, Relaxed);
        value
    }
}

#[test]
fn other_weights_compute_no_criterion_again_and_none_of_zero_weight() {
    let [first, second, third] = std::array::from_fn(|_| Arc::<AtomicU64>::default());
    let mean = WeightedMean::new()
        .with("first", 1.0, counted(&first, Value::ONE))
        .with("second", 0.0, counted(&second, -Value::ONE))
        .memoized(1 << 20)
        .unwrap();
    let score = |mean: &WeightedMean<ConnectFour>, weights: &[(&str, f64)]| {
        let mean = mean.clone().with_weights(weights).unwrap();
        let tree = Tree::new(ConnectFour::default()).with_evaluator(mean);
        Exact::minimax().search(&tree, &small().depth(4)).unwrap().score.get()
    };
    let calls = || [&first, &second, &third].map(|calls| calls.load(Relaxed));

    assert_eq!(score(&mean, &[("first", 1.0)]), 100_000);
    assert_eq!(calls(), [1120, 0, 0]);
    assert_eq!(score(&mean, &[("first", 3.0), ("second", 1.0)]), 50_000);
    assert_eq!(score(&mean, &[("first", 1.0), ("second", 3.0)]), -50_000);
    assert_eq!(calls(), [1120, 1120, 0]);

    // A criterion that is replaced leaves the memo, and the others stay in it.
    let changed = mean.with("first", 1.0, counted(&third, Value::ZERO));
    assert_eq!(score(&changed, &[("first", 3.0), ("second", 1.0)]), -25_000);
    assert_eq!(calls(), [1120, 1120, 2401]);
}

#[test]
fn a_memo_of_any_size_changes_no_fitness() {
    let Ok(Fitness::Mean(plain)) = Chess::default().fitness("fitted") else { unreachable!() };
    let names: Vec<_> = plain.weights().map(|(name, _)| name.to_owned()).collect();
    for bytes in [0, 1000, 1 << 20] {
        let memoized = plain.clone().memoized(bytes).unwrap();
        for seed in 0..300 {
            let state = wandered(&Chess::default(), 40, seed % 30).state().clone();
            let mut rng = Rng::new(seed);
            let mut weights: Vec<_> = names.iter().map(|it| (it, rng.below(2) as f64)).collect();
            weights[seed as usize % names.len()].1 = 2.5;
            let fitness = |mean: &WeightedMean<Chess>| {
                mean.clone().with_weights(&weights).unwrap().fitness(&state)
            };
            assert_eq!(fitness(&memoized), fitness(&plain));
        }
    }
    assert_has(&message(plain.memoized(usize::MAX)), "no memory for a memo");
}
