//! Every Python state that a game's trees and nodes hold, for the garbage collector to see.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

#[derive(Default)]
pub(super) struct LiveStates(Mutex<Vec<Weak<Py<PyAny>>>>);

impl LiveStates {
    fn all(&self) -> MutexGuard<'_, Vec<Weak<Py<PyAny>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One reference to `state`, for any number of positions to share.
    pub(super) fn hold(&self, state: Py<PyAny>) -> Arc<Py<PyAny>> {
        let held = Arc::new(state);
        let mut all = self.all();
        if all.len() == all.capacity() {
            all.retain(|it| it.strong_count() > 0);
            // With as much room again, the next sweep is far off.
            let count = all.len();
            all.reserve(count);
        }
        all.push(Arc::downgrade(&held));
        held
    }

    pub(super) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.all().iter().filter_map(Weak::upgrade).try_for_each(|state| visit.call(&*state))
    }
}
