//! Scores as rewards, which can be averaged, and back.

use plytree::fitness::Score;
use plytree::search::toolkit::{Stakes, Worth};

/// A win's reward; a loss's is its negative.
pub(super) const WIN: i32 = 1 << 12;

#[derive(Clone, Copy)]
pub(super) struct Rewards {
    stakes: Stakes,
    /// Where dice decide a margin, its mean is played for, so rewards keep to its proportions.
    /// Otherwise the win comes first, and two units ahead is half-way to one.
    is_linear: bool,
}

impl Rewards {
    pub(super) fn new(stakes: Stakes) -> Self {
        Self { stakes, is_linear: stakes.has_chance() && stakes.widest_margin() > 0 }
    }

    /// The reward for a verdict or a fitness.
    #[inline]
    pub(super) fn of_score(self, score: Score) -> Score {
        if self.is_linear || score.is_proven() {
            return self.of_worth(self.stakes.worth(score));
        }
        self.of_fitness(score)
    }

    #[inline]
    fn of_fitness(self, fitness: Score) -> Score {
        let points = i64::from(fitness.get());
        let half = 2 * i64::from(self.stakes.scale().unit());
        Score::new((i64::from(WIN) * points / (points.abs() + half)) as i32)
    }

    /// The reward for a worth that is certain.
    #[inline]
    pub(super) fn of_worth(self, worth: Worth) -> Score {
        if !self.stakes.has_chance() {
            // A view's dead ends make fitnesses certain.
            if !worth.score().is_proven() {
                return self.of_fitness(worth.score());
            }
            return Score::new(WIN * worth.steps().signum() as i32);
        }
        let limit = i64::from(self.stakes.scale().limit());
        Score::new((i64::from(WIN) * worth.points().clamp(-limit, limit) / limit) as i32)
    }

    /// As `of_worth`, from 0 to 1.
    pub(super) fn share(self, worth: Worth) -> f32 {
        (self.of_worth(worth).get() + WIN) as f32 / (2 * WIN) as f32
    }

    /// The score whose reward is `mean`, from 0 to 1.
    pub(super) fn score(self, mean: f32) -> Score {
        let lead = 2.0 * mean - 1.0;
        if self.is_linear {
            return Score::new((self.stakes.scale().limit() as f32 * lead) as i32);
        }
        let lead = lead.clamp(-0.99, 0.99);
        Score::new((2.0 * self.stakes.scale().unit() as f32 * lead / (1.0 - lead.abs())) as i32)
    }
}
