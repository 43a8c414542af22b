//! What one thread of a run has counted.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::Run;
use crate::rules::Game;
use crate::search::Report;
use crate::tree::Work;

/// A count that goes up through a shared reference.
#[derive(Default)]
pub(super) struct Counter(Cell<u64>);

impl Counter {
    #[inline]
    pub(super) fn get(&self) -> u64 {
        self.0.get()
    }

    #[inline]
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
    pub(super) inexact_count: Counter,
    pub(super) cutoffs: Counter,
    pub(super) first_move_cutoffs: Counter,
    pub(super) table_hits: Counter,
    pub(super) passes: Counter,
    pub(super) simulations: Counter,
    /// Positions that were valued other than through a node.
    pub(super) evaluations: Counter,
    /// The strategy's own counters, by name.
    pub(super) own: RefCell<BTreeMap<String, u64>>,
    /// The counts of helper threads that have ended.
    pub(super) helper_nodes: Counter,
    pub(super) helper_work: Cell<Work>,
}

impl Counters {
    pub(super) fn leaves(&self) -> u64 {
        self.guesses.get() + self.other_leaves.get()
    }

    fn add_own(&self, counter: &str, more: u64) {
        let mut own = self.own.borrow_mut();
        // `BTreeMap::entry` would copy the name at every count.
        match own.get_mut(counter) {
            Some(count) => *count = count.saturating_add(more),
            None => drop(own.insert(counter.to_owned(), more)),
        }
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
        for (counter, &count) in &helper.counters {
            self.add_own(counter, count);
        }
    }
}

impl<G: Game> Run<'_, G> {
    /// Adds to the report's evaluations those that did not go through a node, such as a network's.
    pub fn count_evaluations(&self, more: u64) {
        self.counters.evaluations.add(more);
    }

    /// Gives the strategy a counter of its own, which appears in [`Report::counters`] even if it
    /// stays at 0. Declare each counter as a search starts, so that a comparison knows its name
    /// from the start.
    ///
    /// ```
    /// use plytree::search::toolkit::{Frame, Refutation, Search, Step};
    /// use plytree::search::{Exact, Request, Strategy};
    /// use plytree::{Game, Tree, games::ConnectFour};
    ///
    /// const LATE: &str = "late cut-offs";
    ///
    /// #[derive(Clone)]
    /// struct CountLate;
    ///
    /// impl<G: Game> Step<G> for CountLate {
    ///     fn start(&self, search: &Search<G>) {
    ///         search.run().declare(LATE);
    ///     }
    ///
    ///     fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, _: Refutation<G>) {
    ///         if frame.tried().len() > 1 {
    ///             search.run().count(LATE, 1);
    ///         }
    ///     }
    /// }
    ///
    /// let tree = Tree::new(ConnectFour::default());
    /// let report = Exact::pvs().with(CountLate).search(&tree, &Request::new().depth(6))?;
    /// assert_eq!(report.counters[LATE], report.cutoffs - report.first_move_cutoffs);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn declare(&self, counter: &str) {
        self.count(counter, 0);
    }

    /// Adds to a counter of the strategy's [own](Self::declare). The threads' counts add up.
    pub fn count(&self, counter: &str, more: u64) {
        self.counters.add_own(counter, more);
    }
}
