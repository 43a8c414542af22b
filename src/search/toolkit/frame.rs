//! A node whose children are being searched.

use std::cell::OnceCell;

use super::entry::Entry;
use super::table::TableKey;
use crate::fitness::{Score, Window};
use crate::rules::{Game, MoveList, Side};
use crate::search::{Depth, Ruling};
use crate::tree::Node;

/// A node that is being searched, and what is known of it so far. Its scores are for the side to
/// move there.
///
/// ```
/// use plytree::search::toolkit::{Cut, Frame, Search, Step};
/// use plytree::search::{Depth, Exact, Request, Strategy};
/// use plytree::{Game, Tree, games::Othello};
///
/// /// Razoring: a node that is far behind is searched a ply less deeply.
/// #[derive(Clone)]
/// struct Razoring;
///
/// impl<G: Game> Step<G> for Razoring {
///     fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
///         let hope = frame.fitness()?.offset(search.scale().points(300));
///         if frame.depth() == Depth(3) && hope <= frame.window().alpha {
///             frame.reduce(1);
///         }
///         None
///     }
/// }
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().depth(7);
/// let razored = Exact::pvs().with(Razoring).search(&tree, &request)?;
/// assert!(razored.nodes < Exact::pvs().search(&tree, &request)?.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Frame<'n, G: Game> {
    node: &'n Node<'n, G>,
    side: Side,
    depth: Depth,
    pub(super) window: Window,
    original_alpha: Score,
    pub(super) excluded: Option<G::Move>,
    pub(super) only_move: Option<G::Move>,
    pub(super) is_watched: bool,
    /// What a step has done that the observer has yet to hear of.
    pub(super) untold: Option<Ruling>,

    pub(super) key: Option<TableKey>,
    pub(super) entry: Option<Entry>,
    /// The run's count of inexact results when the node was opened.
    pub(super) inexact_count: u64,

    fitness: OnceCell<Option<Score>>,
    is_improving: OnceCell<bool>,
    estimate: Option<Score>,

    pub(super) tried: MoveList<G::Move>,
    pub(super) has_skipped: bool,
    /// Whether it has put a move in the search's best lines.
    pub(super) has_line: bool,
    /// Its number among the nodes whose work this thread has shared with others, or 0.
    pub(super) share_number: u64,
    pub(super) best: Score,
    pub(super) best_move: Option<G::Move>,
}

/// What a kit knows of a node when it opens it. The frame is built from this in one expression,
/// so that the compiler builds it in place and need not copy it.
pub(super) struct Opening<M> {
    pub(super) excluded: Option<M>,
    pub(super) key: Option<TableKey>,
    pub(super) entry: Option<Entry>,
    pub(super) inexact_count: u64,
    pub(super) is_watched: bool,
}

impl<'n, G: Game> Frame<'n, G> {
    #[inline(always)]
    pub(super) fn new(
        node: &'n Node<'n, G>,
        depth: Depth,
        window: Window,
        opening: Opening<G::Move>,
    ) -> Self {
        let Opening { excluded, key, entry, inexact_count, is_watched } = opening;
        Self {
            node,
            side: node.turn(),
            depth,
            window,
            original_alpha: window.alpha,
            excluded,
            only_move: None,
            is_watched,
            untold: None,
            key,
            entry,
            inexact_count,
            fitness: OnceCell::new(),
            is_improving: OnceCell::new(),
            estimate: None,
            tried: MoveList::new(),
            has_skipped: false,
            has_line: false,
            share_number: 0,
            best: -Score::INFINITY,
            best_move: None,
        }
    }

    #[inline]
    pub(super) fn is_shared(&self) -> bool {
        self.share_number != 0
    }

    /// The node.
    #[inline]
    pub fn node(&self) -> &'n Node<'n, G> {
        self.node
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The plies left. Its children are searched to one less.
    #[inline]
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// Searches the whole node so many plies less deeply, but one ply at least.
    #[inline]
    pub fn reduce(&mut self, plies: u8) {
        self.set_depth((self.depth - plies).max(Depth(1)));
    }

    /// Searches the whole node so many plies more deeply.
    #[inline]
    pub fn extend(&mut self, plies: u8) {
        self.set_depth(self.depth + plies);
    }

    #[inline]
    fn set_depth(&mut self, depth: Depth) {
        if depth < self.depth {
            self.note(Ruling::Reduced(self.depth.0 - depth.0));
        } else if depth > self.depth {
            self.note(Ruling::Extended(depth.0 - self.depth.0));
        }
        self.depth = depth;
    }

    #[inline]
    pub(super) fn note(&mut self, ruling: Ruling) {
        if self.is_watched {
            self.untold = Some(ruling);
        }
    }

    /// Searches no move but `mv`, which must be legal, and certainly no worse than any other. To
    /// leave moves out on a guess, [skip](super::Candidate::skip) them.
    #[inline]
    pub fn confine_to(&mut self, mv: G::Move) {
        self.only_move = Some(mv);
        self.note(Ruling::Confined);
    }

    /// The window for the next child. Its alpha rises as better moves are found.
    #[inline]
    pub fn window(&self) -> Window {
        self.window
    }

    /// The window that the node was entered with.
    #[inline]
    pub fn original_window(&self) -> Window {
        Window { alpha: self.original_alpha, beta: self.window.beta }
    }

    /// Whether it was entered with more than a null window. In PVS such a node is on the principal
    /// variation, where an error costs most.
    #[inline(always)]
    pub fn is_principal(&self) -> bool {
        !self.original_window().is_null()
    }

    /// The move that this search of the node [leaves out](super::Search::probe_without), if any.
    #[inline]
    pub fn excluded(&self) -> Option<G::Move> {
        self.excluded
    }

    /// The node's transposition table entry when the node was opened, of any depth. A search that
    /// leaves out a move has no entry.
    #[inline]
    pub fn entry(&self) -> Option<Entry> {
        self.entry
    }

    /// The move in the node's table entry. After a hash collision it may not be legal.
    #[inline(always)]
    pub fn table_move(&self) -> Option<G::Move> {
        self.entry?.best_move(self.node)
    }

    /// The fitness, unless the side to move is [in check](Game::in_check), where it means little.
    #[inline(always)]
    pub fn fitness(&self) -> Option<Score> {
        *self.fitness.get_or_init(|| calm_fitness(self.node))
    }

    /// Gives later steps a corrected [`fitness`](Self::fitness), unless the side to move is in
    /// check. The node's own fitness is unchanged.
    #[inline(always)]
    pub fn set_fitness(&mut self, fitness: Score) {
        let corrected = self.fitness().map(|_| Score::new(fitness.get()));
        self.fitness = OnceCell::from(corrected);
        self.is_improving = OnceCell::new();
    }

    /// The [`fitness`](Self::fitness), or what an earlier step has put in its place.
    #[inline(always)]
    pub fn estimate(&self) -> Option<Score> {
        self.estimate.or_else(|| self.fitness())
    }

    /// Gives later steps a better [`estimate`](Self::estimate) than the fitness.
    #[inline]
    pub fn set_estimate(&mut self, estimate: Score) {
        self.estimate = Some(estimate);
    }

    /// Whether the fitness is better than it was two plies ago. A side in check now is never
    /// improving. Otherwise it counts as improving if it was in check then, or was not to move
    /// then.
    #[inline(always)]
    pub fn is_improving(&self) -> bool {
        *self.is_improving.get_or_init(|| {
            let grandparent = self.node.parent().and_then(Node::parent);
            let last_turn = grandparent.filter(|it| it.turn() == self.side);
            self.fitness() > last_turn.and_then(calm_fitness)
        })
    }

    /// The moves that have been searched, in order.
    #[inline]
    pub fn tried(&self) -> &[G::Move] {
        &self.tried
    }

    /// The best score so far: minus infinity before any move.
    #[inline]
    pub fn best(&self) -> Score {
        self.best
    }

    /// The move that last raised alpha.
    #[inline]
    pub fn best_move(&self) -> Option<G::Move> {
        self.best_move
    }

    /// Whether a move has reached beta.
    #[inline]
    pub fn is_refuted(&self) -> bool {
        self.best >= self.window.beta
    }

    /// The usual guard on skipping a move: this is not the root, a move has been found that is not
    /// known to lose, and the side to move is not in check.
    #[inline(always)]
    pub fn can_spare_moves(&self) -> bool {
        self.node.ply() > 0 && self.best >= -Score::MAX_HEURISTIC && self.fitness().is_some()
    }
}

fn calm_fitness<G: Game>(node: &Node<G>) -> Option<Score> {
    (!node.state().in_check()).then(|| node.fitness())
}
