//! What the threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// What the threads of one search share.
pub(super) struct Team {
    pub(super) threads: u64,
    /// The visits that no thread has claimed yet.
    pub(super) unclaimed: AtomicU64,
    /// The last so many are the first thread's, since its result is the one reported.
    pub(super) reserved: u64,
    /// The visits that the helpers have told of so far.
    pub(super) helper_nodes: AtomicU64,
    /// Set once every helper has been started, which a busy one would delay.
    pub(super) started: OnceLock<()>,
    pub(super) dismissed: AtomicBool,
}

/// A thread's place in a team.
pub(super) struct Membership {
    pub(super) team: Arc<Team>,
    pub(super) is_helper: bool,
    /// How many of a helper's visits are in the team's count.
    pub(super) told: u64,
}

impl Team {
    /// Takes up to `wanted` visits, and fewer as they run out, so that few go unused.
    pub(super) fn claim(&self, wanted: u64, reserved: u64) -> u64 {
        let share =
            |left: u64| wanted.min(left.saturating_sub(reserved).div_ceil(4 * self.threads));
        let before = self.unclaimed.fetch_update(Relaxed, Relaxed, |left| Some(left - share(left)));
        before.map_or(0, share)
    }
}

/// Lets the helpers go even if the first thread panics, or the scope would never end.
pub(super) struct Dismissal<'a>(pub(super) &'a Team);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.dismissed.store(true, Relaxed);
        self.0.started.get_or_init(|| ());
    }
}
