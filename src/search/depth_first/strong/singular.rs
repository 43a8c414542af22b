//! Singular extensions (Anantharaman, Campbell and Hsu 1988).
//!
//! Where one move is far better than all the rest, the node's score depends on that move, so it is
//! searched more deeply. Where a second move reaches beta too, the node is cut off.

use plytree::search::Depth;
use plytree::search::toolkit::{Bound, Candidate, Cut, Entry, Frame, Search, Step};
use plytree::{Game, Result, Spec, Window};

/// The plies by which an entry may be shallower than its node, and still be trusted.
const STALENESS: u8 = 3;

/// Searches the table's move a ply deeper, if a shallow search finds no other move near it.
///
/// ```
/// use plytree::search::toolkit::TableRule;
/// use plytree::search::{Exact, Request, Strategy, depth_first::SingularExtension};
/// use plytree::{Tree, games::ConnectFour};
///
/// let tree = Tree::new(ConnectFour::default());
/// let request = Request::new().depth(10);
/// let pvs = || Exact::pvs().table(TableRule::Loose);
/// let without = pvs().search(&tree, &request)?;
/// let with = pvs().with(SingularExtension::new()).search(&tree, &request)?;
/// assert_ne!(with.nodes, without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct SingularExtension {
    least_depth: u8,
    /// How far behind the other moves must be, in hundredths of a unit for each ply of depth.
    per_ply: i32,
}

impl Default for SingularExtension {
    fn default() -> Self {
        Self::new()
    }
}

impl SingularExtension {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { least_depth: 6, per_ply: 3 }
    }

    /// Reads the keys `singular-depth` and `singular-per-ply`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            least_depth: spec.number("singular-depth", self.least_depth, 2..=64)?,
            per_ply: spec.number("singular-per-ply", self.per_ply, 0..=2000)?,
        })
    }
}

impl<G: Game> Step<G> for SingularExtension {
    #[inline(always)]
    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        let depth = frame.depth();
        if depth < Depth(self.least_depth) || frame.node().ply() == 0 {
            return;
        }
        let Some(entry) = frame.entry().filter(|&entry| is_trusted(entry, depth)) else { return };
        if !frame.tried().is_empty() || frame.table_move() != Some(candidate.mv()) {
            return;
        }

        let margin = search.scale().points(self.per_ply * i32::from(depth.0));
        let bar = entry.score().offset(-margin);
        let shallow = Depth((depth.0 - 1) / 2);
        let others =
            search.probe_without(frame.node(), candidate.mv(), shallow, Window::at_least(bar));
        if others >= bar && bar >= frame.window().beta {
            candidate.settle(Cut::guess(bar));
        } else if others < bar && candidate.extension() == 0 {
            candidate.extend(1);
        }
    }
}

/// Whether the entry's move is known to be worth its score, at nearly this depth.
#[inline(always)]
fn is_trusted(entry: Entry, depth: Depth) -> bool {
    entry.bound() != Bound::Upper
        && !entry.score().is_proven()
        && entry.depth() >= depth - STALENESS
}
