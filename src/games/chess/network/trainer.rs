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

/// Learns a [`Network`] from labelled positions. It minimises the squared error of the
/// [expected result](Self::expected_result), and mirrors half the positions left to right.
pub struct Trainer {
    samples: Vec<Sample>,
    weights: Vec<Row>,
    gradient: Vec<Row>,
    /// Adam's running means of the gradient and of its square.
    moments: Vec<[f32; 2]>,
    rng: Rng,
}

impl Trainer {
    /// A trainer with small random weights and no positions.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut small = |_| rng.below(2001) as f32 / 10_000.0 - 0.1;
        let weights = (0..ROWS).map(|_| std::array::from_fn(&mut small)).collect();
        let (gradient, moments) = (vec![[0.0; HIDDEN]; ROWS], vec![[0.0; 2]; ROWS * HIDDEN]);
        Self { samples: Vec::new(), weights, gradient, moments, rng }
    }

    /// The result from 0 to 1 that a score in centipawns stands for.
    pub fn expected_result(centipawns: i32) -> f64 {
        1.0 / (1.0 + (-f64::from(centipawns) / f64::from(CENTIPAWNS)).exp())
    }

    /// Adds a position, and its score for the side to move.
    pub fn add(&mut self, state: &Chess, centipawns: i32) {
        let (board, mut inputs) = (&state.board, ArrayVec::new());
        for (colour, piece) in Color::ALL.into_iter().flat_map(|it| Piece::ALL.map(|p| (it, p))) {
            let squares = board.colored_pieces(colour, piece).iter();
            inputs.extend(squares.map(|it| input(board.side_to_move(), colour, piece, it) as u16));
        }
        self.samples.push(Sample { inputs, expected: Self::expected_result(centipawns) as f32 });
    }

    /// Goes once through the positions, shuffled, and gives the root mean square error on the way.
    pub fn epoch(&mut self, learning_rate: f32) -> f64 {
        for at in (1..self.samples.len()).rev() {
            self.samples.swap(at, self.rng.below(at as u64 + 1) as usize);
        }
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
                    let parameters = self.weights.as_flattened_mut().iter_mut();
                    let slopes = self.gradient.as_flattened_mut().iter_mut().zip(&mut self.moments);
                    for (weight, (slope, [mean, square])) in parameters.zip(slopes) {
                        // The tiny term keeps an unused input's means from going subnormal and slow.
                        let slope = std::mem::take(slope) + 1e-12;
                        *mean = 0.9 * *mean + 0.1 * slope;
                        *square = 0.999 * *square + 0.001 * slope * slope;
                        let step =
                            learning_rate * (*mean / (square.sqrt() + 1e-5) + 0.02 * *weight);
                        *weight = (*weight - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                    }
                },
            );
        }
        (squares / self.samples.len().max(1) as f64).sqrt()
    }

    /// The network as it stands, rounded to integers.
    pub fn network(&self) -> Network {
        let rows = self.weights.iter().enumerate().flat_map(|(at, row)| {
            let one = f32::from(if at < OUTPUTS { HIDDEN_ONE } else { OUTPUT_ONE });
            row.map(|weight| (weight * one).round() as i16)
        });
        Network::from_numbers(rows)
    }
}

/// Adds one sample's slopes to `gradient`, and gives its error.
#[inline(always)]
fn learn(weights: &[Row], gradient: &mut [Row], sample: &Sample, mirror: usize) -> f32 {
    // The opponent sees the colours exchanged and the board upside down.
    let seen = |view: usize, input: u16| {
        ((usize::from(input) + 384 * view) % INPUTS) ^ (56 * view) ^ mirror
    };
    let mut hidden = [weights[BIASES]; 2];
    // Partial sums in a fixed order, which vectorise without changing the result.
    let mut lanes = [0.0; 16];
    for (view, sums) in hidden.iter_mut().enumerate() {
        for &input in &sample.inputs {
            add(sums, &weights[seen(view, input)]);
        }
        let outputs = weights[OUTPUTS + view].as_chunks::<16>().0;
        for (sums, outputs) in sums.as_chunks::<16>().0.iter().zip(outputs) {
            for lane in 0..16 {
                lanes[lane] += sums[lane].clamp(0.0, 1.0) * outputs[lane];
            }
        }
    }
    let result = 1.0 / (1.0 + (-lanes.iter().sum::<f32>() - weights[OUTPUT_BIAS][0]).exp());
    let slope = (result - sample.expected) * result * (1.0 - result);
    gradient[OUTPUT_BIAS][0] += slope;
    for (view, sums) in hidden.iter().enumerate() {
        let (mut back, outputs) = ([0.0; HIDDEN], &weights[OUTPUTS + view]);
        let output_slopes = &mut gradient[OUTPUTS + view];
        for at in 0..HIDDEN {
            let clipped = sums[at].clamp(0.0, 1.0);
            output_slopes[at] += slope * clipped;
            back[at] = if clipped == sums[at] { slope * outputs[at] } else { 0.0 };
        }
        add(&mut gradient[BIASES], &back);
        for &input in &sample.inputs {
            add(&mut gradient[seen(view, input)], &back);
        }
    }
    result - sample.expected
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for at in 0..HIDDEN {
        sums[at] += row[at];
    }
}
