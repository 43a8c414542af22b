//! A game whose rules are written in Python.

mod digest;
mod facts;
mod heuristics;
mod live;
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
use self::live::LiveStates;
use self::moves::MoveTable;
pub use self::rules::Rules;
pub use self::state::State;
use crate::exit;
use crate::failure::or_raise;
use crate::gate::{Gate, this_thread};

/// What `turn()` gives at a chance node. OpenSpiel has the same number.
pub const CHANCE: i64 = -1;

/// What all the states of one game share.
pub struct Script {
    pub rules: Rules,
    pub gate: Gate,
    pub moves: MoveTable,
    states: LiveStates,
    players: Players,
    facts: FactsTable,
    /// No other script has this.
    number: u64,
}

impl Script {
    /// It remembers what the rules have said in up to `bytes`.
    pub fn new(py: Python<'_>, rules: Rules, bytes: usize) -> PyResult<Arc<Self>> {
        static SCRIPTS: AtomicU64 = AtomicU64::new(0);
        Ok(Arc::new(Self {
            players: rules.players()?,
            gate: Gate::default(),
            moves: MoveTable::new(py, rules.history.is_some()),
            states: LiveStates::default(),
            facts: FactsTable::new(bytes),
            number: SCRIPTS.fetch_add(1, Relaxed),
            rules,
        }))
    }

    /// Every call from the library to the rules goes through here.
    fn ask<T>(&self, question: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        or_raise(exit::check(this_thread()).and_then(|()| self.gate.check_inside()));
        or_raise(Python::attach(|py| {
            // Compiled rules never look for Ctrl-C themselves.
            py.check_signals()?;
            question(py)
        }))
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.states.traverse(visit)?;
        self.moves.traverse(visit)?;
        self.rules.traverse(visit)
    }
}
