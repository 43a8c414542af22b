//! A handle on a tree. `plytree/_tree.py` wraps it, and documents it.

use std::sync::Arc;

use plytree::book::Record;
use plytree::cli::App;
use plytree::games::AnyGame;
use plytree::search::Registry;
use plytree::{Game as _, Notation, Retention};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{PyTraverseError, PyVisit};

use crate::failure::{exception, guarded, refuse};
use crate::game::Game;
use crate::job::Job;
use crate::keeper::{Keeper, Layer};
use crate::node::Node;
use crate::options::{Options, given, plies};
use crate::script::{Rules, Script, State};

pub type AnyTree = plytree::Tree<AnyGame>;

const USUAL_MEMORY: usize = 64 << 20;
/// A game in Python has more, and its nodes get only one part in so many. The rest is for the answers
/// of its rules, which are far larger, and should last as long as the nodes do.
const USUAL_MEMORY_OF_A_SCRIPT: usize = 256 << 20;
const PARTS_OF_MEMORY: usize = 16;
/// Each view adds to the stack that a visit takes.
const MOST_VIEWS: usize = 32;

#[pyclass(frozen, module = "plytree._core")]
pub struct Tree {
    pub tree: AnyTree,
    pub keeper: Py<Keeper>,
}

/// What a tree may remember.
struct Allowance {
    retention: Retention,
    memory: usize,
    cache: Option<usize>,
}

impl Allowance {
    fn read(options: &mut Options, usual: Retention, usual_memory: usize) -> PyResult<Self> {
        let retention = match options.text("retain").as_deref() {
            None => usual,
            Some("never") => Retention::Never,
            Some("revisited") => Retention::Revisited,
            Some("all") => Retention::All,
            Some(other) => refuse!("retain is 'never', 'revisited' or 'all', not {other:?}"),
        };
        let memory = options.bytes("memory")?.unwrap_or(usual_memory);
        Ok(Self { retention, memory, cache: options.bytes("cache")? })
    }

    fn tree_at(&self, start: &AnyGame) -> AnyTree {
        let tree =
            AnyTree::new(start.clone()).with_retention(self.retention).with_budget(self.memory);
        given(tree, self.cache, |tree, bytes| tree.with_cache(bytes))
    }
}

impl Tree {
    fn first(py: Python<'_>, tree: AnyTree, game: Game) -> PyResult<Self> {
        let keeper = Py::new(py, Keeper { game: Arc::new(game), view: None })?;
        Ok(Self { tree, keeper })
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.keeper.get().game
    }

    /// Whether it is anywhere but at the start of its game.
    pub fn has_moved(&self) -> bool {
        let history = self.tree.history();
        history.moves().len() > 0
            || !crate::game::is_same_position(history.start(), &self.game().start)
    }

    /// Whether any of its views has a Python function.
    pub fn has_functions(&self, py: Python<'_>) -> bool {
        self.keeper.get().layers().any(|layer| !layer.function.is_none(py))
    }

    fn with_layer(
        &self,
        function: Bound<PyAny>,
        lay: impl FnOnce(&AnyTree, Arc<Layer>) -> AnyTree,
    ) -> PyResult<Self> {
        if self.keeper.get().layers().count() >= MOST_VIEWS {
            refuse!("a tree can have at most {MOST_VIEWS} views");
        }
        let py = function.py();
        let beneath = self.keeper.clone_ref(py);
        let layer = Arc::new(Layer { function: function.unbind(), beneath });
        let keeper = Py::new(py, Keeper { game: self.game().clone(), view: Some(layer.clone()) })?;
        Ok(Self { tree: lay(&self.tree, layer), keeper })
    }
}

#[pymethods]
impl Tree {
    #[staticmethod]
    fn shipped(py: Python<'_>, spec: &str, mut options: Options) -> PyResult<Self> {
        let (start, registry) =
            py.detach(|| App::with_shipped_games().start(spec)).map_err(exception)?;
        let allowance = Allowance::read(&mut options, Retention::Revisited, USUAL_MEMORY)?;
        let mut tree = allowance.tree_at(&start);
        if let Some(position) = options.text("position") {
            let replayed = Record::at(&start, &position).and_then(|record| record.replay(&tree));
            tree = replayed.map_err(|error| exception(error.within("position")))?;
        }
        options.finish()?;
        Self::first(py, tree, Game { start, registry, script: None })
    }

    #[staticmethod]
    fn scripted(state: Bound<PyAny>, rules: Rules, mut options: Options) -> PyResult<Self> {
        let py = state.py();
        let mut allowance =
            Allowance::read(&mut options, Retention::All, USUAL_MEMORY_OF_A_SCRIPT)?;
        options.finish()?;
        let for_nodes = allowance.memory / PARTS_OF_MEMORY;
        let retains = allowance.retention != Retention::Never;
        let script =
            Script::new(py, rules, if retains { allowance.memory - for_nodes } else { 0 })?;
        allowance.memory = for_nodes;

        let start = guarded(|| {
            let _pass = script.gate.enter(py)?;
            Ok(AnyGame::new(State::start(&script, state.unbind())))
        })?;
        let tree = allowance.tree_at(&start);
        Self::first(py, tree, Game { start, registry: Registry::new(), script: Some(script) })
    }

    #[staticmethod]
    fn at(py: Python<'_>, node: &Node) -> PyResult<Self> {
        let tree = node.keeper.get().game.enter(py, || Ok(AnyTree::clone(&node.node)))?;
        Ok(Self { tree, keeper: node.keeper.clone_ref(py) })
    }

    #[getter]
    fn root(&self, py: Python<'_>) -> Node {
        Node::new(py, self.tree.owned_root(), &self.keeper)
    }

    #[getter]
    fn name(&self) -> String {
        self.tree.state().name()
    }

    #[getter]
    fn players(&self) -> usize {
        self.tree.state().players().count()
    }

    #[getter]
    fn has_sides(&self) -> bool {
        self.tree.state().has_sides()
    }

    #[getter]
    fn payoff_step(&self) -> f64 {
        self.game().payoff_step()
    }

    #[getter]
    fn history(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let history = self.tree.history();
        self.game().values_of_line(py, history.start(), &Vec::from_iter(history.moves()))
    }

    #[getter]
    fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    fn draw(&self, py: Python<'_>) -> PyResult<String> {
        self.game().enter(py, || Ok(self.tree.state().draw(&plytree::rules::View::default())))
    }

    /// Each of `values` is a move, or else text that has a line of them.
    fn play(&self, py: Python<'_>, values: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let game = self.game();
        let play = |tree: AnyTree, value: &Bound<PyAny>| {
            py.check_signals()?;
            let played = match (game.find_move(tree.state(), value)?, value.cast::<PyString>()) {
                (Some(mv), _) => tree.play(mv),
                (None, Ok(line)) => tree.play_line(line.to_str()?),
                (None, Err(_)) => tree.play(game.read_move(tree.state(), value)?),
            };
            played.map_err(exception)
        };
        let tree = game.enter(py, || values.iter().try_fold(self.tree.clone(), play))?;
        Ok(Self { tree, keeper: self.keeper.clone_ref(py) })
    }

    fn count_lines(&self, py: Python<'_>, length: i64) -> PyResult<u64> {
        let length = plies("the length of a line", length)?;
        let job = Job::new(py, self.game(), None)?;
        job.run_here(py, || Ok(count_lines(&self.tree.root(), length, &job)))
    }

    fn check(&self, py: Python<'_>, games: u32) -> PyResult<()> {
        let check = || plytree::lab::check_game(self.tree.state(), games).map_err(exception);
        self.game().enter(py, check)
    }

    fn filter(&self, keep: Bound<PyAny>) -> PyResult<Self> {
        self.with_layer(keep, |tree, layer| tree.filter(move |child| layer.keeps(child)))
    }

    fn sort_by_key(&self, key: Bound<PyAny>) -> PyResult<Self> {
        self.with_layer(key, |tree, layer| tree.sort_by_key(move |child| layer.sort_key(child)))
    }

    fn map_fitness(&self, function: Bound<PyAny>) -> PyResult<Self> {
        self.with_layer(function, |tree, layer| {
            tree.map_fitness(move |state, fitness| layer.map(state, fitness))
        })
    }

    fn keep_first(&self, py: Python<'_>, count: usize) -> PyResult<Self> {
        self.with_layer(py.None().into_bound(py), |tree, _| tree.keep_first(count))
    }

    fn keep_best(&self, py: Python<'_>, count: usize) -> PyResult<Self> {
        self.with_layer(py.None().into_bound(py), |tree, _| tree.keep_best(count))
    }

    fn to_depth(&self, py: Python<'_>, plies: u32) -> PyResult<Self> {
        self.with_layer(py.None().into_bound(py), |tree, _| tree.to_depth(plies))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.keeper)
    }
}

/// As the library's walk counts them, but it gives up once `job` has failed.
fn count_lines(node: &plytree::Node<AnyGame>, plies: u8, job: &Job) -> u64 {
    match plies {
        0 => 1,
        1 => node.moves().len() as u64,
        _ if job.poll() => 0,
        _ => node.children().map(|child| count_lines(&child, plies - 1, job)).sum(),
    }
}
