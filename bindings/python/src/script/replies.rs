//! Reading what a game's methods return, and saying what is wrong with it.

use plytree::{Payoffs, Seat};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping};

use super::facts::{Choice, Turn};
use super::{CHANCE, Script};
use crate::failure::refuse;

/// What the odds at a chance node add up to. It is a multiple of the denominators of most dice and
/// of percentages, so their probabilities are exact.
const ALL_ODDS: f64 = (64 * 243 * 25 * 7 * 11 * 13) as f64;
/// How far a payoff may be from a whole number of steps, through rounding.
const TOLERANCE: f64 = 1e-6;

impl Script {
    /// `None` if the reply is nobody's turn, which it need not be once the game is over.
    pub(super) fn read_turn(&self, reply: &Bound<PyAny>) -> Option<Turn> {
        match reply.extract::<i64>().ok()? {
            CHANCE if self.rules.chances.is_some() => Some(Turn::Chance),
            turn if Some(turn) == self.rules.end_turn => Some(Turn::Over),
            turn if (0..self.rules.players as i64).contains(&turn) => {
                Some(Turn::Of(Seat::new(turn as usize)))
            }
            _ => None,
        }
    }

    pub(super) fn refuse_turn(&self, reply: &Bound<PyAny>) -> PyResult<Turn> {
        let players = self.rules.players;
        refuse!(
            "turn() gave {reply:?}, but the players are numbered from 0 to {}: for another number \
             of them, set players, and for CHANCE, write chances()",
            players - 1
        )
    }

    pub(super) fn read_outcome(&self, reply: &Bound<PyAny>) -> PyResult<Option<Payoffs>> {
        if reply.is_none() {
            return Ok(None);
        }
        let players = self.rules.players;
        let payoffs = self.payoffs_in(reply)?;
        if payoffs.len() != players {
            refuse!(
                "outcome() gave {reply:?}, but the game has {players} players: give a payoff for each, or set players"
            );
        }
        let mut steps = Vec::new();
        for &payoff in &payoffs {
            steps.push(self.steps_in(payoff, reply)?);
        }
        if self.rules.has_sides && steps[0] != -steps[1] {
            refuse!("outcome() gave {reply:?}, whose sum is not zero: set zero_sum = False");
        }
        let sum: i64 = steps.iter().copied().map(i64::from).sum();
        if self.rules.total_steps.is_some_and(|total| sum > total) {
            refuse!("outcome() gave {reply:?}, whose sum is too great: set zero_sum = False");
        }
        Ok(Some(Payoffs::from_fn(players, |seat| steps[seat.index()])))
    }

    fn payoffs_in(&self, reply: &Bound<PyAny>) -> PyResult<Vec<f64>> {
        // False is more likely to mean that the game goes on than that it is drawn.
        // NumPy's type for it is not Python's, but is called bool too.
        if !reply.get_type().name()?.to_str()?.starts_with("bool") {
            if let Ok(payoffs) = reply.extract::<Vec<f64>>() {
                return Ok(payoffs);
            }
            if let Ok(payoff) = reply.extract::<f64>() {
                return Ok(if self.rules.has_sides { vec![payoff, -payoff] } else { vec![payoff] });
            }
        }
        refuse!(
            "outcome() gave {reply:?}: give None, the first player's payoff, or one for each player"
        )
    }

    fn steps_in(&self, payoff: f64, reply: &Bound<PyAny>) -> PyResult<i32> {
        let step = self.rules.payoff_step;
        let steps = (payoff / step).round();
        let (least, most) = self.rules.payoff_steps;
        if !(f64::from(least)..=f64::from(most)).contains(&steps) {
            let [least, most] = [least, most].map(|steps| f64::from(steps) * step);
            refuse!(
                "outcome() gave {reply:?}, which is not from {least} to {most}: set payoff_range = (least, most)"
            );
        }
        if (payoff / step - steps).abs() > TOLERANCE {
            refuse!("outcome() gave {reply:?}, which is not a multiple of {step}: set payoff_step");
        }
        Ok(steps as i32)
    }

    /// What `moves()` gave, where the game is not over.
    pub(super) fn read_moves<'py>(&self, reply: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let moves = match reply.cast_into::<PyList>() {
            Ok(list) => list,
            Err(other) => {
                let reply = other.into_inner();
                reply.py().get_type::<PyList>().call1((reply,))?.cast_into()?
            }
        };
        if moves.is_empty() {
            refuse!("there is no move and no outcome: end the game here, or add a pass");
        }
        Ok(moves)
    }

    /// What `chances()` gave: a mapping, or pairs, of each move and its probability or weight.
    pub(super) fn read_chances(&self, reply: Bound<PyAny>) -> PyResult<Box<[Choice]>> {
        let pairs = match reply.cast::<PyMapping>() {
            Ok(mapping) => mapping.items()?.into_any(),
            Err(_) => reply.clone(),
        };
        let mut weights = Vec::new();
        for pair in pairs.try_iter()? {
            let (value, weight): (Bound<PyAny>, f64) = pair?.extract()?;
            if !(0.0..=f64::MAX).contains(&weight) {
                refuse!("chances() gave {value:?} the probability {weight}");
            }
            if weight > 0.0 {
                weights.push((self.moves.number(&value)?, weight));
            }
        }
        if weights.is_empty() {
            refuse!("turn() gave CHANCE, and chances() gave no move");
        }
        let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
        let choice = |(number, weight): (u32, f64)| {
            let odds = (weight / total * ALL_ODDS).round().max(1.0) as u32;
            Choice { number, odds, is_noisy: false }
        };
        Ok(weights.into_iter().map(choice).collect())
    }
}
