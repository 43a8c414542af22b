//! One thread's part in a parallel search: see [`Abdada`].

use std::cell::{Cell, RefCell};

use crate::rules::{Game, Hash};
use crate::search::Depth;
use crate::search::toolkit::{Abdada, Frame};
use crate::tree::{Children, PendingChild};

/// A node with less depth than this is searched sooner than threads could agree on it.
const LEAST_SHARED_DEPTH: Depth = Depth(3);

/// Marks the nodes on this thread's path, and keeps the children that they have deferred.
pub(super) struct Sharing<'a, G: Game> {
    /// Present if other threads share the work.
    pub(super) abdada: Option<&'a Abdada<G>>,
    deferred: RefCell<Vec<Deferred<G::Move>>>,
    /// The number of the last node that was shared.
    last_number: Cell<u64>,
}

struct Deferred<M> {
    /// Its parent's number. A user's search need not close every frame, so the order of the
    /// children would not tell whose they are.
    parent: u64,
    hash: Hash,
    pending: PendingChild<M>,
}

impl<'a, G: Game> Sharing<'a, G> {
    pub(super) fn new(abdada: Option<&'a Abdada<G>>) -> Self {
        Self { abdada, deferred: RefCell::default(), last_number: Cell::new(0) }
    }

    #[inline(always)]
    pub(super) fn enter(&self, frame: &mut Frame<G>) {
        if let Some(abdada) = self.abdada
            && frame.depth() >= LEAST_SHARED_DEPTH
        {
            abdada.enter(frame.node().hash());
            self.last_number.update(|number| number + 1);
            frame.share_number = self.last_number.get();
        }
    }

    #[inline(never)]
    pub(super) fn leave(&self, frame: &Frame<G>) {
        self.deferred.borrow_mut().retain(|child| child.parent < frame.share_number);
        if let Some(abdada) = self.abdada {
            abdada.leave(frame.node().hash());
        }
    }

    /// Defers a child if it is not the eldest, and another thread is busy with it. It says whether
    /// it did.
    #[inline(never)]
    pub(super) fn defers(
        &self,
        frame: &Frame<G>,
        children: &Children<G>,
        pending: PendingChild<G::Move>,
    ) -> bool {
        if frame.tried.is_empty() || frame.depth() <= LEAST_SHARED_DEPTH {
            return false;
        }
        let foreseen = frame.node().hash_after(pending.mv);
        let hash = foreseen.unwrap_or_else(|| children.make(pending).hash());
        let is_busy = self.is_busy(hash);
        if is_busy {
            let child = Deferred { parent: frame.share_number, hash, pending };
            self.deferred.borrow_mut().push(child);
        }
        is_busy
    }

    /// Takes a deferred child that no thread is busy with any more. Its score is likely to be in
    /// the table, and may narrow the window or refute the node.
    #[inline(never)]
    pub(super) fn take_finished(
        &self,
        frame: &Frame<G>,
        children: &mut Children<G>,
    ) -> Option<PendingChild<G::Move>> {
        self.take_first(frame, children, &|hash| !self.is_busy(hash))
    }

    /// Takes the earliest child that `frame` has deferred.
    #[inline(never)]
    pub(super) fn take_deferred(
        &self,
        frame: &Frame<G>,
        children: &mut Children<G>,
    ) -> Option<PendingChild<G::Move>> {
        self.take_first(frame, children, &|_| true)
    }

    fn take_first(
        &self,
        frame: &Frame<G>,
        children: &mut Children<G>,
        is_wanted: &dyn Fn(Hash) -> bool,
    ) -> Option<PendingChild<G::Move>> {
        let deferred = &mut *self.deferred.borrow_mut();
        let is_it =
            |child: &Deferred<_>| child.parent == frame.share_number && is_wanted(child.hash);
        let at = deferred.iter().position(is_it)?;
        children.forget_findings();
        Some(deferred.remove(at).pending)
    }

    fn is_busy(&self, hash: Hash) -> bool {
        self.abdada.is_some_and(|abdada| abdada.is_busy(hash))
    }
}
