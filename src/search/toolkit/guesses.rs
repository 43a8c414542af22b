//! Guesses at the next iteration's score, from earlier iterations.
//!
//! With no quiescence, the side that moves last before the horizon looks better than it is. So
//! scores often swing from one depth to the next, and the last but one is the better guess.

use crate::fitness::Score;
use crate::search::Line;

pub(super) struct Guesses {
    heeds_swings: bool,
    /// The scores of the last iteration's lines, and of the one before.
    last: Vec<Score>,
    last_but_one: Vec<Score>,
    /// Whether the last score was nearer to the score two iterations before it than to the score
    /// just before it.
    is_swinging: bool,
}

impl Guesses {
    pub(super) fn new(heeds_swings: bool) -> Self {
        Self { heeds_swings, last: Vec::new(), last_but_one: Vec::new(), is_swinging: false }
    }

    /// The guess for the line of that rank, if an iteration has found so many.
    pub(super) fn for_line(&self, rank: usize) -> Option<Score> {
        let scores = if self.is_swinging { &self.last_but_one } else { &self.last };
        scores.get(rank).copied()
    }

    pub(super) fn learn<M>(&mut self, lines: &[Line<M>]) {
        let scores: Vec<Score> = lines.iter().map(|line| line.score).collect();
        self.is_swinging = match (&*scores, &*self.last, &*self.last_but_one) {
            ([now, ..], [last, ..], [before, ..]) if self.heeds_swings && !now.is_proven() => {
                now.get().abs_diff(before.get()) < now.get().abs_diff(last.get())
            }
            _ => false,
        };
        self.last_but_one = std::mem::replace(&mut self.last, scores);
    }
}
