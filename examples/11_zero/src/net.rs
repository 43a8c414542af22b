//! The network: two hidden layers, and heads for the policy and the value.

use candle_core::{Device, Module, Tensor};
use candle_nn::Linear;
use plytree::games::Hex;
use plytree::search::best_first::mcts::{Network, Prediction};
use plytree::{Error, Game};

use crate::board::{Facing, INPUTS, inputs, place};

#[derive(Clone)]
pub struct Net {
    pub hidden: [Linear; 2],
    pub policy: Linear,
    pub value: Linear,
}

/// A row for each position.
pub struct Outputs {
    pub logits: Tensor,
    pub values: Tensor,
}

impl Net {
    /// `inputs` has one position after another.
    pub fn forward(&self, inputs: Vec<f32>) -> candle_core::Result<Outputs> {
        let rows = inputs.len() / INPUTS;
        let mut features = Tensor::from_vec(inputs, (rows, INPUTS), &Device::Cpu)?;
        for layer in &self.hidden {
            features = layer.forward(&features)?.relu()?;
        }
        let logits = self.policy.forward(&features)?;
        let values = self.value.forward(&features)?.tanh()?.squeeze(1)?;
        Ok(Outputs { logits, values })
    }

    fn predictions(&self, positions: &[Hex]) -> candle_core::Result<Vec<Prediction>> {
        let batch = positions.iter().flat_map(|state| inputs(state, Facing::Upright)).collect();
        let outputs = self.forward(batch)?;
        let logits = outputs.logits.to_vec2::<f32>()?;
        let values = outputs.values.to_vec1::<f32>()?;

        let mut predictions = Vec::new();
        for (row, state) in positions.iter().enumerate() {
            let logit = |&cell: &u8| logits[row][place(state, cell, Facing::Upright)];
            let policy: Vec<f32> = state.legal_moves().iter().map(logit).collect();
            predictions.push(Prediction::from_logits(policy, values[row]));
        }
        Ok(predictions)
    }
}

impl Network<Hex> for Net {
    fn predict(&self, positions: &[Hex]) -> plytree::Result<Vec<Prediction>> {
        self.predictions(positions).map_err(Error::new)
    }
}
