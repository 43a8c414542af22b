//! Ratings by maximum likelihood (Zermelo 1929; Bradley and Terry 1952).
//!
//! An entrant's expected score is the logistic function of its lead in rating, and a draw is half a
//! win. The likeliest ratings are those under which each entrant's expected points are its real ones.
//!
//! The model knows nothing of draws, or that a pair's games share an opening. So the intervals are
//! not the model's own, but come from how far the pairs really scatter (Huber 1967; White 1982).

use std::f64::consts::LN_10;

use super::matrix::Matrix;
use crate::lab::matches::{SCORES, least_deviation};
use crate::lab::statistics::students_t;

/// Ratings are worked out as the logarithms of odds, of which one is so many Elo.
const ELO: f64 = 400.0 / LN_10;
const TOLERANCE: f64 = 1e-10;
const MOST_STEPS: usize = 1000;

/// An entrant's Elo, less the first entrant's, and its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The likeliest. Where that would be infinite, it is as if one game of each sweep were drawn.
    pub elo: f64,
    /// Minus infinity, if the games set no bound.
    pub low: f64,
    /// Infinity, if the games set no bound.
    pub high: f64,
}

/// The distinct pairs of two entrants.
pub(super) struct Meeting {
    pub(super) entrants: [usize; 2],
    /// Those in which the first scored 0, ½, 1, 1½ and 2.
    pub(super) pairs: [u64; 5],
}

impl Meeting {
    fn count(&self) -> f64 {
        self.pairs.iter().sum::<u64>() as f64
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.pairs.iter().zip(SCORES).map(|(&count, score)| count as f64 * term(score)).sum()
    }

    /// The first entrant's, where a pair is worth 1.
    fn points(&self) -> f64 {
        self.sum(|score| score)
    }

    /// The first entrant's share of the points, under these ratings.
    fn expected(&self, ratings: &[f64]) -> f64 {
        let [one, other] = self.entrants;
        1.0 / (1.0 + libm::exp(ratings[other] - ratings[one]))
    }

    /// The sum of the squares by which its pairs miss their expected score.
    fn scatter(&self, ratings: &[f64]) -> f64 {
        let expected = self.expected(ratings);
        let least = self.count() * least_deviation(self.count()).powi(2);
        self.sum(|score| (score - expected).powi(2)).max(least)
    }
}

/// Whether a chain leads from one entrant to another.
struct Chains(Vec<Vec<bool>>);

impl Chains {
    /// By Warshall's algorithm.
    fn new(size: usize, links: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut leads: Vec<Vec<bool>> =
            (0..size).map(|from| (0..size).map(|to| from == to).collect()).collect();
        for [from, to] in links {
            leads[from][to] = true;
        }
        for via in 0..size {
            let onward = leads[via].clone();
            for row in leads.iter_mut().filter(|row| row[via]) {
                for (leads, onward) in row.iter_mut().zip(&onward) {
                    *leads |= onward;
                }
            }
        }
        Self(leads)
    }

    fn leads(&self, from: usize, to: usize) -> bool {
        self.0[from][to]
    }
}

struct Model<'a> {
    meetings: Vec<&'a Meeting>,
    /// The entrants whose ratings are sought: those linked to the first, which stays at 0.
    free: Vec<bool>,
    /// Each link is from an entrant to one that it took points from, so cannot be infinitely below.
    scored: Chains,
}

/// A rating for each of `size` entrants whom the meetings link to the first.
pub(super) fn fit(size: usize, meetings: &[Meeting]) -> Vec<Option<Rating>> {
    let model = Model::new(size, meetings);
    let ratings = model.likeliest();
    let reaches = model.reaches(&ratings);
    let rating = |at: usize| {
        let below = if model.scored.leads(at, 0) { reaches[at] } else { f64::INFINITY };
        let above = if model.scored.leads(0, at) { reaches[at] } else { f64::INFINITY };
        let elo = ELO * ratings[at];
        Rating { elo, low: elo - ELO * below, high: elo + ELO * above }
    };
    (0..size).map(|at| (at == 0 || model.free[at]).then(|| rating(at))).collect()
}

impl<'a> Model<'a> {
    fn new(size: usize, meetings: &'a [Meeting]) -> Self {
        let mut met = Vec::new();
        let mut scored = Vec::new();
        for meeting in meetings {
            let [one, other] = meeting.entrants;
            met.extend([[one, other], [other, one]]);
            scored.extend((meeting.points() > 0.0).then_some([one, other]));
            scored.extend((meeting.points() < meeting.count()).then_some([other, one]));
        }
        let met = Chains::new(size, met.into_iter());
        Self {
            meetings: meetings.iter().filter(|it| met.leads(0, it.entrants[0])).collect(),
            free: (0..size).map(|at| at > 0 && met.leads(0, at)).collect(),
            scored: Chains::new(size, scored.into_iter()),
        }
    }

    /// The first entrant's points. A sweep that no other result bounds has one game drawn.
    fn bounded_points(&self, meeting: &Meeting) -> f64 {
        let [one, other] = meeting.entrants;
        if self.scored.leads(one, other) && self.scored.leads(other, one) {
            return meeting.points();
        }
        meeting.points().clamp(0.25, meeting.count() - 0.25)
    }

    /// By Newton's method.
    fn likeliest(&self) -> Vec<f64> {
        let mut ratings = vec![0.0; self.free.len()];
        for _ in 0..MOST_STEPS {
            let step = self.sensitivity(&ratings).times(&self.surpluses(&ratings));
            let longest = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
            // A long step could overshoot to where the likelihood is flat.
            for (rating, change) in ratings.iter_mut().zip(step) {
                *rating += change / longest.max(1.0);
            }
            if longest < TOLERANCE {
                break;
            }
        }
        ratings
    }

    /// Each entrant's points, less those that these ratings expect of it.
    fn surpluses(&self, ratings: &[f64]) -> Vec<f64> {
        let mut surpluses = vec![0.0; ratings.len()];
        for meeting in &self.meetings {
            let surplus =
                self.bounded_points(meeting) - meeting.count() * meeting.expected(ratings);
            surpluses[meeting.entrants[0]] += surplus;
            surpluses[meeting.entrants[1]] -= surplus;
        }
        surpluses
    }

    /// How far each rating moves for a point more to each entrant.
    fn sensitivity(&self, ratings: &[f64]) -> Matrix {
        let slopes = self.meetings.iter().map(|meeting| {
            let expected = meeting.expected(ratings);
            (meeting.entrants, meeting.count() * expected * (1.0 - expected))
        });
        Matrix::of_differences(ratings.len(), slopes).inverse_within(&self.free)
    }

    /// Half of each rating's interval.
    fn reaches(&self, ratings: &[f64]) -> Vec<f64> {
        let pairs: f64 = self.meetings.iter().map(|meeting| meeting.count()).sum();
        let freedom = pairs as usize - self.free.iter().filter(|&&free| free).count();
        let sensitivity = self.sensitivity(ratings);
        let reach = |at: usize| {
            if !self.free[at] {
                return 0.0;
            }
            if freedom == 0 {
                return f64::INFINITY;
            }
            let moves = sensitivity.row(at);
            let share = |it: &&Meeting| {
                (moves[it.entrants[0]] - moves[it.entrants[1]]).powi(2) * it.scatter(ratings)
            };
            let variance: f64 = self.meetings.iter().map(share).sum();
            // Fitting the ratings has drawn them toward these pairs, which hides some of the scatter.
            students_t(freedom) * (variance * pairs / freedom as f64).sqrt()
        };
        (0..ratings.len()).map(reach).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    /// The pairs of two entrants with these true ratings. An opening favours one colour, and a share
    /// of the games that either could win is drawn.
    fn play(
        entrants: [usize; 2],
        truth: &[f64],
        count: usize,
        draws: f64,
        rng: &mut Rng,
    ) -> Meeting {
        let expected = 1.0 / (1.0 + 10_f64.powf((truth[entrants[1]] - truth[entrants[0]]) / 400.0));
        let mut pairs = [0; 5];
        for _ in 0..count {
            let bias = rng.fraction() * expected.min(1.0 - expected);
            let halves = |score: f64| {
                let drawn = 2.0 * draws * score.min(1.0 - score);
                let luck = rng.fraction();
                usize::from(luck < score + drawn / 2.0) + usize::from(luck < score - drawn / 2.0)
            };
            pairs[[expected + bias, expected - bias].map(halves).iter().sum::<usize>()] += 1;
        }
        Meeting { entrants, pairs }
    }

    /// Of the last entrant's interval, in 1,000 round robins.
    fn coverage(truth: &[f64], pairs: usize, draws: f64) -> usize {
        let last = truth.len() - 1;
        let is_covered = |&seed: &u64| {
            let mut rng = Rng::new(seed);
            let all = (0..=last).flat_map(|other| (0..other).map(move |one| [one, other]));
            let meetings: Vec<_> = all.map(|it| play(it, truth, pairs, draws, &mut rng)).collect();
            let Rating { low, high, .. } = fit(truth.len(), &meetings)[last].unwrap();
            (low..=high).contains(&truth[last])
        };
        (0..1000).filter(is_covered).count()
    }

    #[test]
    fn intervals_cover_the_true_rating_and_with_enough_pairs_no_more_than_they_should() {
        for truth in
            [&[0.0, 0.0][..], &[0.0, 0.0, 0.0], &[0.0, -150.0, 80.0, 200.0], &[0.0, 300.0, 600.0]]
        {
            for draws in [0.0, 0.7] {
                for pairs in [1, 3, 10] {
                    let covered = coverage(truth, pairs, draws);
                    assert!(covered >= 930, "{covered}: {truth:?}, {pairs} pairs, draws {draws}");
                }
                let covered = coverage(truth, 100, draws);
                assert!((930..=972).contains(&covered), "{covered}: {truth:?}, draws {draws}");
            }
        }
    }

    #[test]
    fn only_a_sweep_that_nothing_else_bounds_leaves_an_interval_open() {
        let won = |entrants| Meeting { entrants, pairs: [0, 0, 0, 0, 9] };
        let level = |entrants| Meeting { entrants, pairs: [0, 0, 9, 0, 0] };

        let open = fit(3, &[won([0, 1]), won([0, 2]), level([1, 2])])[1].unwrap();
        assert!(open.low == f64::NEG_INFINITY && open.elo.is_finite() && open.high < 0.0);

        let bounded = fit(3, &[won([0, 1]), level([0, 2]), level([1, 2])])[1].unwrap();
        assert!(bounded.low.is_finite() && bounded.high < 0.0);
    }
}
