//! The library's owned nodes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use plytree::games::{AnyGame, AnyMove};
use plytree::{Game as _, Notation, OwnedNode};
use pyo3::exceptions::{PyRuntimeError, PyStopIteration};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::failure::refuse;
use crate::game::{Game, turn_of};
use crate::keeper::Keeper;
use crate::run::allowed_moves;

/// A position in a tree, and the path to it. It computes nothing until it is asked.
///
/// Two nodes are equal if the same moves lead to both from the start of one game.
#[pyclass(frozen, module = "plytree")]
pub struct Node {
    pub node: OwnedNode<AnyGame>,
    pub keeper: Py<Keeper>,
    /// The position above and the move from it, if the node has been cut off from its path.
    above: Option<(AnyGame, AnyMove)>,
}

impl Node {
    pub fn new(py: Python<'_>, node: OwnedNode<AnyGame>, keeper: &Py<Keeper>) -> Self {
        Self { node, keeper: keeper.clone_ref(py), above: None }
    }

    /// This root, as the child of a position by a move.
    pub fn below(self, above: Option<(AnyGame, AnyMove)>) -> Self {
        Self { above, ..self }
    }

    fn game(&self) -> &Arc<Game> {
        &self.keeper.get().game
    }

    fn look<T>(&self, py: Python<'_>, look: impl FnOnce(&OwnedNode<AnyGame>) -> T) -> PyResult<T> {
        self.game().enter(py, || Ok(look(&self.node)))
    }

    fn above(&self) -> Option<(AnyGame, AnyMove)> {
        match self.node.parent() {
            Some(parent) => Some((parent.state().clone(), self.node.last_move()?)),
            None => self.above.clone(),
        }
    }

    /// The moves from the start of the game.
    fn whole_line(&self) -> Vec<AnyMove> {
        self.node.tree().history().moves().chain(self.node.line()).collect()
    }

    fn require_sides(&self, what: &str) -> PyResult<()> {
        if !self.node.state().has_sides() {
            refuse!("{what} is for two players with a zero sum: use payoffs and fitnesses");
        }
        Ok(())
    }
}

#[pymethods]
impl Node {
    /// The move that led here, or `None` at the start of the game.
    #[getter]
    fn r#move(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let game = self.game();
        if let Some((state, mv)) = self.above() {
            return game.value_of(py, &state, mv).map(Some);
        }
        let start = self.node.tree().history().start();
        Ok(game.values_of_line(py, start, &self.whole_line())?.pop())
    }

    /// The moves from the root to here.
    #[getter]
    fn line(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.game().values_of_line(py, self.node.tree().state(), &self.node.line())
    }

    /// The node above, or `None` at the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        let parent = match &self.above {
            Some((state, _)) => Some(self.look(py, |it| it.restarted(state.clone()).owned_root())?),
            None => self.node.parent(),
        };
        Ok(parent.map(|parent| Self::new(py, parent, &self.keeper)))
    }

    /// The plies from the root.
    #[getter]
    fn ply(&self) -> u32 {
        self.node.ply()
    }

    /// The player to move, from 0, or `CHANCE`.
    #[getter]
    fn turn(&self) -> i64 {
        turn_of(self.node.state())
    }

    /// The state of a game in Python, or a shipped game's `Position`.
    #[getter]
    fn state(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.game().enter(py, || self.game().state_value(py, self.node.state()))
    }

    /// The position's 64-bit hash, memoized.
    #[getter]
    fn hash(&self, py: Python<'_>) -> PyResult<u64> {
        self.look(py, |node| node.hash().0)
    }

    /// The evaluation function's score for the player to move, memoized. It ignores the end of the game.
    #[getter]
    fn fitness(&self, py: Python<'_>) -> PyResult<i32> {
        self.look(py, |node| node.fitness().get())
    }

    /// The fitness for each player.
    #[getter]
    fn fitnesses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.look(py, OwnedNode::fitnesses)?.iter().map(|it| it.get()))
    }

    /// `None`, or the first player's payoff. Unless two play for a zero sum, it has every player's.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let payoffs = self.look(py, OwnedNode::payoffs)?;
        self.game().outcome_value(py, payoffs, self.node.state().has_sides())
    }

    /// What each player gets, or `None` if the game goes on.
    #[getter]
    fn payoffs<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let payoffs = self.look(py, OwnedNode::payoffs)?;
        payoffs.map(|payoffs| self.game().payoffs_value(py, payoffs)).transpose()
    }

    /// The score of a node that a search need not go below, or else `None`.
    ///
    /// That is so at the end of the game, at a repetition, in a tablebase, and where a view shows no move.
    #[getter]
    fn verdict(&self, py: Python<'_>) -> PyResult<Option<i32>> {
        self.require_sides("verdict")?;
        self.look(py, |node| node.verdict().map(|score| score.get()))
    }

    /// The score with no search: the verdict if there is one, and otherwise the fitness.
    #[getter]
    fn score(&self, py: Python<'_>) -> PyResult<i32> {
        self.require_sides("score")?;
        self.look(py, |node| node.score().get())
    }

    /// Whether the side that moved into this node moves again, so that a score keeps its sign.
    #[getter]
    fn keeps_turn(&self) -> bool {
        self.above().is_some_and(|(parent, _)| parent.turn() == self.node.turn())
    }

    /// The probability of the move that led here, or `None` if a player chose it.
    #[getter]
    fn probability(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        let Some((parent, mv)) = self.above().filter(|(parent, _)| parent.is_chance()) else {
            return Ok(None);
        };
        let odds = |&mv: &AnyMove| f64::from(parent.odds(mv));
        self.look(py, |_| Some(odds(&mv) / parent.legal_moves().iter().map(odds).sum::<f64>()))
    }

    /// The moves to the children, in their order.
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let moves =
            self.look(py, |node| allowed_moves(node).unwrap_or_else(|| node.moves().to_vec()))?;
        moves.into_iter().map(|mv| self.game().value_of(py, self.node.state(), mv)).collect()
    }

    /// The children in static order. Each is made only when the iterator reaches it.
    fn children(&self, py: Python<'_>) -> PyResult<Children> {
        let rest = self.look(py, |node| -> Rest {
            let Some(moves) = allowed_moves(node) else { return Box::new(node.children()) };
            Box::new(
                node.children()
                    .filter(move |it| it.last_move().is_some_and(|mv| moves.contains(&mv))),
            )
        })?;
        Ok(Children { rest: Mutex::new(rest), keeper: self.keeper.clone_ref(py) })
    }

    /// The child by a legal move that no view hides.
    fn child(&self, py: Python<'_>, r#move: &Bound<PyAny>) -> PyResult<Self> {
        let game = self.game();
        let child =
            game.enter(py, || Ok(self.node.child(game.read_move(self.node.state(), r#move)?)))?;
        let Some(child) = child else { refuse!("a view hides the move {:?}", r#move) };
        Ok(Self::new(py, child, &self.keeper))
    }

    fn __eq__(&self, other: &Self) -> bool {
        let start = |it: &Self| it.node.tree().history().start().clone();
        let is_same_game = self.game().check_is(other.game(), "a node").is_ok();
        is_same_game
            && self.whole_line() == other.whole_line()
            && crate::game::is_same_position(&start(self), &start(other))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.whole_line().hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let line = self.line(py)?.into_pyobject(py)?;
        Ok(format!("<Node of {} at {line:?}>", self.node.state().name()))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.keeper)
    }
}

type Rest = Box<dyn Iterator<Item = OwnedNode<AnyGame>> + Send>;

/// An iterator over a node's children.
#[pyclass(frozen, module = "plytree._core")]
pub struct Children {
    rest: Mutex<Rest>,
    keeper: Py<Keeper>,
}

#[pymethods]
impl Children {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Node>> {
        // Only a game that has a gate calls Python here, so no thread waits for this lock.
        let next = || Ok(self.rest.lock().unwrap_or_else(PoisonError::into_inner).next());
        let child = self.keeper.get().game.enter(py, next).map_err(|error| {
            if !error.is_instance_of::<PyStopIteration>(py) {
                return error;
            }
            // It would end the loop in silence. A generator does the same (PEP 479).
            let wrapper = PyRuntimeError::new_err("the game raised StopIteration");
            wrapper.set_cause(py, Some(error));
            wrapper
        })?;
        Ok(child.map(|child| Node::new(py, child, &self.keeper)))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.keeper)
    }
}
