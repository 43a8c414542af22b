//! The hooks of a depth-first search.

use super::candidate::{Candidate, Refutation};
use super::cut::Cut;
use super::frame::Frame;
use super::preferences::Preferences;
use super::search::Search;
use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::{Depth, Line};
use crate::tree::Node;

/// A plug-in for a depth-first search. Implement the methods that your idea needs: the rest do
/// nothing, and cost nothing. Then add the step with [`Exact::with`] or [`Strong::with`].
///
/// The methods are listed in the order in which a search calls them.
///
/// **Several steps.** [`steps!`](crate::steps) combines several steps into one, and an `Option` of
/// a step is switched off when it is `None`. Steps are called in order. `with` puts your step after
/// the built-in ones, and [`Strong::before`](crate::search::Strong::before) puts it earlier. But
/// [`drive`](Self::drive) and [`horizon`](Self::horizon) ask the last step first, so that yours
/// replaces the built-in one.
///
/// **State.** A step is called again within the searches that it starts, so its methods take
/// `&self`. Keep what changes in a `Cell`, or a `RefCell` that is not borrowed across a probe. This
/// state lasts from search to search. A reset, and each helper thread, starts from a clone of the
/// step as it was added. In an exact search, helpers follow the first thread's passes, so only that
/// thread calls [`drive`](Self::drive) and [`review`](Self::review).
///
/// ```
/// use plytree::search::toolkit::{Candidate, Frame, Search, Step};
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Game, Tree, games::TicTacToe};
///
/// /// A forced move costs no depth.
/// #[derive(Clone)]
/// struct OneReply;
///
/// impl<G: Game> Step<G> for OneReply {
///     fn before_move(&self, _: &Search<G>, _: &Frame<G>, candidate: &mut Candidate<G>) {
///         if candidate.child().moves().len() == 1 {
///             candidate.extend(1);
///         }
///     }
/// }
///
/// let tree = Tree::new(TicTacToe::default()).play_line("b2 a1 c3 c1 b1 b3 a2")?;
/// let report = Exact::pvs().with(OneReply).search(&tree, &Request::new().depth(1))?;
/// assert_eq!(report.pv().len(), 2);
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// [`Exact::with`]: crate::search::Exact::with
/// [`Strong::with`]: crate::search::Strong::with
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
#[doc(alias = "hook", alias = "plug-in")]
pub trait Step<G: Game> {
    /// A search begins, on this thread.
    #[inline]
    fn start(&self, search: &Search<'_, G>) {}

    /// Searches the root to `depth`, in [passes](Search::pass) with windows of its own choice, and
    /// gives the [best line](Search::take_line). `guess` is an earlier iteration's score. If no
    /// step gives a line, there is one pass with a full window.
    ///
    /// The line's score is taken as the root's, and a win or loss as proved. So if the passes give
    /// only a bound on a win or loss, search the best move again in full. A driver that
    /// [probes](Search::probe_child) the root's children must build its own line, obey
    /// [`Run::allows`](crate::search::Run::allows), and count its passes with
    /// [`Run::count_pass`](crate::search::Run::count_pass).
    #[inline]
    fn drive(&self, search: &Search<'_, G>, depth: Depth, guess: Score) -> Option<Line<G::Move>> {
        None
    }

    /// Scores a node that has no depth left and no verdict. If no step gives a finite score, the
    /// node gets its fitness. [`Run::guess`](crate::search::Run::guess) gives the fitness and
    /// counts the leaf.
    #[inline]
    fn horizon(&self, search: &Search<'_, G>, node: &Node<'_, G>, window: Window) -> Option<Score> {
        None
    }

    /// Called on entering a node that has depth left. The step may [probe](Search::probe) the node,
    /// change its depth, or cut it off. This is never called at the root, which must name a move.
    #[inline]
    fn enter(&self, search: &Search<'_, G>, frame: &mut Frame<'_, G>) -> Option<Cut> {
        None
    }

    /// Move ordering: brings moves forward, behind those that earlier steps have brought forward.
    #[inline]
    fn order(
        &self,
        search: &Search<'_, G>,
        frame: &Frame<'_, G>,
        first: &mut Preferences<'_, '_, G>,
    ) {
    }

    /// The priority of a noisy move, among those that come before the quiet moves. The highest is
    /// tried first. The steps' priorities add up, and ties keep the static order.
    #[inline]
    fn noisy_priority(&self, search: &Search<'_, G>, frame: &Frame<'_, G>, mv: G::Move) -> i16 {
        0
    }

    /// The priority of a quiet move. Quiet moves are sorted like noisy ones, when the search
    /// reaches them. In a game with no noisy moves, every move is quiet.
    #[inline]
    fn quiet_priority(&self, search: &Search<'_, G>, frame: &Frame<'_, G>, mv: G::Move) -> i16 {
        0
    }

    /// A move is about to be searched. This may skip, reduce, extend or settle it.
    #[inline]
    fn before_move(
        &self,
        search: &Search<'_, G>,
        frame: &Frame<'_, G>,
        candidate: &mut Candidate<'_, G>,
    ) {
    }

    /// A move has been given `score`, as the parent sees it. The frame already includes that score.
    #[inline]
    fn after_move(
        &self,
        search: &Search<'_, G>,
        frame: &Frame<'_, G>,
        child: &Node<'_, G>,
        score: Score,
    ) {
    }

    /// A move has reached beta. It is the last of [`Frame::tried`].
    #[inline]
    fn after_cutoff(
        &self,
        search: &Search<'_, G>,
        frame: &Frame<'_, G>,
        refutation: Refutation<G>,
    ) {
    }

    /// A node's moves have been searched, and [`Frame::best`] is its score.
    ///
    /// This does not pair with [`enter`](Self::enter). The root is left and never entered, and a
    /// node is not left if it is cut off, tries no move, or the run stops. So index any state that
    /// belongs to a path by [`Node::ply`], and do not keep it on a stack.
    #[inline]
    fn leave(&self, search: &Search<'_, G>, frame: &Frame<'_, G>) {}

    /// An iteration has found `line`, which the step may change. If a limit is reached meanwhile,
    /// the change is dropped, unless the new score is a win or loss.
    #[inline]
    fn review(&self, search: &Search<'_, G>, depth: Depth, line: &mut Line<G::Move>) {}

    /// Whether the step never changes the root's score. If every step says so, an exact strategy
    /// keeps its [`Promise`](crate::search::Promise), which comparisons and the conformance checks
    /// test.
    fn is_exact(&self) -> bool {
        false
    }

    /// Whether the step needs leaves as nodes. A step with no [`horizon`](Self::horizon),
    /// [`before_move`](Self::before_move) or [`after_move`](Self::after_move) may return false, for
    /// speed. If every step returns false, those three methods are
    /// [passed over](super::Kit::take_leaves) at most leaves.
    fn heeds_leaves(&self) -> bool {
        true
    }

    /// The step's name, which a [picture](crate::search::Observer::ruling) shows where the step
    /// cuts, skips, reduces or extends. By default it is the name of the step's type.
    fn name(&self) -> &str {
        without_path(std::any::type_name::<Self>())
    }

    /// Whether this is a pair of steps or `()`, so that no ruling is reported under its own name.
    #[doc(hidden)]
    #[inline]
    fn is_list(&self) -> bool {
        false
    }
}

/// `Mine`, from `my_crate::steps::Mine<u8>`.
#[inline(never)]
fn without_path(type_name: &str) -> &str {
    let without_arguments = type_name.split('<').next().unwrap_or(type_name);
    without_arguments.rsplit("::").next().unwrap_or(type_name)
}
