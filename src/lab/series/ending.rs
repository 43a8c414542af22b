//! How a game of a series ended.

use crate::rules::{Notation, Outcome};
use crate::tree::Tree;

/// How a game ended, and why.
pub(in crate::lab) struct Ending {
    pub(in crate::lab) outcome: Outcome,
    pub(in crate::lab) reason: String,
}

impl Ending {
    pub(in crate::lab) const TOO_LONG: &str = "the limit on length";

    pub(in crate::lab) fn new(outcome: Outcome, reason: impl Into<String>) -> Self {
        Self { outcome, reason: reason.into() }
    }

    /// The ending, if the rules have ended the game.
    pub(in crate::lab) fn by_rules<G: Notation>(tree: &Tree<G>) -> Option<Self> {
        Some(Self::new(tree.outcome()?, tree.ending().unwrap_or("the end of the game")))
    }

    pub(in crate::lab) fn too_long() -> Self {
        Self::new(Outcome::DRAW, Self::TOO_LONG)
    }
}
