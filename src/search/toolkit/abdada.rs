//! ABDADA, a parallel alpha-beta (Weill 1996), in Kerrigan's simplified form (2017).
//!
//! Every thread searches the same root, to the same depth and in the same window. At each node, all
//! search the eldest child. After that, a thread defers any child that another thread is busy with,
//! and comes back to it when that thread has finished, or when no other child is left. Its score is
//! then usually in the shared transposition table.
//!
//! Only the order of moves changes, so the score is the same on any number of threads. The first
//! thread never waits for a helper, so a helper that has no core to run on holds nothing up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::fitness::Window;
use crate::rules::{Game, Hash};
use crate::search::{Depth, Run};

/// A thread is busy with only the nodes on its path, so few of these slots collide.
const MARKS_A_THREAD: usize = 1024;

/// What the threads of a parallel alpha-beta search share, besides a transposition table: the pass
/// that they are working on, and the positions that they are busy with.
///
/// A [`Kit`](super::Kit) that is [`sharing`](super::Kit::sharing) one needs nothing more:
///
/// ```
/// use plytree::search::toolkit::{Abdada, ByTable, Kit, Memory, OrderingTables};
/// use plytree::search::toolkit::{Schedule, Settings, TableCutoffs};
/// use plytree::search::{Exact, Request, Run, Strategy, depth_first::pvs};
/// use plytree::{Game, Tree, games::Othello, steps};
///
/// struct Parallel<G: Game>(Memory<G>);
///
/// impl<G: Game> Strategy<G> for Parallel<G> {
///     fn traverse(&mut self, run: &Run<G>) -> plytree::Result<()> {
///         let settings = Settings::new();
///         let (table, _) = self.0.prepare(run, settings)?;
///         let abdada = Abdada::new(run, run.threads());
///         let deepen = |run: &Run<G>| {
///             let ordering_tables = OrderingTables::new(run.root().state());
///             let steps = steps![TableCutoffs::new(), ByTable];
///             let kit = Kit::new(run, settings, table, &ordering_tables, steps, pvs::expand);
///             kit.sharing(&abdada).deepen(Schedule::FULL_WIDTH);
///         };
///         run.with_helpers(run.threads(), |helper, _| deepen(helper), || deepen(run));
///         Ok(())
///     }
/// }
///
/// let tree = Tree::new(Othello::default());
/// let report = Parallel(Memory::new()).search(&tree, &Request::new().depth(6).threads(4))?;
/// assert_eq!(report.score, Exact::minimax().search(&tree, &Request::new().depth(6))?.score);
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// A search with no kit calls the methods below itself, as [`Solver`](crate::search::Solver) does.
#[doc(alias = "parallel search", alias = "Young Brothers Wait")]
pub struct Abdada<G: Game> {
    /// The hashes of the positions being searched. A lost or stale mark costs only time.
    marks: Box<[AtomicU64]>,
    pass: Mutex<Pass<G::Move>>,
}

#[derive(Clone)]
struct Pass<M> {
    depth: Depth,
    window: Window,
    /// The root moves whose lines have been found already.
    excluded: Vec<M>,
}

impl<G: Game> Abdada<G> {
    /// For one search by `run`, on so many threads. It shares nothing if that is one thread, or if
    /// the run is already working [with helpers](Run::with_helpers).
    #[inline(never)]
    pub fn new(run: &Run<'_, G>, threads: usize) -> Self {
        let count = if threads > 1 && !run.is_in_team() { MARKS_A_THREAD * threads } else { 0 };
        let pass = Pass { depth: Depth::ZERO, window: Window::FULL, excluded: Vec::new() };
        Self { marks: (0..count).map(|_| AtomicU64::new(0)).collect(), pass: Mutex::new(pass) }
    }

    /// Whether it is for more than one thread.
    #[inline]
    pub fn is_shared(&self) -> bool {
        !self.marks.is_empty()
    }

    /// For the first thread, before each search from the root. The helpers drop the last pass, and
    /// start on this one.
    #[inline(never)]
    pub fn lead(&self, run: &Run<'_, G>, depth: Depth, window: Window) {
        if self.is_shared() {
            *self.pass() = Pass { depth, window, excluded: run.excluded.borrow().clone() };
            run.start_round();
        }
    }

    /// For a [helper](Run::with_helpers): calls `search` with the depth and window of each pass that
    /// the first thread [leads](Self::lead). The helper's run stops when that pass is over, and
    /// resumes for the next.
    pub fn follow(&self, run: &Run<'_, G>, mut search: impl FnMut(Depth, Window)) {
        while run.await_round() {
            let Pass { depth, window, excluded } = self.pass().clone();
            run.excluded.replace(excluded);
            search(depth, window);
        }
    }

    /// Marks a position as being searched. Do that only where a search takes some microseconds.
    #[inline]
    pub fn enter(&self, hash: Hash) {
        if let Some(mark) = self.mark(hash) {
            mark.store(hash.0, Relaxed);
        }
    }

    /// Removes a position's mark.
    #[inline]
    pub fn leave(&self, hash: Hash) {
        if let Some(mark) = self.mark(hash).filter(|mark| mark.load(Relaxed) == hash.0) {
            mark.store(!hash.0, Relaxed);
        }
    }

    /// Whether a thread is searching this position. If so, search its siblings first.
    #[inline]
    pub fn is_busy(&self, hash: Hash) -> bool {
        self.mark(hash).is_some_and(|mark| mark.load(Relaxed) == hash.0)
    }

    #[inline]
    fn mark(&self, hash: Hash) -> Option<&AtomicU64> {
        self.marks.get(hash.slot_among(self.marks.len()))
    }

    fn pass(&self) -> MutexGuard<'_, Pass<G::Move>> {
        self.pass.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
