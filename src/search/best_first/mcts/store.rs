//! Where the statistics live, and how they last from move to move.

use plytree::Game;
use plytree::search::toolkit::{Bounds, Stakes};
use plytree::search::{Annex, Room, Run};
use plytree::tree::History;

use super::stats::{Stats, Twig};

pub(super) struct Store<M, T>(Annex<M, Stats<T>>);

impl<M: Copy + Eq, T: Default> Store<M, T> {
    pub(super) fn new(budget: usize) -> Self {
        Self(Annex::new(budget))
    }

    pub(super) fn split(&mut self) -> (&Twig<M, T>, &Room) {
        let (root, room) = self.0.split();
        (root, room)
    }

    fn reroot(&mut self, line: &[M]) {
        self.0.reroot(line);
    }

    fn forget_draws(&mut self, unknown: Bounds) {
        forget_draws_below(self.0.split().0, unknown);
    }
}

fn forget_draws_below<M: Copy + Eq, T>(twig: &mut Twig<M, T>, unknown: Bounds) {
    for (_, child) in twig.children_mut() {
        child.stats.common.forget_draws(unknown);
        forget_draws_below(child, unknown);
    }
}

/// A search's statistics, and what they hold good for.
pub(super) struct Kept<G: Game, T> {
    store: Store<G::Move, T>,
    history: History<G>,
    family: u64,
    budget: usize,
}

impl<G: Game, T: Default> Kept<G, T> {
    pub(super) fn new(run: &Run<G>, store: Store<G::Move, T>) -> Self {
        let tree = run.root().tree();
        let history = tree.history().clone();
        Self { store, history, family: tree.family(), budget: run.table_bytes() }
    }

    /// The part that lies below the run's root, if this game led there.
    pub(super) fn rerooted(mut self, run: &Run<G>, stakes: Stakes) -> Option<Store<G::Move, T>> {
        let tree = run.root().tree();
        if self.family != tree.family() || self.budget != run.table_bytes() {
            return None;
        }
        let played = tree.history().moves_since(&self.history)?;
        self.store.reroot(&played);
        // A return to a position that has now been played is no longer a certain draw.
        if !played.is_empty() && run.has_live_history() && !stakes.has_chance() {
            self.store.forget_draws(stakes.unknown());
        }
        Some(self.store)
    }
}
