//! One thread at a time in the trees of a game that is written in Python.
//!
//! The library holds locks while it asks the rules, and Python may switch threads in any rule. A
//! second thread that then waited for such a lock would hold the GIL for ever. So it waits here
//! instead, without the GIL.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::thread::sleep;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::failure::refuse;

const NOBODY: u64 = 0;
const NAP: Duration = Duration::from_micros(500);

static THREADS: AtomicU64 = AtomicU64::new(NOBODY + 1);

thread_local! {
    static THIS_THREAD: u64 = THREADS.fetch_add(1, Relaxed);
}

/// A number that no other thread has had.
pub fn this_thread() -> u64 {
    THIS_THREAD.with(|&number| number)
}

#[derive(Default)]
pub struct Gate {
    holder: AtomicU64,
}

/// Opens the gate again when it is dropped.
pub struct Pass<'a>(&'a Gate);

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.0.release();
    }
}

impl Gate {
    /// Waits until no other thread is inside. Ctrl-C ends the wait.
    pub fn enter(&self, py: Python<'_>) -> PyResult<Pass<'_>> {
        self.acquire(py)?;
        Ok(Pass(self))
    }

    /// Leaves the gate open during `work`, which may use the trees again. The library holds none of
    /// a tree's locks while it calls a view, a strategy or a network.
    pub fn step_out<T>(&self, py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        self.release();
        let result = work()?;
        self.acquire(py)?;
        Ok(result)
    }

    /// Gives any thread that is waiting a turn, if this one is inside.
    pub fn lend(&self, py: Python<'_>) -> PyResult<()> {
        if self.holder.load(Relaxed) != this_thread() {
            return Ok(());
        }
        self.step_out(py, || {
            py.detach(|| sleep(2 * NAP));
            Ok(())
        })
    }

    /// Fails on a thread that the library has started, which could never get the GIL.
    pub fn check_inside(&self) -> PyResult<()> {
        if self.holder.load(Relaxed) != this_thread() {
            refuse!("a game in Python is searched on one thread: leave out the key threads");
        }
        Ok(())
    }

    fn acquire(&self, py: Python<'_>) -> PyResult<()> {
        while let Err(holder) =
            self.holder.compare_exchange(NOBODY, this_thread(), Acquire, Relaxed)
        {
            if holder == this_thread() {
                let advice = "a game's rules and criteria cannot use the tree that is asking them";
                return Err(PyRuntimeError::new_err(advice));
            }
            py.detach(|| sleep(NAP));
            py.check_signals()?;
        }
        Ok(())
    }

    /// A thread that stepped out, and met an exception, no longer holds the gate.
    fn release(&self) {
        _ = self.holder.compare_exchange(this_thread(), NOBODY, Release, Relaxed);
    }
}
