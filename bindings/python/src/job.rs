//! Long work that Ctrl-C can stop, and that reports its progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use plytree::search::Control;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::failure::{catching, exception};
use crate::game::Game;
use crate::gate::this_thread;

/// The time between looks for a signal. A look takes the GIL, which a busy thread keeps for 5 ms.
const LOOK_PERIOD: Duration = Duration::from_millis(30);

pub struct Job {
    game: Arc<Game>,
    /// Is called with the steps done and the steps in all.
    progress: Option<Py<PyAny>>,
    /// The calling thread, if it has a reason to look up from its work.
    watcher: Option<u64>,
    started: Instant,
    /// In milliseconds from the start.
    next_look: AtomicU64,
    has_failed: AtomicBool,
    failure: Mutex<Option<PyErr>>,
}

impl Job {
    pub fn new(
        py: Python<'_>,
        game: &Arc<Game>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Arc<Self>> {
        // Only the main thread gets signals. Any thread that keeps the GIL must lend it at times.
        let threading = py.import("threading")?;
        let is_main =
            threading.call_method0("current_thread")?.is(threading.call_method0("main_thread")?);
        Ok(Arc::new(Self {
            game: game.clone(),
            progress,
            watcher: (is_main || game.script.is_some()).then(this_thread),
            started: Instant::now(),
            next_look: AtomicU64::new(LOOK_PERIOD.as_millis() as u64),
            has_failed: AtomicBool::new(false),
            failure: Mutex::new(None),
        }))
    }

    /// Runs `work` on this thread, so that callbacks see its thread-local settings, such as
    /// `torch.no_grad()`. A game in Rust releases the GIL meanwhile.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> plytree::Result<T> + Send,
    ) -> PyResult<T> {
        let result = self.game.enter(py, || {
            let result = if self.game.script.is_some() { work() } else { py.detach(work) };
            result.map_err(exception)
        });
        self.take_failure().map_or(result, Err)
    }

    /// Like [`run`](Self::run), for work that has long stretches with no poll. For a game in Rust it
    /// gets a thread of its own, which Ctrl-C leaves behind to end at its next poll. `report` is
    /// called on this thread while it waits.
    pub fn run_aside<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> plytree::Result<T> + Send + 'static,
        report: impl Fn() + Sync,
    ) -> PyResult<T> {
        if self.game.script.is_some() {
            return self.run(py, work);
        }
        let (sender, finished) = mpsc::channel();
        let send_result = move || drop(sender.send(catching(|| work().map_err(exception))));
        std::thread::Builder::new().spawn(send_result)?;
        let report = &report;
        let wait = move || {
            while !self.poll() {
                match finished.recv_timeout(LOOK_PERIOD / 3) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => report(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            Ok(Err(PyRuntimeError::new_err("the work ended with no result")))
        };
        self.run(py, wait)?
    }

    /// A control that cancels the work once this job has failed.
    pub fn control(self: &Arc<Self>) -> Control {
        let job = self.clone();
        Control::polling(move || job.poll())
    }

    /// Looks for a signal, if that is due, and says whether the job has failed.
    pub fn poll(&self) -> bool {
        self.note(crate::exit::check());
        if self.watcher == Some(this_thread()) {
            let now = self.started.elapsed();
            if now.as_millis() as u64 >= self.next_look.load(Relaxed) {
                self.next_look.store((now + LOOK_PERIOD).as_millis() as u64, Relaxed);
                self.note(Python::attach(|py| self.look_up(py)));
            }
        }
        self.has_failed.load(Relaxed)
    }

    fn look_up(&self, py: Python<'_>) -> PyResult<()> {
        if self.game.script.is_some() {
            // Rules that are compiled, as OpenSpiel's are, never offer the GIL to other threads.
            py.detach(|| ());
        }
        py.check_signals()
    }

    /// Reports progress. It fails if the job has, so that the work ends.
    pub fn tell(&self, done: u64, total: Option<u64>) -> plytree::Result<()> {
        if let Some(progress) = &self.progress {
            self.note(catching(|| {
                self.game.call_out(|py| progress.call1(py, (done, total)).map(drop));
                Ok(())
            }));
        }
        if self.poll() { Err(plytree::Error::new("it was cancelled")) } else { Ok(()) }
    }

    /// Keeps the first failure.
    fn note(&self, result: PyResult<()>) {
        if let Err(error) = result
            && !self.has_failed.swap(true, Relaxed)
        {
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
        }
    }

    fn take_failure(&self) -> Option<PyErr> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
