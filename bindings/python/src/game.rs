//! One game, whether it is written in Rust or in Python, and its moves and states as Python values.

use std::sync::Arc;

use plytree::book::Record;
use plytree::games::{AnyGame, AnyMove};
use plytree::rules::Coalition;
use plytree::search::Registry;
use plytree::{Game as _, Notation, Payoffs};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::PyTuple;

use crate::exit;
use crate::failure::{exception, guarded, or_raise, refuse};
use crate::gate::this_thread;
use crate::position::Position;
use crate::script::{Script, State};

pub struct Game {
    pub start: AnyGame,
    pub registry: Registry<AnyGame>,
    /// The rules, if they are written in Python.
    pub script: Option<Arc<Script>>,
}

impl Game {
    /// Every call from Python that may ask the rules or a view goes through here.
    pub fn enter<T>(&self, py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        guarded(|| {
            let _pass = self.script.as_ref().map(|script| script.gate.enter(py)).transpose()?;
            work()
        })
    }

    /// Every call from the library to a view, a strategy or a network goes through here.
    pub fn call_out<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        or_raise(exit::check(this_thread()));
        let Some(script) = &self.script else { return or_raise(Python::attach(work)) };
        or_raise(script.gate.check_inside());
        or_raise(Python::attach(|py| script.gate.step_out(py, || work(py))))
    }

    /// Fails unless `other` has the same rules. `what` names the thing that is of `other`.
    pub fn check_is(&self, other: &Self, what: &str) -> PyResult<()> {
        let [name, others_name] = [self, other].map(|game| game.start.name());
        if name != others_name || self.start.rules_key() != other.start.rules_key() {
            refuse!("{what} is of another game: {others_name}, where this is {name}");
        }
        Ok(())
    }

    /// The game that led to a `tree` of `other`, in this game's own positions and moves.
    pub fn adopt(
        &self,
        py: Python<'_>,
        other: &Self,
        tree: &plytree::Tree<AnyGame>,
        what: &str,
    ) -> PyResult<Record<AnyGame>> {
        self.check_is(other, what)?;
        let (start, line) = (tree.history().start(), Vec::from_iter(tree.history().moves()));
        let Some((script, start)) = self.script.as_ref().zip(scripted(start)) else {
            return Ok(Record::new(start.clone(), line));
        };
        let values = other.values_of_line(py, tree.history().start(), &line)?;
        self.enter(py, || {
            let start = AnyGame::new(start.moved_to(py, script));
            let values: Vec<_> = values.into_iter().map(|value| value.into_bound(py)).collect();
            let line = self.read_line(&start, &values)?;
            Ok(Record::new(start, line))
        })
    }

    /// The Python value of a move that is legal at `state`. A shipped game's is its text.
    pub fn value_of(&self, py: Python<'_>, state: &AnyGame, mv: AnyMove) -> PyResult<Py<PyAny>> {
        match &self.script {
            Some(script) => Ok(script.moves.value(py, number_of(mv))?.unbind()),
            None => state.write_move(mv).into_py_any(py),
        }
    }

    pub fn values_of_line(
        &self,
        py: Python<'_>,
        state: &AnyGame,
        line: &[AnyMove],
    ) -> PyResult<Vec<Py<PyAny>>> {
        if self.script.is_some() {
            return line.iter().map(|&mv| self.value_of(py, state, mv)).collect();
        }
        state.write_line(line).into_iter().map(|text| text.into_py_any(py)).collect()
    }

    /// The move that is legal at `state` and equals `value`, if the game is written in Python.
    pub fn find_move(&self, state: &AnyGame, value: &Bound<PyAny>) -> PyResult<Option<AnyMove>> {
        let Some(script) = &self.script else { return Ok(None) };
        let mut equal = None;
        for &mv in state.legal_moves().iter() {
            let legal = script.moves.value(value.py(), number_of(mv))?;
            // NumPy answers with an array when one of its numbers is compared with a tuple.
            if !legal.rich_compare(value, CompareOp::Eq)?.extract().unwrap_or(false) {
                continue;
            }
            // Of several equal moves, the one of the same type is meant.
            if legal.get_type().is(value.get_type()) {
                return Ok(Some(mv));
            }
            equal = equal.or(Some(mv));
        }
        Ok(equal)
    }

    pub fn read_line(&self, start: &AnyGame, values: &[Bound<PyAny>]) -> PyResult<Vec<AnyMove>> {
        let mut state = start.clone();
        let mut line = Vec::new();
        for value in values {
            let mv = self.read_move(&state, value)?;
            state.play(mv);
            line.push(mv);
        }
        Ok(line)
    }

    /// The legal move that is `value`, or that is written as `value` is.
    pub fn read_move(&self, state: &AnyGame, value: &Bound<PyAny>) -> PyResult<AnyMove> {
        match self.find_move(state, value)? {
            Some(mv) => Ok(mv),
            None => state.read_move(&value.str()?.to_cow()?).map_err(exception),
        }
    }

    /// The state of a game in Python, or a shipped game's `Position`.
    pub fn state_value(self: &Arc<Self>, py: Python<'_>, state: &AnyGame) -> PyResult<Py<PyAny>> {
        match scripted(state) {
            Some(state) => Ok(state.export()),
            None => Position::new(self.clone(), plain(state).clone()).into_py_any(py),
        }
    }

    /// What a payoff of 1 in the library is worth.
    pub fn payoff_step(&self) -> f64 {
        self.script.as_ref().map_or(1.0, |script| script.rules.payoff_step)
    }

    pub fn payoffs_value<'py>(
        &self,
        py: Python<'py>,
        payoffs: Payoffs,
    ) -> PyResult<Bound<'py, PyTuple>> {
        match self.payoff_step() {
            1.0 => PyTuple::new(py, payoffs.iter()),
            step => PyTuple::new(py, payoffs.iter().map(|&steps| f64::from(steps) * step)),
        }
    }

    /// What a game's `outcome()` gives: the first side's payoff, or in any other game every seat's.
    pub fn outcome_value<'py>(
        &self,
        py: Python<'py>,
        payoffs: Option<Payoffs>,
        has_sides: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(payoffs) = payoffs else { return Ok(None) };
        let all = self.payoffs_value(py, payoffs)?;
        if has_sides { all.get_item(0).map(Some) } else { Ok(Some(all.into_any())) }
    }
}

/// The index of the seat to move, or `CHANCE`.
pub fn turn_of(state: &AnyGame) -> i64 {
    if state.is_chance() { crate::script::CHANCE } else { state.seat().index() as i64 }
}

fn number_of(mv: AnyMove) -> u32 {
    AnyGame::encode(mv) as u32
}

/// The position itself. Inside `paranoid` or `brs`, a strategy is given a coalition that holds it.
pub fn plain(state: &AnyGame) -> &AnyGame {
    state.downcast_ref::<Coalition<AnyGame>>().map_or(state, Coalition::position)
}

pub fn scripted(state: &AnyGame) -> Option<&State> {
    plain(state).downcast_ref()
}

/// Whether two positions of one game are the same. It calls no rule that is written in Python.
pub fn is_same_position(one: &AnyGame, other: &AnyGame) -> bool {
    match scripted(one).zip(scripted(other)) {
        Some((one, other)) => one.has_the_path_of(other),
        None => one.hash() == other.hash(),
    }
}
