//! Conversion between scores and rewards, which can be averaged.

use std::ops::Neg;

use plytree::Players;
use plytree::fitness::Score;
use plytree::search::toolkit::{Bounds, ExpectedScore, UtilityScale};

/// The points by which a won simulation leads a drawn one, in the scores that an observer is told.
pub const WIN: i32 = 1 << 12;

/// The result of one simulation for one side, as its lead over a draw. It is an integer so that
/// sums of them are exact, in whatever order threads add them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Reward(i32);

impl Reward {
    pub(super) const DRAW: Self = Self(0);
    pub(super) const WIN: Self = Self(WIN);

    /// How far it is above a loss.
    #[inline]
    pub(super) fn points(self) -> i64 {
        (self.0 + WIN).into()
    }

    /// The reward of `points`, clamped between a loss and a win.
    #[inline]
    pub(super) fn from_points(points: i64) -> Self {
        Self(points.clamp(0, Self::WIN.points()) as i32 - WIN)
    }

    /// From 0 to 1.
    #[inline]
    pub(super) fn share(self) -> f32 {
        (self.0 + WIN) as f32 / (2 * WIN) as f32
    }

    #[inline]
    pub(super) fn from_share(share: f32) -> Self {
        Self::from_points((share * (2 * WIN) as f32 + 0.5) as i64)
    }

    /// The reward of a payoff, by where it lies between the least and the most.
    #[inline]
    pub(super) fn of_payoff(players: Players, payoff: f64) -> Self {
        Self::from_share(players.share(payoff) as f32)
    }

    /// What an observer is told.
    #[inline]
    pub(super) fn as_score(self) -> Score {
        Score::new(self.0)
    }

    /// The mean of `outcomes`, each weighted by its odds.
    pub(super) fn average(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
        let expected_scores =
            outcomes.map(|(odds, reward)| (odds, ExpectedScore::of(reward.as_score())));
        Self(ExpectedScore::average(expected_scores).points() as i32)
    }
}

/// The same result for the other side.
impl Neg for Reward {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// How one search converts between scores and rewards.
#[derive(Clone, Copy)]
pub(super) struct Rewards {
    utility_scale: UtilityScale,
    /// Where dice decide a margin, the search plays for the mean margin, so rewards are linear in
    /// it. Otherwise winning comes first, and a lead of two units is half-way to a win.
    is_linear: bool,
}

impl Rewards {
    pub(super) fn new(utility_scale: UtilityScale) -> Self {
        Self {
            utility_scale,
            is_linear: utility_scale.has_chance() && utility_scale.widest_margin() > 0,
        }
    }

    /// The reward for a verdict or a fitness.
    #[inline]
    pub(super) fn of_score(self, score: Score) -> Reward {
        if self.is_linear || score.is_proven() {
            return self.of_expected_score(self.utility_scale.expected_score(score));
        }
        self.of_fitness(score)
    }

    #[inline]
    fn of_fitness(self, fitness: Score) -> Reward {
        let points = i64::from(fitness.get());
        let half = 2 * i64::from(self.utility_scale.scale().unit());
        Reward((i64::from(WIN) * points / (points.abs() + half)) as i32)
    }

    /// The reward for an expected score that is proved.
    #[inline]
    pub(super) fn of_expected_score(self, expected_score: ExpectedScore) -> Reward {
        if !self.utility_scale.has_chance() {
            // A view's dead ends make fitnesses certain.
            if !expected_score.score().is_proven() {
                return self.of_fitness(expected_score.score());
            }
            return Reward(WIN * expected_score.steps().signum() as i32);
        }
        let limit = i64::from(self.utility_scale.scale().limit());
        Reward((i64::from(WIN) * expected_score.points().clamp(-limit, limit) / limit) as i32)
    }

    /// As `of_expected_score`, from 0 to 1.
    pub(super) fn share(self, expected_score: ExpectedScore) -> f32 {
        self.of_expected_score(expected_score).share()
    }

    /// `mean`, clamped to the rewards that `bounds` allow.
    #[inline(always)]
    pub(super) fn within(&self, mean: f32, bounds: Bounds) -> f32 {
        let lost = ExpectedScore::of(-Score::MAX_HEURISTIC);
        let is_open = bounds.lower < lost && bounds.upper > -lost;
        if is_open { mean } else { self.clamped(mean, bounds) }
    }

    #[inline(never)]
    fn clamped(&self, mean: f32, bounds: Bounds) -> f32 {
        mean.max(self.share(bounds.lower)).min(self.share(bounds.upper))
    }

    /// The score whose reward is `mean`, from 0 to 1.
    pub(super) fn score(self, mean: f32) -> Score {
        let lead = 2.0 * mean - 1.0;
        if self.is_linear {
            return Score::new((self.utility_scale.scale().limit() as f32 * lead) as i32);
        }
        let lead = lead.clamp(-0.99, 0.99);
        Score::new(
            (2.0 * self.utility_scale.scale().unit() as f32 * lead / (1.0 - lead.abs())) as i32,
        )
    }
}
