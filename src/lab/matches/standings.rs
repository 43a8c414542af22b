//! Elo, its error, and the sequential test, from pairs of games.
//!
//! The two games of a pair share an opening and so are not independent. Separate pairs are
//! independent, so the statistics count pairs: the pentanomial model (Van den Bergh).

use std::f64::consts::{LN_10, SQRT_2};

/// The two-sided 95% point of the normal distribution.
const Z: f64 = 1.959_964;
/// A pair's five scores, as a share of its two points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Normalised Elo in one standard deviation of a pair's score.
const NORMALISED: f64 = 800.0 / LN_10 / SQRT_2;

/// With fewer uneven pairs than this, one of two equal players would win them all at least one time
/// in twenty.
const FEWEST_UNEVEN_PAIRS: u64 = 6;

/// The first entrant's results.
///
/// The totals count every pair. The estimates use only the [distinct](Self::distinct) pairs, since
/// playing the same pair again shows nothing new.
///
/// ```
/// let standings = plytree::lab::Standings::from_pentanomial([34, 54, 63, 64, 75]);
/// let (elo, error) = standings.elo().unwrap();
/// assert_eq!((elo.round(), error.round()), (56.0, 28.0));
/// ```
///
/// # The interval
///
/// **The interval** is the normal one for the mean score of a pair, as fastchess gives it. Three
/// rules keep it honest when pairs are few:
///
/// - The spread is at least what one more pair, won or lost outright, would add. Four level pairs
///   give ±163.
/// - The interval excludes zero only if six pairs or more were uneven, and the lead is 1.96
///   standard errors. For this rule the spread is measured about a level score.
/// - If one side won every game, the interval's finite end is Clopper and Pearson's bound: four
///   pairs give "at least -72". In a summary's JSON, `elo` is then computed as if one game had been
///   drawn, and `elo_error` is its distance from that bound.
///
/// `tests/suite/statistics.rs` checks by simulation how often the interval covers zero between
/// equal players, and how often the test errs.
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
    /// How many of the pairs with each score repeat an earlier pair.
    repeats: [u64; 5],
}

/// An Elo difference and its uncertainty.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) elo: f64,
    /// Half the interval, or its one finite side.
    pub(super) error: f64,
    /// The ends of the 95% interval, which may be infinite.
    pub(super) low: f64,
    pub(super) high: f64,
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// The floor on the standard deviation of this many pairs: what one more pair, won or lost
/// outright, would add. Without a floor, a few pairs that scored alike would imply certainty.
pub(in crate::lab) fn least_deviation(pairs: f64) -> f64 {
    0.5 / (pairs + 1.0).sqrt()
}

fn mean_and_deviation(shares: [f64; 5]) -> (f64, f64) {
    let mean: f64 = (0..5).map(|at| shares[at] * SCORES[at]).sum();
    let variance: f64 = (0..5).map(|at| shares[at] * (SCORES[at] - mean).powi(2)).sum();
    (mean, variance.sqrt())
}

impl Standings {
    /// The log-likelihood ratio at which a test with α = β = 0.05 ends, either way: ln 19.
    pub const LLR_BOUND: f64 = 2.944_438_979_166_44;

    /// Standings from counts of pairs alone. A level pair is taken as two draws.
    pub fn from_pentanomial(pentanomial: [u64; 5]) -> Self {
        let [lost, half, level, most, won] = pentanomial;
        Self {
            wins: most + 2 * won,
            draws: half + 2 * level + most,
            losses: 2 * lost + half,
            pentanomial,
            repeats: [0; 5],
        }
    }

    /// Adds a pair, from each game's half points: 0, 1 or 2.
    pub(super) fn add(&mut self, halves: [u8; 2], is_repeat: bool) {
        for half in halves {
            match half {
                0 => self.losses += 1,
                1 => self.draws += 1,
                _ => self.wins += 1,
            }
        }
        let points = usize::from(halves[0] + halves[1]);
        self.pentanomial[points] += 1;
        self.repeats[points] += u64::from(is_repeat);
    }

    /// The same games, as the other entrant sees them.
    pub(in crate::lab) fn reversed(mut self) -> Self {
        self.pentanomial.reverse();
        self.repeats.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// These games and `more`.
    pub(in crate::lab) fn with(self, more: Self) -> Self {
        Self {
            wins: self.wins + more.wins,
            draws: self.draws + more.draws,
            losses: self.losses + more.losses,
            pentanomial: std::array::from_fn(|at| self.pentanomial[at] + more.pentanomial[at]),
            repeats: std::array::from_fn(|at| self.repeats[at] + more.repeats[at]),
        }
    }

    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.pentanomial.iter().sum()
    }

    /// The number of distinct pairs. A pair is a repeat if its moves after the opening are the same
    /// as an earlier pair's.
    pub fn distinct(&self) -> u64 {
        self.evidence().iter().sum()
    }

    /// The pentanomial of the distinct pairs.
    fn evidence(&self) -> [u64; 5] {
        std::array::from_fn(|at| self.pentanomial[at].saturating_sub(self.repeats[at]))
    }

    /// The mean score of a distinct pair, from 0 to 1, and the standard deviation of that score.
    fn moments(&self) -> (f64, f64) {
        mean_and_deviation(self.evidence().map(|count| count as f64 / self.distinct() as f64))
    }

    /// The first entrant's share of the points, from 0 to 1. `None` before the first pair.
    pub fn score(&self) -> Option<f64> {
        let shares = self.pentanomial.map(|count| count as f64 / self.pairs() as f64);
        let (mean, _) = mean_and_deviation(shares);
        (self.pairs() > 0).then_some(mean)
    }

    /// The Elo difference, and half its 95% interval, which may be infinite. `None` while one side
    /// has every point: [`elo_interval`](Self::elo_interval) then gives a bound.
    pub fn elo(&self) -> Option<(f64, f64)> {
        let estimate = self.estimate().filter(|_| !self.is_sweep())?;
        Some((estimate.elo, estimate.error))
    }

    /// The ends of the Elo difference's 95% interval, once there is a pair. Either may be infinite.
    ///
    /// ```
    /// let all_won = plytree::lab::Standings::from_pentanomial([0, 0, 0, 0, 4]);
    /// let (low, high) = all_won.elo_interval().unwrap();
    /// assert_eq!((low.round(), high), (-72.0, f64::INFINITY));
    /// ```
    pub fn elo_interval(&self) -> Option<(f64, f64)> {
        self.estimate().map(|estimate| (estimate.low, estimate.high))
    }

    /// Whether one side has every point.
    pub(super) fn is_sweep(&self) -> bool {
        let [lost, .., won] = self.evidence();
        lost.max(won) == self.distinct()
    }

    pub(super) fn estimate(&self) -> Option<Estimate> {
        if self.distinct() == 0 {
            return None;
        }
        Some(if self.is_sweep() { self.estimate_of_sweep() } else { self.normal_estimate() })
    }

    /// The estimate when one side won every game. The bound is Clopper and Pearson's. The Elo would
    /// be infinite, so it is computed as if one game had been drawn.
    fn estimate_of_sweep(&self) -> Estimate {
        let pairs = self.distinct() as f64;
        let bound = elo_of(0.025_f64.powf(1.0 / pairs));
        let elo = elo_of(1.0 - 0.25 / pairs);
        let error = elo - bound;
        if self.evidence()[0] == 0 {
            Estimate { elo, error, low: bound, high: f64::INFINITY }
        } else {
            Estimate { elo: -elo, error, low: f64::NEG_INFINITY, high: -bound }
        }
    }

    fn normal_estimate(&self) -> Estimate {
        let pairs = self.distinct() as f64;
        let (mean, deviation) = self.moments();
        let reach = Z * deviation.max(least_deviation(pairs)) / pairs.sqrt();
        let [low, elo, high] = [mean - reach, mean, mean + reach].map(elo_of);
        let error =
            if (high - low).is_finite() { (high - low) / 2.0 } else { (elo - low).min(high - elo) };
        if self.shows_a_difference() {
            return Estimate { elo, error, low, high };
        }
        Estimate { elo, error: error.max(elo.abs()), low: low.min(0.0), high: high.max(0.0) }
    }

    /// Whether equal players would seldom be this far apart. With few pairs the normal interval
    /// excludes zero too readily, so this test measures the spread about ½, the mean score of equal
    /// players.
    fn shows_a_difference(&self) -> bool {
        let (mean, deviation) = self.moments();
        let lead = (mean - 0.5).abs();
        let uneven_pairs = self.distinct() - self.evidence()[2];
        uneven_pairs >= FEWEST_UNEVEN_PAIRS
            && lead > Z * deviation.hypot(lead) / (self.distinct() as f64).sqrt()
    }

    /// The normalised Elo difference, which does not depend on the share of draws, and half its 95%
    /// interval. `None` while every pair has scored the same.
    pub fn normalised_elo(&self) -> Option<(f64, f64)> {
        let (mean, deviation) = self.moments();
        let error = NORMALISED * Z / (self.distinct() as f64).sqrt();
        (deviation > 0.0).then(|| (NORMALISED * (mean - 0.5) / deviation, error))
    }

    /// The likelihood of superiority (LOS): the chance that the first entrant is the stronger.
    pub fn superiority(&self) -> Option<f64> {
        let (elo, error) = self.normalised_elo()?;
        let standard_errors = Z * elo / error;
        Some(libm::erfc(-standard_errors / SQRT_2) / 2.0)
    }

    /// The generalised log-likelihood ratio of two hypotheses: that the normalised Elo difference
    /// is `high`, and that it is `low`.
    pub fn llr(&self, low: f64, high: f64) -> f64 {
        // No result is taken as impossible merely because it has not happened yet.
        let seen = self.evidence();
        let counts = seen.map(|count| (count as f64).max(1e-3));
        let total: f64 = counts.iter().sum();
        let shares = counts.map(|count| count / total);
        let [low, high] = [low, high].map(|elo| likeliest(shares, elo / NORMALISED));
        (0..5).map(|at| seen[at] as f64 * (high[at] / low[at]).ln()).sum()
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
        estimate = reweighted(seen, excess);
    }
    estimate
}

/// `seen`, weighted so that the mean of `excess` is zero. The multiplier is found by bisection.
fn reweighted(seen: [f64; 5], excess: [f64; 5]) -> [f64; 5] {
    let least = excess.into_iter().fold(-1e-9, f64::min);
    let most = excess.into_iter().fold(1e-9, f64::max);
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    let mut weighted = seen;
    for _ in 0..80 {
        let multiplier = (low + high) / 2.0;
        weighted = std::array::from_fn(|at| seen[at] / (1.0 + multiplier * excess[at]));
        let balance: f64 = (0..5).map(|at| weighted[at] * excess[at]).sum();
        if balance > 0.0 {
            low = multiplier;
        } else {
            high = multiplier;
        }
    }
    weighted
}
