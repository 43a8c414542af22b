//! Check extensions.
//!
//! A check has few answers, so following it costs little, and stopping at it can hide much.

use plytree::search::toolkit::{Candidate, Frame, Search, Step};
use plytree::{Game, Result, Spec};

/// Searches deeper after a move that leaves the opponent [in check](Game::in_check).
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::CheckExtension};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Bc4 Nc6")?;
/// let request = Request::new().depth(1);
/// let without = Exact::pvs().search(&tree, &request)?;
/// let with = Exact::pvs().with(CheckExtension::new()).search(&tree, &request)?;
/// // One ply sees Bxf7+ win a pawn, and not the answer.
/// assert!(with.score < without.score);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct CheckExtension {
    /// At most 1, or a series of checks would gain depth as it went.
    plies: u8,
}

impl Default for CheckExtension {
    fn default() -> Self {
        Self::new()
    }
}

impl CheckExtension {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { plies: 1 }
    }

    /// Reads the key `checks-plies`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self { plies: spec.number("checks-plies", self.plies, 0..=1)? })
    }
}

impl<G: Game> Step<G> for CheckExtension {
    #[inline(always)]
    fn before_move(&self, _: &Search<G>, _: &Frame<G>, candidate: &mut Candidate<G>) {
        if candidate.child().state().in_check() {
            candidate.extend(self.plies);
        }
    }
}
