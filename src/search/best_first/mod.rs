//! Searches that keep what they have opened in an annex, and go on where it looks best.
//!
//! To vary one part of [`BestFirst`](super::BestFirst) or [`ProofNumber`](super::ProofNumber), write
//! one method of [`BestFirstStep`] or [`ProofStep`]. For a new shape, start from an
//! [`Annex`](super::Annex), or copy one of these: each uses only the public API.

pub(super) mod bestfirst;
pub(super) mod mcts;
pub(super) mod proof;

pub use bestfirst::{Belief, BestFirstStep};
pub use proof::{Numbers, ProofStep};
