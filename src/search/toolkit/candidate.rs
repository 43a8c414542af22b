//! A move as steps see it: before it is searched, and after it has caused a cut-off.

use std::cell::OnceCell;

use super::cut::Cut;
use crate::rules::Game;
use crate::tree::Node;

/// A move that is about to be searched. A step may change its depth, skip it, or settle its score.
///
/// Reductions add up, and so do extensions. Once a move is skipped or settled, later steps do not
/// see it. At the root, where a move must be named, none is skipped or settled.
///
/// ```
/// use plytree::search::toolkit::{Candidate, Frame, Search, Step};
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Game, Tree, games::ConnectFour};
///
/// /// Shannon's type B: only the first two moves are plausible.
/// #[derive(Clone)]
/// struct Plausible;
///
/// impl<G: Game> Step<G> for Plausible {
///     fn before_move(&self, _: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
///         if frame.tried().len() >= 2 {
///             candidate.skip();
///         }
///     }
/// }
///
/// let tree = Tree::new(ConnectFour::default());
/// let request = Request::new().depth(4);
/// let report = Exact::alphabeta().deepening(false).with(Plausible).search(&tree, &request)?;
/// assert!(report.leaves <= 7 * 2 * 2 * 2);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Candidate<'n, G: Game> {
    parent: &'n Node<'n, G>,
    child: &'n Node<'n, G>,
    mv: G::Move,
    is_quiet: OnceCell<bool>,
    pub(super) fate: Fate,
    reduction: u8,
    extension: u8,
    is_watched: bool,
    /// Whether a step has changed it since the observer last heard.
    pub(super) has_news: bool,
    /// The reduction and the extension that the observer last heard of.
    pub(super) told: (u8, u8),
}

#[derive(Clone, Copy)]
pub(super) enum Fate {
    Searched,
    Skipped,
    SkippedWithQuietMoves,
    Settled(Cut),
}

impl<'n, G: Game> Candidate<'n, G> {
    #[inline(always)]
    pub(super) fn new(
        parent: &'n Node<'n, G>,
        child: &'n Node<'n, G>,
        mv: G::Move,
        is_watched: bool,
    ) -> Self {
        Self {
            parent,
            child,
            mv,
            is_quiet: OnceCell::new(),
            fate: Fate::Searched,
            reduction: 0,
            extension: 0,
            is_watched,
            has_news: false,
            told: (0, 0),
        }
    }

    /// The move.
    #[inline]
    pub fn mv(&self) -> G::Move {
        self.mv
    }

    /// The node that it leads to.
    #[inline]
    pub fn child(&self) -> &'n Node<'n, G> {
        self.child
    }

    /// Whether it is not [noisy](Game::noisy_moves).
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        *self.is_quiet.get_or_init(|| !self.parent.state().is_noisy(self.mv))
    }

    /// Skips the move. Skipping is a guess, so the node can no longer be proved lost.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.decide(Fate::Skipped);
    }

    /// Skips the move, and all the quiet moves that are still to come.
    #[inline(always)]
    pub fn skip_with_quiet_moves(&mut self) {
        self.decide(Fate::SkippedWithQuietMoves);
    }

    /// Gives the move a score, as the parent sees it, with no search. A score that reaches beta
    /// cuts the node off.
    #[inline(always)]
    pub fn settle(&mut self, cut: Cut) {
        self.decide(Fate::Settled(cut));
    }

    /// Searches the move first with a null window, and `plies` less deeply. Only if it then beats
    /// alpha is it searched in full.
    #[inline]
    pub fn reduce(&mut self, plies: u8) {
        self.reduction = self.reduction.saturating_add(plies);
        self.has_news = self.is_watched;
    }

    /// Undoes `plies` of the reduction that earlier steps made.
    #[inline]
    pub fn reduce_less(&mut self, plies: u8) {
        self.reduction = self.reduction.saturating_sub(plies);
        self.has_news = self.is_watched;
    }

    /// Searches the move `plies` more deeply. No line goes past 255 plies.
    #[inline]
    pub fn extend(&mut self, plies: u8) {
        self.extension = self.extension.saturating_add(plies);
        self.has_news = self.is_watched;
    }

    /// The plies that it has been reduced by so far.
    #[inline]
    pub fn reduction(&self) -> u8 {
        self.reduction
    }

    /// The plies that it has been extended by so far.
    #[inline]
    pub fn extension(&self) -> u8 {
        self.extension
    }

    #[inline]
    pub(super) fn is_decided(&self) -> bool {
        !matches!(self.fate, Fate::Searched)
    }

    #[inline(always)]
    fn decide(&mut self, fate: Fate) {
        if self.parent.ply() > 0 {
            self.fate = fate;
            self.has_news = self.is_watched;
        }
    }
}

/// The move that reached beta.
///
/// ```
/// use std::sync::{Arc, atomic::{AtomicU64, Ordering::Relaxed}};
/// use plytree::search::toolkit::{Frame, Refutation, Search, Step};
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Game, Tree, games::ConnectFour};
///
/// #[derive(Clone)]
/// struct CountQuiet(Arc<AtomicU64>);
///
/// impl<G: Game> Step<G> for CountQuiet {
///     fn after_cutoff(&self, _: &Search<G>, _: &Frame<G>, refutation: Refutation<G>) {
///         self.0.fetch_add(refutation.is_quiet().into(), Relaxed);
///     }
/// }
///
/// let count = Arc::new(AtomicU64::new(0));
/// let mut counting = Exact::pvs().with(CountQuiet(count.clone()));
/// let report = counting.search(&Tree::new(ConnectFour::default()), &Request::new().depth(4))?;
/// assert_eq!(count.load(Relaxed), report.cutoffs);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone)]
pub struct Refutation<G: Game> {
    mv: G::Move,
    is_quiet: bool,
}

impl<G: Game> Copy for Refutation<G> {}

impl<G: Game> Refutation<G> {
    #[inline(always)]
    pub(super) fn new(node: &Node<G>, mv: G::Move) -> Self {
        Self { mv, is_quiet: !node.state().is_noisy(mv) }
    }

    /// The move.
    #[inline]
    pub fn mv(self) -> G::Move {
        self.mv
    }

    /// Whether it is not [noisy](Game::noisy_moves).
    #[inline]
    pub fn is_quiet(self) -> bool {
        self.is_quiet
    }
}
