//! What the tree costs: alpha-beta under each retention policy, against the same search with no tree.

mod common;

use common::baseline::Baseline;
use common::{Entrant, is_wanted, race, timed};
use criterion::Criterion;
use plytree::book::Formats;
use plytree::fitness::WeightedMean;
use plytree::games::{Chess, ConnectFour};
use plytree::search::{Exact, Report, Request, Strategy, TableRule};
use plytree::{Game, Heuristics, Retention, Tree};

const TABLE: usize = 4 << 20;

fn search<G: Game>(tree: &Tree<G>, depth: u8, rule: TableRule) -> Report<G::Move> {
    let (mut strategy, request) =
        (Exact::alphabeta().table(rule).history(false), Request::new().depth(depth).table(TABLE));
    strategy.prepare(tree, &request).and_then(|()| strategy.search(tree, &request)).unwrap()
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
        tree.with_evaluator(fitness.clone()).with_retention(policy).with_budget(1 << 30)
    };
    let baseline = |(tree, depth): &(Tree<G>, u8)| {
        let mut baseline = Baseline::new(fitness, tree.order(), TABLE);
        let (time, score) = timed(|| baseline.deepen(tree.state(), *depth));
        (time, score, baseline.nodes)
    };
    let (mut nodes, mut bytes, mut warm) = (0, 0, Vec::new());
    for job in trees.iter().filter(|_| std::env::var("ONCE").is_err()) {
        let (tree, (_, score, visits)) = (fresh(&job.0, Retention::All), baseline(job));
        let report = search(&tree, job.1, TableRule::Loose);
        assert_eq!(
            (report.score, report.nodes),
            (score, visits),
            "the two must do the same search"
        );
        (nodes, bytes) = (nodes + visits, bytes + report.tree_bytes);
        warm.push((tree, job.1));
    }
    let first = |name, policy, rule| -> Entrant {
        let time =
            move |(tree, depth): &(Tree<G>, u8)| search(&fresh(tree, policy), *depth, rule).elapsed;
        (name, Box::new(move || trees.iter().map(time).sum()))
    };
    let again =
        || warm.iter().map(|(tree, depth)| search(tree, *depth, TableRule::Loose).elapsed).sum();
    let entrants = vec![
        ("baseline", Box::new(|| trees.iter().map(|job| baseline(job).0).sum()) as _),
        first("never", Retention::Never, TableRule::Loose),
        first("revisited", Retention::Revisited, TableRule::Loose),
        first("all", Retention::All, TableRule::Loose),
        ("all, again", Box::new(again)),
        first("never, table=exact", Retention::Never, TableRule::Exact),
    ];
    race(criterion, title, nodes, entrants);
    if nodes > 0 {
        println!("  {:.1} bytes a visit under all", bytes as f64 / nodes as f64);
    }
}

fn main() {
    let (mut criterion, chess) = (common::criterion(), Chess::default());
    let samples = chess.samples().into_iter().map(|sample| Tree::new(sample.start));
    let trees: Vec<_> = samples.zip([7, 6, 6, 8]).collect();
    let pawns = [("doubled-pawns", 0.01), ("isolated-pawns", 0.01), ("passed-pawns", 0.03)];
    let weights =
        [[("material", 1.0), ("piece-square", 0.154), ("mobility", 0.05)], pawns].concat();
    measure(&mut criterion, "chess, cheap", &chess.criteria(), &trees);
    measure(
        &mut criterion,
        "chess, costly",
        &chess.criteria().with_weights(&weights).unwrap(),
        &trees,
    );

    let game = ConnectFour::default();
    let cheap = game.criteria().with_weights(&[("centre", 1.0)]).unwrap();
    let tree = Tree::new(game).with_order_named("centre").unwrap();
    measure(&mut criterion, "connect four", &cheap, &[(tree, 15)]);
}
