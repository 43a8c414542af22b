//! Searches that follow one line at a time to a horizon.

pub(super) mod alphabeta;
pub(super) mod exact;
pub(super) mod expectimax;
pub(super) mod minimax;
pub(super) mod mtdf;
pub(super) mod pvs;
pub(super) mod sss;
pub(super) mod strong;
