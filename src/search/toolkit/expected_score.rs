//! Scores for searches that average results or prove them, and bounds on those scores.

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

/// A score with a fraction, and with no distance to the end.
///
/// ```
/// use plytree::Score;
/// use plytree::search::toolkit::ExpectedScore;
///
/// let [low, high] = [1, 2].map(|points| ExpectedScore::of(Score::new(points)));
/// let mean = ExpectedScore::average([(1, low), (3, high)].into_iter());
/// assert!(low < mean && mean < high);
/// assert_eq!(mean.utility(), Score::new(1));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExpectedScore(i64);

impl ExpectedScore {
    /// A draw, or an even position.
    pub const ZERO: Self = Self(0);
    /// Above the expected score of every position.
    pub const INFINITY: Self = Self((MOST_POINTS << FRACTION_BITS) + 1);

    /// The expected score with as many points as `score`. For a win or loss, use
    /// [`UtilityScale::expected_score`](super::UtilityScale::expected_score).
    #[inline]
    pub fn of(score: Score) -> Self {
        Self::from_points(score.get().into())
    }

    #[inline]
    pub(super) fn from_points(points: i64) -> Self {
        Self(points.clamp(-MOST_POINTS, MOST_POINTS) << FRACTION_BITS)
    }

    /// The expected score whose [`steps`](Self::steps) are these.
    #[inline]
    pub const fn from_steps(steps: i64) -> Self {
        Self(steps)
    }

    /// The expected score as a fixed-point integer, for arithmetic or an atomic. 1 is the smallest
    /// step.
    #[inline]
    pub const fn steps(self) -> i64 {
        self.0
    }

    /// The whole points, rounded toward zero.
    #[inline]
    pub fn points(self) -> i64 {
        self.0.signum() * ((self.0.abs() + ROUNDING_LOSS) >> FRACTION_BITS)
    }

    /// The score of as many points: the inverse of [`of`](Self::of).
    #[inline]
    pub fn score(self) -> Score {
        let most = i64::from(Score::INFINITY.get());
        Score::from_bits(self.points().clamp(-most, most) as i32)
    }

    /// An average as a score, which is heuristic however large it is.
    #[inline]
    pub fn utility(self) -> Score {
        Score::new(self.score().get())
    }

    /// The mean of `outcomes`, each weighted by its odds.
    pub fn average(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
        let mut sum = 0;
        let mut total = 0;
        for (odds, expected_score) in outcomes {
            sum += i128::from(odds) * i128::from(expected_score.0);
            total += i128::from(odds);
        }
        Self((sum / total.max(1)) as i64)
    }
}

impl Neg for ExpectedScore {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// A lower and an upper bound on a node's expected score. As a window, it holds the scores that
/// still matter.
///
/// ```
/// use plytree::Score;
/// use plytree::search::toolkit::{Bounds, ExpectedScore};
///
/// let [low, high] = [1, 2].map(|points| ExpectedScore::of(Score::new(points)));
/// let parent = Bounds::best_of([Bounds::exactly(high), Bounds::FULL].into_iter());
/// // The parent is sure of more than this child can give.
/// let child = Bounds { lower: ExpectedScore::ZERO, upper: low };
/// assert!(!child.within(parent).is_open());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    /// The least.
    pub lower: ExpectedScore,
    /// The most.
    pub upper: ExpectedScore,
}

impl Bounds {
    /// No bound either way.
    pub const FULL: Self =
        Self { lower: ExpectedScore(-ExpectedScore::INFINITY.0), upper: ExpectedScore::INFINITY };

    /// The bounds of a node whose expected score is known.
    #[inline]
    pub fn exactly(expected_score: ExpectedScore) -> Self {
        Self { lower: expected_score, upper: expected_score }
    }

    /// The bounds of a node whose mover chooses among `children`.
    pub fn best_of(children: impl Iterator<Item = Self>) -> Self {
        let better = |one: Self, other: Self| Self {
            lower: one.lower.max(other.lower),
            upper: one.upper.max(other.upper),
        };
        children.reduce(better).unwrap_or(Self::exactly(ExpectedScore::ZERO))
    }

    /// Whether anything is left to learn.
    #[inline]
    pub fn is_open(self) -> bool {
        self.lower < self.upper
    }

    /// The part of these bounds that lies in `window`. If that part is not open, no search of the
    /// node could change the root's score: this is alpha-beta's cut-off.
    #[inline]
    pub fn within(self, window: Self) -> Self {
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
///
/// ```
/// use plytree::search::toolkit::turned;
/// use plytree::{Tree, games::Kalah};
///
/// let tree = Tree::new(Kalah::new(6, 4)?);
/// let root = tree.root();
/// // One opening move earns another turn.
/// assert_eq!(root.children().filter(|child| turned(child, 1) == 1).count(), 1);
/// # Ok::<(), plytree::Error>(())
/// ```
#[inline]
pub fn turned<G: Game, T: Neg<Output = T>>(child: &Node<'_, G>, value: T) -> T {
    if child.keeps_turn() { value } else { -value }
}
