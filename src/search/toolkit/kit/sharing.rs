//! A kit's part in a parallel search: see [`Abdada`].

use super::Kit;
use crate::rules::Game;
use crate::search::Depth;
use crate::search::toolkit::search::Reenter;
use crate::search::toolkit::{Abdada, Frame, Step};
use crate::tree::{Children, PendingChild};

/// A node with less depth than this is searched sooner than threads could agree on it.
const LEAST_SHARED_DEPTH: Depth = Depth(3);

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
            frame.is_shared = true;
            self.deferred.borrow_mut().push(None);
        }
    }

    #[inline(never)]
    pub(super) fn leave_shared(&self, frame: &Frame<G>) {
        let mut deferred = self.deferred.borrow_mut();
        while let Some(Some(_)) = deferred.pop() {}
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
        let hash = || {
            let foreseen = frame.node().hash_after(pending.mv);
            foreseen.unwrap_or_else(|| children.make(pending).hash())
        };
        let is_deferred = !frame.tried.is_empty()
            && frame.depth() > LEAST_SHARED_DEPTH
            && self.parts.abdada.is_some_and(|abdada| abdada.is_busy(hash()));
        if is_deferred {
            self.deferred.borrow_mut().push(Some(pending));
        }
        is_deferred
    }

    /// Takes the earliest child that the innermost shared node has deferred.
    #[inline(never)]
    pub(super) fn take_deferred(
        &self,
        children: &mut Children<G>,
    ) -> Option<PendingChild<G::Move>> {
        children.forget_findings();
        let mut deferred = self.deferred.borrow_mut();
        let earliest = deferred.iter().rposition(Option::is_none)? + 1;
        if earliest < deferred.len() { deferred.remove(earliest) } else { None }
    }
}
