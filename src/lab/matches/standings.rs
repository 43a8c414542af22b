//! Elo, its error, and the sequential test, from pairs of games.
//!
//! The two games of a pair share an opening and so are not independent. Pairs are, so the
//! statistics are of pairs: the pentanomial model (Van den Bergh).

use std::f64::consts::{LN_10, SQRT_2};

/// The two-sided 95% point of the normal distribution.
const Z: f64 = 1.959_964;
/// A pair's five scores, as a share of its two points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Normalised Elo in one standard deviation of a pair's score.
const NORMALISED: f64 = 800.0 / LN_10 / SQRT_2;

/// The first entrant's results.
///
/// ```
/// let standings = plytree::lab::Standings::from_pentanomial([34, 54, 63, 64, 75]);
/// let (elo, error) = standings.elo().unwrap();
/// assert_eq!((elo.round(), error.round()), (56.0, 28.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Standings {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Pairs that scored 0, ½, 1, 1½ and 2.
    pub pentanomial: [u64; 5],
}

fn mean_and_deviation(shares: [f64; 5]) -> (f64, f64) {
    let mean: f64 = (0..5).map(|at| shares[at] * SCORES[at]).sum();
    (mean, (0..5).map(|at| shares[at] * (SCORES[at] - mean).powi(2)).sum::<f64>().sqrt())
}

impl Standings {
    /// The log-likelihood ratio at which a test with α = β = 0.05 ends, either way: ln 19.
    pub const LLR_BOUND: f64 = 2.944_438_979_166_44;

    /// From counts of pairs alone. A level pair is taken as two draws.
    pub fn from_pentanomial(pentanomial: [u64; 5]) -> Self {
        let [lost, half, level, most, won] = pentanomial;
        Self {
            wins: most + 2 * won,
            draws: half + 2 * level + most,
            losses: 2 * lost + half,
            pentanomial,
        }
    }

    /// Adds a pair, from each game's half points: 0, 1 or 2.
    pub(super) fn add(&mut self, halves: [u8; 2]) {
        for half in halves {
            *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half)] += 1;
        }
        self.pentanomial[usize::from(halves[0] + halves[1])] += 1;
    }

    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.pentanomial.iter().sum()
    }

    /// The mean score of a pair, from 0 to 1, and the standard deviation of one.
    fn moments(&self) -> (f64, f64) {
        mean_and_deviation(self.pentanomial.map(|count| count as f64 / self.pairs() as f64))
    }

    /// The share of the points, from 0 to 1, once there are any.
    pub fn score(&self) -> Option<f64> {
        (self.pairs() > 0).then(|| self.moments().0)
    }

    /// The Elo difference, and half its 95% interval, which may be infinite. `None` while one side
    /// has every point.
    pub fn elo(&self) -> Option<(f64, f64)> {
        let elo =
            |score: f64| 400.0 * (score.clamp(0.0, 1.0) / (1.0 - score.clamp(0.0, 1.0))).log10();
        let (mean, deviation) = self.moments();
        let reach = Z * deviation / (self.pairs() as f64).sqrt();
        elo(mean).is_finite().then(|| (elo(mean), (elo(mean + reach) - elo(mean - reach)) / 2.0))
    }

    /// The normalised Elo difference, which does not depend on the share of draws, and half its 95%
    /// interval. `None` while every pair has scored the same.
    pub fn normalised_elo(&self) -> Option<(f64, f64)> {
        let (mean, deviation) = self.moments();
        let error = NORMALISED * Z / (self.pairs() as f64).sqrt();
        (deviation > 0.0).then(|| (NORMALISED * (mean - 0.5) / deviation, error))
    }

    /// The likelihood that the first entrant is the stronger.
    pub fn superiority(&self) -> Option<f64> {
        let (elo, error) = self.normalised_elo()?;
        // The normal distribution's integral from 0, by the midpoint rule.
        let step = (Z * elo / error).clamp(-8.0, 8.0) / 1000.0;
        let density = |at: i32| (-(step * (f64::from(at) + 0.5)).powi(2) / 2.0).exp();
        Some(0.5 + step * (0..1000).map(density).sum::<f64>() / std::f64::consts::TAU.sqrt())
    }

    /// The generalised log-likelihood ratio that the normalised Elo difference is `high`, against
    /// its being `low`.
    pub fn llr(&self, low: f64, high: f64) -> f64 {
        // No result is taken as impossible merely because it has not happened yet.
        let counts = self.pentanomial.map(|count| (count as f64).max(1e-3));
        let shares = counts.map(|count| count / counts.iter().sum::<f64>());
        let [low, high] = [low, high].map(|elo| likeliest(shares, elo / NORMALISED));
        (0..5).map(|at| self.pentanomial[at] as f64 * (high[at] / low[at]).ln()).sum()
    }
}

/// The distribution most likely to give `seen`, of those whose mean is `lead` deviations above a
/// half. The constraint is linearised round the last estimate, and met by a Lagrange multiplier.
fn likeliest(seen: [f64; 5], lead: f64) -> [f64; 5] {
    let mut estimate = [0.2; 5];
    for _ in 0..20 {
        let (mean, deviation) = mean_and_deviation(estimate);
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        let excess = SCORES.map(|score| score - 0.5 - lead * spread(score));
        let weighted =
            |multiplier: f64| std::array::from_fn(|at| seen[at] / (1.0 + multiplier * excess[at]));
        let (least, most) =
            excess.iter().fold((-1e-9_f64, 1e-9_f64), |(a, b), &it| (a.min(it), b.max(it)));
        let (mut low, mut high) = (-1.0 / most, -1.0 / least);
        for _ in 0..80 {
            let middle = (low + high) / 2.0;
            estimate = weighted(middle);
            let balance: f64 = (0..5).map(|at| estimate[at] * excess[at]).sum();
            *if balance > 0.0 { &mut low } else { &mut high } = middle;
        }
    }
    estimate
}
