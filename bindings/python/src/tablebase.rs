//! A solved game. `plytree/_tablebase.py` wraps it, and documents it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plytree::games::AnyGame;
use plytree::tablebase::{Builder, PositionValue, Progress, Stage};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::failure::or_raise;
use crate::game::Game;
use crate::job::Job;
use crate::keeper::Keeper;
use crate::options::{Options, given};
use crate::tree::Tree;

pub type AnyTablebase = plytree::tablebase::Tablebase<AnyGame>;

/// What the mover can expect, and the plies to a win or a loss.
type Entry = (f64, Option<u32>);

#[pyclass(frozen, module = "plytree._core")]
pub struct Tablebase {
    table: AnyTablebase,
    keeper: Py<Keeper>,
}

/// A build has no control, so its listener unwinds. The job's own failure replaces this exception.
fn stop_if_failed(job: &Job) {
    if job.poll() {
        or_raise::<()>(Err(PyKeyboardInterrupt::new_err(())));
    }
}

/// A builder that gives up once `job` has failed.
pub fn stopping_with(job: &Arc<Job>, builder: Builder) -> Builder {
    let job = job.clone();
    builder.progress(move |_| stop_if_failed(&job))
}

/// How far a build has got. It has no total until every position has been found.
#[derive(Default)]
struct Gauge {
    done: AtomicU64,
    total: AtomicU64,
}

impl Gauge {
    fn set(&self, progress: Progress) {
        let is_solving = progress.stage == Stage::Solving;
        self.done.store(if is_solving { progress.done } else { progress.positions }, Relaxed);
        self.total.store(if is_solving { progress.positions } else { 0 }, Relaxed);
    }

    /// A failure is the job's, which ends the build at its next poll.
    fn tell(&self, job: &Job) {
        let total = Some(self.total.load(Relaxed)).filter(|&total| total > 0);
        drop(job.tell(self.done.load(Relaxed), total));
    }
}

impl Tablebase {
    fn game(&self) -> &Arc<Game> {
        &self.keeper.get().game
    }

    /// The library's table, if it is of this `game`.
    pub fn for_game(&self, game: &Game) -> PyResult<AnyTablebase> {
        game.check_is(self.game(), "the tablebase")?;
        Ok(self.table.clone())
    }

    fn entry(&self, value: PositionValue) -> Entry {
        (value.value * self.game().payoff_step(), value.plies)
    }
}

#[pymethods]
impl Tablebase {
    #[staticmethod]
    fn build(
        py: Python<'_>,
        tree: &Tree,
        mut options: Options,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let game = tree.game();
        let mut builder = Builder::new().threads(options.threads(py, "threads", game)?);
        builder = builder.symmetry(options.switch("symmetry"));
        builder = given(builder, options.bytes("memory")?, Builder::memory);
        builder = given(builder, options.number("tolerance", 0.0..=1.0)?, Builder::tolerance);
        options.finish()?;

        let job = Job::new(py, game, progress)?;
        let gauge = Arc::new(Gauge::default());
        let listener = {
            let (job, gauge, runs_here) = (job.clone(), gauge.clone(), game.script.is_some());
            move |progress| {
                gauge.set(progress);
                if runs_here {
                    gauge.tell(&job);
                }
                stop_if_failed(&job);
            }
        };
        let root = tree.tree.clone();
        let build = move || builder.progress(listener).build_any(&root);
        let table = job.run_aside(py, build, || gauge.tell(&job))?;
        Ok(Self { table, keeper: tree.keeper.clone_ref(py) })
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, tree: &Tree) -> PyResult<Self> {
        let start = tree.game().start.clone();
        let load = move || AnyTablebase::load(path, &start);
        let table = Job::new(py, tree.game(), None)?.run_aside(py, load, || ())?;
        Ok(Self { table, keeper: tree.keeper.clone_ref(py) })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let table = self.table.clone();
        Job::new(py, self.game(), None)?.run_aside(py, move || table.save(path), || ())
    }

    #[getter]
    fn positions(&self) -> u64 {
        self.table.positions()
    }

    /// What hashes the unusual parts of a key, in a game in Python.
    #[getter]
    fn plain_key(&self) -> Option<&Py<PyAny>> {
        self.game().script.as_ref().map(|script| &script.rules.plain_key.0)
    }

    fn probe(&self, py: Python<'_>, tree: &Tree) -> PyResult<Option<Entry>> {
        let (table, root) = (self.for_game(tree.game())?, tree.tree.clone());
        let probe = move || Ok(table.probe_in(&root));
        let value = Job::new(py, self.game(), None)?.run_aside(py, probe, || ())?;
        Ok(value.map(|value| self.entry(value)))
    }

    fn moves(&self, py: Python<'_>, tree: &Tree) -> PyResult<Option<Vec<(Py<PyAny>, Entry)>>> {
        let (table, root) = (self.for_game(tree.game())?, tree.tree.clone());
        let probe = move || Ok(table.moves_in(&root));
        let moves = Job::new(py, self.game(), None)?.run_aside(py, probe, || ())?;
        let to_python =
            |(mv, value)| Ok((self.game().value_of(py, tree.tree.state(), mv)?, self.entry(value)));
        moves.map(|moves| moves.into_iter().map(to_python).collect()).transpose()
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.keeper)
    }
}
