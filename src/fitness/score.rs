//! Scores, and windows of them.

use std::fmt;
use std::ops::Neg;

use crate::rules::{Outcome, Side};

/// The value of a position to the side to move.
///
/// Heuristic scores lie in a band about zero, and proven wins and losses beyond it. Proven scores
/// order by result, then margin, then distance: a quicker win and a slower loss are better.
/// Distance is in plies from the root of the search. A draw is zero.
///
/// ```
/// use plytree::Score;
/// assert!(Score::win(0, 3) > Score::win(0, 5));
/// assert!(Score::win(0, 99) > Score::new(1_000_000));
/// assert_eq!((-Score::win(0, 4)).win_in(), Some(-4));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Score(i32);

const PROVEN: i32 = 1 << 29;
/// How many distances can be encoded for each margin.
const DISTANCES: i32 = 1 << 14;

impl Score {
    /// A draw, or an even position.
    pub const ZERO: Self = Self(0);
    /// Above every score that a position can have.
    pub const INFINITY: Self = Self(2 * PROVEN);
    /// The best heuristic score.
    pub const MAX_HEURISTIC: Self = Self((1 << 24) - 1);

    /// A heuristic score, clamped to its band.
    #[inline]
    pub fn new(points: i32) -> Self {
        let most = Self::MAX_HEURISTIC.0;
        // A branch, so that whoever uses the score need not wait for the clamp.
        if (-most..=most).contains(&points) {
            return Self(points);
        }
        std::hint::cold_path();
        Self(points.signum() * most)
    }

    /// A win by `margin`, `plies` from the root. Negate it for a loss.
    #[inline]
    pub fn win(margin: u32, plies: u32) -> Self {
        let nearness = DISTANCES - 1 - plies.min(DISTANCES as u32 - 1) as i32;
        Self(PROVEN + margin.min(Outcome::WIDEST_MARGIN) as i32 * DISTANCES + nearness)
    }

    /// What `outcome`, reached `plies` from the root, is worth to `side`.
    #[inline]
    pub fn of(outcome: Outcome, side: Side, plies: u32) -> Self {
        match outcome.winner() {
            None => Self::ZERO,
            Some(winner) if winner == side => Self::win(outcome.margin(), plies),
            Some(_) => -Self::win(outcome.margin(), plies),
        }
    }

    /// The integer that orders scores.
    #[inline]
    pub const fn get(self) -> i32 {
        self.0
    }

    /// Whether this is a proven win or loss.
    #[inline]
    pub const fn is_proven(self) -> bool {
        self.0.abs() >= PROVEN
    }

    /// Plies to a proven end: positive when winning, negative when losing.
    #[inline]
    pub fn win_in(self) -> Option<i32> {
        self.is_proven().then(|| self.0.signum() * (DISTANCES - 1 - self.0.abs() % DISTANCES))
    }

    /// The margin of a proven end: positive when winning, negative when losing.
    #[inline]
    pub fn margin(self) -> Option<i32> {
        self.is_proven().then(|| self.0.signum() * ((self.0.abs() - PROVEN) / DISTANCES))
    }

    /// This score moved by `points`, as a bound for a window.
    #[inline]
    #[must_use]
    pub fn offset(self, points: i32) -> Self {
        Self(self.0.saturating_add(points).clamp(-Self::INFINITY.0, Self::INFINITY.0))
    }

    /// Halfway to `other`, rounded down, as a bound for a window.
    ///
    /// ```
    /// use plytree::Score;
    /// assert_eq!(Score::new(-2).midpoint(Score::new(-1)), Score::new(-2));
    /// assert_eq!(Score::INFINITY.midpoint(-Score::INFINITY), Score::ZERO);
    /// ```
    #[inline]
    #[must_use]
    pub fn midpoint(self, other: Self) -> Self {
        let sum = i64::from(self.0) + i64::from(other.0);
        Self(sum.div_euclid(2) as i32)
    }

    /// The same result seen from a root `plies` further from the end, or nearer if negative.
    #[inline]
    #[must_use]
    pub fn delayed(self, plies: i32) -> Self {
        if self.is_proven() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    /// The score whose [`get`](Self::get) is `bits`.
    #[inline]
    pub(crate) const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.abs() == Self::INFINITY.0 {
            return f.pad(if self.0 > 0 { "inf" } else { "-inf" });
        }
        let result = if self.0 > 0 { "win" } else { "loss" };
        match (self.margin().map(i32::abs), self.win_in().map(i32::abs)) {
            (Some(0), Some(plies)) => f.pad(&format!("{result} in {plies}")),
            (Some(margin), Some(plies)) => f.pad(&format!("{result} by {margin} in {plies}")),
            _ => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score({self})")
    }
}

/// The scores that a search still cares about: those strictly between `alpha` and `beta`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    /// What the side to move is already sure of.
    pub alpha: Score,
    /// The score to which the opponent can already hold the side to move.
    pub beta: Score,
}

impl Window {
    /// Every score.
    pub const FULL: Self = Self { alpha: Score(-Score::INFINITY.0), beta: Score::INFINITY };

    /// The null window that asks whether a score is above `alpha`.
    #[inline]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: Score(alpha.0 + 1) }
    }

    /// The null window that asks whether a score is at least `beta`.
    #[inline]
    pub fn at_least(beta: Score) -> Self {
        Self { alpha: Score(beta.0 - 1), beta }
    }

    /// Whether a fail-soft result of `score` is exact.
    #[inline]
    pub fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Whether this is a null window, which holds no score, and so only asks a yes-or-no question.
    #[inline]
    pub fn is_null(self) -> bool {
        self.alpha.0 + 1 >= self.beta.0
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
