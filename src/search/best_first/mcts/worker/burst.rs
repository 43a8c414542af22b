//! How threads keep out of each other's way.
//!
//! Every simulation reads and writes the top of the tree, so in a cheap game threads spend their
//! time passing those statistics between cores. But a few more results hardly change a choice that
//! rests on hundreds. So a thread stops at the last well-visited node on its way. It makes a burst
//! of simulations from there, and adds them to the moves above all at once.

use plytree::search::toolkit::Bounds;
use plytree::{Game, Node};

use super::super::rewards::Reward;
use super::super::stats::{StatsNode, Tally, stats_of};
use super::super::step::MctsStep;
use super::Worker;

/// The visits that make a node fit to start a burst.
const WELL_VISITED: u64 = 128;
/// A burst has as many simulations as its node has had visits, divided by this.
const VISITS_A_SIMULATION: u64 = 16;
const LONGEST_BURST: u64 = 32;

impl<'a, G: Game, S: MctsStep<G>> Worker<'a, G, S> {
    /// Whether `stats_node` is the last well-visited node on this simulation's way.
    #[inline(always)]
    pub(super) fn starts_burst(
        &self,
        stats_node: &StatsNode<G::Move, S::Stats>,
        place: usize,
    ) -> bool {
        self.search.may_burst
            && self.owed.is_empty()
            && !self.path.edges.is_empty()
            && stats_node.stats.common.visits() >= WELL_VISITED
            && stats_of(&stats_node.children()[place]).visits() < WELL_VISITED
    }

    /// Like [`follow`](Self::follow), with more simulations from `node` after the first.
    #[inline(never)]
    pub(super) fn burst(
        &mut self,
        node: &Node<G>,
        stats_node: &'a StatsNode<G::Move, S::Stats>,
        first: usize,
        window: Bounds,
    ) -> Option<Reward> {
        let stay = (stats_node.stats.common.visits() / VISITS_A_SIMULATION).min(LONGEST_BURST);
        self.owed.resize(self.path.edges.len(), Tally::default());
        let reward = self.follow(node, stats_node, first, window);
        for _ in 1..stay {
            let Some(place) = self.pick(node, stats_node, window) else { break };
            if reward.is_none() || !self.run.next_pass() {
                break;
            }
            self.follow(node, stats_node, place, window);
            self.passes += 1;
        }
        for (path_edge, owed) in self.path.edges.iter().zip(self.owed.drain(..)) {
            if reward.is_some() {
                stats_of(path_edge.link).finish(owed);
            }
        }
        reward
    }
}
