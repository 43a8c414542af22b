//! Reverse futility pruning, or the static null move.
//!
//! Near the horizon, a fitness that is far above beta will not be undone in the plies left.

use plytree::search::toolkit::{Cut, Frame, Search, Step};
use plytree::search::{Cutoff, Depth};
use plytree::{Game, Result, Spec};

/// Cuts off a node that is safely ahead. Without [`Game::in_check`], it cannot tell that a side
/// which is ahead may be about to lose.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::ReverseFutility};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 Nc6")?;
/// let request = Request::new().depth(5);
/// let without = Exact::pvs().search(&tree, &request)?;
/// let with = Exact::pvs().with(ReverseFutility::new()).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ReverseFutility {
    pub(super) greatest_depth: u8,
    /// The margin, in hundredths of a unit.
    base: i32,
    per_ply: i32,
    /// What comes off the margin if the fitness is improving.
    improving: i32,
}

impl Default for ReverseFutility {
    fn default() -> Self {
        Self::new()
    }
}

impl ReverseFutility {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { greatest_depth: 7, base: 23, per_ply: 75, improving: 70 }
    }

    /// Reads the keys `rfp-depth`, `rfp-base`, `rfp-per-ply` and `rfp-improving`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            greatest_depth: spec.number("rfp-depth", self.greatest_depth, 0..=64)?,
            base: spec.number("rfp-base", self.base, 0..=2000)?,
            per_ply: spec.number("rfp-per-ply", self.per_ply, 0..=2000)?,
            improving: spec.number("rfp-improving", self.improving, 0..=2000)?,
        })
    }
}

impl<G: Game> Step<G> for ReverseFutility {
    #[inline(always)]
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let beta = frame.window().beta;
        if frame.is_principal() || beta.is_proven() || frame.depth() > Depth(self.greatest_depth) {
            return None;
        }
        let estimate = frame.estimate()?;
        let mut margin = self.base + self.per_ply * i32::from(frame.depth().0);
        if frame.is_improving() {
            margin -= self.improving;
        }
        if estimate.offset(-search.scale().points(margin.max(0))) < beta {
            return None;
        }
        search.run().count_leaf();
        Some(Cut::guess(estimate).because(Cutoff::Fitness))
    }
}
