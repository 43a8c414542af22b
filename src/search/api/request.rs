//! What a search is asked for, and how it is stopped.

use std::fmt;
use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::rules::Game;
use crate::search::{Observer, Report};

/// A number of plies to search. Its arithmetic saturates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Depth(pub u8);

impl Depth {
    /// The horizon.
    pub const ZERO: Self = Self(0);
    /// The deepest that a search goes.
    pub const MAX: Self = Self(u8::MAX);

    /// So many plies, or [`MAX`](Self::MAX) if that is fewer.
    pub fn saturating(plies: u32) -> Self {
        Self(plies.try_into().unwrap_or(u8::MAX))
    }

    /// The number of plies.
    #[inline]
    pub const fn plies(self) -> u32 {
        self.0 as u32
    }
}

impl From<u8> for Depth {
    fn from(plies: u8) -> Self {
        Self(plies)
    }
}

impl Add<u8> for Depth {
    type Output = Self;

    #[inline]
    fn add(self, plies: u8) -> Self {
        Self(self.0.saturating_add(plies))
    }
}

impl Sub<u8> for Depth {
    type Output = Self;

    #[inline]
    fn sub(self, plies: u8) -> Self {
        Self(self.0.saturating_sub(plies))
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// When to stop: at the first limit reached. With none, a search runs until it is cancelled or has
/// solved the position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The deepest iteration.
    pub depth: Option<Depth>,
    /// The most visits.
    pub nodes: Option<u64>,
    /// The most time.
    pub time: Option<Duration>,
}

/// Stops a search, or gives it a deadline, from any thread. Clones act on the same search.
#[derive(Debug, Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    deadlines: Arc<Mutex<Option<[Instant; 2]>>>,
}

impl Control {
    /// A control that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search promptly, and any later one that is given this control.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// From now, lets the search start new work for `soft`, and go on at all for `hard`.
    pub fn allow(&self, soft: Duration, hard: Duration) {
        let now = Instant::now();
        let deadlines = now.checked_add(soft).zip(now.checked_add(hard)).map(Into::into);
        *self.deadlines.lock().unwrap_or_else(PoisonError::into_inner) = deadlines;
    }

    /// A control that is cancelled with this one, and has deadlines of its own.
    pub(crate) fn without_deadline(&self) -> Self {
        self.cancelled.clone().into()
    }

    pub(crate) fn deadlines(&self) -> Option<[Instant; 2]> {
        *self.deadlines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A control that is cancelled when the flag is set, as a signal handler can do.
impl From<Arc<AtomicBool>> for Control {
    fn from(cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, deadlines: Arc::default() }
    }
}

type Progress<M> = Arc<dyn Fn(&Report<M>) + Send + Sync>;

/// One search's limits, resources and listeners.
///
/// ```
/// use plytree::{games::TicTacToe, search::Request};
/// let request = Request::<TicTacToe>::new().depth(6).nodes(1_000_000).lines(3);
/// assert_eq!(request.limits().nodes, Some(1_000_000));
/// ```
#[derive(Clone)]
pub struct Request<G: Game> {
    pub(crate) limits: Limits,
    pub(crate) seed: u64,
    pub(crate) table: usize,
    pub(crate) threads: usize,
    pub(crate) lines: usize,
    pub(crate) ties: bool,
    pub(crate) only: Vec<G::Move>,
    pub(crate) past_draws: bool,
    /// Whether it is made only so that the strategy allocates its table.
    pub(crate) is_rehearsal: bool,
    pub(crate) control: Control,
    pub(crate) observer: Option<Arc<dyn Observer<G>>>,
    pub(crate) progress: Option<Progress<G::Move>>,
}

impl<G: Game> Default for Request<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Request<G> {
    /// No limits, one line, one thread, seed 0 and a table of 16 MiB.
    pub fn new() -> Self {
        Self {
            limits: Limits::default(),
            seed: 0,
            table: 16 << 20,
            threads: 1,
            lines: 1,
            ties: false,
            only: Vec::new(),
            past_draws: false,
            is_rehearsal: false,
            control: Control::new(),
            observer: None,
            progress: None,
        }
    }

    /// Limits the depth.
    #[must_use]
    pub fn depth(mut self, depth: impl Into<Depth>) -> Self {
        self.limits.depth = Some(depth.into());
        self
    }

    /// Limits the visits.
    #[must_use]
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Limits the time.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Replaces all three limits.
    #[must_use]
    pub fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Seeds whatever the strategy draws at random.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The bytes for the strategy's own statistics: its transposition table or its annex.
    #[must_use]
    pub fn table(self, bytes: usize) -> Self {
        Self { table: bytes, ..self }
    }

    /// The threads for a strategy that can use several, from 1 to 256.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 256), ..self }
    }

    /// Asks for the best `lines` moves, each with its line.
    #[must_use]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines: lines.max(1), ..self }
    }

    /// Asks for every move that ties for best.
    #[must_use]
    pub fn ties(self) -> Self {
        Self { ties: true, ..self }
    }

    /// Considers only these moves at the root.
    #[must_use]
    pub fn only(self, moves: impl IntoIterator<Item = G::Move>) -> Self {
        Self { only: moves.into_iter().collect(), ..self }
    }

    /// Searches even if the root is drawn by rule, as when nobody has claimed the draw.
    #[must_use]
    pub fn past_draws(self) -> Self {
        Self { past_draws: true, ..self }
    }

    /// Lets `control` stop the search.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Tells `observer` of every step that the first thread takes.
    #[must_use]
    pub fn observer(self, observer: Arc<dyn Observer<G>>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Calls `progress` with each interim report.
    #[must_use]
    pub fn progress(self, progress: impl Fn(&Report<G::Move>) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// The limits.
    pub fn limits(&self) -> Limits {
        self.limits
    }
}
