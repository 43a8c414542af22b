//! Ratings with their intervals.
//!
//! These are profile-likelihood intervals. An interval holds every value of a rating at which the
//! best likelihood is not too far below its peak. Unlike an estimate plus or minus its error, such
//! an interval stays sensible for a lopsided score.
//!
//! The model ignores draws. It also ignores that a round's games share an opening, which similar
//! entrants will play alike. So the allowed fall in likelihood is scaled by how much the rounds
//! really scatter (Rao and Scott 1984).

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use super::model::{MOST_STEPS, Meeting, Model, TOLERANCE};
use crate::lab::matches::least_deviation;
use crate::lab::statistics::students_t;

/// The Elo in one unit of the model's ratings.
const ELO: f64 = 400.0 / LN_10;
/// An interval that would reach further than this, which is 3,500 Elo, is left open.
const FURTHEST: f64 = 20.0;

/// An entrant's Elo, less the first entrant's, and its 95% interval.
///
/// # The model
///
/// **Ratings** are the maximum-likelihood estimates of the logistic model, with a draw as half a
/// win. The first entrant is at 0, so each interval is for the difference from the first entrant.
/// The interval comes from the profile likelihood, scaled by how much the distinct pairs really
/// scatter from round to round. A round is one pair between every two entrants who meet. The
/// scaling allows for draws, and for the opening that all of a round's games share, so copies of an
/// entrant add no evidence. An interval is seldom finite before the third round. As in a match, the
/// spread between two entrants has a floor.
///
/// If an entrant or a group won every game against the rest, the likeliest rating is infinite. That
/// end of the interval is then open, and the rating is computed as if one game of each such meeting
/// had been drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The likeliest rating. If that would be infinite, one game counts as drawn in each meeting
    /// where one side won every game.
    pub elo: f64,
    /// The interval's lower end, or minus infinity if the games set no bound.
    pub low: f64,
    /// The interval's upper end, or infinity if the games set no bound.
    pub high: f64,
}

/// A rating for each of `size` entrants whom the meetings link to the first.
pub(super) fn fit(size: usize, meetings: &[Meeting]) -> Vec<Option<Rating>> {
    let model = Model::new(size, meetings);
    let mut peak = vec![0.0; size];
    model.maximise(&mut peak, &model.free);
    let sensitivity = model.sensitivity(&peak, &model.free);

    let rating = |entrant| match entrant {
        0 => Some(Rating { elo: 0.0, low: 0.0, high: 0.0 }),
        _ if !model.free[entrant] => None,
        _ => Some(
            Profile { model: &model, peak: &peak, entrant, pulls: sensitivity.row(entrant) }
                .rating(),
        ),
    };
    (0..size).map(rating).collect()
}

/// The profile likelihood: one entrant's rating is varied, and the other ratings are refitted.
struct Profile<'a> {
    model: &'a Model<'a>,
    /// The likeliest ratings.
    peak: &'a [f64],
    entrant: usize,
    /// How far this entrant's rating moves if each entrant in turn scores one more point.
    pulls: &'a [f64],
}

impl Profile<'_> {
    fn rating(&self) -> Rating {
        let scored = &self.model.scored;
        let allowed_fall = self.allowed_fall();
        let reach = |direction, is_bounded: bool| {
            let fall = allowed_fall.filter(|_| is_bounded);
            fall.and_then(|fall| self.reach(direction, fall)).unwrap_or(f64::INFINITY)
        };
        let below = reach(-1.0, scored.leads(self.entrant, 0));
        let above = reach(1.0, scored.leads(0, self.entrant));
        let peak = self.peak[self.entrant];
        Rating { elo: ELO * peak, low: ELO * (peak - below), high: ELO * (peak + above) }
    }

    /// The rating's variance by the model alone.
    fn model_variance(&self) -> f64 {
        self.pulls[self.entrant]
    }

    /// How far the log-likelihood may fall within the interval. `None` if there are too few pairs
    /// to say.
    fn allowed_fall(&self) -> Option<f64> {
        let mut by_round: BTreeMap<u64, f64> = BTreeMap::new();
        let mut least = 0.0;
        for meeting in &self.model.meetings {
            let pull = meeting.lead(self.pulls);
            let expected = meeting.expected(self.peak);
            for pair in &meeting.pairs {
                *by_round.entry(pair.round).or_default() += pull * (pair.score - expected);
            }
            let least_scatter = meeting.count() * least_deviation(meeting.count()).powi(2);
            least += pull * pull * least_scatter.min(meeting.information(self.peak));
        }

        let rounds = by_round.len() as f64;
        let pairs: f64 = self.model.meetings.iter().map(|meeting| meeting.count()).sum();
        let fitted = self.model.free.iter().filter(|&&free| free).count() as f64;
        if rounds < 2.0 || pairs <= fitted {
            return None;
        }
        // The ratings were fitted to these same pairs, which hides some of the scatter.
        let correction = rounds / (rounds - 1.0) * (pairs - 1.0) / (pairs - fitted);
        let scatter: f64 = by_round.values().map(|pull| pull * pull).sum();
        let variance = correction * scatter.max(least);
        Some(students_t(by_round.len() - 1).powi(2) / 2.0 * variance / self.model_variance())
    }

    /// How far the rating can move in `direction` before the log-likelihood falls by
    /// `allowed_fall`. Newton's method is safe here, since the fall is convex.
    fn reach(&self, direction: f64, allowed_fall: f64) -> Option<f64> {
        let mut others = self.model.free.clone();
        others[self.entrant] = false;
        let floor = self.model.log_likelihood(self.peak) - allowed_fall;

        let mut reach = (2.0 * allowed_fall * self.model_variance()).sqrt().min(FURTHEST);
        for _ in 0..MOST_STEPS {
            let mut ratings = self.moved_by(direction * reach);
            self.model.maximise(&mut ratings, &others);
            let height = self.model.log_likelihood(&ratings) - floor;
            if height > 0.0 && reach == FURTHEST {
                return None;
            }
            let steepness = -direction * self.model.surpluses(&ratings)[self.entrant];
            let step = height / steepness;
            reach = (reach + step).min(FURTHEST);
            if step.abs() < TOLERANCE {
                break;
            }
        }
        Some(reach)
    }

    /// The ratings after this entrant's has moved by `change`, with the others following as they
    /// would near the peak.
    fn moved_by(&self, change: f64) -> Vec<f64> {
        let points = change / self.model_variance();
        self.peak.iter().zip(self.pulls).map(|(rating, pull)| rating + points * pull).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::model::Scored;
    use super::*;
    use crate::lab::Standings;
    use crate::rules::Rng;

    /// How the games of a simulated round robin go.
    #[derive(Debug, Clone, Copy)]
    struct World {
        /// Each entrant's Elo.
        truth: &'static [f64],
        rounds: u64,
        /// The share of draws among the games that either side could win.
        draws: f64,
        /// Whether a round's meetings all have the same luck, as copies of one engine would.
        shares_luck: bool,
    }

    impl World {
        /// An opening favours one colour.
        fn score(self, [one, other]: [usize; 2], rng: &mut Rng) -> f64 {
            let expected = 1.0 / (1.0 + 10_f64.powf((self.truth[other] - self.truth[one]) / 400.0));
            let bias = rng.fraction() * expected.min(1.0 - expected);
            let halves = |score: f64| {
                let drawn = 2.0 * self.draws * score.min(1.0 - score);
                let luck = rng.fraction();
                f64::from(luck < score + drawn / 2.0) + f64::from(luck < score - drawn / 2.0)
            };
            [expected + bias, expected - bias].map(halves).iter().sum::<f64>() / 4.0
        }

        fn meeting(self, entrants: [usize; 2], rng: &mut Rng) -> Meeting {
            let mut rng = if self.shares_luck { rng.clone() } else { Rng::new(rng.bits()) };
            let pairs = (0..self.rounds)
                .map(|round| Scored { round, score: self.score(entrants, &mut rng) });
            Meeting { entrants, pairs: pairs.collect() }
        }

        /// In how many of 1,000 tournaments the last entrant's interval holds its true Elo.
        fn coverage(self) -> usize {
            let last = self.truth.len() - 1;
            let is_covered = |&seed: &u64| {
                let mut rng = Rng::new(seed);
                let all = (0..=last).flat_map(|other| (0..other).map(move |one| [one, other]));
                let meetings: Vec<_> = all.map(|it| self.meeting(it, &mut rng)).collect();
                let Rating { low, high, .. } = fit(last + 1, &meetings)[last].unwrap();
                (low..=high).contains(&self.truth[last])
            };
            (0..1000).filter(is_covered).count()
        }
    }

    #[test]
    fn intervals_cover_the_true_rating_and_with_enough_rounds_no_more_than_they_should() {
        for truth in
            [&[0.0, 0.0][..], &[0.0, 0.0, 0.0], &[0.0, -150.0, 80.0, 200.0], &[0.0, 300.0, 600.0]]
        {
            for (draws, shares_luck) in [(0.0, false), (0.7, false), (0.0, true), (0.7, true)] {
                for (rounds, most) in [(2, 1000), (4, 1000), (10, 1000), (100, 972)] {
                    let world = World { truth, rounds, draws, shares_luck };
                    let covered = world.coverage();
                    assert!((925..=most).contains(&covered), "{covered}: {world:?}");
                }
            }
        }
    }

    fn always(entrants: [usize; 2], score: f64) -> Meeting {
        Meeting { entrants, pairs: (0..10).map(|round| Scored { round, score }).collect() }
    }

    #[test]
    fn a_sweep_is_bounded_on_one_side_about_where_a_match_bounds_it() {
        let (exact, _) = Standings::from_pentanomial([0, 0, 0, 0, 10]).elo_interval().unwrap();
        let Rating { low, high, .. } = fit(2, &[always([0, 1], 0.0)])[1].unwrap();
        assert!((low - exact).abs() < 20.0, "{low}, not {exact}");
        assert_eq!(high, f64::INFINITY);
    }

    #[test]
    fn only_a_sweep_that_nothing_else_bounds_leaves_an_interval_open() {
        let open =
            fit(3, &[always([0, 1], 1.0), always([0, 2], 1.0), always([1, 2], 0.5)])[1].unwrap();
        assert!(open.low == f64::NEG_INFINITY && open.elo.is_finite() && open.high < 0.0);

        let bounded =
            fit(3, &[always([0, 1], 1.0), always([0, 2], 0.5), always([1, 2], 0.5)])[1].unwrap();
        assert!(bounded.low.is_finite() && bounded.high < 0.0);
    }
}
