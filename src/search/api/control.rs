//! Stopping a search from outside it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

/// Stops a search, or gives it a deadline, from any thread. Clones act on the same search.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    poll: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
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

    /// A control that is also cancelled once `poll` gives true. It is for a caller that can look for
    /// an interrupt only on its own thread, as Python does.
    ///
    /// Each thread of a search calls `poll` every few hundred visits or sooner, so it must be quick.
    /// A thread that waits for the games of a match calls it a hundred times a second.
    pub fn polling(poll: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { poll: Some(Arc::new(poll)), ..Self::default() }
    }

    /// Ends the search promptly. Any later search that is given this control is cancelled too.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.poll();
        self.cancelled.load(Relaxed)
    }

    pub(crate) fn poll(&self) {
        if self.poll.as_ref().is_some_and(|poll| poll()) {
            self.cancel();
        }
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
        Self { deadlines: Arc::default(), ..self.clone() }
    }

    /// A control that stops with this one, and whose own cancellation leaves this one alone.
    pub(crate) fn dependent(&self) -> Self {
        let this = self.clone();
        Self { deadlines: self.deadlines.clone(), ..Self::polling(move || this.is_cancelled()) }
    }

    pub(crate) fn deadlines(&self) -> Option<Deadlines> {
        *self.deadlines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A control that is cancelled when the flag is set, as a signal handler can do.
impl From<Arc<AtomicBool>> for Control {
    fn from(cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..Self::default() }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("cancelled", &self.cancelled).finish_non_exhaustive()
    }
}
