//! A Python callable as the network of MCTS.

use std::sync::Arc;

use plytree::games::AnyGame;
use plytree::search::best_first::mcts::{Network, Prediction};
use plytree::{BySeat, Game as _, Notation};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::arrays::{observations, policy_indices};
use crate::failure::{or_raise, refuse};
use crate::game::{Game, plain};

#[derive(Clone)]
pub struct PythonNetwork {
    pub game: Arc<Game>,
    /// From a batch of observations and a policy's length, to two arrays of `float32` with a row for
    /// each position: the policies and the values.
    pub predict: Arc<Py<PyAny>>,
    pub gives_logits: bool,
}

impl Network<AnyGame> for PythonNetwork {
    fn predict(&self, positions: &[AnyGame]) -> plytree::Result<Vec<Prediction>> {
        let Some(first) = positions.first() else { return Ok(Vec::new()) };
        let size = plain(first).policy_size();
        // This comes first, since it fails on a thread that could not get the GIL.
        let indices: Vec<_> = positions.iter().map(|it| or_raise(policy_indices(it))).collect();
        let batch = or_raise(Python::attach(|py| observations(py, positions).map(Bound::unbind)));
        let (policies, values) = self.game.call_out(|py| {
            let reply = self.predict.bind(py).call1((batch, size))?;
            let (policies, values): (PyBuffer<f32>, PyBuffer<f32>) = reply.extract()?;
            Ok((policies.to_vec(py)?, values.to_vec(py)?))
        });

        let rows = policies.chunks(size).zip(values.chunks(values.len() / positions.len()));
        let predict = |((policy, values), indices): ((&[f32], _), Vec<usize>)| {
            let legal = indices.into_iter().map(|index| policy[index]);
            or_raise(self.prediction(legal, values, first))
        };
        Ok(rows.zip(indices).map(predict).collect())
    }
}

impl PythonNetwork {
    fn prediction(
        &self,
        policy: impl Iterator<Item = f32> + Clone,
        values: &[f32],
        state: &AnyGame,
    ) -> PyResult<Prediction> {
        let prediction = if self.gives_logits {
            Prediction::from_logits(policy, values[0])
        } else if policy.clone().any(|weight| weight < 0.0) {
            refuse!("the network's policy has a negative weight: for logits, give logits=True");
        } else {
            Prediction::new(policy, values[0])
        };
        let players = state.players();
        match values.len() {
            1 if players.has_sides() => Ok(prediction),
            count if count == players.count() => {
                Ok(prediction.with_seat_values(BySeat::from_fn(count, |seat| values[seat.index()])))
            }
            count => refuse!("the network gave {count} values a position, in a game for {players}"),
        }
    }
}
