//! Searches that follow one line at a time to a horizon.
//!
//! Three modules hold the loops over a node's moves. Every other item here is a
//! [`Step`](super::toolkit::Step), which can be added to alpha-beta or PVS. Each file uses
//! only the public API, so you can copy one into your own crate and change it.

pub mod alphabeta;
pub(super) mod exact;
pub(super) mod expectimax;
pub mod minimax;
mod mtdf;
pub mod pvs;
mod sss;
pub(super) mod strong;

pub use mtdf::Mtdf;
pub use sss::{Dual, Sss};
pub use strong::{
    CheckExtension, ExchangePruning, Futility, Hindsight, InternalIterativeReduction,
    LateMovePruning, LateMoveReductions, MateDistance, NullMove, ReverseFutility,
    SingularExtension, Verification,
};
