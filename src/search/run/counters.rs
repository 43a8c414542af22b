//! What one thread of a run has counted.

use std::cell::Cell;

use crate::search::Report;
use crate::tree::Work;

/// A count that goes up through a shared reference.
#[derive(Default)]
pub(super) struct Counter(Cell<u64>);

impl Counter {
    #[inline(always)]
    pub(super) fn get(&self) -> u64 {
        self.0.get()
    }

    #[inline(always)]
    pub(super) fn add(&self, more: u64) {
        self.0.update(|count| count + more);
    }
}

#[derive(Default)]
pub(super) struct Counters {
    pub(super) nodes: Counter,
    /// Leaves scored by their fitness.
    pub(super) guesses: Counter,
    pub(super) other_leaves: Counter,
    /// Other results that do not rest on the game's end alone.
    pub(super) doubts: Counter,
    pub(super) cutoffs: Counter,
    pub(super) first_move_cutoffs: Counter,
    pub(super) table_hits: Counter,
    pub(super) passes: Counter,
    pub(super) simulations: Counter,
    /// What helper threads that have ended did.
    pub(super) helper_nodes: Counter,
    pub(super) helper_work: Cell<Work>,
}

impl Counters {
    pub(super) fn leaves(&self) -> u64 {
        self.guesses.get() + self.other_leaves.get()
    }

    /// Adds what a helper thread did.
    pub(super) fn absorb<M>(&self, helper: &Report<M>) {
        self.helper_nodes.add(helper.nodes);
        self.other_leaves.add(helper.leaves);
        self.cutoffs.add(helper.cutoffs);
        self.first_move_cutoffs.add(helper.first_move_cutoffs);
        self.table_hits.add(helper.table_hits);
        self.passes.add(helper.passes);
        self.simulations.add(helper.simulations);
        self.helper_work.update(|work| work + helper.work);
    }
}
