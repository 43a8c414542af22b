//! What a result is worth to a search that averages results, or proves them.

use std::ops::Neg;

use crate::fitness::Score;
use crate::rules::Game;
use crate::tree::Node;

/// Binary places below a point, so that rounding an average does not decide between two moves.
const FRACTION_BITS: u32 = 24;
/// More than rounding can take off an average, at one step for each ply of the longest line.
const ROUNDING_LOSS: i64 = 256;
/// The most points that fit above the fraction.
const MOST_POINTS: i64 = 1 << 38;

/// A score with a fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) struct Worth(pub(in crate::search) i64);

impl Worth {
    pub(in crate::search) const ZERO: Self = Self(0);
    /// Above the worth of every position.
    pub(in crate::search) const INFINITY: Self = Self((MOST_POINTS << FRACTION_BITS) + 1);

    #[inline]
    pub(in crate::search) fn of(score: Score) -> Self {
        Self::from_points(score.get().into())
    }

    #[inline]
    pub(super) fn from_points(points: i64) -> Self {
        Self(points.clamp(-MOST_POINTS, MOST_POINTS) << FRACTION_BITS)
    }

    /// The whole points, rounded toward zero.
    #[inline]
    pub(in crate::search) fn points(self) -> i64 {
        self.0.signum() * ((self.0.abs() + ROUNDING_LOSS) >> FRACTION_BITS)
    }

    /// The mean of `outcomes`, each weighted by its odds.
    pub(in crate::search) fn average(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
        let mut sum = 0;
        let mut total = 0;
        for (odds, worth) in outcomes {
            sum += i128::from(odds) * i128::from(worth.0);
            total += i128::from(odds);
        }
        Self((sum / total.max(1)) as i64)
    }
}

impl Neg for Worth {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The least and the most that a node can be worth; or, as a window, the worths that still matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::search) struct Bounds {
    pub(in crate::search) lower: Worth,
    pub(in crate::search) upper: Worth,
}

impl Bounds {
    pub(in crate::search) const FULL: Self =
        Self { lower: Worth(-Worth::INFINITY.0), upper: Worth::INFINITY };

    #[inline]
    pub(in crate::search) fn exactly(worth: Worth) -> Self {
        Self { lower: worth, upper: worth }
    }

    /// The bounds of a node whose mover chooses among `children`.
    pub(in crate::search) fn best_of(children: impl Iterator<Item = Self>) -> Self {
        let better = |one: Self, other: Self| Self {
            lower: one.lower.max(other.lower),
            upper: one.upper.max(other.upper),
        };
        children.reduce(better).unwrap_or(Self::exactly(Worth::ZERO))
    }

    /// Whether anything is left to learn.
    #[inline]
    pub(in crate::search) fn is_open(self) -> bool {
        self.lower < self.upper
    }

    /// The part of these bounds that lies in `window`. Unless it is open, no search of the node
    /// could change the root's worth: that is alpha-beta's cut-off.
    #[inline]
    pub(in crate::search) fn within(self, window: Self) -> Self {
        Self { lower: self.lower.max(window.lower), upper: self.upper.min(window.upper) }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::FULL
    }
}

impl Neg for Bounds {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}

/// Turns a value from the view of `child`'s mover to that of its parent's, or back.
pub(in crate::search) fn turned<G: Game, T: Neg<Output = T>>(child: &Node<G>, value: T) -> T {
    if child.keeps_turn() { value } else { -value }
}
