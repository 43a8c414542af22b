//! Searches, each a traversal of the tree through the public node API.
//!
//! A [`Strategy`] takes a [`Request`] and gives a [`Report`]. While it works it holds a [`Run`],
//! which counts, enforces the limits and tells any [`Observer`]. Whatever depends on the path or
//! the search (bounds, killers, visit counts) lives with the strategy, never in the tree.

mod alphabeta;
mod annex;
mod bestfirst;
mod deepening;
mod exact;
mod expectimax;
mod glance;
mod kit;
mod mcts;
mod minimax;
mod mtdf;
mod observer;
mod ordering;
mod proof;
mod pvs;
mod quiescence;
mod random;
mod registry;
mod report;
mod request;
mod run;
mod solve;
mod sss;
mod strategy;
mod strong;
mod table;
mod worth;

pub use annex::{Annex, Branch, Room};
pub use bestfirst::BestFirst;
pub use exact::Exact;
pub use expectimax::Expectimax;
pub use kit::TableRule;
pub use mcts::{Mcts, Playout};
pub use observer::{Cutoff, Observer};
pub use proof::ProofNumber;
pub use random::Random;
pub use registry::{Contender, Listing, Registry};
pub use report::{Line, Report, Stop};
pub use request::{Control, Depth, Limits, Request};
pub use run::Run;
pub use solve::{Solution, Solver, solve};
pub use strategy::{Promise, Strategy};
pub use strong::{Strong, Technique};
