//! Trains a network by Adam, in floating point, on one thread so that a seed fixes the result.

use arrayvec::ArrayVec;
use cozy_chess::{Color, Piece};

use super::{CENTIPAWNS, HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_ONE, input};
use crate::games::chess::{Chess, accelerated};
use crate::rules::Rng;

const BATCH: usize = 4096;
/// The rows of the parameters, in the order of the file.
const BIASES: usize = INPUTS;
const OUTPUTS: usize = INPUTS + 1;
const OUTPUT_BIAS: usize = INPUTS + 3;
const ROWS: usize = INPUTS + 4;
/// Thirty-two such weights and a bias still fit an accumulator's 16 bits.
const LARGEST_WEIGHT: f32 = 3.8;

type Row = [f32; HIDDEN];

struct Sample {
    /// From the mover's view.
    inputs: ArrayVec<u16, 32>,
    expected: f32,
}

impl Sample {
    /// The inputs from the mover's view, 0, or its opponent's, 1, who sees the colours exchanged
    /// and the board upside down. A `mirror` of 7 exchanges left and right.
    #[inline(always)]
    fn seen(&self, view: usize, mirror: usize) -> impl Iterator<Item = usize> {
        self.inputs.iter().map(move |&input| {
            let recoloured = (usize::from(input) + 384 * view) % INPUTS;
            recoloured ^ (56 * view) ^ mirror
        })
    }
}

/// Adam's running means of one weight's slope and of its square.
#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    square: f32,
}

/// Learns a [`Network`] from labelled positions. It minimises the squared error of the
/// [expected result](Self::expected_result), and mirrors half the positions left to right.
pub struct Trainer {
    samples: Vec<Sample>,
    weights: Vec<Row>,
    gradient: Vec<Row>,
    moments: Vec<Moments>,
    rng: Rng,
}

impl Trainer {
    /// A trainer with small random weights and no positions.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut weights = vec![[0.0; HIDDEN]; ROWS];
        for weight in weights.as_flattened_mut() {
            *weight = rng.below(2001) as f32 / 10_000.0 - 0.1;
        }
        Self {
            samples: Vec::new(),
            weights,
            gradient: vec![[0.0; HIDDEN]; ROWS],
            moments: vec![Moments::default(); ROWS * HIDDEN],
            rng,
        }
    }

    /// The result from 0 to 1 that a score in centipawns stands for.
    pub fn expected_result(centipawns: i32) -> f64 {
        1.0 / (1.0 + (-f64::from(centipawns) / f64::from(CENTIPAWNS)).exp())
    }

    /// Adds a position, and its score for the side to move.
    pub fn add(&mut self, state: &Chess, centipawns: i32) {
        let board = &state.board;
        let mut inputs = ArrayVec::new();
        for colour in Color::ALL {
            for piece in Piece::ALL {
                for square in board.colored_pieces(colour, piece) {
                    inputs.push(input(board.side_to_move(), colour, piece, square) as u16);
                }
            }
        }
        self.samples.push(Sample { inputs, expected: Self::expected_result(centipawns) as f32 });
    }

    /// Goes once through the positions, shuffled, and gives the root mean square error on the way.
    pub fn epoch(&mut self, learning_rate: f32) -> f64 {
        self.shuffle();
        let mut squares = 0.0;
        for batch in self.samples.chunks(BATCH) {
            accelerated(
                #[inline(always)]
                || {
                    for sample in batch {
                        let mirror = 7 * self.rng.below(2) as usize;
                        let miss = learn(&self.weights, &mut self.gradient, sample, mirror);
                        squares += f64::from(miss * miss);
                    }
                    adam_step(
                        &mut self.weights,
                        &mut self.gradient,
                        &mut self.moments,
                        learning_rate,
                    );
                },
            );
        }
        (squares / self.samples.len().max(1) as f64).sqrt()
    }

    fn shuffle(&mut self) {
        for at in (1..self.samples.len()).rev() {
            let other = self.rng.below(at as u64 + 1) as usize;
            self.samples.swap(at, other);
        }
    }

    /// The network as it stands, rounded to integers.
    pub fn network(&self) -> Network {
        let numbers = self.weights.iter().enumerate().flat_map(|(at, row)| rounded(at, row));
        Network::from_numbers(numbers)
    }
}

/// Row `at` of the parameters, in its layer's integers.
fn rounded(at: usize, row: &Row) -> [i16; HIDDEN] {
    let one = f32::from(if at < OUTPUTS { HIDDEN_ONE } else { OUTPUT_ONE });
    row.map(|weight| (weight * one).round() as i16)
}

/// Moves every weight against its slope, and clears the gradient.
#[inline(always)]
fn adam_step(
    weights: &mut [Row],
    gradient: &mut [Row],
    moments: &mut [Moments],
    learning_rate: f32,
) {
    let weights = weights.as_flattened_mut().iter_mut();
    let slopes = gradient.as_flattened_mut().iter_mut();
    for ((weight, summed), Moments { mean, square }) in weights.zip(slopes).zip(moments) {
        // The tiny term keeps an unused input's means from going subnormal and slow.
        let slope = *summed + 1e-12;
        *summed = 0.0;
        *mean = 0.9 * *mean + 0.1 * slope;
        *square = 0.999 * *square + 0.001 * slope * slope;
        let step = learning_rate * (*mean / (square.sqrt() + 1e-5) + 0.02 * *weight);
        *weight = (*weight - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
}

/// Adds one sample's slopes to `gradient`, and gives its error.
#[inline(always)]
fn learn(weights: &[Row], gradient: &mut [Row], sample: &Sample, mirror: usize) -> f32 {
    // 1. Forward, from the inputs to the result.
    let mut hidden = [weights[BIASES]; 2];
    for (view, sums) in hidden.iter_mut().enumerate() {
        for input in sample.seen(view, mirror) {
            add(sums, &weights[input]);
        }
    }
    let result = predict(weights, &hidden);
    let miss = result - sample.expected;

    // 2. Backward, from the miss to every weight that had a part in it.
    let slope = miss * result * (1.0 - result);
    gradient[OUTPUT_BIAS][0] += slope;
    for (view, sums) in hidden.iter().enumerate() {
        let outputs = &weights[OUTPUTS + view];
        let output_slopes = &mut gradient[OUTPUTS + view];
        let mut back = [0.0; HIDDEN];
        for at in 0..HIDDEN {
            let clipped = sums[at].clamp(0.0, 1.0);
            output_slopes[at] += slope * clipped;
            back[at] = if clipped == sums[at] { slope * outputs[at] } else { 0.0 };
        }
        add(&mut gradient[BIASES], &back);
        for input in sample.seen(view, mirror) {
            add(&mut gradient[input], &back);
        }
    }
    miss
}

/// The result from 0 to 1 that the hidden sums of both views give.
#[inline(always)]
fn predict(weights: &[Row], hidden: &[Row; 2]) -> f32 {
    // Partial sums in a fixed order, which vectorise without changing the result.
    let mut lanes = [0.0; 16];
    for (view, sums) in hidden.iter().enumerate() {
        let (sums, _) = sums.as_chunks::<16>();
        let (outputs, _) = weights[OUTPUTS + view].as_chunks::<16>();
        for (sums, outputs) in sums.iter().zip(outputs) {
            for lane in 0..16 {
                lanes[lane] += sums[lane].clamp(0.0, 1.0) * outputs[lane];
            }
        }
    }
    let logit = lanes.iter().sum::<f32>() + weights[OUTPUT_BIAS][0];
    1.0 / (1.0 + (-logit).exp())
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for at in 0..HIDDEN {
        sums[at] += row[at];
    }
}
