//! Stopping a search from outside it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Stops a search, or gives it a deadline, from any thread. Clones act on the same search.
#[derive(Debug, Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    deadlines: Arc<Mutex<Option<Deadlines>>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadlines {
    /// No new work starts after this.
    pub(crate) soft: Instant,
    /// The search stops at this time.
    pub(crate) hard: Instant,
}

impl Control {
    /// A control that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search promptly. Any later search that is given this control is cancelled too.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Sets two deadlines, counted from now. The search starts no new work after `soft`, and stops
    /// after `hard`.
    pub fn allow(&self, soft: Duration, hard: Duration) {
        let now = Instant::now();
        let ends = now.checked_add(soft).zip(now.checked_add(hard));
        let deadlines = ends.map(|(soft, hard)| Deadlines { soft, hard });
        *self.deadlines.lock().unwrap_or_else(PoisonError::into_inner) = deadlines;
    }

    /// A control that is cancelled with this one, and has deadlines of its own.
    pub(crate) fn without_deadline(&self) -> Self {
        self.cancelled.clone().into()
    }

    pub(crate) fn deadlines(&self) -> Option<Deadlines> {
        *self.deadlines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A control that is cancelled when the flag is set, as a signal handler can do.
impl From<Arc<AtomicBool>> for Control {
    fn from(cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, deadlines: Arc::default() }
    }
}
