//! Late-move pruning.
//!
//! Moves are well ordered. So once many have failed, the quiet ones that remain will too.

use plytree::search::toolkit::{Candidate, Frame, Search, Step};
use plytree::{Game, Result, Spec};

/// Skips the last quiet moves near the horizon. Without [`Game::noisy_moves`], every move looks
/// quiet to it.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::LateMovePruning};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 Nc6")?;
/// let request = Request::new().depth(5);
/// let without = Exact::pvs().search(&tree, &request)?;
/// let with = Exact::pvs().with(LateMovePruning::new()).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct LateMovePruning {
    /// The base number of moves to try.
    base: u32,
    /// Further moves to try, as a percentage of the square of the depth.
    growth: u32,
    /// The percentage of that total to try if the fitness is not improving.
    worsening: u32,
}

impl Default for LateMovePruning {
    fn default() -> Self {
        Self::new()
    }
}

impl LateMovePruning {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { base: 4, growth: 77, worsening: 50 }
    }

    /// Reads the keys `lmp-base`, `lmp-growth` and `lmp-worsening`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            base: spec.number("lmp-base", self.base, 0..=256)?,
            growth: spec.number("lmp-growth", self.growth, 0..=1000)?,
            worsening: spec.number("lmp-worsening", self.worsening, 0..=100)?,
        })
    }
}

impl<G: Game> Step<G> for LateMovePruning {
    #[inline(always)]
    fn before_move(&self, _: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        if frame.is_principal() || !frame.can_spare_moves() {
            return;
        }
        let mut enough = self.base + frame.depth().plies().pow(2) * self.growth / 100;
        if !frame.is_improving() {
            enough = enough * self.worsening / 100;
        }
        if frame.tried().len() > enough as usize && candidate.is_quiet() {
            candidate.skip_with_quiet_moves();
        }
    }
}
