//! A search on a thread of its own, for a program that must go on drawing frames.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::rules::Game;
use crate::search::{Control, Report, Request, Strategy};
use crate::tree::Tree;
use crate::{Error, Result};

/// What a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// A search that runs in the background, can be polled, and stops when it is dropped.
///
/// ```
/// use plytree::search::{Exact, Request};
/// use plytree::{Tree, games::Othello, player::Background};
///
/// let tree = Tree::new(Othello::default());
/// let search = Background::start(Box::new(Exact::pvs()), &tree, &Request::new())?;
/// while search.latest().is_none_or(|report| report.pv().len() < 5) {
///     std::thread::yield_now(); // Draw a frame here.
/// }
/// search.stop();
/// assert!(search.wait()?.pv().len() >= 5);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Background<G: Game> {
    stopper: StopOnDrop,
    latest: Arc<Mutex<Option<Report<G::Move>>>>,
    thread: JoinHandle<Result<Report<G::Move>>>,
}

/// Tells a search to stop when it is dropped, and does not wait for it.
pub(super) struct StopOnDrop(pub(super) Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<G: Game> Background<G> {
    /// Starts the search. The request's own control can stop it too, but stopping this search does
    /// not cancel that control.
    ///
    /// # Errors
    /// If no thread can start.
    pub fn start(
        mut strategy: Box<dyn Strategy<G>>,
        tree: &Tree<G>,
        request: &Request<G>,
    ) -> Result<Self> {
        let tree = tree.clone();
        Self::run(request, move |request| strategy.search(&tree, request))
    }

    /// As [`start`](Self::start), for any `search` that obeys the request that it is given.
    pub(crate) fn run(
        request: &Request<G>,
        search: impl FnOnce(&Request<G>) -> Result<Report<G::Move>> + Send + 'static,
    ) -> Result<Self> {
        let control = request.control.dependent();
        let latest = Arc::new(Mutex::new(None));
        let (kept, callers) = (latest.clone(), request.progress.clone());
        let request = request.clone().control(control.clone()).progress(move |report| {
            *kept.lock().unwrap_or_else(PoisonError::into_inner) = Some(report.clone());
            if let Some(progress) = &callers {
                progress(report);
            }
        });
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread
            .spawn(move || search(&request))
            .map_err(|error| Error::from(error).within("cannot search in the background"))?;
        Ok(Self { stopper: StopOnDrop(control), latest, thread })
    }

    /// The last interim report, if there has been one. It never waits for the search.
    pub fn latest(&self) -> Option<Report<G::Move>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether the search has ended, so that [`wait`](Self::wait) would return at once.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Asks the search to end, with what it has found so far.
    pub fn stop(&self) {
        self.stopper.0.cancel();
    }

    /// Waits for the search to end, and gives its report.
    ///
    /// # Errors
    /// As [`Strategy::search`].
    pub fn wait(self) -> Result<Report<G::Move>> {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
