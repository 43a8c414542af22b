//! The exact searches and the solver on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::ThreadId;
use std::time::Duration;

use plytree::games::{Chess, ConnectFour, Graph, Othello};
use plytree::search::toolkit::{
    Abdada, Frame, Kit, OrderingTables, Schedule, Search, Settings, Step, Table,
};
use plytree::search::{Control, Depth, Exact, Request, Run, Stop, Strategy, solve};
use plytree::{Game, Hash, Heuristics, Node, Score, Tree, Window};
use proptest::prelude::*;

use crate::support::*;

/// Lets a helper run at each node, so that even a tiny search is really shared. It counts the
/// helpers' nodes.
#[derive(Clone)]
struct Yields {
    first_thread: ThreadId,
    helped: Arc<AtomicU64>,
}

impl Yields {
    fn new() -> Self {
        Self { first_thread: std::thread::current().id(), helped: Arc::default() }
    }
}

impl<G: Game> Step<G> for Yields {
    fn leave(&self, _: &Search<G>, _: &Frame<G>) {
        self.helped.fetch_add((std::thread::current().id() != self.first_thread).into(), Relaxed);
        std::thread::yield_now();
    }

    fn is_exact(&self) -> bool {
        true
    }
}

#[test]
fn the_score_is_minimaxs_on_random_graphs_with_cycles() {
    let yields = Yields::new();
    for seed in 0..60 {
        let tree = Tree::new(Graph::random(seed));
        let request = small().depth(9);
        let expected = Exact::minimax().search(&tree, &request).unwrap().score;
        for strategy in
            [Exact::alphabeta(), Exact::pvs(), Exact::mtdf(), Exact::sss(), Exact::dual()]
        {
            let threads = 2 + seed as usize % 4;
            let mut strategy = strategy.with(yields.clone());
            let report = strategy.search(&tree, &request.clone().threads(threads)).unwrap();
            assert_eq!(report.score, expected, "graph {seed}");
            let Some(best) = report.best() else { continue };
            let worth = Exact::minimax().search(&tree, &request.clone().only([best])).unwrap();
            assert_eq!(worth.score, expected, "graph {seed}");
        }
    }
    assert!(yields.helped.load(Relaxed) > 0);
}

#[track_caller]
fn assert_threads_keep_the_scores<G: Heuristics>(tree: &Tree<G>, request: Request<G>) {
    let scores = |spec, threads| {
        let report = search(spec, tree, &request.clone().threads(threads));
        Vec::from_iter(report.lines.iter().map(|line| line.score))
    };
    let expected = scores("alphabeta:table=off", 1);
    for (spec, threads) in [("alphabeta", 2), ("pvs", 7), ("mtdf", 3)] {
        assert_eq!(scores(spec, threads), expected, "{spec}");
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn the_scores_are_one_threads_in_real_games(seed: u64) {
        // Bare kings and a rook repeat positions all the time.
        let rook = wandered(&chess("7k/8/8/8/8/8/8/KR6 w -"), 6, seed);
        assert_threads_keep_the_scores(&rook, small().depth(6));
        assert_threads_keep_the_scores(&wandered(&kalah(6, 4), 4, seed), small().depth(9).lines(3));
        let view = wandered(&Othello::default(), 10, seed).keep_best(4);
        assert_threads_keep_the_scores(&view, small().depth(7));
    }
}

#[test]
fn threads_share_the_limits() {
    let chess = Tree::new(Chess::default());
    let four = Tree::new(ConnectFour::default());
    for nodes in [1, 700, 60_000] {
        for spec in ["pvs", "mtdf"] {
            let report = search(spec, &chess, &small().nodes(nodes).threads(5));
            assert_eq!(report.stop, Stop::Nodes);
            assert!(report.nodes <= nodes, "{spec} visits {} of {nodes}", report.nodes);
        }
        let solution = solve(&four, &small().nodes(nodes).threads(5)).unwrap();
        assert_eq!(solution.outcome, None);
        assert!(solution.nodes <= nodes);
    }

    let hurried = small().time(Duration::from_millis(20)).threads(5);
    assert_eq!(search("pvs", &chess, &hurried).stop, Stop::Time);
    let control = Control::new();
    control.cancel();
    assert_eq!(search("solver", &four, &small().control(control).threads(5)).stop, Stop::Cancelled);
}

#[test]
fn a_key_overrides_the_requests_threads() {
    let tree = Tree::new(Othello::default());
    let alone = search("pvs", &tree, &small().depth(7));
    assert_eq!(search("pvs:threads=1", &tree, &small().depth(7).threads(4)).nodes, alone.nodes);
}

#[test]
fn a_search_within_a_team_starts_no_more_threads() {
    let tree = Tree::new(Othello::default());
    let request = small().nodes(20_000);
    let run = Run::new(&tree, &request).unwrap();
    let search = |run: &Run<Othello>| Exact::pvs().threads(2).traverse(run).unwrap();
    run.with_helpers(2, |helper, _| search(helper), || search(&run));
    assert!(run.report().nodes <= 20_000);
}

/// Alpha-beta that takes a frame's score without closing it, at every other ply.
fn careless(kit: &Kit<Graph, Yields>, node: &Node<Graph>, depth: Depth, window: Window) -> Score {
    let mut frame = kit.open(node, depth, window);
    assert_eq!(kit.enter(&mut frame), None);
    let mut children = node.children();
    while let Some(child) = &kit.next(&frame, &mut children) {
        let score =
            child.negamax(frame.window(), |window| kit.visit(child, depth - 1, window, careless));
        kit.record(&mut frame, child, score);
    }
    if node.ply() % 2 == 1 { frame.best() } else { kit.close(&mut frame) }
}

#[test]
fn a_frame_that_is_never_closed_loses_no_deferred_child() {
    for seed in 0..40 {
        let tree = Tree::new(Graph::random(seed));
        let request = small().depth(8);
        let run = Run::new(&tree, &request).unwrap();
        // The marks of unclosed frames stay, so many children look busy.
        let abdada = Abdada::new(&run, 2);
        let (table, ordering_tables) = (Table::new(), OrderingTables::new(tree.state()));
        let kit =
            Kit::new(&run, Settings::new(), &table, &ordering_tables, Yields::new(), careless);
        kit.sharing(&abdada).deepen(Schedule::FULL_WIDTH);
        assert_eq!(run.report().score, Exact::minimax().search(&tree, &request).unwrap().score);
    }
}

#[test]
fn a_position_is_busy_between_entering_and_leaving() {
    let tree = Tree::new(Othello::default());
    let request = small();
    let abdada = Abdada::new(&Run::new(&tree, &request).unwrap(), 2);
    abdada.enter(Hash(7));
    assert!(abdada.is_busy(Hash(7)) && !abdada.is_busy(Hash(8)));
    abdada.leave(Hash(7));
    assert!(!abdada.is_busy(Hash(7)));
}

#[test]
fn a_helper_drops_its_pass_for_the_next() {
    let tree = Tree::new(Othello::default());
    let request = small();
    let run = Run::new(&tree, &request).unwrap();
    let abdada = Abdada::new(&run, 2);
    let (tell, started) = std::sync::mpsc::channel();
    let help = |helper: &Run<Othello>, _| {
        abdada.follow(helper, |depth, window| {
            tell.send((depth, helper.stopped())).unwrap();
            while !helper.stopped() {
                helper.visit(helper.root(), window, || helper.leaf(helper.root()));
            }
        });
    };
    run.with_helpers(2, help, || {
        for depth in [Depth(3), Depth(4)] {
            abdada.lead(&run, depth, Window::FULL);
            assert_eq!(started.recv().unwrap(), (depth, false));
        }
    });
}
