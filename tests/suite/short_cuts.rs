//! What makes a search quicker must leave its result alone.

use std::sync::{Arc, Mutex};

use plytree::games::chess::Network;
use plytree::games::{Chess, ConnectFour, Graph, Othello};
use plytree::lab::{check_game, check_strategy};
use plytree::rules::View;
use plytree::search::toolkit::{Candidate, Frame, Schedule, Search, Step, TableRule};
use plytree::search::{Depth, Exact, Line, Observer, Registry, Report, Request, Run, Strategy};
use plytree::{Game, Hash, Heuristics, MoveList, Notation, Outcome, Retention, Score, Side, Tree};
use proptest::prelude::*;

use crate::support::*;

/// Has every leaf made as a node, as any step does that says nothing.
#[derive(Clone)]
struct Heedful;

impl<G: Game> Step<G> for Heedful {}

fn counts<M>(report: &Report<M>) -> [u64; 5] {
    [report.nodes, report.leaves, report.cutoffs, report.first_move_cutoffs, report.table_hits]
}

#[track_caller]
fn assert_same_search<M: Copy + PartialEq + std::fmt::Debug>(one: &Report<M>, other: &Report<M>) {
    assert_eq!((one.score, one.pv()), (other.score, other.pv()));
    assert_eq!(one.stop, other.stop);
    assert_eq!(one.work, other.work);
    assert_eq!(counts(one), counts(other));
}

fn compare_with_nodes_for_leaves<G: Game>(tree: &Tree<G>, depth: u8, nodes: u64) {
    let request = small().depth(depth).nodes(nodes);
    let fresh = || tree.with_cache(0);
    let quick = Exact::pvs().search(&fresh(), &request).unwrap();
    let slow = Exact::pvs().with(Heedful).search(&fresh(), &request).unwrap();
    assert_same_search(&quick, &slow);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn leaves_that_are_not_made_are_searched_as_those_that_are(seed: u64, nodes in 1_u64..9000) {
        let plies = (seed % 30) as usize;
        // Bare kings and a rook repeat positions all the time.
        compare_with_nodes_for_leaves(&wandered(&chess("7k/8/8/8/8/8/8/KR6 w -"), plies, seed), 5, nodes);
        compare_with_nodes_for_leaves(&wandered(&chess(KIWIPETE), plies, seed), 3, nodes);
        compare_with_nodes_for_leaves(&wandered(&kalah(6, 4), plies, seed), 7, nodes);
        compare_with_nodes_for_leaves(&Tree::new(Graph::random(seed)), 7, nodes);
    }

    #[test]
    fn heeding_threats_keeps_minimaxs_score(seed: u64, plies in 2_usize..16) {
        let state = *wandered(&ConnectFour::new(5, 4).unwrap(), plies, seed).state();
        for mut strategy in [Exact::alphabeta(), Exact::pvs(), Exact::mtdf(), Exact::sss()] {
            check_strategy(&mut strategy, [state], 5).unwrap();
        }
    }

    #[test]
    fn a_shallow_node_needs_no_table_for_the_score_or_the_line(seed: u64, depth in 2_u8..6) {
        let tree = wandered(&Othello::default(), 8, seed);
        let request = small().depth(depth);
        let minimax = Exact::minimax().search(&tree, &request).unwrap();
        let mut sparing = Exact::pvs().table_depth(Depth(3));
        // The second time, the table cuts the line short.
        for _ in 0..2 {
            let report = sparing.search(&tree, &request).unwrap();
            prop_assert_eq!(report.score, minimax.score);
            prop_assert_eq!(report.pv().len(), usize::from(depth));
        }
    }
}

/// Asks for a fitness elsewhere in the tree while a node's leaves are being scored.
#[derive(Clone)]
struct LooksAtCousins {
    heeds_leaves: bool,
}

impl Step<Chess> for LooksAtCousins {
    fn quiet_priority(
        &self,
        _: &Search<Chess>,
        frame: &Frame<Chess>,
        _: <Chess as Game>::Move,
    ) -> i16 {
        let cousin = frame.node().parent().and_then(|parent| parent.children().last());
        cousin.map_or(0, |cousin| cousin.fitness().get().signum() as i16)
    }

    fn heeds_leaves(&self) -> bool {
        self.heeds_leaves
    }
}

#[test]
fn a_step_may_evaluate_other_nodes_between_leaves() {
    let search = |heeds_leaves| {
        let tree = Tree::new(chess(KIWIPETE)).with_evaluator(Network::builtin()).with_cache(0);
        let mut strategy = Exact::alphabeta().with(LooksAtCousins { heeds_leaves });
        strategy.search(&tree.with_retention(Retention::Never), &small().depth(2)).unwrap()
    };
    assert_same_search(&search(false), &search(true));
}

/// Looks at one leaf of each node, and denies that it does anything to leaves.
#[derive(Clone)]
struct Hasty;

impl<G: Game> Step<G> for Hasty {
    fn before_move(&self, _: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        if frame.depth() == Depth(1) && !frame.tried().is_empty() {
            candidate.skip();
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

#[test]
fn a_step_that_wrongly_disowns_leaves_fails_the_check() {
    let mut hasty = Exact::alphabeta().deepening(false).with(Hasty);
    let start = *wandered(&Othello::default(), 12, 1).state();
    assert_has(&message(check_strategy(&mut hasty, [start], 2)), "with every leaf a node");
}

#[test]
fn a_forced_reply_is_the_only_move_searched() {
    // After 1, Red has three in that column, and Yellow's six other moves lose at once.
    let tree = Tree::new(ConnectFour::default()).play_line("1 7 1 7").unwrap();
    let request = small().depth(3).only([0]);
    let visits = |spec| search(spec, &tree, &request).nodes;
    // The root, Red's move, the block and Red's seven answers.
    assert_eq!(visits("alphabeta:deepening=off"), 10);
    // Each of the six is refuted by one win.
    assert_eq!(visits("alphabeta:deepening=off,threats=off"), 10 + 6 * 2);
}

#[test]
fn a_solved_line_goes_on_to_the_winning_move() {
    let tree = Tree::new(ConnectFour::default()).play_line("4 4 3 3").unwrap();
    for spec in EXACT {
        let report = search(spec, &tree, &small().depth(7));
        let end = tree.follow(report.pv().iter().copied()).unwrap();
        assert_eq!(report.score.win_in(), Some(3), "{spec}");
        assert_eq!(end.outcome(), Some(Outcome::win(Side::First)), "{spec}");
    }
}

#[test]
fn a_threat_that_a_view_hides_is_not_heeded() {
    let tree = Tree::new(ConnectFour::default()).play_line("1 7 1 7 1").unwrap();
    let view = tree.filter(|child| child.last_move() != Some(0));
    let request = small().depth(4);
    assert_eq!(search("pvs", &view, &request).score, search("minimax", &view, &request).score);
}

#[test]
fn a_fixed_order_has_no_killers_or_history_unless_a_key_says_so() {
    let tree = Tree::new(kalah(6, 4));
    let visits = |spec| search(spec, &tree, &small().depth(8)).nodes;
    let fixed = visits("pvs:killers=off,history=off");
    assert_eq!(visits("pvs"), fixed);
    assert_ne!(visits("pvs:killers=on"), fixed);
    assert_ne!(visits("pvs:history=yes"), fixed);
    assert_eq!(visits("pvs:order=none"), visits("pvs:order=none,killers=on,history=on"));

    let fixed = visits("strong:killers=off,counters=off,history=off");
    assert_eq!(visits("strong"), fixed);
    assert_ne!(visits("strong:counters=on"), fixed);
}

#[test]
fn a_table_depth_out_of_range_gets_the_choices() {
    let tree = Tree::new(kalah(6, 4));
    let refused = message(Registry::new().contender("pvs:table-depth=4", &tree));
    assert_has(&refused, "choose auto, 1, 2 or 3");
}

#[derive(Default)]
struct Iterations(Mutex<Vec<u8>>);

impl<G: Game> Observer<G> for Iterations {
    fn iteration(&self, depth: Depth) {
        self.0.lock().unwrap().push(depth.0);
    }
}

#[test]
fn a_stride_starts_at_one_ply_and_lands_on_the_limit() {
    let tree = Tree::new(Othello::default());
    for (spec, depth, expected) in [
        ("pvs:stride=2", 6, &[1, 2, 4, 6][..]),
        ("pvs:stride=2", 5, &[1, 3, 5]),
        ("mtdf:stride=4", 3, &[1, 3]),
    ] {
        let iterations = Arc::new(Iterations::default());
        let report = search(spec, &tree, &small().depth(depth).observer(iterations.clone()));
        assert_eq!(*iterations.0.lock().unwrap(), expected);
        assert_eq!(report.score, search("minimax", &tree, &small().depth(depth)).score);
    }
}

#[test]
fn a_stride_that_is_cut_short_reports_the_depth_that_it_finished() {
    let tree = Tree::new(Othello::default());
    let request = small();
    let run = Run::new(&tree, &request).unwrap();
    run.deepen_by(Schedule::SELECTIVE.stride(2), |depth, _| {
        if depth == Depth(5) {
            run.halt(plytree::search::Stop::Time);
        }
        Some(Line::new(Score::ZERO, vec![run.root().moves()[0]]))
    });
    assert_eq!(run.report().depth, Depth(3));
}

fn guesses_for(schedule: Schedule, scores: &[i32]) -> Vec<i32> {
    let tree = Tree::new(Othello::default());
    let request = Request::new().depth(scores.len() as u8);
    let run = Run::new(&tree, &request).unwrap();
    let mut guesses = Vec::new();
    run.deepen_by(schedule, |depth, guess| {
        run.mark_inexact();
        guesses.push(guess.get());
        let score = Score::new(scores[usize::from(depth.0) - 1]);
        Some(Line::new(score, vec![run.root().moves()[0]]))
    });
    guesses
}

#[test]
fn while_scores_swing_the_guess_is_from_two_iterations_back() {
    let swinging = [50, -40, 52, -43, 55];
    assert_eq!(guesses_for(Schedule::FULL_WIDTH, &swinging), [0, 50, -40, -40, 52]);
    assert_eq!(guesses_for(Schedule::SELECTIVE, &swinging), [0, 50, -40, 52, -43]);
    assert_eq!(guesses_for(Schedule::FULL_WIDTH, &[10, 20, 30, 40, 50]), [0, 10, 20, 30, 40]);
}

#[test]
fn a_deep_search_retains_only_the_top_of_a_large_tree() {
    let tree = Tree::new(ConnectFour::default());
    let all = tree.with_retention(Retention::All);
    let mut pvs = Exact::pvs().table(TableRule::Loose);
    let sparing = pvs.search(&tree, &small().depth(13)).unwrap();
    let lavish = pvs.search(&all, &small().depth(13)).unwrap();
    assert_eq!(counts(&sparing), counts(&lavish));
    assert!(tree.bytes() > 16 << 10);
    assert!(tree.bytes() < all.bytes() / 10);
}

/// A countdown with one wrong hint.
#[derive(Clone)]
struct Misleading {
    left: u8,
    lies_about_hash: bool,
}

impl Game for Misleading {
    type Move = u8;

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.left % 2)]
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        moves.extend((self.left > 0).then_some(1));
    }

    fn play(&mut self, take: u8) {
        self.left -= take;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::DRAW)
    }

    fn hash(&self) -> Hash {
        Hash(self.left.into())
    }

    fn hash_after(&self, _: u8) -> Option<Hash> {
        self.lies_about_hash.then(|| self.hash())
    }

    fn exchange_reaches(&self, _: u8, least: i32) -> bool {
        least <= i32::from(!self.lies_about_hash)
    }
}

impl Heuristics for Misleading {}

impl Notation for Misleading {
    fn name(&self) -> String {
        "misleading".to_owned()
    }

    fn write_move(&self, take: u8) -> String {
        take.to_string()
    }

    fn draw(&self, _: &View<u8>) -> String {
        self.left.to_string()
    }
}

#[test]
fn a_wrong_hint_for_speed_is_named() {
    let check = |lies_about_hash| message(check_game(&Misleading { left: 3, lies_about_hash }, 1));
    assert_has(&check(true), "hash_after is not the next position's hash");
    assert_has(&check(false), "exchange_reaches disagrees with exchange_value");
}
