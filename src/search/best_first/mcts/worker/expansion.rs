//! Expansion: giving a leaf its children.

use plytree::search::toolkit::Bounds;
use plytree::search::{Depth, Stop};
use plytree::{Game, Node};

use super::super::stats::{Common, Stats, Twig};
use super::super::step::MctsStep;
use super::Worker;

/// No weight is more, so that a sum of them is finite.
const HEAVIEST: f32 = 1e30;

impl<G: Game, S: MctsStep<G>> Worker<'_, G, S> {
    /// Whether a simulation goes on below `node`. That gets its children now, if it is ready for
    /// them and there is room.
    #[inline(always)]
    pub(super) fn expand(
        &self,
        node: &Node<G>,
        twig: &Twig<G::Move, S::Stats>,
        window: Bounds,
    ) -> bool {
        if node.ply() >= Depth::MAX.plies() {
            // Nothing deeper can be proved, so a search that waits for a proof would never end.
            if self.is_unbounded() {
                self.run.halt(Stop::Depth);
            }
            return false;
        }
        if !twig.children().is_empty() {
            return true;
        }
        let earlier = twig.stats.common.visits().saturating_sub(1);
        let is_ready = self.steps.expands(node, earlier, earlier > 0);
        (is_ready || self.search.seeks_margin(window)) && self.grow(node, twig)
    }

    /// Whether the node has its children now.
    #[inline(never)]
    pub(super) fn grow(&self, node: &Node<G>, twig: &Twig<G::Move, S::Stats>) -> bool {
        let room = self.search.room;
        if node.state().is_chance() {
            twig.grow(room, || self.outcomes(node)).is_some()
        } else {
            twig.grow(room, || self.choices(node)).is_some()
        }
    }

    fn outcomes(&self, node: &Node<G>) -> Vec<(G::Move, Stats<S::Stats>)> {
        let new_link = |&mv: &G::Move| {
            let common =
                Common::of_luck(self.search.stakes.unknown(), node.state().odds(mv).max(1));
            (mv, Stats { common, own: S::Stats::default() })
        };
        node.moves().iter().map(new_link).collect()
    }

    fn choices(&self, node: &Node<G>) -> impl Iterator<Item = (G::Move, Stats<S::Stats>)> {
        let weigh = |(place, &mv): (usize, &G::Move)| {
            let weight = self.steps.prior(node, mv, place, 1.0);
            (mv, if weight > 0.0 { weight.min(HEAVIEST) } else { f32::MIN_POSITIVE })
        };
        let weights: Vec<_> = node.moves().iter().enumerate().map(weigh).collect();
        let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
        weights.into_iter().map(move |(mv, weight)| {
            let common = Common::of_choice(self.search.stakes.unknown(), weight / total);
            (mv, Stats { common, own: self.steps.new_stats(node, mv) })
        })
    }
}
