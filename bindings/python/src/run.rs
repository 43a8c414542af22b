//! A search in progress, lent to a strategy in Python. `plytree/_run.py` wraps it, and documents it.
//!
//! The library's run lives on the stack, and a Python object may outlive any frame. So the object
//! holds only a number, and finds the run in a scoped thread-local.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plytree::games::{AnyGame, AnyMove};
use plytree::search::{Cutoff, Depth, Line};
use plytree::{OwnedNode, Score, Window};
use pyo3::exceptions::{PyBaseException, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit, create_exception};
use scoped_tls_hkt::scoped_thread_local;

use crate::failure::refuse;
use crate::game::Game;
use crate::keeper::Keeper;
use crate::node::Node;
use crate::options::plies;
use crate::score;

type AnyRun<'a> = plytree::search::Run<'a, AnyGame>;

create_exception!(plytree._core, Stopped, PyBaseException, "A limit has ended the search.");

/// A run whose lifetime is hidden.
trait Lender {
    fn number(&self) -> u64;
    fn show(&self, look: &mut dyn FnMut(&AnyRun<'_>));
}

impl Lender for (u64, &AnyRun<'_>) {
    fn number(&self) -> u64 {
        self.0
    }

    fn show(&self, look: &mut dyn FnMut(&AnyRun<'_>)) {
        look(self.1);
    }
}

scoped_thread_local!(static CURRENT: for<'a> &'a (dyn Lender + 'a));

/// Calls `look` with this thread's innermost run and its number, if there is one.
fn with_current<T>(look: impl FnOnce(u64, &AnyRun<'_>) -> T) -> Option<T> {
    if !CURRENT.is_set() {
        return None;
    }
    let mut look = Some(look);
    let mut seen = None;
    CURRENT.with(|lender| {
        lender.show(&mut |run| seen = look.take().map(|look| look(lender.number(), run)))
    });
    seen
}

/// Calls `strategy` with `run` as a Python object.
pub fn lend(
    run: &AnyRun<'_>,
    keeper: &Py<Keeper>,
    strategy: impl FnOnce(&Bound<Run>) -> PyResult<()>,
) {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    let number = RUNS.fetch_add(1, Relaxed);
    let call = |py: Python<'_>| {
        let lent = Bound::new(py, Run { number, keeper: keeper.clone_ref(py) })?;
        unless_stopped(py, strategy(&lent)).map(drop)
    };
    CURRENT.set(&(number, run), || keeper.get().game.call_out(call));
}

fn unless_stopped<T>(py: Python<'_>, result: PyResult<T>) -> PyResult<Option<T>> {
    match result {
        Err(error) if error.is_instance_of::<Stopped>(py) => Ok(None),
        result => result.map(Some),
    }
}

fn is_in(run: &AnyRun<'_>, node: &OwnedNode<AnyGame>) -> bool {
    std::ptr::eq(node.tree(), run.owned_root().tree())
}

/// If `node` is the root of a search that is confined to some of its moves, those moves. A strategy
/// in Python then obeys `only` and `lines` with no code of its own.
pub fn allowed_moves(node: &OwnedNode<AnyGame>) -> Option<Vec<AnyMove>> {
    let allowed = |_, run: &AnyRun<'_>| {
        let is_confined = node.ply() == 0 && !run.allows_all() && is_in(run, node);
        is_confined
            .then(|| node.moves().iter().copied().filter(|&mv| run.allows_move(mv)).collect())
    };
    with_current(allowed).flatten()
}

#[pyclass(frozen, module = "plytree._core")]
pub struct Run {
    number: u64,
    keeper: Py<Keeper>,
}

impl Run {
    fn game(&self) -> &Game {
        &self.keeper.get().game
    }

    fn with<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&AnyRun<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        let if_own = |number, run: &AnyRun<'_>| {
            (number == self.number).then(|| self.game().enter(py, || work(run)))
        };
        let advice =
            "a run can be used only during its search, and on the thread that it was given to";
        with_current(if_own).flatten().unwrap_or_else(|| Err(PyRuntimeError::new_err(advice)))
    }

    fn at<T>(
        &self,
        py: Python<'_>,
        node: &Node,
        work: impl FnOnce(&AnyRun<'_>, &plytree::Node<AnyGame>) -> T,
    ) -> PyResult<T> {
        self.with(py, |run| {
            if !is_in(run, &node.node) {
                refuse!("that node is not below run.root");
            }
            Ok(node.node.inspect(|node| work(run, node)))
        })
    }

    /// A score and a legal line from the root, which starts with a move that the run allows.
    fn read_line(&self, run: &AnyRun<'_>, result: &Bound<PyAny>) -> PyResult<Line<AnyMove>> {
        let Ok((score, values)) = result.extract::<(Bound<PyAny>, Vec<Bound<PyAny>>)>() else {
            refuse!("a search gives a score and a list of moves, not {result:?}");
        };
        let moves = self.game().read_line(run.root().state(), &values)?;
        if !moves.first().is_some_and(|&mv| run.allows_move(mv)) {
            refuse!("a search's line must start with one of run.root.moves(), unlike {values:?}");
        }
        let score = score::read_whole(&score)?;
        if score.get().abs() == Score::INFINITY.get() {
            refuse!("a search's score cannot be infinite: take it from run.leaf()");
        }
        Ok(Line::new(score, moves))
    }
}

#[pymethods]
impl Run {
    #[getter]
    fn root(&self, py: Python<'_>) -> PyResult<Node> {
        self.with(py, |run| Ok(Node::new(py, run.owned_root(), &self.keeper)))
    }

    #[getter]
    fn depth(&self, py: Python<'_>) -> PyResult<u8> {
        self.with(py, |run| Ok(run.horizon().0))
    }

    #[getter]
    fn seed(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, |run| Ok(run.rng().bits()))
    }

    /// `work` gives the node's score, or a tuple that starts with it.
    fn visit(
        &self,
        node: &Node,
        alpha: &Bound<PyAny>,
        beta: &Bound<PyAny>,
        work: &Bound<PyAny>,
    ) -> PyResult<Py<PyAny>> {
        let window = Window { alpha: score::read(alpha)?, beta: score::read(beta)? };
        let call = |py: Python<'_>| {
            let Some(reply) = unless_stopped(py, work.call0())? else {
                return Ok((Score::ZERO, None));
            };
            let first =
                reply.cast::<PyTuple>().map_or_else(|_| Ok(reply.clone()), |it| it.get_item(0))?;
            Ok((score::read(&first)?, Some(reply.unbind())))
        };
        let reply = self.at(work.py(), node, |run, node| {
            let mut reply = None;
            run.visit(node, window, || {
                let score;
                (score, reply) = self.game().call_out(call);
                score
            });
            reply.filter(|_| !run.stopped())
        })?;
        reply.ok_or_else(|| Stopped::new_err(()))
    }

    fn leaf(&self, py: Python<'_>, node: &Node) -> PyResult<i32> {
        self.at(py, node, |run, node| run.leaf(node).get())
    }

    fn cutoff(&self, py: Python<'_>, child: &Node) -> PyResult<()> {
        let Some((parent, mv)) = child.node.parent().zip(child.node.last_move()) else {
            refuse!("a cut-off is caused by a child, and that is the root");
        };
        self.at(py, &Node::new(py, parent, &self.keeper), |run, parent| {
            let place = parent.moves().iter().position(|&known| known == mv);
            run.cutoff(parent, Cutoff::Move(mv), place.map_or(0, |place| place as u32 + 1));
        })
    }

    fn next_simulation(&self, py: Python<'_>) -> PyResult<bool> {
        self.with(py, |run| Ok(run.next_pass() && run.visit_position() && run.count_simulation()))
    }

    fn deepen(&self, search: &Bound<PyAny>) -> PyResult<()> {
        let py = search.py();
        self.with(py, |run| {
            run.deepen(|Depth(depth)| {
                let call = |_: Python<'_>| unless_stopped(py, search.call1((depth,)));
                match self.game().call_out(call) {
                    Some(result) => crate::failure::or_raise(self.read_line(run, &result)),
                    None => Line::new(Score::ZERO, Vec::new()),
                }
            });
            Ok(())
        })
    }

    /// With no `depth`, it is the length of the line.
    fn publish(&self, depth: Option<i64>, result: &Bound<PyAny>) -> PyResult<()> {
        let depth = depth.map(|depth| plies("depth", depth)).transpose()?;
        self.with(result.py(), |run| {
            let line = self.read_line(run, result)?;
            let length = line.moves.len().try_into().unwrap_or(u8::MAX);
            run.publish(Depth(depth.unwrap_or(length)), vec![line]);
            Ok(())
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.keeper)
    }
}
