//! A solved game. `plytree/_tablebase.py` wraps it, and documents it.

use std::path::PathBuf;
use std::sync::Arc;

use plytree::games::AnyGame;
use plytree::tablebase::{Builder, PositionValue, Progress, Stage};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::failure::{or_raise, refuse};
use crate::game::Game;
use crate::job::Job;
use crate::keeper::Keeper;
use crate::options::{Options, given};
use crate::tree::{AnyTree, Tree};

pub type AnyTablebase = plytree::tablebase::Tablebase<AnyGame>;

const KEY_ADVICE: &str = "make key() of numbers, text, tuples and the like";

/// What the mover can expect, and the plies to a win or a loss.
type Entry = (f64, Option<u32>);
type ValuedMove = (Py<PyAny>, Entry);

#[pyclass(frozen, module = "plytree._core")]
pub struct Tablebase {
    table: AnyTablebase,
    keeper: Py<Keeper>,
}

/// A build has no control, so its listener unwinds. The job's own failure replaces this exception.
fn stop_if(has_failed: bool) {
    if has_failed {
        or_raise::<()>(Err(PyKeyboardInterrupt::new_err(())));
    }
}

/// A builder that gives up once `job` has failed.
pub fn stopping_with(job: &Arc<Job>, builder: Builder) -> Builder {
    let job = job.clone();
    builder.progress(move |_| stop_if(job.poll()))
}

/// A build has no total until every position has been found.
fn tell(job: &Job, Progress { stage, done, positions, .. }: Progress) {
    let told = match stage {
        Stage::Solving => job.tell(done, Some(positions)),
        _ => job.tell(positions, None),
    };
    stop_if(told.is_err());
}

impl Tablebase {
    fn game(&self) -> &Arc<Game> {
        &self.keeper.get().game
    }

    /// The library's table, if it is of this `game`.
    pub fn for_game(&self, game: &Game) -> PyResult<AnyTablebase> {
        if !std::ptr::eq(game, &**self.game()) && !self.has_repeatable_keys()? {
            refuse!("the tablebase serves only the Tree that it was built from: {KEY_ADVICE}");
        }
        game.check_is(self.game(), "the tablebase")?;
        Ok(self.table.clone())
    }

    /// Whether another tree of the same game would hash each position as this table's did.
    fn has_repeatable_keys(&self) -> PyResult<bool> {
        let Some(script) = &self.game().script else { return Ok(true) };
        Python::attach(|py| script.rules.plain_key.0.getattr(py, "are_repeatable")?.extract(py))
    }

    /// Looks at the table with the root of `tree`. That takes a search where a repetition or a clock
    /// could undo a win.
    fn look_up<T: Send + 'static>(
        &self,
        py: Python<'_>,
        tree: &Tree,
        look: fn(&AnyTablebase, &AnyTree) -> T,
    ) -> PyResult<T> {
        let table = self.for_game(tree.game())?;
        if tree.tree.is_view() {
            refuse!("a tablebase is of the whole game: probe it with the tree beneath the view");
        }
        let root = tree.tree.clone();
        Job::new(py, tree.game(), None)?.run_aside(py, move || Ok(look(&table, &root)))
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
        if tree.tree.is_view() {
            refuse!("a tablebase is of the whole game: build it from the tree beneath the view");
        }
        let game = tree.game();
        let mut builder = Builder::new().threads(options.threads(py, "threads", game)?);
        builder = builder.symmetry(options.switch("symmetry"));
        builder = given(builder, options.bytes("memory")?, Builder::memory);
        builder = given(builder, options.number("tolerance", 0.0..=1.0)?, Builder::tolerance);
        options.finish()?;

        let job = Job::new(py, game, progress)?;
        let (listener, root) = (job.clone(), tree.tree.clone());
        let builder = builder.progress(move |progress| tell(&listener, progress));
        let table = job.run_aside(py, move || builder.build_any(&root))?;
        Ok(Self { table, keeper: tree.keeper.clone_ref(py) })
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, tree: &Tree) -> PyResult<Self> {
        let start = tree.game().start.clone();
        let load = move || AnyTablebase::load(path, &start);
        let table = Job::new(py, tree.game(), None)?.run_aside(py, load)?;
        Ok(Self { table, keeper: tree.keeper.clone_ref(py) })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        if !self.has_repeatable_keys()? {
            refuse!("another run could not read the file: {KEY_ADVICE}");
        }
        let table = self.table.clone();
        Job::new(py, self.game(), None)?.run_aside(py, move || table.save(path))
    }

    #[getter]
    fn positions(&self) -> u64 {
        self.table.positions()
    }

    fn probe(&self, py: Python<'_>, tree: &Tree) -> PyResult<Option<Entry>> {
        let value = self.look_up(py, tree, AnyTablebase::probe_in)?;
        Ok(value.map(|value| self.entry(value)))
    }

    fn moves(&self, py: Python<'_>, tree: &Tree) -> PyResult<Option<Vec<ValuedMove>>> {
        let moves = self.look_up(py, tree, AnyTablebase::moves_in)?;
        let to_python =
            |(mv, value)| Ok((tree.game().value_of(py, tree.tree.state(), mv)?, self.entry(value)));
        moves.map(|moves| moves.into_iter().map(to_python).collect()).transpose()
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.keeper)
    }
}
