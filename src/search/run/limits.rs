//! Keeping a run within its limits.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::Run;
use crate::rules::Game;
use crate::search::Stop;

/// Visits between looks at the clock.
const CHECK_EVERY: u64 = 512;

impl<G: Game> Run<'_, G> {
    pub(super) fn check_limits(&self) {
        let (limits, nodes, now) = (self.request.limits, self.nodes.get(), Instant::now());
        if let Some(shared) = &self.shared {
            self.helper_nodes.fetch_add(nodes - shared.replace(nodes), Relaxed);
        }
        let nodes_left =
            limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.all_nodes()));
        let deadlines = self.request.control.deadlines();
        self.overdue.set(deadlines.is_some_and(|[soft, _]| now >= soft));
        let watched = self.request.observer.is_some();
        self.checkpoint.set(if watched || self.stopped() {
            0
        } else {
            nodes + nodes_left.min(CHECK_EVERY)
        });
        if self.request.control.is_cancelled() {
            self.halt(Stop::Cancelled);
        } else if nodes_left == 0 {
            self.halt(Stop::Nodes);
        } else if limits.time.is_some_and(|time| now - self.started >= time)
            || deadlines.is_some_and(|[_, hard]| now >= hard)
        {
            self.halt(Stop::Time);
        }
    }

    pub(super) fn all_nodes(&self) -> u64 {
        self.nodes.get() + self.helper_nodes.load(Relaxed)
    }

    /// Whether the time for starting new work has passed. `patience` moves the soft deadline, by
    /// that share of the way to the hard one.
    pub(in crate::search) fn is_overdue(&self, patience: f64) -> bool {
        self.request.control.deadlines().is_some_and(|[soft, hard]| {
            let (now, reach) = (Instant::now(), (hard - soft).as_secs_f64());
            (now - soft).as_secs_f64() - (soft - now).as_secs_f64() >= patience * reach
        })
    }
}
