//! Best-first searches. Each keeps the nodes that it has opened in an annex (a tree of statistics),
//! and continues from the most promising.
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
