//! Ratings by maximum likelihood (Zermelo 1929; Bradley and Terry 1952).
//!
//! An entrant's expected score is the logistic function of its lead in rating, and a draw is half a
//! win. The likeliest ratings are those under which each entrant's expected points are its real
//! ones. A rating here is the logarithm of odds.

use super::chains::Chains;
use super::matrix::Matrix;

pub(super) const TOLERANCE: f64 = 1e-9;
pub(super) const MOST_STEPS: usize = 200;

/// The distinct pairs of two entrants.
pub(super) struct Meeting {
    pub(super) entrants: [usize; 2],
    pub(super) pairs: Vec<Scored>,
}

pub(super) struct Scored {
    pub(super) round: u64,
    /// The first entrant's score, from 0 to 1.
    pub(super) score: f64,
}

impl Meeting {
    pub(super) fn count(&self) -> f64 {
        self.pairs.len() as f64
    }

    fn points(&self) -> f64 {
        self.pairs.iter().map(|pair| pair.score).sum()
    }

    /// The first entrant's element of `numbers`, minus the second's.
    pub(super) fn lead(&self, numbers: &[f64]) -> f64 {
        numbers[self.entrants[0]] - numbers[self.entrants[1]]
    }

    /// The first entrant's share of the points, under these ratings.
    pub(super) fn expected(&self, ratings: &[f64]) -> f64 {
        logistic(self.lead(ratings))
    }

    /// The variance of the meeting's points, if each pair were won or lost outright.
    pub(super) fn information(&self, ratings: &[f64]) -> f64 {
        self.count() * self.expected(ratings) * logistic(-self.lead(ratings))
    }
}

fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

pub(super) struct Model<'a> {
    pub(super) meetings: Vec<&'a Meeting>,
    /// The first entrant's points in each meeting. If one side won every game, and no other result
    /// bounds its lead, one game counts as drawn.
    points: Vec<f64>,
    /// The entrants whose ratings are sought: those linked to the first, which stays at 0.
    pub(super) free: Vec<bool>,
    /// Links each entrant to those it took points from. Its rating cannot be infinitely below
    /// theirs.
    pub(super) scored: Chains,
}

impl<'a> Model<'a> {
    pub(super) fn new(size: usize, meetings: &'a [Meeting]) -> Self {
        let mut met = Vec::new();
        let mut scored = Vec::new();
        for meeting in meetings {
            let [one, other] = meeting.entrants;
            met.extend([[one, other], [other, one]]);
            scored.extend((meeting.points() > 0.0).then_some([one, other]));
            scored.extend((meeting.points() < meeting.count()).then_some([other, one]));
        }
        let met = Chains::new(size, met.into_iter());
        let scored = Chains::new(size, scored.into_iter());

        let meetings: Vec<_> = meetings.iter().filter(|it| met.leads(0, it.entrants[0])).collect();
        let bounded = |meeting: &&Meeting| {
            let [one, other] = meeting.entrants;
            let is_bounded = scored.leads(one, other) && scored.leads(other, one);
            let margin = if is_bounded { 0.0 } else { 0.25 };
            meeting.points().clamp(margin, meeting.count() - margin)
        };
        let points = meetings.iter().map(bounded).collect();
        let free = (0..size).map(|at| at > 0 && met.leads(0, at)).collect();
        Self { meetings, points, free, scored }
    }

    /// Moves those of `ratings` that are `free` to the likeliest, by Newton's method.
    pub(super) fn maximise(&self, ratings: &mut [f64], free: &[bool]) {
        for _ in 0..MOST_STEPS {
            let step = self.sensitivity(ratings, free).times(&self.surpluses(ratings));
            let longest = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
            // A long step could overshoot to where the likelihood is flat.
            for (rating, change) in ratings.iter_mut().zip(step) {
                *rating += change / longest.max(1.0);
            }
            if longest < TOLERANCE {
                return;
            }
        }
    }

    pub(super) fn log_likelihood(&self, ratings: &[f64]) -> f64 {
        let of_meeting = |(meeting, points): (&&Meeting, &f64)| {
            let lead = meeting.lead(ratings);
            points * libm::log(logistic(lead))
                + (meeting.count() - points) * libm::log(logistic(-lead))
        };
        self.meetings.iter().zip(&self.points).map(of_meeting).sum()
    }

    /// Each entrant's points, less those that these ratings expect of it. This is the slope of the
    /// log-likelihood.
    pub(super) fn surpluses(&self, ratings: &[f64]) -> Vec<f64> {
        let mut surpluses = vec![0.0; ratings.len()];
        for (meeting, points) in self.meetings.iter().zip(&self.points) {
            let surplus = points - meeting.count() * meeting.expected(ratings);
            surpluses[meeting.entrants[0]] += surplus;
            surpluses[meeting.entrants[1]] -= surplus;
        }
        surpluses
    }

    /// How far each `free` rating moves if any one entrant scores one more point.
    pub(super) fn sensitivity(&self, ratings: &[f64], free: &[bool]) -> Matrix {
        let slopes = self.meetings.iter().map(|it| (it.entrants, it.information(ratings)));
        Matrix::of_differences(ratings.len(), slopes).inverse_within(free)
    }
}
