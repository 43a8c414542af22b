//! The results of a finite game, numbered in order.

use plytree::Score;

/// Numbers the results of a game of at most `plies` in order and without gaps. A draw is 0.
pub(super) struct Ladder {
    pub(super) plies: u32,
}

impl Ladder {
    pub(super) fn rung(&self, score: Score) -> i64 {
        let Some((margin, distance)) = score.margin().zip(score.win_in()) else { return 0 };
        let plies = i64::from(self.plies);
        let nearness = plies + 1 - i64::from(distance.abs()).min(plies);
        let height = i64::from(margin.abs()) * plies + nearness;
        if score > Score::ZERO { height } else { -height }
    }

    /// The rung of the slowest result with the same winner and margin.
    pub(super) fn slowest_like(&self, rung: i64) -> i64 {
        let nearness = (rung.abs() - 1) % i64::from(self.plies.max(1));
        rung - rung.signum() * nearness
    }

    pub(super) fn score(&self, rung: i64) -> Score {
        if rung == 0 {
            return Score::ZERO;
        }
        let plies = i64::from(self.plies.max(1));
        let height = rung.abs() - 1;
        let margin = height / plies;
        let distance = plies - height % plies;
        let win = Score::win(margin as u32, distance as u32);
        if rung > 0 { win } else { -win }
    }
}
