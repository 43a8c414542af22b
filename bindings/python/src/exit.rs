//! Getting daemon threads out of the library before the interpreter ends.
//!
//! Python ends such a thread wherever it next wants the GIL. With Rust's frames on its stack, that
//! crashes the process. So a hook makes each thread raise `SystemExit` first, and waits for that.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread::sleep;
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

use crate::gate::this_thread;

/// A callback that takes longer than this is probably asleep, and will not wake before the end.
const PATIENCE: Duration = Duration::from_secs(1);
const NAP: Duration = Duration::from_millis(1);

/// The thread that is ending the interpreter, or 0.
static EXITING: AtomicU64 = AtomicU64::new(0);
static GUESTS: AtomicUsize = AtomicUsize::new(0);

/// A thread that is inside the library.
pub struct Guest(());

impl Guest {
    pub fn enter() -> Self {
        GUESTS.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        GUESTS.fetch_sub(1, Relaxed);
    }
}

/// Fails if the interpreter is being ended, unless by `thread` itself.
pub fn check(thread: u64) -> PyResult<()> {
    match EXITING.load(Relaxed) {
        0 => Ok(()),
        exiting if exiting == thread => Ok(()),
        _ => Err(PySystemExit::new_err(())),
    }
}

/// The package gives this to `atexit`.
#[pyfunction]
pub fn before_exit(py: Python<'_>) {
    EXITING.store(this_thread(), Relaxed);
    let started = Instant::now();
    while GUESTS.load(Relaxed) > 0 && started.elapsed() < PATIENCE {
        py.detach(|| sleep(NAP));
    }
}
