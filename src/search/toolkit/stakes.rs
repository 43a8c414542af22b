//! What is played for in one search.

use super::worth::{Bounds, Worth};
use crate::fitness::{Scale, Score};
use crate::rules::Game;
use crate::tree::Node;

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
