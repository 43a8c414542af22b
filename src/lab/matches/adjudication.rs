//! Ending a game early.

use std::time::Duration;

use crate::rules::{Outcome, Side};

/// When the referee ends a game that the rules have not. Scores are in hundredths of a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjudication {
    /// A side that both agree is this far behind loses.
    pub resign: Option<i64>,
    /// After ply 80, a game that both agree is within this of level is drawn.
    pub draw: Option<i64>,
    /// How many plies in a row they must agree for.
    pub plies: usize,
    /// A game this long is drawn.
    pub longest: usize,
    /// How far a side may overrun its clock, for a machine that stalls.
    pub overtime: Duration,
}

impl Default for Adjudication {
    /// None by scores, and a draw at 1,000 plies.
    fn default() -> Self {
        Self { resign: None, draw: None, plies: 8, longest: 1000, overtime: Duration::ZERO }
    }
}

const EARLIEST_DRAW: usize = 80;

impl Adjudication {
    /// `scores` has one for each move chosen, for the first side.
    pub(super) fn verdict(
        &self,
        scores: &[Option<i64>],
        plies: usize,
    ) -> Option<(Outcome, &'static str)> {
        let agreed = |holds: &dyn Fn(i64) -> bool| {
            scores.iter().rev().take_while(|it| it.is_some_and(holds)).count() >= self.plies.max(2)
        };
        let ahead =
            |side: &Side| self.resign.is_some_and(|by| agreed(&|it| for_first(*side, it) >= by));
        let level =
            plies >= EARLIEST_DRAW && self.draw.is_some_and(|by| agreed(&|it| it.abs() <= by));
        match Side::BOTH.into_iter().find(ahead) {
            Some(winner) => Some((Outcome::win(winner), "adjudication")),
            None if level => Some((Outcome::DRAW, "adjudication")),
            None => (plies >= self.longest).then_some((Outcome::DRAW, "the limit on length")),
        }
    }
}

pub(super) fn for_first(side: Side, score: i64) -> i64 {
    if side == Side::First { score } else { -score }
}
