//! The criteria and the static move order of a game in Python.

use std::cmp::Reverse;
use std::sync::Arc;

use plytree::fitness::{Caching, Value, WeightedMean};
use plytree::tree::{Order, Unsorted};
use plytree::{Game, Heuristics, Seat};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::State;
use crate::failure::refuse;
use crate::score;

/// The steps from 0 to 1 in a criterion's value.
const RESOLUTION: i32 = 1 << 24;

impl Heuristics for State {
    fn criteria(&self) -> WeightedMean<Self> {
        let rules = &self.script.rules;
        let mut mean = WeightedMean::new();
        for (place, (name, weight, _)) in rules.criteria.iter().enumerate() {
            let criterion = move |state: &Self, seat| state.judge(place, seat);
            mean = mean.with_each_seat(name, *weight, criterion);
        }
        if rules.counts_points() {
            mean = mean.with_units(rules.widest_payoff());
        }
        mean.with_caching(Caching::Large)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let mut orders: Vec<(_, Arc<dyn Order<Self>>)> = vec![("none", Arc::new(Unsorted))];
        if self.script.rules.priority.is_some() {
            orders.insert(0, ("priority", Arc::new(ByPriority)));
        }
        orders
    }
}

impl State {
    /// The value to `seat` of the criterion at `place`.
    fn judge(&self, place: usize, seat: Seat) -> Value {
        let (name, _, criterion) = &self.script.rules.criteria[place];
        self.ask(|state| {
            let reply = criterion.call_with(state, &seat.index().into_bound_py_any(state.py())?)?;
            match reply.extract::<f64>() {
                // Rounding may take a sum just past its bound.
                Ok(value) if value.abs() <= 1.001 => {
                    Ok(Value::ratio((value * f64::from(RESOLUTION)) as i32, RESOLUTION))
                }
                _ => refuse!("the criterion {name} gave {reply:?}, which is not from -1 to 1"),
            }
        })
    }
}

/// Highest first, and ties in the game's own order.
struct ByPriority;

impl Order<State> for ByPriority {
    fn sort_noisy(&self, state: &State, moves: &mut [u32]) -> usize {
        self.sort_quiet(state, moves);
        moves.len()
    }

    fn sort_quiet(&self, state: &State, moves: &mut [u32]) {
        let Some(priority) = &state.script.rules.priority else { return };
        if !state.is_chance() {
            let ask = |mv| state.ask_about(priority, mv, |reply| reply.extract());
            moves.sort_by_cached_key(|&mv| Reverse(score::sort_key(ask(mv))));
        }
    }
}
