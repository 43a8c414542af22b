//! Positions that occurred earlier, on a node's path or in the game.

use super::Node;
use crate::rules::{Game, Hash};
use crate::tree::note::Note;
use crate::tree::recent::digest;

impl<'a, G: Game> Node<'a, G> {
    /// Whether this position occurred earlier, on the path or in the game.
    pub fn is_repetition(&self) -> bool {
        self.earlier_occurrences(1) == 1
    }

    pub(super) fn earlier_occurrences(&self, enough: u32) -> u32 {
        if self.note().has(Note::NEW)
            || self.state().reversible_plies() < self.rules().shortest_cycle()
        {
            return 0;
        }
        self.count_occurrences(enough)
    }

    #[inline(never)]
    pub(super) fn count_occurrences(&self, enough: u32) -> u32 {
        let hash = self.hash();
        let reach = self.state().reversible_plies();
        let count = match self.parent {
            Some(parent) => parent.occurrences_of_child(hash, reach),
            None => self.occurrences_above_cursors(hash, self.ply, reach),
        };
        count.min(enough)
    }

    /// How often a child's position occurred in the `reach` plies before it.
    #[inline(never)]
    pub(super) fn occurrences_of_child(&self, hash: Hash, reach: u32) -> u32 {
        let path = std::iter::successors(Some(self), |node| node.parent);
        let mut count = 0;
        for (node, back) in path.zip(1..=reach) {
            count += u32::from(back >= self.rules().shortest_cycle() && node.hash() == hash);
        }
        count + self.occurrences_above_cursors(hash, self.ply + 1, reach)
    }

    /// How often a position at `ply` occurred among the owned ancestors and before the root.
    #[inline(always)]
    fn occurrences_above_cursors(&self, hash: Hash, ply: u32, reach: u32) -> u32 {
        let cursor = self.cursor();
        let mut count = 0;
        if cursor.top.is_some() {
            count += self.occurrences_among_owned(hash, ply, reach);
        }
        if reach > ply {
            count += cursor.tree.history().recent.occurrences(hash);
        }
        count
    }

    #[cold]
    fn occurrences_among_owned(&self, hash: Hash, ply: u32, reach: u32) -> u32 {
        let in_reach = self.owned_ancestors().take_while(|site| ply - site.ply <= reach);
        let far_enough = in_reach.filter(|site| ply - site.ply >= self.rules().shortest_cycle());
        far_enough.filter(|site| site.hash() == hash).count() as u32
    }

    /// Whether this position occurred earlier on the way from the root.
    pub(crate) fn repeats_an_ancestor(&self) -> bool {
        let hash = self.hash();
        self.ancestors().any(|node| node.hash() == hash)
            || self.owned_ancestors().any(|site| site.hash() == hash)
    }

    #[inline]
    fn ancestors(&self) -> impl Iterator<Item = &Node<'a, G>> {
        std::iter::successors(self.parent, |node| node.parent)
    }

    /// A digest of what, besides the position, can change a result within `horizon` plies: the
    /// earlier positions that could recur, the move clock, and a view's cut. It is 0 if none of
    /// those can change the result.
    #[inline(always)]
    pub fn path_signature(&self, horizon: u32) -> u64 {
        let state = self.state();
        // A tablebase's verdict depends on the clock, even if that runs out far beyond the horizon.
        let matters = |&plies: &u32| plies <= horizon || self.cursor().knows_results();
        let clock = state.plies_to_draw().filter(matters);
        let mut signature = clock.map_or(0, |plies| digest(Hash(plies.into())));
        let reach = state.reversible_plies();
        for (ancestor, back) in self.ancestors().zip(1..=reach) {
            // An ancestor too near to recur before the horizon does not matter.
            if back.saturating_add(horizon) >= self.rules().shortest_cycle() {
                signature = signature.wrapping_add(digest(ancestor.hash()));
            }
        }
        if reach > 0 && self.cursor().top.is_some() {
            signature = signature.wrapping_add(self.signature_of_owned(horizon, reach));
        }
        if reach > self.ply {
            signature = signature.wrapping_add(self.cursor().tree.history().recent.signature());
        }
        if self.cursor().is_viewing()
            && let Some(plies) = self.plies_to_cut()
        {
            // Inverted, so that it cannot pass for the clock.
            signature = signature.wrapping_add(digest(Hash(!u64::from(plies))));
        }
        signature
    }

    #[cold]
    fn signature_of_owned(&self, horizon: u32, reach: u32) -> u64 {
        let in_reach = self.owned_ancestors().take_while(|site| self.ply - site.ply <= reach);
        let could_recur = in_reach.filter(|site| {
            (self.ply - site.ply).saturating_add(horizon) >= self.rules().shortest_cycle()
        });
        could_recur.map(|site| digest(site.hash())).fold(0, u64::wrapping_add)
    }
}
