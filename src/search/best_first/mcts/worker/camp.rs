//! How threads keep out of each other's way.
//!
//! Every simulation reads and writes the top of the tree, so in a cheap game threads spend their time
//! passing those statistics between cores. But a few more results hardly change a choice that rests
//! on hundreds. So a thread *camps* at the last well-visited node on its way: it makes several
//! simulations from there, and adds them to the moves above all at once.

use plytree::search::toolkit::Bounds;
use plytree::{Game, Node};

use super::super::rewards::Reward;
use super::super::stats::{Tally, Twig, stats_of};
use super::super::step::MctsStep;
use super::Worker;

/// The visits that make a node fit for a camp.
const WELL_VISITED: u64 = 128;
/// A camp makes one simulation for every so many visits that its node has had.
const VISITS_A_SIMULATION: u64 = 16;
const LONGEST_STAY: u64 = 32;

impl<'a, G: Game, S: MctsStep<G>> Worker<'a, G, S> {
    /// Whether `twig` is the last well-visited node on this simulation's way.
    #[inline(always)]
    pub(super) fn is_campsite(&self, twig: &Twig<G::Move, S::Stats>, place: usize) -> bool {
        self.search.may_camp
            && self.owed.is_empty()
            && !self.path.legs.is_empty()
            && twig.stats.common.visits() >= WELL_VISITED
            && stats_of(&twig.children()[place]).visits() < WELL_VISITED
    }

    /// Like [`follow`](Self::follow), with more simulations from `node` after the first.
    #[inline(never)]
    pub(super) fn camp(
        &mut self,
        node: &Node<G>,
        twig: &'a Twig<G::Move, S::Stats>,
        first: usize,
        window: Bounds,
    ) -> Option<Reward> {
        let stay = (twig.stats.common.visits() / VISITS_A_SIMULATION).min(LONGEST_STAY);
        self.owed.resize(self.path.legs.len(), Tally::default());
        let reward = self.follow(node, twig, first, window);
        for _ in 1..stay {
            let Some(place) = self.pick(node, twig, window) else { break };
            if reward.is_none() || !self.run.next_pass() {
                break;
            }
            self.follow(node, twig, place, window);
            self.passes += 1;
        }
        for (leg, owed) in self.path.legs.iter().zip(self.owed.drain(..)) {
            if reward.is_some() {
                stats_of(leg.link).finish(owed);
            }
        }
        reward
    }
}
