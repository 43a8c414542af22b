//! Simultaneous perturbation stochastic approximation (Spall 1992).
//!
//! Every value is nudged at once, each up or down at random. A player with those values meets a
//! player with the opposite nudges. Then every value moves a little toward the winner's. The
//! effects of the other values on the result average out, so one pair of games says something about
//! every value.
//!
//! Spall divides each update by the size of the nudge, and this code does not. So this is his
//! method with a gain whose exponent is the sum of both, 0.703. Stored tunings depend on that.

use super::tuned_key::TunedKey;
use crate::rules::{Rng, Zobrist};

/// How far a value moves at first, in steps, for each game of the winner's lead in a pair.
const FIRST_GAIN: f64 = 0.1;
/// The gain and the nudge shrink as a power of 1 + pairs / `STABILITY`.
const STABILITY: f64 = 100.0;
/// The exponent by which an update shrinks.
const GAIN_DECAY: f64 = 0.602;
/// The exponent by which a nudge shrinks.
const NUDGE_DECAY: f64 = 0.101;
/// Keeps the nudges' random numbers separate from the openings'.
const STREAM: u64 = 0x5350_5341;

#[derive(Debug, Clone)]
pub(super) struct Spsa {
    pub(super) tuned_keys: Vec<TunedKey>,
    pub(super) values: Vec<f64>,
    /// The multiplier of the usual gain.
    rate: f64,
    seed: u64,
}

/// What one pair does to one value.
struct Nudge {
    /// 1 if the first player gets the higher value, or else -1.
    sign: f64,
    /// A random fraction, for rounding a whole number up or down.
    luck: f64,
}

/// The factor by which a gain or a nudge has shrunk. It depends only on the pair's number, so a
/// tuning can be extended.
fn decay(pair: u64, exponent: f64) -> f64 {
    libm::pow(1.0 + pair as f64 / STABILITY, -exponent)
}

impl Spsa {
    pub(super) fn new(tuned_keys: Vec<TunedKey>, rate: f64, seed: u64) -> Self {
        Self {
            values: tuned_keys.iter().map(|tuned_key| tuned_key.start).collect(),
            tuned_keys,
            rate,
            seed,
        }
    }

    fn nudges(&self, pair: u64) -> Vec<Nudge> {
        let mut rng = Rng::new(Zobrist::new(self.seed ^ STREAM).key(pair).0);
        let mut draw =
            || Nudge { sign: if rng.below(2) == 0 { 1.0 } else { -1.0 }, luck: rng.fraction() };
        self.tuned_keys.iter().map(|_| draw()).collect()
    }

    /// The settings of the two players of a pair.
    pub(super) fn players(&self, pair: u64) -> [Vec<f64>; 2] {
        let size = decay(pair, NUDGE_DECAY);
        let mut players = [Vec::new(), Vec::new()];
        for ((tuned_key, value), nudge) in
            self.tuned_keys.iter().zip(&self.values).zip(self.nudges(pair))
        {
            let change = nudge.sign * size * tuned_key.step;
            players[0].push(tuned_key.setting(value + change, nudge.luck));
            players[1].push(tuned_key.setting(value - change, nudge.luck));
        }
        players
    }

    /// `lead` is the first player's wins less its losses.
    pub(super) fn learn(&mut self, pair: u64, lead: f64) {
        let gain = self.rate * FIRST_GAIN * decay(pair, GAIN_DECAY);
        let nudges = self.nudges(pair);
        for ((tuned_key, value), nudge) in self.tuned_keys.iter().zip(&mut self.values).zip(nudges)
        {
            *value = tuned_key.within_range(*value + gain * lead * nudge.sign * tuned_key.step);
        }
    }
}
