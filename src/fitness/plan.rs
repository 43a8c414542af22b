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

    /// Σ share × value, skipping shares of zero. `tally` is the position's, if it is known.
    fn sum(&self, state: &G, shares: &[i64], tally: Option<i64>) -> i64;

    /// Whether `sum` is quicker with a tally: a number that is cheap to update move by move.
    fn wants_tally(&self, shares: &[i64]) -> bool;

    /// The tally from scratch.
    fn tally(&self, state: &G) -> i64;

    /// The tally of `state`, from that of the position before `mv`.
    fn retally(&self, tally: i64, parent: &G, mv: G::Move, state: &G) -> i64;
}

pub(super) struct Plan<G: Game> {
    pub(super) panel: Option<(Arc<dyn Panel<G>>, Vec<i64>)>,
    /// The other criteria that count, each with its share of the full score in grains.
    pub(super) singles: Vec<(i64, Arc<dyn Criterion<G>>)>,
    pub(super) grain: i32,
}

impl<G: Game> Plan<G> {
    #[inline(always)]
    pub(super) fn fitness(&self, state: &G, tally: Option<i64>) -> Score {
        let together = self.panel.as_ref().map_or(0, |(it, shares)| it.sum(state, shares, tally));
        let singly = self.singles.iter().map(|(share, it)| share * it.value(state).fixed());
        let grains = (together + singly.sum::<i64>()) / (1 << (Value::BITS + SHARE_BITS));
        Score::from_bits(grains as i32 * self.grain)
    }

    pub(super) fn accumulators(self: &Arc<Self>) -> Option<Box<dyn Accumulators<G>>> {
        let (panel, _) = self.panel.as_ref().filter(|(it, shares)| it.wants_tally(shares))?;
        Some(Box::new(Tallies { plan: self.clone(), panel: panel.clone(), by_ply: Vec::new() }))
    }
}

struct Tallies<G: Game> {
    plan: Arc<Plan<G>>,
    panel: Arc<dyn Panel<G>>,
    by_ply: Vec<i64>,
}

impl<G: Game> Accumulators<G> for Tallies<G> {
    fn start(&mut self, root: &G) {
        self.by_ply.resize(self.by_ply.len().max(1), 0);
        self.by_ply[0] = self.panel.tally(root);
    }

    fn derive(&mut self, ply: usize, parent: &G, mv: Option<G::Move>, state: &G) {
        let above = self.by_ply[ply - 1];
        let tally = mv.map_or(above, |mv| self.panel.retally(above, parent, mv, state));
        match self.by_ply.get_mut(ply) {
            Some(slot) => *slot = tally,
            None => self.by_ply.push(tally),
        }
    }

    fn fitness(&self, ply: usize, state: &G) -> Score {
        self.plan.fitness(state, Some(self.by_ply[ply]))
    }
}
