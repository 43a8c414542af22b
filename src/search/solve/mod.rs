//! The value of a position under perfect play.

mod ladder;
pub(super) mod solver;
