//! A position of a shipped game.

use std::sync::Arc;

use plytree::games::AnyGame;
use plytree::rules::View;
use plytree::{Game as _, Notation};
use pyo3::prelude::*;

use crate::arrays::observations;
use crate::game::{Game, turn_of};

/// A position of a shipped game. It has the methods of a game in Python, and its moves are text.
#[pyclass(frozen, module = "plytree")]
pub struct Position {
    game: Arc<Game>,
    state: AnyGame,
}

impl Position {
    pub fn new(game: Arc<Game>, state: AnyGame) -> Self {
        Self { game, state }
    }
}

#[pymethods]
impl Position {
    /// The player to move, from 0, or `CHANCE`.
    fn turn(&self) -> i64 {
        turn_of(&self.state)
    }

    /// The legal moves.
    fn moves(&self) -> Vec<String> {
        self.state.legal_moves().iter().map(|&mv| self.state.write_move(mv)).collect()
    }

    /// The position after a move.
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<Self> {
        let mv = self.game.read_move(&self.state, r#move)?;
        Ok(Self::new(self.game.clone(), self.state.after(mv)))
    }

    /// `None`, or the first player's payoff. Unless two play for a zero sum, it has every player's.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.game.outcome_value(py, self.state.payoffs(), self.state.has_sides())
    }

    /// The Zobrist hash.
    fn key(&self) -> u64 {
        self.state.hash().0
    }

    /// The board as a network sees it: an array of planes, rows and columns.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        observations(py, [&self.state])?.get_item(0)
    }

    /// The length of a network's policy.
    #[getter]
    fn move_count(&self) -> usize {
        self.state.policy_size()
    }

    /// A legal move's place in a network's policy.
    fn move_number(&self, r#move: &Bound<PyAny>) -> PyResult<usize> {
        Ok(self.state.policy_index(self.game.read_move(&self.state, r#move)?))
    }

    /// The position in one line, such as FEN, if the game has such a form.
    #[getter]
    fn text(&self) -> Option<String> {
        self.state.write_position()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.state.name() == other.state.name() && self.key() == other.key()
    }

    fn __hash__(&self) -> u64 {
        self.key()
    }

    /// It never changes, so it is its own copy.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __str__(&self) -> String {
        self.state.draw(&View::default())
    }

    fn __repr__(&self) -> String {
        format!(
            "<Position of {}: {}>",
            self.state.name(),
            self.text().unwrap_or(self.state.hash().to_string())
        )
    }
}
