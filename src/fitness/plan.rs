//! A weighted mean made ready to run: integer shares, and only the criteria that count.

use std::sync::Arc;

use super::{Accumulators, Criterion, Score, Value};
use crate::rules::Game;

/// Binary places kept of each weight's share.
pub(super) const SHARE_BITS: u32 = 16;

/// The first criteria of a mean, computed together so that they can share their work. The sum must
/// be exactly what they give one by one.
pub(crate) trait Panel<G: Game>: Send + Sync + 'static {
    /// How many criteria it stands for.
    fn size(&self) -> usize;

    /// Σ share × value, skipping shares of zero.
    fn sum(&self, state: &G, shares: &[i64]) -> i64;

    /// Accumulators for the whole of `plan`, if the sum is quicker to update than to compute.
    fn accumulators(&self, shares: &[i64], plan: Arc<Plan<G>>) -> Option<Box<dyn Accumulators<G>>>;
}

pub(crate) struct Plan<G: Game> {
    pub(super) panel: Option<(Arc<dyn Panel<G>>, Vec<i64>)>,
    /// The other criteria that count, each with its share of the full score in grains.
    pub(super) singles: Vec<(i64, Arc<dyn Criterion<G>>)>,
    pub(super) grain: i32,
}

impl<G: Game> Plan<G> {
    #[inline(always)]
    pub(super) fn fitness(&self, state: &G) -> Score {
        self.finish(state, self.panel.as_ref().map_or(0, |(it, shares)| it.sum(state, shares)))
    }

    /// The fitness, given the panel's sum.
    #[inline(always)]
    pub(crate) fn finish(&self, state: &G, together: i64) -> Score {
        let singly = self.singles.iter().map(|(share, it)| share * it.value(state).fixed());
        let grains = (together + singly.sum::<i64>()) / (1 << (Value::BITS + SHARE_BITS));
        Score::from_bits(grains as i32 * self.grain)
    }

    pub(super) fn accumulators(self: &Arc<Self>) -> Option<Box<dyn Accumulators<G>>> {
        self.panel.as_ref().and_then(|(it, shares)| it.accumulators(shares, self.clone()))
    }
}
