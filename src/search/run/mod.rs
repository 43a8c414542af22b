//! One search in progress. This file counts its visits. Its limits, results and threads have a file
//! each.

mod counters;
mod exactness;
mod limits;
pub(super) mod observer;
mod pace;
mod payoffs;
mod recording;
mod results;
mod team;
mod threads;

use std::cell::{Cell, OnceCell, RefCell};

use web_time::Instant;

use self::counters::Counters;
use self::observer::{Cutoff, Ruling};
use self::pace::Pace;
use self::recording::Recording;
use self::team::Membership;
use crate::Result;
use crate::error::bail;
use crate::fitness::{PayoffScale, Scale, Score, Window};
use crate::rules::{Game, Rng};
use crate::search::{Depth, Line, Promise, Request, RootMove, Stop};
use crate::tree::{Node, OwnedNode, Tree};

/// One search in progress. Every strategy works through a run, so that all are counted, limited and
/// observed alike.
///
/// Wrap the work at each node in [`visit`](Self::visit), score leaves with [`leaf`](Self::leaf),
/// and give results to [`publish`](Self::publish), or let [`deepen`](Self::deepen) do that.
///
/// A strategy is given its run. To try out one part of a search by itself, make a run of your own:
///
/// ```
/// use plytree::search::{Request, Run};
/// use plytree::{Tree, Window, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let request = Request::new().nodes(5);
/// let run = Run::new(&tree, &request)?;
/// for child in run.root().children() {
///     run.visit(&child, Window::FULL, || run.leaf(&child));
/// }
/// assert!(run.stopped());
/// assert_eq!(run.report().leaves, 5);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Run<'a, G: Game> {
    root: Node<'a, G>,
    owned_root: OnceCell<OwnedNode<G>>,
    payoff_scale: OnceCell<PayoffScale>,
    pub(crate) request: &'a Request<G>,
    counters: Counters,
    recording: RefCell<Option<Recording<G::Move>>>,
    records_visits: Cell<bool>,

    started: Instant,
    /// The count of visits at which to take the slow path.
    checkpoint: Cell<u64>,
    pace: Cell<Pace>,
    stop: Cell<Option<Stop>>,
    overdue: Cell<bool>,
    membership: RefCell<Option<Membership>>,

    /// Root moves whose lines have been found in this iteration.
    pub(super) excluded: RefCell<Vec<G::Move>>,
    depth: Cell<Depth>,
    lines: RefCell<Vec<Line<G::Move>>>,
    moves: RefCell<Vec<RootMove<G::Move>>>,
    /// Whether the lines are from a first ply that was cut short.
    is_provisional: Cell<bool>,
    margin_is_known: Cell<bool>,
    distance_is_known: Cell<bool>,
    /// The strategy's promise.
    pub(in crate::search) promise: Option<Promise>,
    full: Cell<bool>,
    heeds_threads: Cell<bool>,
    had_helpers: Cell<bool>,
}

impl<'a, G: Game> Run<'a, G> {
    /// A run from the root of `tree`. Its clock starts now.
    ///
    /// # Errors
    /// If the request confines the search to a move that is not legal, a view leaves it no move,
    /// or the machine has no memory for the tree's cache.
    pub fn new(tree: &'a Tree<G>, request: &'a Request<G>) -> Result<Self> {
        tree.check_cache()?;
        let run = Self::starting(tree, request, Instant::now());
        if let Some(mv) = request.only.iter().find(|&&mv| !run.root.is_legal(mv)) {
            bail!("{mv:?} is not a legal move, so the search cannot be confined to it");
        }
        if tree.is_view() && !run.is_over() {
            run.check_view()?;
        }
        Ok(run)
    }

    /// A run on the same clock, to take the place of this one before it has searched.
    pub(in crate::search) fn continued<'b>(
        &self,
        tree: &'b Tree<G>,
        request: &'b Request<G>,
    ) -> Run<'b, G> {
        Run { promise: self.promise, ..Run::starting(tree, request, self.started) }
    }

    fn check_view(&self) -> Result<()> {
        let shown = self.root.moves();
        if shown.is_empty() {
            bail!("the view shows no move from its root, so a search has none to choose");
        }
        if let Some(mv) = self.request.only.iter().find(|mv| !shown.contains(mv)) {
            bail!("the view hides {mv:?}, so the search cannot be confined to it");
        }
        Ok(())
    }

    fn starting(tree: &'a Tree<G>, request: &'a Request<G>, started: Instant) -> Self {
        Self {
            root: tree.root(),
            owned_root: OnceCell::new(),
            payoff_scale: OnceCell::new(),
            request,
            counters: Counters::default(),
            recording: RefCell::new(request.tree_nodes.map(Recording::new)),
            records_visits: Cell::new(request.tree_nodes.is_some()),
            started,
            checkpoint: Cell::new(0),
            pace: Cell::new(Pace::new(Instant::now())),
            stop: Cell::new(None),
            overdue: Cell::new(false),
            membership: RefCell::new(None),
            excluded: RefCell::default(),
            depth: Cell::new(Depth::ZERO),
            lines: RefCell::default(),
            moves: RefCell::default(),
            is_provisional: Cell::new(false),
            margin_is_known: Cell::new(true),
            distance_is_known: Cell::new(false),
            promise: None,
            full: Cell::new(false),
            heeds_threads: Cell::new(false),
            had_helpers: Cell::new(false),
        }
    }

    /// Where the search starts.
    pub fn root(&self) -> &Node<'a, G> {
        &self.root
    }

    /// The root as an owned node, whose work the report counts. To count a visit to an owned node,
    /// call [`visit`](Self::visit) within [`OwnedNode::inspect`].
    pub fn owned_root(&self) -> OwnedNode<G> {
        self.owned_root.get_or_init(|| self.root.tree().owned_root()).clone()
    }

    /// The evaluator's scale. [`Scale::points`] turns a margin in hundredths into points.
    pub fn scale(&self) -> Scale {
        self.root.tree().evaluator().scale()
    }

    /// Random draws that depend on the request's seed and the root.
    pub fn rng(&self) -> Rng {
        Rng::new(self.request.seed ^ self.root.hash().0)
    }

    /// Whether the request is for [self-play](Request::self_play).
    pub fn is_self_play(&self) -> bool {
        self.request.is_self_play
    }

    /// Whether a position from before the root could recur.
    pub fn has_live_history(&self) -> bool {
        let moves_played = self.root.tree().history().moves().len();
        self.root.state().reversible_plies() > 0 && moves_played > 0
    }

    /// Counts a visit to `node`, and runs `work` to get its score. Once the search has stopped,
    /// `work` is not run and scores are meaningless, so check [`stopped`](Self::stopped) before
    /// using a score.
    #[inline(always)]
    pub fn visit(&self, node: &Node<'_, G>, window: Window, work: impl FnOnce() -> Score) -> Score {
        let is_slow = self.is_at_checkpoint();
        if is_slow {
            self.enter_slowly(node, window);
            if self.stopped() {
                return Score::ZERO;
            }
        } else {
            self.count_visit();
        }
        let score = work();
        if is_slow {
            self.leave_slowly(node, score);
        }
        score
    }

    /// Whether the next visit takes the slow path, which checks the limits and tells any observer.
    #[inline]
    pub(in crate::search) fn is_at_checkpoint(&self) -> bool {
        self.counters.nodes.get() >= self.checkpoint.get()
    }

    #[inline]
    pub(in crate::search) fn count_visit(&self) {
        self.counters.nodes.add(1);
    }

    #[cold]
    #[inline(never)]
    fn enter_slowly(&self, node: &Node<G>, window: Window) {
        self.check_limits();
        if self.stopped() {
            return;
        }
        self.count_visit();
        self.record_entry(window);
        if let Some(observer) = &self.request.observer {
            observer.enter(node, window);
        }
    }

    #[cold]
    #[inline(never)]
    fn leave_slowly(&self, node: &Node<G>, score: Score) {
        let score = (!self.stopped()).then_some(score);
        self.record_exit(node, score);
        if let Some(observer) = &self.request.observer {
            observer.leave(node, score);
        }
    }

    /// Counts a search from the root, as it begins.
    pub fn count_pass(&self) {
        self.counters.passes.add(1);
        if let Some(observer) = &self.request.observer {
            observer.pass();
        }
    }

    /// The node's verdict, counted as a leaf if it has one. The root has none.
    #[inline(always)]
    pub fn verdict(&self, node: &Node<'_, G>) -> Option<Score> {
        self.counted(node, node.verdict()?)
    }

    #[inline(always)]
    fn counted(&self, node: &Node<'_, G>, score: Score) -> Option<Score> {
        if node.ply() == 0 {
            return None;
        }
        self.count_leaf();
        Some(score)
    }

    /// Scores a node as a leaf: its verdict, or else its fitness.
    #[inline(always)]
    pub fn leaf(&self, node: &Node<'_, G>) -> Score {
        let verdict = node.verdict_by_rules().and_then(|score| self.counted(node, score));
        verdict.unwrap_or_else(|| self.guess(node))
    }

    /// Scores a node that has no verdict by its fitness. That counts as a leaf, and makes the
    /// result inexact.
    #[inline(always)]
    pub fn guess(&self, node: &Node<'_, G>) -> Score {
        self.count_guess();
        node.fitness()
    }

    #[inline]
    pub(in crate::search) fn count_guess(&self) {
        self.counters.guesses.add(1);
    }

    /// Counts a leaf that the strategy scored in a way of its own.
    #[inline]
    pub fn count_leaf(&self) {
        self.counters.other_leaves.add(1);
    }

    /// Records that a result rests on something other than the end of the game, such as pruning.
    #[inline]
    pub fn mark_inexact(&self) {
        self.counters.inexact_count.add(1);
    }

    /// How many fitnesses and heuristic cut-offs the search has relied on. If the count is the same
    /// before and after a subtree is searched, that subtree's score holds at any greater depth.
    #[inline]
    pub fn inexact_count(&self) -> u64 {
        self.counters.guesses.get() + self.counters.inexact_count.get()
    }

    /// Records that `node` was cut off after `tried` of its children had been searched.
    #[inline]
    pub fn cutoff(&self, node: &Node<'_, G>, why: Cutoff<G::Move>, tried: u32) {
        match why {
            Cutoff::Move(_) => {
                self.counters.cutoffs.add(1);
                self.counters.first_move_cutoffs.add(u64::from(tried == 1));
            }
            Cutoff::Table => self.counters.table_hits.add(1),
            _ => {}
        }
        if let Some(observer) = &self.request.observer {
            observer.cutoff(node, why);
        }
    }

    /// Whether an [observer](crate::search::Observer) is listening, or each visit goes into the
    /// [search's tree](crate::search::Report::tree).
    pub fn is_watched(&self) -> bool {
        self.request.observer.is_some() || self.records_visits.get()
    }

    /// Tells any observer what `step` has done to the node being visited, or to a child of it. A
    /// [kit](crate::search::toolkit::Kit) does this for its steps, so only a loop of your own needs
    /// to call it.
    #[inline]
    pub fn show_ruling(&self, node: &Node<'_, G>, step: &str, ruling: Ruling) {
        if let Some(observer) = &self.request.observer {
            observer.ruling(node, step, ruling);
        }
    }

    /// Gives a node's [statistics](crate::search::Observer::statistics) to any observer, and to the
    /// search's tree.
    pub fn show_statistics(&self, node: &Node<'_, G>, visits: u64, value: f64) {
        self.annotate(node, |statistics| {
            statistics.visits = visits;
            statistics.value = Some(value);
        });
        if let Some(observer) = &self.request.observer {
            observer.statistics(node, visits, value);
        }
    }

    /// Whether a child is to be searched. Only children of the root are ever refused.
    #[inline(always)]
    pub fn allows(&self, child: &Node<'_, G>) -> bool {
        child.ply() != 1 || child.last_move().is_none_or(|mv| self.allows_move(mv))
    }

    /// Whether a move from the root is to be searched.
    #[inline(never)]
    pub fn allows_move(&self, mv: G::Move) -> bool {
        let only = &self.request.only;
        (only.is_empty() || only.contains(&mv)) && !self.excluded.borrow().contains(&mv)
    }

    /// The moves from the root that are to be searched, in static order.
    pub(crate) fn allowed_moves(&self) -> Vec<G::Move> {
        self.root.moves().iter().copied().filter(|&mv| self.allows_move(mv)).collect()
    }

    /// Whether every move from the root is to be searched.
    pub fn allows_all(&self) -> bool {
        self.request.only.is_empty() && self.excluded.borrow().is_empty()
    }
}
