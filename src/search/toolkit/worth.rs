//! What a result is worth to a search that averages results, or proves them.

use std::ops::Neg;

use crate::fitness::{Scale, Score};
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
    fn from_points(points: i64) -> Self {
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

/// What is played for in one search.
#[derive(Debug, Clone, Copy)]
pub(in crate::search) struct Stakes {
    pub(in crate::search) scale: Scale,
    pub(in crate::search) has_chance: bool,
    /// 0 if the game keeps no count, or the search asks only who wins.
    pub(in crate::search) widest_margin: u32,
    /// The most that any position is worth.
    pub(in crate::search) top: Worth,
}

impl Stakes {
    /// With `margins` off, one win is as good as another.
    pub(in crate::search) fn new<G: Game>(root: &Node<G>, margins: bool) -> Self {
        let mut stakes = Self {
            scale: root.tree().evaluator().scale(),
            has_chance: root.state().has_chance(),
            widest_margin: if margins { root.state().widest_margin() } else { 0 },
            top: Worth::ZERO,
        };
        let widest_win = stakes.worth(Score::win(stakes.widest_margin, 0));
        stakes.top = widest_win.max(stakes.worth(Score::win(0, 0)));
        stakes
    }

    /// `score` with no more of its margin than is played for.
    #[inline]
    pub(in crate::search) fn capped(self, score: Score) -> Score {
        let Some((margin, plies)) = score.margin().zip(score.win_in()) else { return score };
        let win = Score::win(margin.unsigned_abs().min(self.widest_margin), plies.unsigned_abs());
        if score > Score::ZERO { win } else { -win }
    }

    /// A score's worth, whatever its distance. In a game of chance that is a utility: a win is
    /// worth its margin in display units, or with no margin the scale's limit.
    #[inline]
    pub(in crate::search) fn worth(self, score: Score) -> Worth {
        let Some(margin) = self.capped(score).margin() else {
            return Worth::of(if self.has_chance { self.scale.utility(score) } else { score });
        };
        let win = match margin.unsigned_abs() {
            margin if !self.has_chance => Worth::of(Score::win(margin, 0)),
            0 => Worth::from_points(self.scale.limit().into()),
            margin => Worth::from_points(i64::from(margin) * i64::from(self.scale.unit())),
        };
        if score > Score::ZERO { win } else { -win }
    }

    /// The bounds of a node of which nothing is known.
    #[inline]
    pub(in crate::search) fn unknown(self) -> Bounds {
        Bounds { lower: -self.top, upper: self.top }
    }

    /// The score of a line that is worth exactly `worth`, and ends `plies` from the root.
    pub(in crate::search) fn score(self, worth: Worth, plies: u32) -> Score {
        let sign = worth.0.signum() as i32;
        if !self.has_chance {
            return Score::from_bits(worth.points() as i32).delayed(plies as i32);
        }
        if self.widest_margin == 0 && worth.max(-worth) == self.top {
            return Score::from_bits(sign * Score::win(0, plies).get());
        }
        Self::utility(worth)
    }

    /// An average as a score.
    #[inline]
    pub(in crate::search) fn utility(worth: Worth) -> Score {
        Score::new(worth.points().clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32)
    }

    /// Whether a score has room for `worth`, so that reporting it tells the truth.
    pub(in crate::search) fn can_report(self, worth: Worth) -> bool {
        !self.has_chance || worth.points().abs() <= Score::MAX_HEURISTIC.get().into()
    }

    /// A score for a win or loss that more search might widen. It states no margin, since a reader
    /// would take that for the game's.
    pub(in crate::search) fn hedged(self, score: Score) -> Score {
        match score.margin().map(i32::unsigned_abs) {
            Some(margin) if (1..self.widest_margin).contains(&margin) => self.scale.utility(score),
            _ => score,
        }
    }
}

/// The score of a node below the root, if a proof may stop there.
pub(in crate::search) fn certain_verdict<G: Game>(node: &Node<G>) -> Option<Score> {
    let score = node.verdict().filter(|_| node.ply() > 0)?;
    (score != Score::ZERO || is_certain_draw(node)).then_some(score)
}

/// Whether a verdict of a draw is the game's own, or as good as that.
///
/// A side that can win need never come back to a position, so a repetition within the search may
/// stand for a draw. That does not hold for a position which occurred just once before the root,
/// nor where dice may bring a position back.
pub(in crate::search) fn is_certain_draw<G: Game>(node: &Node<G>) -> bool {
    let mut ancestors = std::iter::successors(node.parent(), |it| it.parent());
    node.outcome().is_some()
        || (!node.state().has_chance() && ancestors.any(|it| it.hash() == node.hash()))
}
