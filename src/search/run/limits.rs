//! Keeping a run within its limits.

use std::time::Instant;

use super::Run;
use crate::rules::Game;
use crate::search::Stop;

/// The most visits between looks at the clock, with a limit on time and without.
const LONGEST_TIMED_STRIDE: u64 = 16;
const LONGEST_STRIDE: u64 = 512;

impl<G: Game> Run<'_, G> {
    /// Stops the run if a limit has been reached, and otherwise sets the next checkpoint.
    pub(super) fn check_limits(&self) {
        if self.stopped() {
            return;
        }
        let now = Instant::now();
        let deadlines = self.request.control.deadlines();
        let is_timed = deadlines.is_some() || self.request.limits.time.is_some();
        let longest = if is_timed { LONGEST_TIMED_STRIDE } else { LONGEST_STRIDE };
        self.pace.update(|pace| pace.after_look(now, longest));
        self.overdue.set(!self.is_helper() && deadlines.is_some_and(|[soft, _]| now >= soft));

        if self.request.control.is_cancelled() || self.is_dismissed() {
            return self.halt(Stop::Cancelled);
        }
        // An observer hears of each visit through the slow path.
        let is_watched = self.request.observer.is_some();
        let granted = self.claim_visits(if is_watched { 1 } else { self.pace.get().stride });
        if granted == 0 {
            return self.halt(Stop::Nodes);
        }
        if self.is_past(now, deadlines) {
            return self.halt(Stop::Time);
        }
        self.checkpoint.set(self.nodes.get() + granted);
    }

    fn is_past(&self, now: Instant, deadlines: Option<[Instant; 2]>) -> bool {
        self.request.limits.time.is_some_and(|time| now - self.started >= time)
            || deadlines.is_some_and(|[_, hard]| now >= hard)
    }

    /// Whether the caller is waiting for an answer now.
    pub(in crate::search) fn is_out_of_time(&self) -> bool {
        let control = &self.request.control;
        control.is_cancelled() || self.is_past(Instant::now(), control.deadlines())
    }

    /// Whether the time for starting new work has passed. `patience` moves the soft deadline, by
    /// that share of the way to the hard one.
    pub(in crate::search) fn is_overdue(&self, patience: f64) -> bool {
        let deadlines = self.request.control.deadlines().filter(|_| !self.is_helper());
        deadlines.is_some_and(|[soft, hard]| {
            let (now, reach) = (Instant::now(), (hard - soft).as_secs_f64());
            (now - soft).as_secs_f64() - (soft - now).as_secs_f64() >= patience * reach
        })
    }
}
