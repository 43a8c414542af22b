//! How a tablebase tells positions apart, and where it takes the game to end.

use crate::rules::{Game, Outcome};

/// What a position is filed under.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "files", serde(rename_all = "lowercase"))]
pub(super) enum Keying {
    Hash,
    Compact,
    Symmetric,
}

impl Keying {
    /// `None` if the position has no such key, and so is in no such table.
    #[inline]
    pub(super) fn key<G: Game>(self, state: &G) -> Option<u64> {
        match self {
            Self::Hash => Some(state.hash().0),
            Self::Compact => state.compact_key(),
            Self::Symmetric => Some(state.symmetric_hash().unwrap_or_else(|| state.hash()).0),
        }
    }

    /// An upper bound on the probability that two of this many positions share a key, if hashes are
    /// random.
    pub(super) fn collision_chance(self, positions: usize) -> f64 {
        let pairs = positions as f64 * (positions as f64 - 1.0) / 2.0;
        if self == Self::Compact { 0.0 } else { pairs / u64::MAX as f64 }
    }
}

/// How the game has ended, unless only by a move clock. Keys leave the clock out, so values must
/// ignore it too.
#[inline]
pub(super) fn end_of<G: Game>(state: &G) -> Option<Outcome> {
    let outcome = state.outcome()?;
    let is_by_clock = state.plies_to_draw() == Some(0) && !state.legal_moves().is_empty();
    (!is_by_clock).then_some(outcome)
}
