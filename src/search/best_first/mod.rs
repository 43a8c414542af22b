//! Searches that keep what they have opened in an annex, and go on where it looks best.

pub(super) mod bestfirst;
pub(super) mod mcts;
pub(super) mod proof;
