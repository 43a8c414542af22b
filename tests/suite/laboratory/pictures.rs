//! Steps by name, single iterations and passes, and differences.

use plytree::games::{Chess, Graph, Othello};
use plytree::lab::Trace;
use plytree::search::toolkit::{Candidate, Cut, Frame, Search, Step};
use plytree::search::{Contender, Depth, Exact, Registry};
use plytree::{Notation, Score, Tree};

use crate::support::*;

fn figure() -> Tree<Graph> {
    Tree::new("a max: b c d\nb min: 3 12 8\nc min: 2 4 6\nd min: 14 5 1".parse().unwrap())
}

fn named<G: plytree::Heuristics>(spec: &str, tree: &Tree<G>) -> Contender<G> {
    Registry::new().contender(spec, tree).unwrap()
}

#[derive(Clone)]
struct Meddler<T>(T);

impl<T> Step<Graph> for Meddler<T> {
    fn enter(&self, _: &Search<Graph>, frame: &mut Frame<Graph>) -> Option<Cut> {
        let root = frame.node().parent()?.state();
        (root.write_move(frame.node().last_move()?) == "d").then(|| Cut::guess(Score::ZERO))
    }

    fn before_move(
        &self,
        _: &Search<Graph>,
        frame: &Frame<Graph>,
        candidate: &mut Candidate<Graph>,
    ) {
        match frame.node().state().write_move(candidate.mv()).as_str() {
            "b" => candidate.extend(2),
            "12" => candidate.skip(),
            "8" => candidate.settle(Cut::sound(Score::ZERO)),
            _ => {}
        }
    }
}

#[derive(Clone)]
struct Renamed;

impl Step<Graph> for Renamed {
    fn before_move(
        &self,
        _: &Search<Graph>,
        frame: &Frame<Graph>,
        candidate: &mut Candidate<Graph>,
    ) {
        if frame.node().state().write_move(candidate.mv()) == "b" {
            candidate.reduce(1);
        }
    }

    fn name(&self) -> &str {
        "<my idea>"
    }
}

#[test]
fn a_picture_names_each_of_a_users_steps_where_it_acted() {
    let make = || Exact::alphabeta().deepening(false).with(Meddler(0_u8)).with(Some(Renamed));
    let trace =
        Trace::of_search(&Contender::new("mine", &figure(), make), &small().depth(2), 99).unwrap();

    let text = trace.to_text();
    assert_has(&text, "(extended 2 plies by Meddler; reduced 1 ply by <my idea>)");
    assert_has(&text, "|  |  12  (skipped by Meddler)");
    assert_has(&text, "|  |  8  (settled by Meddler)");
    assert_has(&text, "(cut off by Meddler in");
    assert_eq!(text.matches("Meddler").count(), 4, "{text}");
    assert_has(&trace.to_svg(), "by &lt;my idea&gt;");
}

#[test]
fn a_picture_of_strong_names_its_steps_and_changes_no_count() {
    let tree = Tree::new(Chess::default()).play_line("e4 e5 Bc4 Nc6").unwrap();
    let request = small().depth(7);
    let text = Trace::of_search(&named("strong", &tree), &request, 50_000).unwrap().to_text();

    for ruling in [
        "cut off by NullMove",
        "cut off by ReverseFutility",
        "cut off by TableCutoffs",
        "skipped by LateMovePruning, with later quiet moves",
        "skipped by ExchangePruning",
        "skipped by Quiescence (see)",
        "extended 1 ply by CheckExtension",
        "reduced 1 ply by LateMoveReductions",
    ] {
        assert!(text.contains(ruling), "{ruling}");
    }
    let title = text.lines().next().unwrap().replace(',', "");
    assert_has(&title, &format!(" {} visits", search("strong", &tree, &request).nodes));
}

fn without_title(trace: &Trace) -> String {
    trace.to_text().split_once('\n').unwrap().1.to_owned()
}

#[test]
fn an_earlier_iteration_is_drawn_as_it_would_be_were_it_the_last() {
    let pvs = named("pvs", &Tree::new(Othello::default()));
    let last = Trace::of_search(&pvs, &small().depth(3), 999).unwrap();
    let earlier = Trace::of_iteration(&pvs, &small().depth(5), Depth(3), 999).unwrap();

    assert_eq!(without_title(&earlier), without_title(&last));
    assert_has(
        &message(Trace::of_iteration(&pvs, &small().depth(5), Depth(6), 9)),
        "its last is 5",
    );
}

fn visits(trace: &Trace) -> u64 {
    let text = trace.to_text();
    let (_, count) = text.lines().next().unwrap().rsplit_once(", ").unwrap();
    count.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn the_passes_of_a_search_are_all_of_it_and_close_in_on_its_score() {
    let spec = "sss:deepening=off";
    let request = small().depth(2);
    let report = search(spec, &figure(), &request);

    let passes = Trace::of_passes(&named(spec, &figure()), &request, None, 1..=99, 99).unwrap();

    assert_eq!(passes.len() as u64, report.passes);
    assert_eq!(passes.iter().map(visits).sum::<u64>(), report.nodes);
    // SSS* first bounds the root by the best of each node's first leaf.
    let roots: Vec<String> =
        passes.iter().map(|it| without_title(it).split("  (").next().unwrap().to_owned()).collect();
    assert_eq!(roots[..3], ["* root ≤+14", "* root ≤+5", "* root ≤+3"]);

    let second = Trace::of_passes(&named(spec, &figure()), &request, None, 2..=2, 99).unwrap();
    assert_eq!(second[0].to_text(), passes[1].to_text());
}

#[test]
fn a_difference_shows_what_alpha_beta_spares_and_folds_the_rest() {
    let trace = |spec| Trace::of_search(&named(spec, &figure()), &small().depth(2), 99).unwrap();
    let text = trace("minimax").difference(&trace("alphabeta:deepening=off")).unwrap().to_text();

    // The figure is Russell and Norvig's, in which only the last two leaves of c are pruned.
    assert_has(&text, "both visit 11 nodes, only A 2, and only B 0");
    assert_has(&text, "|  b +3  (both visit the same 3 nodes below)");
    assert_has(&text, "|  c +2 | ≤+2  (B: cut off by 2 in (+3, inf))");
    assert_has(&text, "|  |  4 +4  (only A)\n  |  |  6 +6  (only A)");

    let elsewhere = Trace::of_tree(&Tree::new(Othello::default()), 1, 9);
    assert_has(&message(trace("pvs").difference(&elsewhere)), "one position");
}

#[test]
fn a_node_that_did_not_fit_is_no_difference() {
    let pvs = named("pvs", &Tree::new(Othello::default()));
    let trace = |most| Trace::of_search(&pvs, &small().depth(5), most).unwrap();
    let text = trace(9999).difference(&trace(20)).unwrap().to_text();
    assert_has(&text, "only A 0, and only B 0");
    assert_has(&text, "of the nodes drawn");
    assert!(!text.lines().nth(1).unwrap().contains("the same"), "{text}");
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    for (flags, cause) in [
        ("--strategy pvs --diff", "needs two --strategy"),
        ("--pass 1", "give a --strategy"),
        ("--strategy pvs --pass 0", "from 1"),
        ("--strategy alphabeta --pass 2", "no pass 2: it makes 1"),
        ("--strategy mcts --nodes 99 --iteration 1", "has no iterations"),
        ("--strategy mcts --simulations 101 --pass all", "at most 100"),
        ("--strategy mtdf --pass all --out a.svg", "an SVG shows one pass"),
    ] {
        assert_has(&run(&format!("tree --game othello {flags}"), "").err, cause);
    }
}

#[test]
fn the_title_says_when_a_limit_cut_the_iteration_short() {
    let line = "tree --game connect4 --table 1MiB --strategy alphabeta --nodes 60";
    let cut_short = run(line, "").out;
    assert_has(&cut_short, "iteration 3, ");
    assert_has(&cut_short, "a limit cut this iteration short");

    let whole = run(&format!("{line} --iteration 2"), "").out;
    assert_has(&whole, "iteration 2, ");
    assert!(!whole.contains("short"), "{whole}");
}
