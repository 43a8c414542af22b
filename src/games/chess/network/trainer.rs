//! Trains a network by Adam, in floating point, on one thread so that a seed fixes the result.

use arrayvec::ArrayVec;
use cozy_chess::{Color, Piece};

use super::design::Design;
use super::{CENTIPAWNS, HIDDEN, HIDDEN_ONE, INPUTS, Network, input};
use crate::games::chess::Chess;
use crate::games::simd::accelerated;
use crate::rules::Rng;

const BATCH: usize = 4096;
const DESIGN: Design = Design::LATEST;
/// The rows of the parameters, in the order of the file. A head has a row for each half, and then
/// one that starts with its bias.
const BIASES: usize = INPUTS;
const HEADS: usize = INPUTS + 1;
const HEAD_ROWS: usize = 3;
const ROWS: usize = HEADS + HEAD_ROWS * DESIGN.heads;
/// Thirty-two such weights and a bias still fit an accumulator's 16 bits.
const LARGEST_WEIGHT: f32 = 3.8;
/// A head's weight of this size, times a hidden unit, also fits 16 bits.
const LARGEST_HEAD_WEIGHT: f32 = 1.0;

type Row = [f32; HIDDEN];

struct Sample {
    /// From the mover's view.
    inputs: ArrayVec<u16, 32>,
    /// The mirror of each view.
    mirrors: [u8; 2],
    expected: f32,
}

impl Sample {
    /// The inputs from one view: 0 is the mover's, and 1 is the opponent's, with the colours
    /// exchanged and the board upside down.
    #[inline(always)]
    fn seen(&self, view: usize) -> impl Iterator<Item = usize> {
        let mirror = usize::from(self.mirrors[view]);
        self.inputs.iter().map(move |&input| {
            let recoloured = (usize::from(input) + 384 * view) % INPUTS;
            recoloured ^ (56 * view) ^ mirror
        })
    }

    /// The first row of its head.
    #[inline(always)]
    fn head(&self) -> usize {
        HEADS + HEAD_ROWS * DESIGN.head(self.inputs.len())
    }
}

/// Adam's running means of one weight's gradient and of its square.
#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    square: f32,
}

/// Learns a [`Network`] from labelled positions. It minimises the squared error of the
/// [expected result](Self::expected_result).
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
        let mover = board.side_to_move();
        let mirrors = [mover, !mover].map(|viewer| DESIGN.mirror(board, viewer) as u8);
        let expected = Self::expected_result(centipawns) as f32;
        self.samples.push(Sample { inputs, mirrors, expected });
    }

    /// Trains on every position once, in a shuffled order, and returns the root mean square error
    /// during the epoch.
    pub fn epoch(&mut self, learning_rate: f32) -> f64 {
        self.shuffle();
        let mut squares = 0.0;
        for batch in self.samples.chunks(BATCH) {
            accelerated(
                #[inline(always)]
                || {
                    for sample in batch {
                        let miss = learn(&self.weights, &mut self.gradient, sample);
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
        let (hidden, heads) = self.weights.split_at(HEADS);
        let mut numbers: Vec<i16> = rounded(hidden.as_flattened(), HIDDEN_ONE).collect();
        for head in heads.chunks(HEAD_ROWS) {
            let halves_and_bias = &head.as_flattened()[..2 * HIDDEN + 1];
            numbers.extend(rounded(halves_and_bias, DESIGN.output_one));
        }
        Network::from_numbers(DESIGN, numbers.into_iter())
    }
}

/// Quantises `weights` for a layer in which the integer `one` represents 1.0.
fn rounded(weights: &[f32], one: i16) -> impl Iterator<Item = i16> {
    weights.iter().map(move |weight| (weight * f32::from(one)).round() as i16)
}

/// Moves every weight against its slope, and clears the gradient.
#[inline(always)]
fn adam_step(
    weights: &mut [Row],
    gradient: &mut [Row],
    moments: &mut [Moments],
    learning_rate: f32,
) {
    let slopes = gradient.as_flattened_mut().iter_mut();
    for ((weight, summed), Moments { mean, square }) in
        weights.as_flattened_mut().iter_mut().zip(slopes).zip(moments)
    {
        // The tiny term keeps an unused input's means from going subnormal and slow.
        let slope = *summed + 1e-12;
        *summed = 0.0;
        *mean = 0.9 * *mean + 0.1 * slope;
        *square = 0.999 * *square + 0.001 * slope * slope;
        let step = learning_rate * (*mean / (square.sqrt() + 1e-5) + 0.02 * *weight);
        *weight = (*weight - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
    for weight in weights[HEADS..].as_flattened_mut() {
        *weight = weight.clamp(-LARGEST_HEAD_WEIGHT, LARGEST_HEAD_WEIGHT);
    }
}

/// Adds one sample's slopes to `gradient`, and gives its error.
#[inline(always)]
fn learn(weights: &[Row], gradient: &mut [Row], sample: &Sample) -> f32 {
    // 1. Forward, from the inputs to the result.
    let mut hidden = [weights[BIASES]; 2];
    for (view, sums) in hidden.iter_mut().enumerate() {
        for input in sample.seen(view) {
            add(sums, &weights[input]);
        }
    }
    let head = sample.head();
    let result = predict(&weights[head..], &hidden);
    let miss = result - sample.expected;

    // 2. Backward, from the error to every weight that had a part in it.
    let slope = miss * result * (1.0 - result);
    gradient[head + 2][0] += slope;
    for (view, sums) in hidden.iter().enumerate() {
        let outputs = &weights[head + view];
        let output_slopes = &mut gradient[head + view];
        let mut back = [0.0; HIDDEN];
        for at in 0..HIDDEN {
            let clipped = sums[at].clamp(0.0, 1.0);
            output_slopes[at] += slope * clipped * clipped;
            back[at] = if clipped < 1.0 { slope * outputs[at] * 2.0 * clipped } else { 0.0 };
        }
        add(&mut gradient[BIASES], &back);
        for input in sample.seen(view) {
            add(&mut gradient[input], &back);
        }
    }
    miss
}

/// The result from 0 to 1 that the hidden sums of both views give.
#[inline(always)]
fn predict(head: &[Row], hidden: &[Row; 2]) -> f32 {
    // Partial sums in a fixed order, which vectorise without changing the result.
    let mut lanes = [0.0; 16];
    for (view, sums) in hidden.iter().enumerate() {
        let (sums, _) = sums.as_chunks::<16>();
        let (outputs, _) = head[view].as_chunks::<16>();
        for (sums, outputs) in sums.iter().zip(outputs) {
            for lane in 0..16 {
                let clipped = sums[lane].clamp(0.0, 1.0);
                lanes[lane] += clipped * clipped * outputs[lane];
            }
        }
    }
    let logit = lanes.iter().sum::<f32>() + head[2][0];
    1.0 / (1.0 + (-logit).exp())
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for at in 0..HIDDEN {
        sums[at] += row[at];
    }
}
