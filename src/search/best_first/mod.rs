//! Searches that keep what they have opened in an annex, and go on where it looks best.
//!
//! To vary one part of [`BestFirst`](super::BestFirst), [`ProofNumber`](super::ProofNumber) or
//! [`Mcts`](super::Mcts), write one method of [`BestFirstStep`], [`ProofStep`] or
//! [`MctsStep`](mcts::MctsStep). For a new shape, start from an [`Annex`](super::Annex), or copy
//! one of these: each uses only the public API.

pub(super) mod bestfirst;
pub mod mcts;
pub(super) mod proof;

pub use bestfirst::{BestFirstStep, NodeValue};
pub use proof::{Numbers, ProofStep};
