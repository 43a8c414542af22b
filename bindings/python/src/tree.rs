//! A handle on a tree. `plytree/_tree.py` wraps it, and documents it.

use std::sync::Arc;

use plytree::book::Record;
use plytree::cli::App;
use plytree::games::AnyGame;
use plytree::search::Registry;
use plytree::{Game as _, Notation, Retention, Score};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{PyTraverseError, PyVisit};

use crate::failure::{catching, exception, refuse};
use crate::game::Game;
use crate::job::Job;
use crate::keeper::{Keeper, ViewFunction};
use crate::node::Node;
use crate::options::{Options, given};
use crate::score;
use crate::script::{Rules, Script, State};

pub type AnyTree = plytree::Tree<AnyGame>;

const USUAL_MEMORY: usize = 64 << 20;
/// Each view adds to the stack that a visit takes.
const MOST_VIEWS: usize = 32;

#[pyclass(frozen, module = "plytree._core")]
pub struct Tree {
    pub tree: AnyTree,
    pub keeper: Py<Keeper>,
    views: usize,
}

/// What a tree may remember.
struct Allowance {
    retention: Retention,
    memory: usize,
    cache: Option<usize>,
}

impl Allowance {
    fn read(options: &mut Options, usual: Retention) -> PyResult<Self> {
        let retention = match options.text("retain").as_deref() {
            None => usual,
            Some("never") => Retention::Never,
            Some("revisited") => Retention::Revisited,
            Some("all") => Retention::All,
            Some(other) => refuse!("retain is 'never', 'revisited' or 'all', not {other:?}"),
        };
        let memory = options.bytes("memory")?.unwrap_or(USUAL_MEMORY);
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
        Ok(Self { tree, keeper, views: 0 })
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

    fn with_layer(&self, py: Python<'_>, lay: impl FnOnce(&AnyTree) -> AnyTree) -> PyResult<Self> {
        if self.views >= MOST_VIEWS {
            refuse!("a tree can have at most {MOST_VIEWS} views");
        }
        Ok(Self { tree: lay(&self.tree), keeper: self.keeper.clone_ref(py), views: self.views + 1 })
    }

    /// A view that calls a Python function.
    fn with_function(
        &self,
        function: Bound<PyAny>,
        lay: impl FnOnce(&AnyTree, Arc<ViewFunction>) -> AnyTree,
    ) -> PyResult<Self> {
        let py = function.py();
        let view = Arc::new(ViewFunction {
            function: function.unbind(),
            beneath: self.keeper.clone_ref(py),
        });
        let keeper = Py::new(py, Keeper { game: self.game().clone(), view: Some(view.clone()) })?;
        Ok(Self { keeper, ..self.with_layer(py, |tree| lay(tree, view))? })
    }
}

impl ViewFunction {
    fn call<T>(&self, child: &plytree::Node<AnyGame>, read: fn(Bound<PyAny>) -> PyResult<T>) -> T {
        let make_node = Node::for_view(child);
        let call =
            |py: Python<'_>| read(self.function.bind(py).call1((make_node(py, &self.beneath),))?);
        self.beneath.get().game.call_out(call)
    }

    fn map(&self, state: &AnyGame, fitness: Score) -> Score {
        let game = &self.beneath.get().game;
        let exported = crate::game::scripted(state).map(State::export);
        game.call_out(|py| {
            let state = exported.map_or_else(|| game.state_value(py, state), Ok)?;
            score::read(&self.function.bind(py).call1((state, fitness.get()))?)
        })
    }
}

/// A number, or a tuple of numbers, as a key that is in the same order.
fn sort_key(reply: Bound<PyAny>) -> PyResult<Vec<i64>> {
    let numbers = reply.extract().map(|only: f64| vec![only]).or_else(|_| reply.extract());
    let Ok(numbers) = numbers else {
        refuse!("a view sorts by a number or a tuple of numbers, not by {reply:?}");
    };
    let in_order = |number: f64| {
        let size = number.abs().to_bits() as i64;
        if number < 0.0 { -size } else { size }
    };
    Ok(numbers.into_iter().map(in_order).collect())
}

#[pymethods]
impl Tree {
    #[staticmethod]
    fn shipped(py: Python<'_>, spec: &str, mut options: Options) -> PyResult<Self> {
        let (start, registry) =
            py.detach(|| App::with_shipped_games().start(spec)).map_err(exception)?;
        let mut tree = Allowance::read(&mut options, Retention::Revisited)?.tree_at(&start);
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
        let allowance = Allowance::read(&mut options, Retention::All)?;
        options.finish()?;
        let bytes = if allowance.retention == Retention::Never { 0 } else { allowance.memory };
        let script = Script::new(state, rules, bytes)?;
        let _pass = script.gate.enter(py)?;
        catching(|| {
            let start = AnyGame::new(State::start(py, &script)?);
            let tree = allowance.tree_at(&start);
            Self::first(
                py,
                tree,
                Game { start, registry: Registry::new(), script: Some(script.clone()) },
            )
        })
    }

    #[staticmethod]
    fn at(py: Python<'_>, node: &Node) -> PyResult<Self> {
        let tree = node.keeper.get().game.enter(py, || Ok(AnyTree::clone(&node.node)))?;
        let keepers = std::iter::successors(Some(node.keeper.get()), |keeper| {
            keeper.view.as_ref().map(|view| view.beneath.get())
        });
        let views = keepers.count() - 1;
        Ok(Self { tree, keeper: node.keeper.clone_ref(py), views })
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
        Ok(Self { tree, keeper: self.keeper.clone_ref(py), views: self.views })
    }

    fn count_lines(&self, py: Python<'_>, plies: u8) -> PyResult<u64> {
        let job = Job::new(py, self.game(), None)?;
        job.run(py, || Ok(count_lines(&self.tree.root(), plies, &job)))
    }

    fn check(&self, py: Python<'_>, games: u32) -> PyResult<()> {
        let job = Job::new(py, self.game(), None)?;
        job.run(py, || plytree::lab::check_game(self.tree.state(), games))
    }

    fn filter(&self, keep: Bound<PyAny>) -> PyResult<Self> {
        self.with_function(keep, |tree, view| {
            tree.filter(move |child| view.call(child, |it| it.is_truthy()))
        })
    }

    fn sort_by_key(&self, key: Bound<PyAny>) -> PyResult<Self> {
        self.with_function(key, |tree, view| {
            tree.sort_by_key(move |child| view.call(child, sort_key))
        })
    }

    fn map_fitness(&self, function: Bound<PyAny>) -> PyResult<Self> {
        self.with_function(function, |tree, view| {
            tree.map_fitness(move |state, it| view.map(state, it))
        })
    }

    fn keep_first(&self, py: Python<'_>, count: usize) -> PyResult<Self> {
        self.with_layer(py, |tree| tree.keep_first(count))
    }

    fn keep_best(&self, py: Python<'_>, count: usize) -> PyResult<Self> {
        self.with_layer(py, |tree| tree.keep_best(count))
    }

    fn to_depth(&self, py: Python<'_>, plies: u32) -> PyResult<Self> {
        self.with_layer(py, |tree| tree.to_depth(plies))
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
