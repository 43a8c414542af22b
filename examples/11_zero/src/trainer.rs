//! Training, by cross-entropy for the policy and squared error for the value.

use std::fmt;

use candle_core::{DType, Device, Result, Tensor, Var};
use candle_nn::{AdamW, Linear, Optimizer, ParamsAdamW};
use plytree::Game;
use plytree::games::Hex;
use plytree::lab::Sample;
use plytree::rules::Rng;

use crate::board::{CELLS, Facing, INPUTS, inputs, place};
use crate::net::{Net, Outputs};

const WIDTH: usize = 128;
const BATCH: usize = 256;
const STEPS_A_GENERATION: usize = 300;
const LEARNING_RATE: f64 = 0.002;
const WEIGHT_DECAY: f64 = 0.05;

pub struct Trainer {
    net: Net,
    optimizer: AdamW,
    rng: Rng,
}

/// Means over a generation's steps.
#[derive(Default)]
pub struct Loss {
    policy: f32,
    value: f32,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "policy loss {:.3}, value loss {:.3}", self.policy, self.value)
    }
}

/// Samples as rows of numbers.
#[derive(Default)]
struct Batch {
    inputs: Vec<f32>,
    policies: Vec<f32>,
    values: Vec<f32>,
}

impl Batch {
    fn push(&mut self, sample: &Sample<Hex>, facing: Facing) {
        self.inputs.extend(inputs(&sample.state, facing));
        let mut policy = [0.0; CELLS];
        for (&cell, &share) in sample.state.legal_moves().iter().zip(&sample.policy) {
            policy[place(&sample.state, cell, facing)] = share;
        }
        self.policies.extend(policy);
        // One game's result is noisy, and the search's value is biased. Their mean is less of each.
        self.values.push(sample.result.midpoint(sample.value.unwrap_or(sample.result)));
    }
}

impl Trainer {
    pub fn new() -> Result<Self> {
        let mut rng = Rng::new(0);
        let mut variables = Vec::new();
        let mut layer = |inputs, outputs| new_layer(inputs, outputs, &mut rng, &mut variables);
        let net = Net {
            hidden: [layer(INPUTS, WIDTH)?, layer(WIDTH, WIDTH)?],
            policy: layer(WIDTH, CELLS)?,
            value: layer(WIDTH, 1)?,
        };
        let settings =
            ParamsAdamW { lr: LEARNING_RATE, weight_decay: WEIGHT_DECAY, ..Default::default() };
        Ok(Self { net, optimizer: AdamW::new(variables, settings)?, rng })
    }

    /// It shares its weights with the trainer, and records no gradients.
    pub fn net(&self) -> Net {
        let detached =
            |layer: &Linear| Linear::new(layer.weight().detach(), layer.bias().map(Tensor::detach));
        Net {
            hidden: self.net.hidden.each_ref().map(detached),
            policy: detached(&self.net.policy),
            value: detached(&self.net.value),
        }
    }

    pub fn train(&mut self, samples: &[&Sample<Hex>]) -> Result<Loss> {
        let mut mean = Loss::default();
        for _ in 0..STEPS_A_GENERATION {
            let batch = self.draw(samples);
            let loss = self.step(batch)?;
            mean.policy += loss.policy / STEPS_A_GENERATION as f32;
            mean.value += loss.value / STEPS_A_GENERATION as f32;
        }
        Ok(mean)
    }

    fn draw(&mut self, samples: &[&Sample<Hex>]) -> Batch {
        let mut batch = Batch::default();
        for _ in 0..BATCH {
            let sample = samples[self.rng.below(samples.len() as u64) as usize];
            let facing = if self.rng.below(2) == 0 { Facing::Upright } else { Facing::Turned };
            batch.push(sample, facing);
        }
        batch
    }

    fn step(&mut self, batch: Batch) -> Result<Loss> {
        let policies = Tensor::from_vec(batch.policies, (BATCH, CELLS), &Device::Cpu)?;
        let targets = Tensor::from_vec(batch.values, BATCH, &Device::Cpu)?;
        let Outputs { logits, values } = self.net.forward(batch.inputs)?;

        let log_shares = candle_nn::ops::log_softmax(&logits, 1)?;
        let policy = (policies * log_shares)?.sum(1)?.mean_all()?.neg()?;
        let value = candle_nn::loss::mse(&values, &targets)?;
        self.optimizer.backward_step(&(&policy + &value)?)?;
        Ok(Loss { policy: policy.to_scalar()?, value: value.to_scalar()? })
    }
}

/// A layer with seeded weights, which candle's own initialisers cannot give on a CPU.
fn new_layer(
    inputs: usize,
    outputs: usize,
    rng: &mut Rng,
    variables: &mut Vec<Var>,
) -> Result<Linear> {
    let reach = 1.0 / (inputs as f64).sqrt();
    let draw = |_| (reach * (2.0 * rng.fraction() - 1.0)) as f32;
    let weights: Vec<f32> = (0..inputs * outputs).map(draw).collect();
    let weights = Var::from_vec(weights, (outputs, inputs), &Device::Cpu)?;
    let biases = Var::zeros(outputs, DType::F32, &Device::Cpu)?;
    let layer = Linear::new(weights.as_tensor().clone(), Some(biases.as_tensor().clone()));
    variables.extend([weights, biases]);
    Ok(layer)
}
