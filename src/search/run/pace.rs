//! How often a run reads the clock: seldom while visits are quick, and at every visit while they
//! are slow.

use std::time::Duration;

use web_time::Instant;

/// The most visits between looks at the clock, with a limit on time and without.
const LONGEST_TIMED_STRIDE: u64 = 16;
const LONGEST_STRIDE: u64 = 512;
/// After a stride that took this long, the clock is read at the next visit.
const SLOW_STRIDE: Duration = Duration::from_micros(250);

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The visits until the next look.
    pub(super) stride: u64,
    last_look: Instant,
}

impl Pace {
    pub(super) fn new(now: Instant) -> Self {
        Self { stride: 0, last_look: now }
    }

    pub(super) fn after_look(self, now: Instant, is_timed: bool) -> Self {
        let longest = if is_timed { LONGEST_TIMED_STRIDE } else { LONGEST_STRIDE };
        let was_slow = now - self.last_look >= SLOW_STRIDE;
        let stride = if was_slow { 1 } else { (2 * self.stride).clamp(1, longest) };
        Self { stride, last_look: now }
    }
}
