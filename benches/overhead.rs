//! What the tree costs: alpha-beta under each retention policy, against the same search with no tree.

mod common;

use std::time::Duration;

use common::baseline::Baseline;
use common::{is_wanted, race, self_timed, timed};
use criterion::Criterion;
use plytree::book::Formats;
use plytree::fitness::WeightedMean;
use plytree::games::{Chess, ConnectFour};
use plytree::search::toolkit::TableRule;
use plytree::search::{Exact, Report, Request, Strategy};
use plytree::{Game, Heuristics, Retention, Score, Tree};

const TABLE: usize = 4 << 20;

fn search<G: Game>(tree: &Tree<G>, depth: u8, rule: TableRule) -> Report<G::Move> {
    let mut strategy = Exact::alphabeta().table(rule).history(false);
    let request = Request::new().depth(depth).table(TABLE);
    strategy.prepare(tree, &request).unwrap();
    strategy.search(tree, &request).unwrap()
}

struct BaselineReport {
    elapsed: Duration,
    score: Score,
    nodes: u64,
}

fn search_baseline<G: Game>(
    fitness: &WeightedMean<G>,
    tree: &Tree<G>,
    depth: u8,
) -> BaselineReport {
    let mut baseline = Baseline::new(fitness, tree.order(), TABLE);
    let (elapsed, score) = timed(|| baseline.deepen(tree.state(), depth));
    BaselineReport { elapsed, score, nodes: baseline.nodes }
}

fn total<G: Game>(trees: &[(Tree<G>, u8)], time: impl Fn(&Tree<G>, u8) -> Duration) -> Duration {
    trees.iter().map(|(tree, depth)| time(tree, *depth)).sum()
}

fn measure<G: Heuristics>(
    criterion: &mut Criterion,
    title: &str,
    fitness: &WeightedMean<G>,
    trees: &[(Tree<G>, u8)],
) {
    if !is_wanted(title) {
        return;
    }
    let fresh = |tree: &Tree<G>, policy| {
        // The baseline has no cache either.
        let uncached = tree.with_evaluator(fitness.clone()).with_cache(0);
        uncached.with_retention(policy).with_budget(1 << 30)
    };
    let mut nodes = 0;
    let mut bytes = 0;
    let mut warm = Vec::new();
    if std::env::var("ONCE").is_err() {
        for (tree, depth) in trees {
            let retained = fresh(tree, Retention::All);
            let baseline = search_baseline(fitness, tree, *depth);
            let report = search(&retained, *depth, TableRule::Loose);
            assert_eq!(report.score, baseline.score, "the two must do the same search");
            assert_eq!(report.nodes, baseline.nodes, "the two must do the same search");
            nodes += baseline.nodes;
            bytes += report.tree_bytes;
            warm.push((retained, *depth));
        }
    }

    let baseline = |tree: &Tree<G>, depth| search_baseline(fitness, tree, depth).elapsed;
    let again = |tree: &Tree<G>, depth| search(tree, depth, TableRule::Loose).elapsed;
    let first = |policy, rule| {
        total(trees, |tree, depth| search(&fresh(tree, policy), depth, rule).elapsed)
    };
    let entrants = vec![
        self_timed("baseline", || total(trees, baseline)),
        self_timed("never", || first(Retention::Never, TableRule::Loose)),
        self_timed("revisited", || first(Retention::Revisited, TableRule::Loose)),
        self_timed("all", || first(Retention::All, TableRule::Loose)),
        self_timed("all, again", || total(&warm, again)),
        self_timed("never, table=exact", || first(Retention::Never, TableRule::Exact)),
    ];
    race(criterion, title, nodes, entrants);
    if nodes > 0 {
        println!("  {:.1} bytes a visit under all", bytes as f64 / nodes as f64);
    }
}

fn main() {
    let mut criterion = common::criterion();

    let chess = Chess::default();
    let samples = chess.samples().into_iter().map(|sample| Tree::new(sample.start));
    let trees: Vec<_> = samples.zip([7, 6, 6, 8]).collect();
    let pawns = [("doubled-pawns", 0.01), ("isolated-pawns", 0.01), ("passed-pawns", 0.03)];
    let weights =
        [[("material", 1.0), ("piece-square", 0.154), ("mobility", 0.05)], pawns].concat();
    measure(&mut criterion, "chess, cheap", &chess.criteria(), &trees);
    let costly = chess.criteria().with_weights(&weights).unwrap();
    measure(&mut criterion, "chess, costly", &costly, &trees);

    let game = ConnectFour::default();
    let cheap = game.criteria().with_weights(&[("centre", 1.0)]).unwrap();
    let tree = Tree::new(game).with_order_named("centre").unwrap();
    measure(&mut criterion, "connect four", &cheap, &[(tree, 15)]);
}
