//! A kit's part in a parallel search: see [`Abdada`].

use super::Kit;
use crate::rules::{Game, Hash};
use crate::search::Depth;
use crate::search::toolkit::search::Reenter;
use crate::search::toolkit::{Abdada, Frame, Step};
use crate::tree::{Children, PendingChild};

/// A node with less depth than this is searched sooner than threads could agree on it.
const LEAST_SHARED_DEPTH: Depth = Depth(3);

/// The children that the nodes on one thread's path have deferred.
pub(super) struct Deferred<M> {
    children: Vec<DeferredChild<M>>,
    last_number: u64,
}

struct DeferredChild<M> {
    /// Its parent's number. A user's search need not close every frame, so the order of the
    /// children would not tell whose they are.
    parent: u64,
    hash: Hash,
    pending: PendingChild<M>,
}

impl<M> Deferred<M> {
    pub(super) fn new() -> Self {
        Self { children: Vec::new(), last_number: 0 }
    }

    fn new_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }
}

impl<'a, G: Game, S: Step<G>> Kit<'a, G, S> {
    /// Makes this kit share its work with the other threads' kits, which must have the same
    /// transposition table. On a helper, [`deepen`](Self::deepen) then follows the first thread's
    /// passes. [`Abdada`] has an example.
    #[must_use]
    pub fn sharing(mut self, abdada: &'a Abdada<G>) -> Self {
        self.parts.abdada = abdada.is_shared().then_some(abdada);
        self
    }

    pub(super) fn follow(&self, abdada: &Abdada<G>) {
        let run = self.parts.run;
        abdada.follow(run, |depth, window| {
            Reenter::search(self, run.root(), depth, window);
            self.parts.lines.take();
        });
    }

    #[inline(always)]
    pub(super) fn enter_shared(&self, frame: &mut Frame<G>) {
        if let Some(abdada) = self.parts.abdada
            && frame.depth() >= LEAST_SHARED_DEPTH
        {
            abdada.enter(frame.node().hash());
            frame.share_number = self.deferred.borrow_mut().new_number();
        }
    }

    #[inline(never)]
    pub(super) fn leave_shared(&self, frame: &Frame<G>) {
        self.deferred.borrow_mut().children.retain(|child| child.parent < frame.share_number);
        if let Some(abdada) = self.parts.abdada {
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
            let child = DeferredChild { parent: frame.share_number, hash, pending };
            self.deferred.borrow_mut().children.push(child);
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
        let deferred = &mut self.deferred.borrow_mut().children;
        let is_it =
            |child: &DeferredChild<_>| child.parent == frame.share_number && is_wanted(child.hash);
        let at = deferred.iter().position(is_it)?;
        children.forget_findings();
        Some(deferred.remove(at).pending)
    }

    fn is_busy(&self, hash: Hash) -> bool {
        self.parts.abdada.is_some_and(|abdada| abdada.is_busy(hash))
    }
}
