//! Keeping a run within its limits.

use web_time::Instant;

use super::Run;
use crate::rules::Game;
use crate::search::api::control::Deadlines;
use crate::search::{Depth, Limits, Stop};

impl<G: Game> Run<'_, G> {
    /// The limits. `visit` enforces nodes and time, and the strategy must enforce depth itself.
    pub fn limits(&self) -> Limits {
        self.request.limits
    }

    /// The deepest ply to search: at least the first, so that there is a move to give, and
    /// no deeper than a view goes.
    pub fn horizon(&self) -> Depth {
        let limit = self.limits().depth.unwrap_or(Depth::MAX);
        let cut = self.root.tree().depth().map_or(limit, Depth::saturating);
        limit.min(cut).max(Depth(1))
    }

    /// Whether a limit on time, or a clock, will end the search.
    pub fn is_timed(&self) -> bool {
        self.request.limits.time.is_some() || self.request.control.deadlines().is_some()
    }

    /// The bytes allowed for the strategy's own statistics.
    pub fn table_bytes(&self) -> usize {
        self.request.table
    }

    /// Whether the search has stopped.
    #[inline]
    pub fn stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    /// Whether it has stopped as [`Stop::Solved`].
    pub fn is_solved(&self) -> bool {
        self.stop.get() == Some(Stop::Solved)
    }

    /// Stops the search, unless it has stopped already.
    pub fn halt(&self, why: Stop) {
        self.stop.update(|stop| stop.or(Some(why)));
        self.checkpoint.set(0);
    }

    /// Whether to start another pass from the root, and counts the pass if so. This is the loop
    /// condition of a best-first strategy.
    pub fn next_pass(&self) -> bool {
        if self.overdue.get() {
            self.halt(Stop::Time);
        }
        if self.simulations_left() == Some(0) {
            self.halt(Stop::Simulations);
        }
        if self.stopped() {
            return false;
        }
        self.count_pass();
        true
    }

    /// Counts a simulation that has reached its leaf, and will now be finished whatever happens. If
    /// the limit allows no more simulations, this stops the run and returns false.
    #[inline]
    pub fn count_simulation(&self) -> bool {
        if self.request.limits.simulations.is_some() && !self.claim_simulation() {
            self.halt(Stop::Simulations);
            return false;
        }
        self.counters.simulations.add(1);
        true
    }

    /// Counts as a node a position that is about to be made outside the tree, as in a rollout. If
    /// the limit on nodes allows no more, it stops the run and gives false.
    #[inline(always)]
    pub fn count_position(&self) -> bool {
        if self.request.limits.nodes.is_none() {
            // Such positions are too quick to be worth a look at the clock.
            self.checkpoint.update(|checkpoint| checkpoint + 1);
        } else if self.is_at_checkpoint() {
            self.check_limits();
            if self.stopped() {
                return false;
            }
        }
        self.count_visit();
        true
    }

    /// Counts a [visit](Self::visit) to a position of which the strategy makes no node. Gives false
    /// if the run has stopped. No observer is told, so make nodes while the run
    /// [is watched](Self::is_watched).
    #[inline(always)]
    pub fn visit_position(&self) -> bool {
        if self.is_at_checkpoint() {
            self.check_limits();
            if self.stopped() {
                return false;
            }
        }
        self.count_visit();
        true
    }

    /// Stops the run if it has been cancelled or its time is up. Visits check only now and then, so
    /// call this after a wait that may have been long.
    pub fn check_time(&self) {
        if self.request.control.is_cancelled() {
            self.halt(Stop::Cancelled);
        } else if self.is_out_of_time() {
            self.halt(Stop::Time);
        }
    }

    /// Stops the run if a limit has been reached, and otherwise sets the next checkpoint.
    pub(super) fn check_limits(&self) {
        if self.stopped() {
            return;
        }
        let now = Instant::now();
        let deadlines = self.request.control.deadlines();
        let is_timed = deadlines.is_some() || self.request.limits.time.is_some();
        self.pace.update(|pace| pace.after_look(now, is_timed));
        self.overdue.set(!self.is_helper() && deadlines.is_some_and(|it| now >= it.soft));

        let has_failed = self.root.state().error().is_some();
        if self.request.control.is_cancelled() || self.is_dismissed() || has_failed {
            return self.halt(Stop::Cancelled);
        }
        // An observer hears of each visit through the slow path.
        let wanted = if self.is_watched() { 1 } else { self.pace.get().stride };
        let granted = self.claim_visits(wanted);
        if granted == 0 {
            return self.halt(Stop::Nodes);
        }
        if self.is_past(now, deadlines) {
            return self.halt(Stop::Time);
        }
        self.checkpoint.set(self.counters.nodes.get() + granted);
    }

    fn is_past(&self, now: Instant, deadlines: Option<Deadlines>) -> bool {
        self.request.limits.time.is_some_and(|time| now - self.started >= time)
            || deadlines.is_some_and(|it| now >= it.hard)
    }

    /// Whether the caller is waiting for an answer now.
    pub(crate) fn is_out_of_time(&self) -> bool {
        let control = &self.request.control;
        control.is_cancelled() || self.is_past(Instant::now(), control.deadlines())
    }

    /// Whether the time for starting new work has passed. `patience` moves the soft deadline, by
    /// that share of the way to the hard one.
    pub(in crate::search) fn is_overdue(&self, patience: f64) -> bool {
        if self.is_helper() {
            return false;
        }
        let Some(Deadlines { soft, hard }) = self.request.control.deadlines() else { return false };
        let now = Instant::now();
        // A difference of instants is never negative, so one of these is zero.
        let lateness = (now - soft).as_secs_f64() - (soft - now).as_secs_f64();
        lateness >= patience * (hard - soft).as_secs_f64()
    }
}
