//! One search in progress: its counters, its limits and its result so far.

mod limits;
pub(super) mod observer;
mod pace;
mod results;
mod team;
mod threads;

use std::cell::{Cell, RefCell};
use std::time::Instant;

use self::pace::Pace;
use self::team::Membership;
use crate::Result;
use crate::error::bail;
use crate::fitness::{Score, Window};
use crate::rules::{Game, Rng};
use crate::search::toolkit::stakes::Stakes;
use crate::search::toolkit::worth::Bounds;
use crate::search::{Branch, Cutoff, Depth, Limits, Line, Request, Room, Stop};
use crate::tree::{Node, Tree, Work};

/// What every strategy shares, so that all are counted, limited and observed alike.
///
/// Wrap the work at each node in [`visit`](Self::visit), score leaves with [`leaf`](Self::leaf),
/// and give results to [`publish`](Self::publish), or let [`deepen`](Self::deepen) do that.
pub struct Run<'a, G: Game> {
    root: Node<'a, G>,
    pub(in crate::search) request: &'a Request<G>,
    started: Instant,
    nodes: Cell<u64>,
    /// The count of visits at which to take the slow path.
    checkpoint: Cell<u64>,
    pace: Cell<Pace>,
    stop: Cell<Option<Stop>>,
    overdue: Cell<bool>,
    /// Leaves scored by fitness, and other results that rest on one rather than on the game's end.
    guesses: Cell<u64>,
    /// Leaves less guesses, wrapping, so that the commonest kind of leaf is counted only once.
    other_leaves: Cell<u64>,
    cutoffs: Cell<u64>,
    first_move_cutoffs: Cell<u64>,
    table_hits: Cell<u64>,
    passes: Cell<u64>,
    full: Cell<bool>,
    margin_is_known: Cell<bool>,
    membership: RefCell<Option<Membership>>,
    /// What helper threads that have ended did.
    helper_nodes: Cell<u64>,
    helper_work: Cell<Work>,
    /// Root moves whose lines have been found in this iteration.
    pub(in crate::search) excluded: RefCell<Vec<G::Move>>,
    result: RefCell<(Depth, Vec<Line<G::Move>>)>,
    /// Whether the result is from a first ply that was cut short.
    pub(in crate::search) is_provisional: Cell<bool>,
}

impl<'a, G: Game> Run<'a, G> {
    pub(in crate::search) fn new(tree: &'a Tree<G>, request: &'a Request<G>) -> Result<Self> {
        if let Some(mv) = request.only.iter().find(|&&mv| !tree.state().is_legal(mv)) {
            bail!("{mv:?} is not a legal move, so the search cannot be confined to it");
        }
        Ok(Self::unchecked(tree, request))
    }

    fn unchecked(tree: &'a Tree<G>, request: &'a Request<G>) -> Self {
        let started = Instant::now();
        Self {
            root: tree.root(),
            request,
            started,
            pace: Cell::new(Pace::new(started)),
            nodes: Cell::new(0),
            checkpoint: Cell::new(0),
            stop: Cell::new(None),
            overdue: Cell::new(false),
            other_leaves: Cell::new(0),
            guesses: Cell::new(0),
            cutoffs: Cell::new(0),
            first_move_cutoffs: Cell::new(0),
            table_hits: Cell::new(0),
            passes: Cell::new(0),
            full: Cell::new(false),
            margin_is_known: Cell::new(true),
            membership: RefCell::new(None),
            helper_nodes: Cell::new(0),
            helper_work: Cell::default(),
            excluded: RefCell::default(),
            result: RefCell::default(),
            is_provisional: Cell::new(false),
        }
    }

    /// Where the search starts.
    pub fn root(&self) -> &Node<'a, G> {
        &self.root
    }

    /// The limits. `visit` enforces nodes and time; depth is the strategy's to keep.
    pub fn limits(&self) -> Limits {
        self.request.limits
    }

    /// The deepest ply to search: at least the first, so that there is a move to give.
    pub(in crate::search) fn horizon(&self) -> Depth {
        self.limits().depth.unwrap_or(Depth::MAX).max(Depth(1))
    }

    /// The bytes allowed for the strategy's own statistics.
    pub fn table_bytes(&self) -> usize {
        self.request.table
    }

    /// Random draws that depend on the request's seed and the root.
    pub fn rng(&self) -> Rng {
        Rng::new(self.request.seed ^ self.root.hash().0)
    }

    /// Counts a visit to `node` and runs `work` for its score. Once the search has stopped it runs
    /// nothing and scores mean nothing, so check [`stopped`](Self::stopped) before using one.
    #[inline(always)]
    pub fn visit(&self, node: &Node<'_, G>, window: Window, work: impl FnOnce() -> Score) -> Score {
        let slow = self.nodes.get() >= self.checkpoint.get();
        if !slow {
            self.nodes.update(|nodes| nodes + 1);
        } else if !self.enter_slowly(node, window) {
            return Score::ZERO;
        }
        let score = work();
        if slow {
            self.leave_slowly(node, score);
        }
        score
    }

    /// False if the search has stopped.
    #[cold]
    #[inline(never)]
    fn enter_slowly(&self, node: &Node<G>, window: Window) -> bool {
        self.check_limits();
        if self.stopped() {
            return false;
        }
        self.nodes.update(|nodes| nodes + 1);
        if let Some(observer) = &self.request.observer {
            observer.enter(node, window);
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn leave_slowly(&self, node: &Node<G>, score: Score) {
        if let Some(observer) = &self.request.observer {
            observer.leave(node, (!self.stopped()).then_some(score));
        }
    }

    /// Whether the search has stopped.
    #[inline(always)]
    pub fn stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    pub(in crate::search) fn is_solved(&self) -> bool {
        self.stop.get() == Some(Stop::Solved)
    }

    /// Stops the search, unless it has stopped already.
    pub fn halt(&self, why: Stop) {
        self.stop.update(|stop| stop.or(Some(why)));
        self.checkpoint.set(0);
    }

    /// Whether to start another search from the root, which it counts: the loop condition of a
    /// best-first strategy.
    pub fn next_pass(&self) -> bool {
        if self.overdue.get() {
            self.halt(Stop::Time);
        }
        self.passes.update(|passes| passes + u64::from(!self.stopped()));
        !self.stopped()
    }

    pub(in crate::search) fn count_pass(&self) {
        self.passes.update(|passes| passes + 1);
    }

    /// The node's verdict, counted as a leaf if it has one. The root has none.
    #[inline(always)]
    pub fn verdict(&self, node: &Node<'_, G>) -> Option<Score> {
        node.verdict().filter(|_| node.ply() > 0).inspect(|_| self.count_leaf())
    }

    /// Scores a node as a leaf: its verdict, or else its fitness.
    #[inline(always)]
    pub fn leaf(&self, node: &Node<'_, G>) -> Score {
        self.verdict(node).unwrap_or_else(|| self.guess(node))
    }

    /// Scores a node with no verdict as a leaf.
    #[inline(always)]
    pub(in crate::search) fn guess(&self, node: &Node<G>) -> Score {
        self.guesses.update(|guesses| guesses + 1);
        node.fitness()
    }

    /// Records that a result rests on a guess that was not a leaf of this search.
    #[inline]
    pub(in crate::search) fn doubt(&self) {
        self.guesses.update(|guesses| guesses + 1);
        self.other_leaves.update(|leaves| leaves.wrapping_sub(1));
    }

    /// A count that stays the same over a search that met no horizon.
    #[inline]
    pub(in crate::search) fn guesses(&self) -> u64 {
        self.guesses.get()
    }

    #[inline(always)]
    pub(in crate::search) fn count_leaf(&self) {
        self.other_leaves.update(|leaves| leaves.wrapping_add(1));
    }

    /// Records that `node` was cut off after `tried` of its children had been searched.
    #[inline]
    pub fn cutoff(&self, node: &Node<'_, G>, why: Cutoff<G::Move>, tried: u32) {
        match why {
            Cutoff::Move(_) => {
                self.cutoffs.update(|count| count + 1);
                self.first_move_cutoffs.update(|count| count + u64::from(tried == 1));
            }
            Cutoff::Table => self.table_hits.update(|count| count + 1),
            _ => {}
        }
        if let Some(observer) = &self.request.observer {
            observer.cutoff(node, why);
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

    /// Whether every move from the root is to be searched.
    pub(in crate::search) fn allows_all(&self) -> bool {
        self.request.only.is_empty() && self.excluded.borrow().is_empty()
    }

    /// Whether the request asks for the best move alone.
    pub(in crate::search) fn wants_one_line(&self) -> bool {
        self.request.lines == 1 && !self.request.ties
    }

    /// The worths that still matter at a root with these `bounds`. For several lines, each move's
    /// own worth does, until one is known to be the best that there can be.
    pub(in crate::search) fn root_window(&self, bounds: Bounds, stakes: Stakes) -> Bounds {
        let seeks_best_only = self.wants_one_line() || bounds.lower == stakes.top;
        if seeks_best_only { bounds } else { stakes.unknown() }
    }

    /// Whether a position from before the root could recur.
    pub(in crate::search) fn has_live_history(&self) -> bool {
        self.root.state().reversible_plies() > 0 && self.root.tree().history().moves().len() > 0
    }

    /// Says whether the margin of a win or loss has been established, or only the winner.
    pub(in crate::search) fn vouch_for_margin(&self, is_known: bool) {
        self.margin_is_known.set(is_known || self.root.state().widest_margin() == 0);
    }

    /// Takes the margins out of the result so far, since more search might widen them.
    pub(in crate::search) fn withdraw_margins(&self) {
        let stakes = Stakes::new(&self.root, true);
        for line in &mut self.result.borrow_mut().1 {
            line.score = stakes.hedged(line.score);
        }
        self.vouch_for_margin(false);
    }

    /// Records that the strategy's statistics have filled their budget.
    pub fn mark_full(&self) {
        self.full.set(true);
    }

    /// Grows `branch` by what `judge` makes of each allowed child, or stops for lack of room.
    pub(in crate::search) fn expand<T>(
        &self,
        node: &Node<G>,
        branch: &Branch<G::Move, T>,
        room: &Room,
        judge: impl Fn(&Node<G>) -> T,
    ) {
        let children = node.children().filter(|child| self.allows(child));
        let judged: Vec<_> =
            children.filter_map(|child| Some((child.last_move()?, judge(&child)))).collect();
        if !self.stopped() && branch.grow(room, || judged).is_none() {
            self.mark_full();
            self.halt(Stop::Memory);
        }
    }
}
