//! A game whose rules are written in Python.

mod digest;
mod facts;
mod heuristics;
mod moves;
mod notation;
mod replies;
mod rules;
mod state;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plytree::Players;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use self::facts::FactsTable;
use self::moves::MoveTable;
pub use self::rules::Rules;
pub use self::state::State;
use crate::failure::or_raise;
use crate::gate::Gate;

/// What `turn()` gives at a chance node. OpenSpiel has the same number.
pub const CHANCE: i64 = -1;

/// What all the states of one game share.
pub struct Script {
    pub rules: Rules,
    pub gate: Gate,
    pub moves: MoveTable,
    start: Arc<Py<PyAny>>,
    players: Players,
    facts: FactsTable,
    /// Two games number their moves differently, so they may share nothing.
    number: u64,
}

impl Script {
    /// The game that begins at `start`. It remembers what the rules have said in up to `bytes`.
    pub fn new(start: Bound<PyAny>, rules: Rules, bytes: usize) -> PyResult<Arc<Self>> {
        static SCRIPTS: AtomicU64 = AtomicU64::new(0);
        Ok(Arc::new(Self {
            players: rules.players()?,
            gate: Gate::default(),
            moves: MoveTable::new(start.py(), rules.end_turn.is_some()),
            start: Arc::new(start.unbind()),
            facts: FactsTable::new(bytes),
            number: SCRIPTS.fetch_add(1, Relaxed),
            rules,
        }))
    }

    /// Every call from the library to the rules goes through here.
    fn ask<T>(&self, question: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        or_raise(crate::exit::check().and_then(|()| self.gate.check_inside()));
        or_raise(Python::attach(|py| {
            // Compiled rules never look for Ctrl-C themselves.
            py.check_signals()?;
            question(py)
        }))
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&*self.start)?;
        self.moves.traverse(visit)?;
        self.rules.traverse(visit)
    }
}
