//! The value of a position under perfect play.

pub(super) mod solver;
