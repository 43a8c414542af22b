//! Internal iterative reduction (Schröder 2020).
//!
//! A node with no move in the transposition table is likely to matter little, and is costly to
//! search without good move ordering. If the node does matter, the next iteration finds a move in
//! the table.

use plytree::search::Depth;
use plytree::search::toolkit::{Cut, Entry, Frame, Search, Step};
use plytree::{Game, Result, Spec};

/// Searches a node less deeply where the transposition table has no move.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::InternalIterativeReduction};
/// use plytree::{Tree, games::Othello};
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().depth(7);
/// let without = Exact::pvs().deepening(false).search(&tree, &request)?;
/// let with = Exact::pvs().deepening(false).with(InternalIterativeReduction::new()).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct InternalIterativeReduction {
    least_depth: u8,
    pub(super) plies: u8,
}

impl Default for InternalIterativeReduction {
    fn default() -> Self {
        Self::new()
    }
}

impl InternalIterativeReduction {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { least_depth: 4, plies: 1 }
    }

    /// Reads the keys `iir-depth` and `iir-plies`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            least_depth: spec.number("iir-depth", self.least_depth, 2..=64)?,
            plies: spec.number("iir-plies", self.plies, 0..=8)?,
        })
    }
}

impl<G: Game> Step<G> for InternalIterativeReduction {
    #[inline(always)]
    fn enter(&self, _: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let is_hinted = frame.entry().is_some_and(Entry::has_move);
        if !is_hinted && frame.depth() >= Depth(self.least_depth) {
            frame.reduce(self.plies);
        }
        None
    }
}
