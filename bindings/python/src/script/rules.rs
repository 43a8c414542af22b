//! How to ask a game's states each question. `plytree/_rules.py` fills this in, and documents it.

use plytree::{Outcome, Players, Seat};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{PyTraverseError, PyVisit};

use crate::failure::refuse;

/// The name of a state's method, or a function that takes the state first.
#[derive(FromPyObject)]
#[pyo3(transparent)]
pub struct Method(pub Py<PyAny>);

impl Method {
    pub fn call<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let method = self.0.bind(state.py());
        match method.cast_exact::<PyString>() {
            Ok(name) => state.call_method0(name),
            Err(_) => method.call1((state,)),
        }
    }

    pub fn call_with<'py>(
        &self,
        state: &Bound<'py, PyAny>,
        argument: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let method = self.0.bind(state.py());
        match method.cast_exact::<PyString>() {
            Ok(name) => state.call_method1(name, (argument,)),
            Err(_) => method.call1((state, argument)),
        }
    }
}

#[derive(FromPyObject)]
pub struct Rules {
    pub name: String,
    pub players: usize,
    pub has_sides: bool,
    pub payoff_steps: (i32, i32),
    pub total_steps: Option<i64>,
    pub payoff_step: f64,
    pub alternates: bool,
    pub repeats: bool,
    pub move_codes: usize,
    pub move_count: usize,
    pub end_turn: Option<i64>,
    pub history: Option<Vec<u32>>,

    pub turn: Method,
    pub moves: Method,
    pub play: Method,
    pub outcome: Method,
    pub key: Option<Method>,
    pub plain_key: Method,
    pub draw: Method,
    pub copy: Option<Method>,
    pub apply: Option<Method>,
    pub chances: Option<Method>,
    pub priority: Option<Method>,
    pub is_noisy: Option<Method>,
    pub plies_left: Option<Method>,
    pub plies_to_solve: Option<Method>,
    pub symmetric_key: Option<Method>,
    pub observation: Option<Method>,
    pub move_number: Option<Method>,
    pub criteria: Vec<(String, f64, Method)>,
}

impl Rules {
    pub(super) fn players(&self) -> PyResult<Players> {
        let (least, most) = self.payoff_steps;
        if !(1..=Seat::MOST).contains(&self.players) {
            refuse!("a game has from 1 to {} players, not {}", Seat::MOST, self.players);
        }
        if least >= most || self.widest_payoff() > Outcome::WIDEST_MARGIN {
            let widest = Outcome::WIDEST_MARGIN;
            refuse!(
                "payoff_range needs its least payoff first, and both within {widest} steps of 0"
            );
        }
        if self.has_sides {
            return Ok(Players::TWO_SIDES);
        }
        let players = Players::new(self.players, least..=most);
        Ok(self.total_steps.map_or(players, |total| players.with_total(total)))
    }

    pub(super) fn widest_payoff(&self) -> u32 {
        let (least, most) = self.payoff_steps;
        least.unsigned_abs().max(most.unsigned_abs())
    }

    pub(super) fn counts_points(&self) -> bool {
        self.widest_payoff() > 1
    }

    pub(super) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let required =
            [&self.turn, &self.moves, &self.play, &self.outcome, &self.plain_key, &self.draw];
        let optional = [
            &self.key,
            &self.copy,
            &self.apply,
            &self.chances,
            &self.priority,
            &self.is_noisy,
            &self.plies_left,
            &self.plies_to_solve,
            &self.symmetric_key,
            &self.observation,
            &self.move_number,
        ];
        let criteria = self.criteria.iter().map(|(_, _, criterion)| criterion);
        let mut methods =
            required.into_iter().chain(optional.into_iter().flatten()).chain(criteria);
        methods.try_for_each(|method| visit.call(&method.0))
    }
}
