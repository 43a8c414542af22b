//! What a search is asked for.

use std::sync::Arc;
use std::time::Duration;

use crate::rules::Game;
use crate::search::{Control, Depth, Observer, Report};

/// When to stop: at the first limit reached. With none, a search runs until it is cancelled or has
/// solved the position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The deepest iteration.
    pub depth: Option<Depth>,
    /// The most [nodes](Report::nodes).
    pub nodes: Option<u64>,
    /// The most time.
    pub time: Option<Duration>,
    /// The most simulations, for a strategy that [makes any](crate::search::Strategy::simulates).
    pub simulations: Option<u64>,
}

impl Limits {
    /// Whether nothing but a count of simulations would end a search.
    pub(crate) fn are_only_simulations(self) -> bool {
        self.simulations.is_some() && Self { simulations: None, ..self } == Self::default()
    }

    /// Reads the limit keys from `spec`, except any that the strategy has read as its own.
    #[cfg(feature = "lab")]
    pub(crate) fn take_from(spec: &mut crate::Spec) -> crate::Result<Self> {
        use crate::text::units::{read_count, read_time};

        let read_depth = |text: &str| match text.parse() {
            Ok(plies) => Ok(Depth(plies)),
            Err(_) => Err(crate::Error::new("write a whole number of plies, up to 255")),
        };
        Ok(Self {
            depth: spec.parsed("depth", read_depth)?,
            nodes: spec.parsed("nodes", read_count)?,
            time: spec.parsed("time", read_time)?,
            simulations: spec.parsed("simulations", read_count)?,
        })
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
    /// The most nodes of the search's tree to keep, if any.
    pub(crate) tree_nodes: Option<usize>,
    pub(crate) past_draws: bool,
    pub(crate) is_self_play: bool,
    /// Whether this request exists only to make the strategy allocate its table.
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
            tree_nodes: None,
            past_draws: false,
            is_self_play: false,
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

    /// Limits the [nodes](Report::nodes).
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

    /// Limits the simulations. Simulations kept from an earlier search do not count.
    #[must_use]
    pub fn simulations(mut self, simulations: u64) -> Self {
        self.limits.simulations = Some(simulations);
        self
    }

    /// Replaces all the limits.
    #[must_use]
    pub fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Seeds whatever the strategy draws at random.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the memory budget, in bytes, for the strategy's transposition table or annex.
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

    /// Asks for the [search's tree](Report::tree), keeping only the `most` nodes nearest the root.
    /// The tree ends at ply 1,000, and each node takes about 300 bytes. The search visits the same
    /// nodes, but more slowly. A depth-first search records only its first thread.
    #[must_use]
    pub fn keep_tree(self, most: usize) -> Self {
        Self { tree_nodes: Some(most), ..self }
    }

    /// Searches even if the root is drawn by rule, as when nobody has claimed the draw.
    #[must_use]
    pub fn past_draws(self) -> Self {
        Self { past_draws: true, ..self }
    }

    /// Says that the search is to make examples for training, so that a strategy may explore in
    /// ways that would weaken its play. Gumbel search then adds its noise.
    #[must_use]
    pub fn self_play(self) -> Self {
        Self { is_self_play: true, ..self }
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
