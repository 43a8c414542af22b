//! Ratios and their intervals, measures, and counters of a strategy's own.

use std::sync::{Arc, Mutex};

use plytree::book::{Case, Record};
use plytree::games::{ConnectFour, TicTacToe};
use plytree::lab::{Comparison, Contrast, Format, Results};
use plytree::rules::Rng;
use plytree::search::toolkit::{Search, Step};
use plytree::search::{Contender, Registry, Request, Run, Strategy, Strong};
use plytree::{Game, Tree};

use crate::support::*;

const COST: &str = "my cost";

/// It searches nothing, and counts whatever it is told to.
struct Spender<F>(F);

impl<F: Fn(&Run<ConnectFour>) -> u64 + Send> Strategy<ConnectFour> for Spender<F> {
    fn traverse(&mut self, run: &Run<ConnectFour>) -> plytree::Result<()> {
        run.count(COST, self.0(run));
        Ok(())
    }
}

fn spender(
    name: &str,
    cost: impl Fn(&Run<ConnectFour>) -> u64 + Clone + Send + Sync + 'static,
) -> Contender<ConnectFour> {
    Contender::new(name, &Tree::new(ConnectFour::default()), move || Spender(cost.clone()))
}

fn position(plies: usize) -> Case<ConnectFour> {
    Record::at(&ConnectFour::default(), &"123456"[..plies]).unwrap().into()
}

/// Two strategies that cost so much at the positions after 0, 1, 2, … plies.
fn compare_costs(costs: &'static [[u64; 2]], plies: &[usize]) -> Results<ConnectFour> {
    let side = |at: usize| {
        spender(["first", "second"][at], move |run| {
            costs[run.root().tree().history().moves().len()][at]
        })
    };
    let cases = plies.iter().map(|&plies| position(plies));
    Comparison::new([side(0), side(1)], small()).cases(cases).measure(COST).run(|_| Ok(())).unwrap()
}

#[track_caller]
fn assert_near(found: f64, known: f64) {
    assert!((found / known - 1.0).abs() < 1e-5, "{found}, not {known}");
}

const COSTS: [[u64; 2]; 6] =
    [[100, 80], [2000, 1900], [35, 14], [900, 1000], [50_000, 31_000], [0, 0]];

#[test]
fn a_ratio_and_its_interval_are_scipys() {
    let contrasts = compare_costs(&COSTS, &[0, 1, 2, 3, 4]).contrasts();

    // By `ttest_rel` on the logarithms.
    let (low, high) = contrasts[1].interval.unwrap();
    assert_near(contrasts[1].ratio.unwrap(), 0.731_484);
    assert_near(low, 0.444_669);
    assert_near(high, 1.203_297);
    assert_eq!(contrasts[0].ratio, Some(1.0));
}

#[test]
fn a_repeated_position_or_one_that_costs_nothing_adds_nothing() {
    let clean = compare_costs(&COSTS, &[0, 1, 2, 3, 4]).contrasts();
    let padded = compare_costs(&COSTS, &[0, 1, 2, 2, 2, 3, 4, 5]);

    assert_eq!(padded.contrasts()[1], clean[1]);
    assert_has(&padded.summary(Format::Text), "Repeats of a position are left out: 2.");
}

#[test]
fn a_count_that_is_sometimes_zero_is_compared_by_its_totals() {
    // Where neither is zero, the second has the fewer.
    let results = compare_costs(&[[10, 5], [0, 30], [0, 25], [10, 0]], &[0, 1, 2, 3]);

    assert_eq!(results.contrasts()[1].ratio, Some(3.0));
    assert_has(&results.summary(Format::Text), "arithmetic means over 4 positions");
}

#[test]
fn the_interval_of_totals_covers_their_true_ratio() {
    let hits = |chance: f64, salt: u64| {
        move |run: &Run<ConnectFour>| {
            let tries = run.rng().below(12);
            let mut rng = Rng::new(run.rng().bits() ^ salt);
            (0..tries).filter(|_| rng.fraction() < chance).count() as u64
        }
    };
    let covered =
        coverage_of([spender("first", hits(0.25, 1)), spender("second", hits(0.2, 2))], 40);
    assert!((930..=970).contains(&covered), "{covered}");
}

#[test]
fn a_contenders_own_depth_is_the_one_reported() {
    let line = "compare --game othello --depth 3 --strategy pvs --strategy pvs:depth=1 --strategy pvs:nodes=9";
    let rows = run(&format!("{line} --summary --json"), "").json();
    let depths: Vec<_> = rows.iter().map(|row| row["depth"].as_u64()).collect();
    assert_eq!(depths, [Some(3), Some(1), None]);
    assert!(rows[1]["ratio"].as_f64() < Some(0.5));
}

#[test]
fn one_position_gives_a_ratio_and_no_interval() {
    let Contrast { ratio, interval, .. } = compare_costs(&COSTS, &[0]).contrasts().remove(1);
    assert_near(ratio.unwrap(), 0.8);
    assert_eq!(interval, None);
}

fn covers(contrast: &Contrast, truth: f64) -> bool {
    let (low, high) = contrast.interval.unwrap();
    (low..=high).contains(&truth)
}

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * rng.fraction().ln()).sqrt() * (std::f64::consts::TAU * rng.fraction()).cos()
}

/// Of 1,000 comparisons, when positions differ a hundredfold and the logarithm of the second
/// strategy's ratio is ln 0.8 and some `noise`.
fn coverage(positions: usize, noise: fn(&mut Rng) -> f64) -> usize {
    let size = |rng: &mut Rng| 1e9 * (2.0 * normal(rng)).exp();
    let first = spender("first", move |run| size(&mut run.rng()) as u64);
    let second = spender("second", move |run| {
        let mut rng = run.rng();
        (size(&mut rng) * 0.8 * noise(&mut rng).exp()) as u64
    });
    coverage_of([first, second], positions)
}

fn coverage_of(contenders: [Contender<ConnectFour>; 2], positions: usize) -> usize {
    let is_covered = |&seed: &u64| {
        let comparison = Comparison::new(contenders.clone(), small().seed(seed));
        let results = comparison.sample(positions, 0..=4).unwrap().measure(COST).run(|_| Ok(()));
        covers(&results.unwrap().contrasts()[1], 0.8)
    };
    (0..1000).filter(is_covered).count()
}

#[test]
fn the_interval_covers_the_true_ratio_19_times_in_20() {
    for positions in [2, 4, 20] {
        let covered = coverage(positions, |rng| 0.5 * normal(rng));
        assert!((930..=970).contains(&covered), "{covered} with {positions} positions");
    }
    let skewed = coverage(50, |rng| -rng.fraction().ln() - 1.0);
    assert!((915..=970).contains(&skewed), "{skewed}");
}

#[test]
fn a_samples_interval_covers_the_ratio_of_all_the_positions() {
    let tree = Tree::new(TicTacToe::default());
    let compare = || {
        let contenders =
            ["minimax", "alphabeta"].map(|it| Registry::new().contender(it, &tree).unwrap());
        Comparison::new(contenders, Request::new().depth(3).table(1 << 10))
    };
    let all = compare().sample(2000, 0..=9).unwrap().run(|_| Ok(())).unwrap();
    let pairs: Vec<_> = all.rows().chunks(2).collect();
    let logarithm = |rows: &&[plytree::lab::Row<_>]| {
        (rows[1].report.leaves as f64 / rows[0].report.leaves as f64).ln()
    };
    let truth = (pairs.iter().map(logarithm).sum::<f64>() / 2000.0).exp();

    let mut rng = Rng::new(0);
    let mut is_covered = || {
        let cases: Vec<_> =
            (0..30).map(|_| pairs[rng.below(2000) as usize][0].case.clone()).collect();
        covers(&compare().cases(cases).run(|_| Ok(())).unwrap().contrasts()[1], truth)
    };
    let covered = (0..400).filter(|_| is_covered()).count();
    assert!((368..=392).contains(&covered), "{covered} of 400");
}

#[test]
fn timed_searches_take_turns_and_the_median_run_is_kept() {
    let log = Arc::new(Mutex::new(String::new()));
    let logger = |name: &'static str| {
        let log = log.clone();
        spender(name, move |run| {
            // A rehearsal may visit nothing.
            if run.limits().nodes == Some(0) {
                return 0;
            }
            let mut log = log.lock().unwrap();
            *log += name;
            [0, 900, 10, 500][log.matches(name).count()]
        })
    };
    let compare = || Comparison::new([logger("a"), logger("b")], small()).cases([position(0)]);

    compare().measure("seconds").run(|_| Ok(())).unwrap();
    assert_eq!(std::mem::take(&mut *log.lock().unwrap()), "abbaab");

    let results = compare().measure(COST).repeats(3).run(|_| Ok(())).unwrap();
    let kept: Vec<u64> = results.rows().iter().map(|row| row.report.counters[COST]).collect();
    assert_eq!(kept, [500, 500]);
}

#[test]
fn an_unknown_measure_is_refused_at_the_first_position() {
    let mut rows = 0;
    let count = |_: &_| {
        rows += 1;
        Ok(())
    };
    let failure = Comparison::new([spender("a", |_| 0)], small()).measure("my cast").run(count);
    assert_has(&message(failure), "did you mean \"my cost\"?");
    assert_eq!(rows, 1);
}

#[test]
fn a_strategys_counter_shows_wherever_ours_do() {
    let plain = Registry::new().contender("random", &Tree::new(ConnectFour::default())).unwrap();
    let comparison = Comparison::new([plain, spender("mine", |_| 4321)], small());
    let results = comparison.run(|_| Ok(())).unwrap();

    for table in [results.to_text(), results.to_html()] {
        assert_eq!(table.matches(COST).count(), 2, "{table}");
        assert_eq!(table.matches("4,321").count(), 4 + 1, "{table}");
    }
    assert_has(&results.rows()[1].to_json(), r#""counters":{"my cost":4321}"#);
    let csv = results.to_csv();
    let ends: Vec<&str> =
        csv.lines().take(3).map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(ends, ["counters.my cost", "", "4321"]);
}

#[test]
fn the_threads_counts_add_up() {
    #[derive(Clone)]
    struct CountThreads;
    impl<G: Game> Step<G> for CountThreads {
        fn start(&self, search: &Search<G>) {
            search.run().count("threads", 1);
            search.run().declare("never");
        }
    }
    let request = small().depth(3).threads(3);
    let report =
        Strong::new().with(CountThreads).search(&Tree::new(ConnectFour::default()), &request);
    assert_eq!(report.unwrap().counters, [("never".into(), 0), ("threads".into(), 3)].into());
}

#[test]
fn the_ratios_follow_the_searches() {
    let line = "compare --game othello --depth 2 --strategy minimax --strategy pvs --json";
    assert_eq!(run(line, "").json().len(), 2 * 4 + 2);

    let lines = run(&format!("{line} --sample 5 --measure nodes"), "").json();
    assert_eq!(lines.len(), 2 * 5 + 2);
    let ratio = |rows: &[serde_json::Value]| {
        rows[1]["nodes"].as_f64().unwrap() / rows[0]["nodes"].as_f64().unwrap()
    };
    let product: f64 = lines[..10].chunks(2).map(ratio).product();
    assert_near(lines[11]["ratio"].as_f64().unwrap(), product.powf(0.2));
    assert!(lines[11]["ratio_low"].as_f64() < lines[11]["ratio_high"].as_f64());

    let alone = run(&format!("{line} --sample 5 --measure nodes --summary"), "").json();
    assert_eq!(alone.len(), 2);
    assert_eq!(alone[1]["ratio_low"], lines[11]["ratio_low"]);
}

#[test]
fn the_share_that_is_solved_has_wilsons_interval() {
    let suite = [
        "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8;",
        "6k1/8/6K1/8/8/8/8/1R6 w - - bm Rb8;",
        "6k1/8/6K1/8/8/8/8/2R5 w - - bm Rc2;",
    ];
    let summary =
        &run("compare --strategy pvs --positions - --summary --json", &suite.join("\n")).json()[0];

    // By statsmodels's `proportion_confint`.
    assert_near(summary["solved_low"].as_f64().unwrap(), 0.207_660);
    assert_near(summary["solved_high"].as_f64().unwrap(), 0.938_508);
}
