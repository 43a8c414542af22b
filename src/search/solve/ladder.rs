//! The results of a finite game, numbered for bisecting.

use crate::fitness::Score;

/// Numbers the results of a game of at most `plies` in order and without gaps, for bisecting.
pub(super) struct Ladder {
    pub(super) plies: u32,
}

impl Ladder {
    pub(super) fn rung(&self, score: Score) -> i64 {
        let (plies, Some((margin, distance))) = (self.plies, score.margin().zip(score.win_in()))
        else {
            return 0;
        };
        let nearness = i64::from(plies + 1) - i64::from(distance.abs()).min(plies.into());
        i64::from(score.get().signum()) * (i64::from(margin.abs()) * i64::from(plies) + nearness)
    }

    pub(super) fn score(&self, rung: i64) -> Score {
        let (steps, plies) = (rung.abs() - 1, i64::from(self.plies.max(1)));
        let win = Score::win((steps / plies) as u32, (plies - steps % plies) as u32);
        [-win, Score::ZERO, win][(rung.signum() + 1) as usize]
    }
}
