//! Long work that Ctrl-C can stop, and that reports its progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use plytree::search::Control;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::exit;
use crate::failure::{exception, unwinding};
use crate::game::Game;
use crate::gate::this_thread;

/// The time between looks for a signal. A look takes the GIL, which a busy thread keeps for 5 ms.
const LOOK_PERIOD: Duration = Duration::from_millis(25);
/// How long a failed job waits for its thread to end, and so to close its files.
const GRACE: Duration = Duration::from_millis(40);
/// What a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// The steps done, and the steps in all if that is known.
type Steps = (u64, Option<u64>);

pub struct Job {
    game: Arc<Game>,
    /// A function that takes [`Steps`].
    progress: Option<Py<PyAny>>,
    untold: Mutex<Vec<Steps>>,
    caller: u64,
    /// Only the main thread gets signals. Any thread that keeps the GIL must lend it at times.
    must_look_up: bool,
    started: Instant,
    /// In milliseconds from the start.
    next_look: AtomicU64,
    has_failed: AtomicBool,
    failure: Mutex<Option<PyErr>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    pub fn new(
        py: Python<'_>,
        game: &Arc<Game>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Arc<Self>> {
        let threading = py.import("threading")?;
        let main_thread = threading.call_method0("main_thread")?;
        let is_main = threading.call_method0("current_thread")?.is(main_thread);
        Ok(Arc::new(Self {
            game: game.clone(),
            progress,
            untold: Mutex::default(),
            caller: this_thread(),
            must_look_up: is_main || game.script.is_some(),
            started: Instant::now(),
            next_look: AtomicU64::new(LOOK_PERIOD.as_millis() as u64),
            has_failed: AtomicBool::new(false),
            failure: Mutex::new(None),
        }))
    }

    /// Runs `work` on this thread, so that its callbacks can be interrupted, and see thread-local
    /// settings such as `torch.no_grad()`. A game in Rust releases the GIL meanwhile.
    pub fn run_here<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> plytree::Result<T> + Send,
    ) -> PyResult<T> {
        let result = self.game.enter(py, || {
            let result = if self.game.script.is_some() { work() } else { py.detach(work) };
            result.map_err(exception)
        });
        self.check()?;
        result
    }

    /// Raises the job's failure, if it has had one.
    pub fn check(&self) -> PyResult<()> {
        lock(&self.failure).take().map_or(Ok(()), Err)
    }

    /// Runs `work`, which calls Python only if the game is written there. Otherwise it gets a thread
    /// of its own. Ctrl-C then need not wait for what cannot poll, such as clearing a large table.
    pub fn run_aside<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> plytree::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if self.game.script.is_some() {
            return self.run_here(py, work);
        }
        let (sender, finished) = mpsc::channel();
        let send_result = move || drop(sender.send(unwinding(|| work().map_err(exception))));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(send_result)?;
        self.run_here(py, move || Ok(self.wait_for(&finished)))?
    }

    fn wait_for<T>(&self, finished: &Receiver<PyResult<T>>) -> PyResult<T> {
        let result = loop {
            if self.poll() {
                break finished.recv_timeout(GRACE);
            }
            match finished.recv_timeout(LOOK_PERIOD / 2) {
                Err(RecvTimeoutError::Timeout) => self.tell_the_untold(),
                result => break result,
            }
        };
        self.tell_the_untold();
        result.unwrap_or_else(|_| Err(PyRuntimeError::new_err("the work ended with no result")))
    }

    /// A control that cancels the work once this job has failed.
    pub fn control(self: &Arc<Self>) -> Control {
        let job = self.clone();
        Control::polling(move || job.poll())
    }

    /// Looks for a signal, if that is due, and says whether the job has failed.
    pub fn poll(&self) -> bool {
        self.note(exit::check(self.caller));
        if self.must_look_up && self.caller == this_thread() {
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

    /// Has the calling thread report progress. It fails if the job has, so that the work ends.
    pub fn tell(&self, done: u64, total: Option<u64>) -> plytree::Result<()> {
        lock(&self.untold).push((done, total));
        if self.caller == this_thread() {
            self.tell_the_untold();
        }
        if self.poll() { Err(plytree::Error::new("it was cancelled")) } else { Ok(()) }
    }

    fn tell_the_untold(&self) {
        let untold = std::mem::take(&mut *lock(&self.untold));
        let Some(progress) = &self.progress else { return };
        if untold.is_empty() || self.has_failed.load(Relaxed) {
            return;
        }
        let tell =
            |py: Python<'_>| untold.iter().try_for_each(|&it| progress.call1(py, it).map(drop));
        self.note(unwinding(|| {
            self.game.call_out(tell);
            Ok(())
        }));
    }

    /// Keeps the first failure.
    pub fn note(&self, result: PyResult<()>) {
        let Err(error) = result else { return };
        let mut failure = lock(&self.failure);
        if !self.has_failed.swap(true, Relaxed) {
            *failure = Some(error);
        }
    }
}
