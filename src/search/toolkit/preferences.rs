//! What a step may do to a node's order.

use crate::rules::Game;
use crate::tree::Children;

/// The moves that steps bring forward at one node, in the order in which the steps ask. A move
/// cannot be dropped here, because dropping is a guess that must be recorded: use
/// [`Candidate::skip`](super::Candidate::skip).
///
/// ```
/// use plytree::search::toolkit::{Frame, Preferences, Search, Step};
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Tree, games::ConnectFour};
///
/// #[derive(Clone)]
/// struct EdgeFirst;
///
/// impl Step<ConnectFour> for EdgeFirst {
///     fn order(&self, _: &Search<ConnectFour>, _: &Frame<ConnectFour>, first: &mut Preferences<ConnectFour>) {
///         first.prefer(Some(0));
///     }
/// }
///
/// let tree = Tree::new(ConnectFour::default());
/// let request = Request::new().depth(6);
/// let misled = Exact::pvs().with(EdgeFirst).search(&tree, &request)?;
/// assert!(misled.nodes > Exact::pvs().search(&tree, &request)?.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Preferences<'c, 'n, G: Game>(pub(super) &'c mut Children<'n, G>);

impl<G: Game> Preferences<'_, '_, G> {
    /// Tries `mv` before all others, if it is legal. See [`Children::prefer`].
    #[inline(always)]
    pub fn prefer(&mut self, mv: Option<G::Move>) {
        self.0.prefer(mv);
    }

    /// Tries `mv` before the other quiet moves, if it is quiet. See [`Children::prefer_quiet`].
    #[inline(always)]
    pub fn prefer_quiet(&mut self, mv: Option<G::Move>) {
        self.0.prefer_quiet(mv);
    }
}
