//! Building a tablebase: find every position, then solve them from the ends.

mod aside;
mod batch;
mod budget;
mod components;
mod expand;
mod expectation;
mod explore;
mod forecast;
mod graph;
mod index;
mod retrograde;
mod sorting;

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

pub(crate) use self::batch::Positions;
use self::budget::Budget;
use self::explore::Explorer;
use self::graph::Graph;
use super::Tablebase;
use super::keying::Keying;
use super::table::Contents;
use super::values::Values;
use crate::book::Record;
use crate::error::bail;
use crate::rules::Game;
use crate::tree::Tree;
use crate::{Error, Result};

const USUAL_MEMORY: u64 = 4 << 30;
const USUAL_TOLERANCE: f64 = 1e-9;

/// What a build is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Finding the positions, whose number is still growing.
    Finding,
    /// Giving them values.
    Solving,
}

/// How far a build has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// The positions that this stage is done with.
    pub done: u64,
    /// The positions found.
    pub positions: u64,
}

/// The settings under which a [`Tablebase`] is built.
///
/// ```
/// use plytree::{Tree, games::Pig, tablebase::Builder};
///
/// let pig = Tree::new(Pig::new(2)?);
/// let table = Builder::new().threads(2).tolerance(1e-6).build(&pig)?;
/// let chance_to_win = (1.0 + table.probe(pig.state()).unwrap().value) / 2.0;
/// assert!((chance_to_win - 6.0 / 7.0).abs() < 1e-6);
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// # Memory
///
/// A build stops as soon as the positions that it has found could not be solved in the memory
/// allowed. After a million positions, it also plays random games to estimate the game's size. If
/// too few of those games reach the same position, the game must be too large, and the build stops
/// at once: within seconds for chess, Othello or the usual Connect Four. The count of memory leaves
/// out the program itself, and whatever a position keeps on the heap. No table has over 1.6 billion
/// positions or 3.2 billion moves.
#[derive(Clone)]
pub struct Builder {
    memory: usize,
    time: Duration,
    threads: usize,
    symmetry: bool,
    tolerance: f64,
    progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl Builder {
    /// One thread, 4 GiB, no symmetry, and a tolerance of 10⁻⁹.
    pub fn new() -> Self {
        Self {
            memory: USUAL_MEMORY.try_into().unwrap_or(usize::MAX),
            time: Duration::MAX,
            threads: 1,
            symmetry: false,
            tolerance: USUAL_TOLERANCE,
            progress: Arc::new(|_| {}),
        }
    }

    /// The most bytes that a build may use. It takes only what the game needs.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Gives up on a build that takes longer.
    #[must_use]
    pub fn time(self, limit: Duration) -> Self {
        Self { time: limit, ..self }
    }

    /// The threads that share the work. The table is the same with any number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Whether positions that share a [symmetric hash](Game::symmetric_hash) are kept as one.
    #[must_use]
    pub fn symmetry(self, on: bool) -> Self {
        Self { symmetry: on, ..self }
    }

    /// In a game of chance, how far a value may be from the truth.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Tells `listener` how far the build has got, every few thousand positions.
    #[must_use]
    pub fn progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(listener), ..self }
    }

    /// Solves every position that the rules lead to from the root of `tree`. Neither the tree's
    /// history nor a view makes any difference.
    ///
    /// # Errors
    /// If the game is not for two sides, is too large for the memory or the time, lacks the
    /// symmetries that were asked for, or has a position with no move and no outcome. Or if the
    /// tolerance cannot be met.
    pub fn build<G: Game>(&self, tree: &Tree<G>) -> Result<Tablebase<G>> {
        self.build_from(tree, Positions::of(tree.state().clone()))
    }

    /// `first` holds the root of `tree`, perhaps under a type that takes less memory.
    pub(crate) fn build_from<G: Game>(
        &self,
        tree: &Tree<G>,
        first: Positions,
    ) -> Result<Tablebase<G>> {
        if !(self.tolerance > 0.0 && self.tolerance < 1.0) {
            bail!("the tolerance is between 0 and 1, as in 1e-9, and not {}", self.tolerance);
        }
        let root = tree.state();
        root.players().require_sides("a tablebase")?;
        let keying = self.keying(root)?;
        let budget = Budget::new(self.memory, root.has_chance());
        let started = Instant::now();
        let tell = |progress: Progress| {
            (self.progress)(progress);
            if started.elapsed() > self.time {
                bail!("the game takes over {:?} to solve", self.time);
            }
            Ok(())
        };
        let graph = Explorer::new(root, first, keying, budget).explore(self.threads, &tell);
        let graph = root.error().map_or(graph, Err)?;
        let contents = self.solve(graph, keying, root.has_chance(), &tell)?;
        Ok(Tablebase { root: Record::of(tree), contents: Arc::new(contents) })
    }

    fn keying<G: Game>(&self, root: &G) -> Result<Keying> {
        if !self.symmetry {
            return Ok(if root.compact_key().is_some() { Keying::Compact } else { Keying::Hash });
        }
        match root.symmetric_hash() {
            Some(_) => Ok(Keying::Symmetric),
            None => Err(Error::unsupported(
                "the game gives no symmetries for this position: build without symmetry",
            )),
        }
    }

    fn solve(
        &self,
        graph: Graph,
        keying: Keying,
        has_chance: bool,
        tell: &dyn Fn(Progress) -> Result<()>,
    ) -> Result<Contents> {
        let Graph { keys, moves, odds, ends, spare_bytes } = graph;
        let spare_bytes = if self.threads > 1 { spare_bytes } else { 0 };
        let positions = keys.len() as u64;
        let tell =
            |done: usize| tell(Progress { stage: Stage::Solving, done: done as u64, positions });
        tell(0)?;
        if !has_chance {
            // This takes less time than finding the positions did, so it is never given up.
            let solve = || Ok(retrograde::solve(moves, ends, &|done| drop(tell(done))));
            let (keys, fates) = sorting::with_values(keys, spare_bytes, solve)?;
            return Ok(Contents::new(keying, keys, Values::Certain(fates)));
        }

        let tolerance = self.tolerance;
        let has_margins = ends.iter().any(|end| end.rank.margin() > 0);
        let solve = || expectation::solve(moves, odds, ends, tolerance, &tell);
        let (keys, prospects) = sorting::with_values(keys, spare_bytes, solve)?;
        Ok(Contents::new(keying, keys, Values::Expected { prospects, tolerance, has_margins }))
    }
}

impl<G: Game> Tablebase<G> {
    /// Solves every position that the rules lead to from the root of `tree`. A [`Builder`] does
    /// that with other settings.
    ///
    /// # Errors
    /// As [`Builder::build`].
    pub fn build(tree: &Tree<G>) -> Result<Self> {
        Builder::new().build(tree)
    }
}
