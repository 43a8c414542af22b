//! Steps of a user's own.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use plytree::games::{Chess, ConnectFour, Graph, TicTacToe};
use plytree::lab::{Comparison, Entrant, Match, Trace, check_proofs, check_strategy};
use plytree::rules::Zobrist;
use plytree::search::best_first::{BestFirstStep, NodeValue, Numbers, ProofStep};
use plytree::search::toolkit::{
    Candidate, Cut, Frame, Preferences, Refutation, Search, Step, TableRule,
};
use plytree::search::{
    BestFirst, Contender, Depth, Exact, Line, ProofNumber, Registry, Run, Stop, Strategy, Strong,
};
use plytree::{ErrorKind, Game, Node, Score, Tree, Window};

use crate::support::*;

/// What a step saw, for the test to read.
type Log<T> = Arc<Mutex<Vec<T>>>;

/// Logs how many searches it has been through.
#[derive(Clone, Default)]
struct Age {
    searches: Cell<u32>,
    log: Log<u32>,
}

impl<G: Game> Step<G> for Age {
    fn start(&self, _: &Search<G>) {
        self.searches.update(|searches| searches + 1);
        self.log.lock().unwrap().push(self.searches.get());
    }
}

#[test]
fn a_steps_state_lasts_until_a_reset() {
    let tree = Tree::new(ConnectFour::default());
    let age = Age::default();
    let mut strategy = Exact::pvs().with(age.clone());

    strategy.search(&tree, &small().depth(2)).unwrap();
    strategy.search(&tree, &small().depth(2)).unwrap();
    strategy.reset();
    strategy.search(&tree, &small().depth(2)).unwrap();

    assert_eq!(*age.log.lock().unwrap(), [1, 2, 1]);
}

#[test]
fn each_thread_has_a_step_of_its_own() {
    let tree = Tree::new(ConnectFour::default());
    let age = Age::default();
    Strong::new().with(age.clone()).search(&tree, &small().depth(4).threads(3)).unwrap();
    assert_eq!(*age.log.lock().unwrap(), [1, 1, 1]);
}

#[test]
fn a_step_that_does_nothing_changes_no_visit_but_makes_no_promise() {
    let tree = Tree::new(ConnectFour::default());
    let request = small().depth(7);

    let mut pvs = Exact::pvs().with(Age::default());
    assert_eq!(pvs.search(&tree, &request).unwrap().nodes, search("pvs", &tree, &request).nodes);
    assert_eq!(pvs.promise(), None);

    let strong = Strong::new().with(Age::default()).search(&tree, &request).unwrap();
    assert_eq!(strong.nodes, search("strong", &tree, &request).nodes);
}

#[test]
fn minimax_refuses_a_step() {
    let tree = Tree::new(ConnectFour::default());
    let refusal = Exact::minimax().with(Age::default()).search(&tree, &small().depth(1));
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Unsupported);
}

/// After the last iteration, logs the root's score without its best move.
#[derive(Clone, Default)]
struct RunnerUp(Log<Score>);

impl<G: Game> Step<G> for RunnerUp {
    fn review(&self, search: &Search<G>, depth: Depth, line: &mut Line<G::Move>) {
        let score = search.probe_without(search.run().root(), line.moves[0], depth, Window::FULL);
        self.0.lock().unwrap().push(score);
    }
}

#[test]
fn a_search_without_the_best_move_finds_the_second_best_score() {
    for seed in 0..20 {
        let tree = wandered(&kalah(6, 4), 6, seed);
        let ranking = search("minimax", &tree, &small().depth(4).lines(2)).lines;
        let runner_up = RunnerUp::default();

        let report = Exact::pvs().with(runner_up.clone()).search(&tree, &small().depth(4)).unwrap();

        assert_eq!(report.score, ranking[0].score);
        assert_eq!(runner_up.0.lock().unwrap().last(), Some(&ranking[1].score));
    }
}

/// Probes wherever it can and orders at random, none of which may change a score.
#[derive(Clone)]
struct Meddler;

fn lot<G: Game>(node: &Node<G>, salt: u64, sides: u64) -> u64 {
    Zobrist::new(salt).key(node.hash().0).0 % sides
}

impl<G: Game> Step<G> for Meddler {
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let node = frame.node();
        match lot(node, 0, 3) {
            0 => search.probe(node, frame.depth() - 2, Window::FULL),
            1 if frame.excluded().is_none() => {
                search.probe_without(node, frame.table_move()?, frame.depth(), frame.window())
            }
            _ => search.probe_child(&node.children().last()?, frame.depth() - 2, frame.window()),
        };
        None
    }

    fn order(&self, _: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        first.prefer(frame.node().moves().last().copied());
    }

    fn quiet_priority(&self, _: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        frame.node().child(mv).map_or(0, |child| lot(&child, 1, 100) as i16)
    }

    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        let known = search.recall_child(candidate.child(), frame.depth() - 1, frame.window());
        if let Some(score) = known.filter(|&score| !frame.window().contains(score)) {
            candidate.settle(Cut::sound(score));
        }
    }
}

#[test]
fn probes_and_orders_leave_minimaxs_score_and_a_legal_line() {
    for parent in [Exact::alphabeta, Exact::pvs, Exact::mtdf] {
        check_strategy(&mut parent().with(Meddler), (0..150).map(Graph::random), 6).unwrap();
    }
}

/// Cuts, skips, reduces and extends at random, and claims wins as it does so.
#[derive(Clone)]
struct Reckless(u64);

impl<G: Game> Step<G> for Reckless {
    fn enter(&self, _: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        match lot(frame.node(), self.0, 12) {
            0 => return Some(Cut::guess(Score::win(0, frame.node().ply() + 1))),
            1 => frame.reduce(2),
            2 => frame.extend(1),
            _ => {}
        }
        None
    }

    fn before_move(&self, _: &Search<G>, _: &Frame<G>, candidate: &mut Candidate<G>) {
        match lot(candidate.child(), !self.0, 12) {
            0 => candidate.skip(),
            1 => candidate.skip_with_quiet_moves(),
            2 => candidate.settle(Cut::guess(-Score::win(0, 2))),
            3 => candidate.reduce(3),
            4 => candidate.extend(1),
            _ => {}
        }
    }
}

impl<G: Game> BestFirstStep<G> for Reckless {
    fn appeal(&self, parent: &Node<G>, passes: u32, child: NodeValue, _: Score) -> Score {
        assert!(passes >= child.visits());
        Score::new(lot(parent, child.visits().into(), 100) as i32)
    }

    fn judge(&self, _: &Run<G>, leaf: &Node<G>) -> Option<Score> {
        (lot(leaf, self.0, 3) == 0).then(|| Score::win(5, leaf.ply()))
    }

    fn goes_on(&self, node: &Node<G>) -> bool {
        lot(node, self.0, 2) == 0
    }

    fn back_up(&self, node: &Node<G>, _: impl Iterator<Item = NodeValue>, _: Score) -> Score {
        -Score::win(0, node.ply())
    }

    fn favour(&self, child: NodeValue, _: i64) -> i64 {
        -i64::from(child.visits())
    }
}

impl<G: Game> ProofStep<G> for Reckless {
    fn estimate(&self, leaf: &Node<G>, _: Numbers) -> Numbers {
        let number = |salt| [0, 1, 7, u32::MAX][lot(leaf, salt, 4) as usize];
        Numbers { proof: number(self.0), disproof: number(!self.0) }
    }

    fn combine(&self, children: impl Iterator<Item = u32>, _: u32) -> u32 {
        children.max().unwrap_or(0)
    }

    fn threshold(&self, _: u32, _: u32) -> u32 {
        0
    }
}

#[test]
fn no_guess_of_a_step_makes_a_proof_false() {
    for salt in 0..3 {
        let strategies: [Box<dyn Strategy<Graph>>; 5] = [
            Box::new(Exact::pvs().with(Reckless(salt))),
            Box::new(Exact::mtdf().table(TableRule::Loose).with(Reckless(salt))),
            Box::new(Strong::new().with(Reckless(salt))),
            Box::new(BestFirst::new().with(Reckless(salt))),
            Box::new(ProofNumber::new().with(Reckless(salt))),
        ];
        for (number, mut strategy) in strategies.into_iter().enumerate() {
            let trees = (0..400).map(|seed| Tree::new(Graph::random(seed)));
            let checked = check_proofs(&mut *strategy, trees, &small().depth(14).nodes(5000));
            assert!(matches!(checked, Ok(10..)), "strategy {number}, salt {salt}: {checked:?}");
        }
    }
}

/// Gives each node one ply from the horizon its minimax score, which holds at that depth alone.
#[derive(Clone)]
struct LastPly;

impl<G: Game> Step<G> for LastPly {
    fn enter(&self, _: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        if frame.depth() > Depth(1) {
            return None;
        }
        let scores = frame.node().children().map(|child| child.to_parent(child.score()));
        scores.max().map(Cut::sound)
    }
}

#[test]
fn a_cut_that_is_sound_at_one_depth_is_not_taken_for_all() {
    let mut strategy = Exact::pvs().deepening(false).with(LastPly);
    check_strategy(&mut strategy, (0..150).map(Graph::random), 6).unwrap();
}

/// A quiescence search that forgot to stand pat.
#[derive(Clone)]
struct Bottomless;

impl<G: Game> Step<G> for Bottomless {
    fn horizon(&self, _: &Search<G>, _: &Node<G>, _: Window) -> Option<Score> {
        Some(-Score::INFINITY)
    }
}

#[test]
fn an_infinite_score_at_the_horizon_gives_way_to_the_fitness() {
    let tree = Tree::new(ConnectFour::default());
    let request = small().depth(5).nodes(100_000);
    let report = Exact::pvs().with(Bottomless).search(&tree, &request).unwrap();
    assert_eq!(report.score, search("minimax", &tree, &request).score);
}

/// Probes its own node as deeply again, and a refuted one with its crossed window.
#[derive(Clone)]
struct Careless;

impl<G: Game> Step<G> for Careless {
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        search.probe(frame.node(), frame.depth(), frame.window());
        None
    }

    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, _: Refutation<G>) {
        search.probe(frame.node(), frame.depth() - 1, frame.window());
    }
}

#[test]
fn a_careless_probe_ends_and_spoils_no_score() {
    check_strategy(&mut Exact::pvs().with(Careless), (0..100).map(Graph::random), 5).unwrap();
}

/// Scores the best line again, and trusts that.
#[derive(Clone)]
struct SecondOpinion;

impl<G: Game> Step<G> for SecondOpinion {
    fn review(&self, search: &Search<G>, depth: Depth, line: &mut Line<G::Move>) {
        line.score = search.probe(search.run().root(), depth, Window::FULL);
    }
}

#[test]
fn a_review_that_a_limit_cuts_short_is_dropped() {
    let tree = Tree::new(ConnectFour::default()).play_line("4 1").unwrap();
    let scores = [1, 2, 3].map(|depth| search("minimax", &tree, &small().depth(depth)).score);
    assert!(!scores.contains(&Score::ZERO), "a stopped search gives zero");
    for nodes in 8..150 {
        let mut strategy = Exact::alphabeta().with(SecondOpinion);
        let report = strategy.search(&tree, &small().depth(3).nodes(nodes)).unwrap();
        assert!(scores.contains(&report.score), "{nodes} nodes: {}", report.score);
    }
}

/// Logs the root's moves in the order that it is told to expect, and as they are then tried.
#[derive(Clone, Default)]
struct Seer(Log<Vec<u8>>);

impl Step<ConnectFour> for Seer {
    fn before_move(
        &self,
        search: &Search<ConnectFour>,
        frame: &Frame<ConnectFour>,
        _: &mut Candidate<ConnectFour>,
    ) {
        if frame.node().ply() == 0 && frame.tried().is_empty() {
            let expected = search.children(frame).filter_map(|child| child.last_move());
            self.0.lock().unwrap().push(expected.collect());
        }
    }

    fn quiet_priority(&self, _: &Search<ConnectFour>, _: &Frame<ConnectFour>, column: u8) -> i16 {
        column.into()
    }

    fn order(
        &self,
        _: &Search<ConnectFour>,
        _: &Frame<ConnectFour>,
        first: &mut Preferences<ConnectFour>,
    ) {
        first.prefer(Some(2));
    }

    fn leave(&self, _: &Search<ConnectFour>, frame: &Frame<ConnectFour>) {
        self.0.lock().unwrap().push(frame.tried().to_vec());
    }
}

#[test]
fn a_step_can_ask_for_the_order_in_which_moves_will_be_tried() {
    let seer = Seer::default();
    let tree = Tree::new(ConnectFour::default());
    Exact::pvs().with(seer.clone()).search(&tree, &small().depth(1)).unwrap();
    assert_eq!(*seer.0.lock().unwrap(), [[2, 6, 5, 4, 3, 1, 0]; 2]);
}

/// Extends every move, and so never comes to a horizon.
#[derive(Clone)]
struct Endless;

impl<G: Game> Step<G> for Endless {
    fn before_move(&self, _: &Search<G>, _: &Frame<G>, candidate: &mut Candidate<G>) {
        candidate.extend(1);
    }
}

#[test]
fn a_limit_ends_a_search_whose_extensions_would_not() {
    let tree = Tree::new(Chess::default());
    let report = Exact::pvs().with(Endless).search(&tree, &small().depth(2).nodes(5000)).unwrap();
    assert_eq!(report.stop, Stop::Nodes);
    assert_eq!(report.nodes, 5000);
    assert!(report.best().is_some());
}

/// Scores each node as a leaf first, and then cuts it off.
#[derive(Clone)]
struct Glancing;

impl<G: Game> Step<G> for Glancing {
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        Some(Cut::guess(search.probe(frame.node(), Depth::ZERO, Window::FULL)))
    }
}

#[test]
fn a_probe_of_a_node_is_drawn_at_that_node() {
    let tree = Tree::new(TicTacToe::default()).play_line("b2 a1 c3 c1 b1 b3").unwrap();
    let contender = Contender::new("glancing", &tree, || Exact::alphabeta().with(Glancing));

    let picture = Trace::of_search(&contender, &small().depth(2), 100).unwrap().to_text();

    assert_eq!(picture.matches("cut off by Glancing").count(), 3, "{picture}");
    let is_grandchild = |line: &&str| line.contains("|  |  ");
    let grandchildren: Vec<&str> = picture.lines().filter(is_grandchild).collect();
    assert_eq!(grandchildren.len(), 3 * 2);
    assert!(grandchildren.iter().all(|line| line.contains("never generated")), "{picture}");
}

#[test]
fn a_registered_strategy_has_keys_comparisons_and_matches() {
    let registry = Registry::new().with("mine", "PVS, recklessly", |spec| {
        Exact::pvs().with(Reckless(spec.number("salt", 1, 0..=9)?)).configured(spec)
    });
    let tree = Tree::new(ConnectFour::default());
    assert_eq!(registry.list().last().unwrap().range("salt"), Some(0.0..=9.0));
    assert_has(&message(registry.contender("mine:salt=10", &tree)), "from 0 to 9");
    assert_has(&message(registry.contender("mine:salt=2.5", &tree)), "a whole number");
    assert_has(&message(registry.contender("mine:slat=1", &tree)), "did you mean \"salt\"");

    let contenders = ["pvs", "mine:killers=off"].map(|it| registry.contender(it, &tree).unwrap());
    let results = Comparison::new(contenders.clone(), small().depth(4)).run(|_| Ok(())).unwrap();
    assert_eq!(results.rows().len(), 8);
    assert!(results.disagreements().is_empty(), "it promised nothing");

    let entrants = contenders.map(Entrant::Strategy);
    let contest = Match::new(ConnectFour::default(), entrants, small().nodes(500)).pairs(10);
    let standings = contest.run(|_, _| Ok(())).unwrap().standings;
    assert!(standings.wins > standings.losses, "{standings:?}");
}

#[test]
fn a_key_that_a_variant_shares_with_its_parent_reaches_both() {
    let registry = Registry::new().with("mine", "", |spec| {
        let is_on = spec.switch("history", true)?;
        Exact::pvs().with(is_on.then_some(Reckless(0))).configured(spec)
    });
    let tree = Tree::new(ConnectFour::default());
    let request = small().depth(7);

    let mine = registry.contender("mine:history=off", &tree).unwrap();
    let report = mine.strategy().search(&tree, &request).unwrap();

    assert_eq!(report.nodes, search("pvs:history=off", &tree, &request).nodes);
    let keys = registry.list().pop().unwrap().keys;
    assert_eq!(keys.iter().filter(|(key, _)| key == "history").count(), 1);
}

#[test]
fn a_variant_takes_the_fitness_and_order_that_its_parent_prefers() {
    let registry = Registry::new()
        .with("my-strong", "", |_| Ok(Strong::new().with(Age::default())))
        .with("my-bishbosh", "", |_| Ok(Exact::bishbosh().with(Age::default())));
    let tree = Tree::new(chess(KIWIPETE));
    let request = small().depth(4);
    for parent in ["strong", "bishbosh", "strong:fitness=material"] {
        let variant = registry.contender(&format!("my-{parent}"), &tree).unwrap();
        let report = variant.strategy().search(variant.tree(), &request).unwrap();
        let expected = search(parent, &tree, &request);
        assert_eq!(report.nodes, expected.nodes, "{parent}");
        assert_eq!(report.score, expected.score, "{parent}");
    }
}
