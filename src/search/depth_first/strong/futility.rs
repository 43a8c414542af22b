//! Futility pruning (Heinz 1998).
//!
//! Near the horizon, no quiet move will lift a fitness that is far below alpha.

use plytree::search::Depth;
use plytree::search::toolkit::{Candidate, Frame, Search, Step};
use plytree::{Game, Result, Spec};

/// Skips the quiet moves of a node that is far behind. Without [`Game::noisy_moves`], every move
/// looks quiet to it.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::Futility};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 Nc6")?;
/// let request = Request::new().depth(5);
/// let without = Exact::pvs().search(&tree, &request)?;
/// let with = Exact::pvs().with(Futility::new()).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Futility {
    pub(super) greatest_depth: u8,
    /// The margin, in hundredths of a unit.
    base: i32,
    per_ply: i32,
}

impl Default for Futility {
    fn default() -> Self {
        Self::new()
    }
}

impl Futility {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { greatest_depth: 6, base: 88, per_ply: 109 }
    }

    /// Reads the keys `futility-depth`, `futility-base` and `futility-per-ply`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            greatest_depth: spec.number("futility-depth", self.greatest_depth, 0..=64)?,
            base: spec.number("futility-base", self.base, 0..=2000)?,
            per_ply: spec.number("futility-per-ply", self.per_ply, 0..=2000)?,
        })
    }
}

impl<G: Game> Step<G> for Futility {
    #[inline(always)]
    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        if frame.depth() > Depth(self.greatest_depth) || !frame.can_spare_moves() {
            return;
        }
        let Some(fitness) = frame.fitness() else { return };
        let margin = self.base + self.per_ply * i32::from(frame.depth().0);
        let hope = fitness.offset(search.scale().points(margin));
        if hope <= frame.window().alpha && candidate.is_quiet() {
            candidate.skip_with_quiet_moves();
        }
    }
}
