//! Late-move reductions.
//!
//! A quiet move that comes late in a good order is unlikely to be best. So it is first searched
//! less deeply, by an amount that grows with the logarithms of the depth and of its place.

use plytree::search::Depth;
use plytree::search::toolkit::{Candidate, Frame, MoveHistory, Search, Step};
use plytree::{Game, Result, Spec};

/// Reductions are computed in fractions of a ply: this many make one ply.
const PLY: i32 = 256;

/// Searches late quiet moves less deeply, and again at full depth if they beat alpha.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::LateMoveReductions};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 Nc6")?;
/// let request = Request::new().depth(5);
/// let without = Exact::pvs().search(&tree, &request)?;
/// let with = Exact::pvs().with(LateMoveReductions::new()).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct LateMoveReductions {
    least_depth: u8,
    /// The number of early moves that are not reduced.
    spared: u8,
    /// The base reduction. This and the fields below are in 256ths of a ply.
    base: i32,
    /// Multiplied by the logarithms of the depth and of the move's number.
    growth: i32,
    /// Subtracted at a principal-variation node.
    principal: i32,
    /// Added if the fitness is not improving.
    worsening: i32,
    /// Subtracted for each history score at its maximum, and added for each at its minimum.
    history: i32,
}

impl Default for LateMoveReductions {
    fn default() -> Self {
        Self::new()
    }
}

impl LateMoveReductions {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self {
            least_depth: 3,
            spared: 2,
            base: 367,
            growth: 56,
            principal: 256,
            worsening: 128,
            history: 698,
        }
    }

    /// Reads the keys `lmr-depth`, `lmr-moves`, `lmr-base`, `lmr-growth`, `lmr-principal`,
    /// `lmr-worsening` and `lmr-history`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            least_depth: spec.number("lmr-depth", self.least_depth, 2..=64)?,
            spared: spec.number("lmr-moves", self.spared, 1..=64)?,
            base: spec.number("lmr-base", self.base, -1024..=1024)?,
            growth: spec.number("lmr-growth", self.growth, 0..=512)?,
            principal: spec.number("lmr-principal", self.principal, 0..=1024)?,
            worsening: spec.number("lmr-worsening", self.worsening, 0..=1024)?,
            history: spec.number("lmr-history", self.history, 0..=2048)?,
        })
    }
}

impl<G: Game> Step<G> for LateMoveReductions {
    #[inline(always)]
    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        let depth = frame.depth();
        let tried = frame.tried().len();
        if depth < Depth(self.least_depth) || tried < self.spared.into() {
            return;
        }
        if !candidate.is_quiet() || candidate.child().state().in_check() {
            return;
        }

        let logarithms = log2_in_16ths(depth.plies()) * log2_in_16ths(tried as u32 + 1);
        let mut reduction = self.base + logarithms * self.growth / (16 * 16);
        if frame.is_principal() {
            reduction -= self.principal;
        }
        if !frame.is_improving() {
            reduction += self.worsening;
        }
        let ordering_tables = search.ordering_tables();
        let history = i32::from(ordering_tables.history().get(frame.side(), candidate.mv()));
        let continuations = ordering_tables.continuations().get(frame.node(), candidate.mv());
        reduction -= (history + continuations) * self.history / MoveHistory::<G>::LIMIT;

        // A child keeps at least one ply. The root's children keep two, so that a win in three is
        // seen at depth 3.
        let kept = if frame.node().ply() == 0 { 2 } else { 1 };
        let most = (i32::from(depth.0) - 1 - kept).max(0);
        candidate.reduce((reduction / PLY).clamp(0, most) as u8);
    }
}

/// Linear between powers of two, in integers so that every machine agrees.
#[inline]
fn log2_in_16ths(number: u32) -> i32 {
    let whole = number.ilog2();
    let fraction = ((number << 4) >> whole) - 16;
    (16 * whole + fraction) as i32
}
