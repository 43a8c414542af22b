//! What a tablebase says of a position or a move.

use super::values::{Fate, Prospect, Rank};
use crate::rules::{Outcome, Side};

/// The value of a position under perfect play.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PositionValue {
    /// Who wins, and by how much. `None` in a game of chance.
    pub outcome: Option<Outcome>,
    /// The plies to a win or loss, when the winner hurries and the loser resists.
    pub plies: Option<u32>,
    /// What the side to move can expect. A win is worth its margin, or 1 if it has no margin. A
    /// draw is worth 0.
    pub value: f64,
}

impl PositionValue {
    pub(super) fn certain(fate: Fate, mover: Side) -> Self {
        let plies = (fate.rank != Rank::DRAW).then_some(fate.plies);
        Self { outcome: Some(fate.rank.outcome(mover)), plies, value: fate.rank.payoff() }
    }

    /// A result that a search has found, as `mover` sees it.
    #[cfg(feature = "lab")]
    pub(crate) fn solved(outcome: Outcome, plies: u32, mover: Side) -> Self {
        Self::certain(Fate { rank: Rank::of(outcome, mover), plies }, mover)
    }

    pub(super) fn expected(prospect: Prospect) -> Self {
        Self { outcome: None, plies: None, value: prospect.mean }
    }

    /// The value if a rule draws the game.
    #[must_use]
    pub(super) fn drawn(self) -> Self {
        Self { outcome: self.outcome.and(Some(Outcome::DRAW)), plies: None, value: 0.0 }
    }

    /// The value of the move which leads here, for the side that makes it.
    #[must_use]
    pub(super) fn before(self, keeps_turn: bool) -> Self {
        // Subtracted, so that a draw is never -0.
        let value = if keeps_turn { self.value } else { 0.0 - self.value };
        Self { value, plies: self.plies.map(|plies| plies.saturating_add(1)), ..self }
    }

    /// Whether it has the result and margin of `other`, or in a game of chance the value. The
    /// distance does not count.
    pub(crate) fn is_as_good_as(self, other: Self, tolerance: f64) -> bool {
        self.outcome == other.outcome && (self.value - other.value).abs() <= tolerance
    }
}
