//! Gumbel's *improved policy*: a node's prior, tilted by each move's mean.
//!
//! It is the softmax of `ln(prior) + steepness × mean`. Selection needs it at every node of every
//! simulation, so it is worked out with no logarithm, and four exponentials at a time.

use std::f32::consts::{LN_2, LOG2_E};

use plytree::Game;

use super::super::{Edge, Fork};

/// The paper's c_visit: the visits after which means count twice as much as they do at first.
const STEADY_VISITS: f32 = 50.0;

const LANES: usize = 4;
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
/// A weight below 2 to this power, beside one of at least 1, counts for nothing.
const LEAST_EXPONENT: f32 = -100.0;

/// What tilts one node's prior.
#[derive(Clone, Copy)]
pub struct Tilt {
    /// The mean that an untried move is given.
    completion: f32,
    steepness: f32,
    /// The visits of all the node's moves.
    visits: u64,
}

impl Tilt {
    /// `scale` is the paper's c_scale. `see` is given each move and its estimate on the way.
    #[inline(always)]
    fn seeing<G: Game>(
        fork: impl Fork<G, ()>,
        scale: f32,
        mut see: impl FnMut(Edge<G, ()>, Option<f32>),
    ) -> Self {
        let mut visits = 0;
        let mut most_visits = 0;
        let mut tried_prior = 0.0;
        let mut tried_sum = 0.0;
        for edge in fork.edges() {
            visits += edge.visits();
            most_visits = edge.visits().max(most_visits);
            let estimate = edge.estimate();
            if let Some(mean) = estimate {
                tried_prior += edge.prior();
                tried_sum += edge.prior() * mean;
            }
            see(edge, estimate);
        }

        // The node's own reward, mixed with the means of its tried moves, weighted by their priors.
        let completion = if tried_prior == 0.0 {
            fork.mean()
        } else {
            let below = tried_sum / tried_prior;
            let weight = visits as f32;
            (fork.as_leaf().unwrap_or(below) + weight * below) / (1.0 + weight)
        };
        Self { completion, steepness: (STEADY_VISITS + most_visits as f32) * scale, visits }
    }

    pub fn of<G: Game>(fork: impl Fork<G, ()>, scale: f32) -> Self {
        Self::seeing(fork, scale, |_, _| {})
    }

    /// A move's logit in the improved policy.
    pub fn logit<G: Game>(self, edge: Edge<G, ()>) -> f32 {
        let prior = libm::logf(edge.prior().max(f32::MIN_POSITIVE));
        prior + self.steepness * edge.estimate().unwrap_or(self.completion)
    }
}

/// The improved policy of one node at a time. It is kept to save allocating.
#[derive(Clone, Default)]
pub struct ImprovedPolicy {
    /// The moves by their places.
    groups: Vec<Group>,
    total_weight: f32,
    /// The weight that one visit stands for, counting the visit that is about to be made.
    weight_a_visit: f32,
}

/// Four moves. A move's weight is `mantissa × 2^exponent`.
#[derive(Clone, Copy)]
struct Group {
    /// NaN for an untried move.
    means: [f32; LANES],
    mantissas: [f32; LANES],
    exponents: [f32; LANES],
    weights: [f32; LANES],
}

impl Group {
    const EMPTY: Self = Self {
        means: [0.0; LANES],
        mantissas: [0.0; LANES],
        exponents: [f32::MIN; LANES],
        weights: [0.0; LANES],
    };
}

impl ImprovedPolicy {
    #[inline(always)]
    pub fn compute<G: Game>(&mut self, fork: impl Fork<G, ()>, scale: f32) {
        self.groups.clear();
        let tilt = Tilt::seeing(fork, scale, |edge, estimate| {
            while self.groups.len() <= edge.place() / LANES {
                self.groups.push(Group::EMPTY);
            }
            let group = &mut self.groups[edge.place() / LANES];
            let lane = edge.place() % LANES;
            group.means[lane] = estimate.unwrap_or(f32::NAN);
            (group.mantissas[lane], group.exponents[lane]) = split(edge.prior());
        });
        self.weigh(tilt);
    }

    fn weigh(&mut self, Tilt { completion, steepness, visits }: Tilt) {
        let per_visit = 1.0 / (visits + 1) as f32;
        let mut greatest = [f32::MIN; LANES];
        for Group { means, exponents, .. } in &mut self.groups {
            for lane in 0..LANES {
                let mean = if means[lane].is_nan() { completion } else { means[lane] };
                exponents[lane] += steepness * LOG2_E * mean;
                greatest[lane] = greater(greatest[lane], exponents[lane]);
            }
        }
        let greatest = greatest.into_iter().fold(f32::MIN, greater);

        let mut totals = [0.0; LANES];
        for Group { mantissas, exponents, weights, .. } in &mut self.groups {
            for lane in 0..LANES {
                let exponent = greater(exponents[lane] - greatest, LEAST_EXPONENT);
                weights[lane] = mantissas[lane] * exp2(exponent);
                totals[lane] += weights[lane];
            }
        }
        self.total_weight = totals.iter().sum();
        self.weight_a_visit = self.total_weight * per_visit;
    }

    /// The probability of the move at `place`.
    pub fn share(&self, place: usize) -> f32 {
        self.weight(place) / self.total_weight
    }

    /// How far a move's share of the `visits` is behind its probability, times the total weight.
    #[inline]
    pub fn lag(&self, place: usize, visits: u64) -> f32 {
        self.weight(place) - visits as f32 * self.weight_a_visit
    }

    #[inline]
    fn weight(&self, place: usize) -> f32 {
        self.groups.get(place / LANES).map_or(0.0, |group| group.weights[place % LANES])
    }
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// A probability as a mantissa from 1 to 2, and a whole exponent.
#[inline(always)]
fn split(prior: f32) -> (f32, f32) {
    let bits = greater(prior, f32::MIN_POSITIVE).to_bits();
    let one = 1.0_f32.to_bits();
    let mantissa = f32::from_bits(bits & ((1 << MANTISSA_BITS) - 1) | one);
    (mantissa, ((bits as i32 - one as i32) >> MANTISSA_BITS) as f32)
}

/// 2 to a power from `LEAST_EXPONENT` to 0. It is the same on every machine, and has no branch.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    // Adding this rounds a number, and leaves the whole number in the sum's low bits.
    const ROUNDER: f32 = (3 << (MANTISSA_BITS - 1)) as f32;
    let rounded = power + ROUNDER;
    let scale =
        f32::from_bits((rounded.to_bits() << MANTISSA_BITS).wrapping_add(1.0_f32.to_bits()));

    // Taylor's series for the rest, which is at most a half.
    let x = (power - (rounded - ROUNDER)) * LN_2;
    let square = x * x;
    let high_terms = 1.0 / 24.0 + x * (1.0 / 120.0) + square * (1.0 / 720.0);
    scale * (1.0 + x + square * (0.5 + x * (1.0 / 6.0) + square * high_terms))
}
