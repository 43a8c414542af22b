//! What is kept for each position. All of it is as the side to move sees it.

use std::cmp::Ordering;
use std::ops::Neg;

use crate::rules::{Outcome, Side};

/// A result as one number that orders results: 0 for a draw, and for a win one more than its margin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Rank(pub(super) i32);

impl Rank {
    pub(super) const DRAW: Self = Self(0);

    pub(super) fn of(outcome: Outcome, side: Side) -> Self {
        let win = Self(outcome.margin() as i32 + 1);
        match outcome.winner() {
            None => Self::DRAW,
            Some(winner) if winner == side => win,
            Some(_) => -win,
        }
    }

    pub(super) fn outcome(self, side: Side) -> Outcome {
        match self.cmp(&Self::DRAW) {
            Ordering::Equal => Outcome::DRAW,
            Ordering::Greater => Outcome::win_by(side, self.margin()),
            Ordering::Less => Outcome::win_by(!side, self.margin()),
        }
    }

    pub(super) fn margin(self) -> u32 {
        self.0.unsigned_abs().saturating_sub(1)
    }

    /// A win is worth its margin, or 1 if it has no margin.
    pub(super) fn payoff(self) -> f64 {
        f64::from(self.0.signum()) * f64::from(self.margin().max(1))
    }
}

impl Neg for Rank {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The value of a position in a game without chance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Fate {
    pub(super) rank: Rank,
    /// The plies to a win or a loss, when the winner hurries and the loser resists.
    pub(super) plies: u32,
}

/// The value of a position in a game of chance.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) struct Prospect {
    /// The expected payoff.
    pub(super) mean: f64,
    /// The plies in which the side that is ahead can end the game, with luck and without lowering
    /// its mean. A move that goes round a cycle keeps the mean too, so only this distance tells
    /// such a move from progress.
    pub(super) plies: u32,
}

/// A value for each key of a table.
pub(super) enum Values {
    Certain(Vec<Fate>),
    Expected {
        prospects: Vec<Prospect>,
        /// No mean is wrong by more than half of this.
        tolerance: f64,
        /// Whether payoffs are margins, and not wins.
        has_margins: bool,
    },
}
