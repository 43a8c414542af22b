//! Searches, each a traversal of the tree through the public node API.
//!
//! A [`Strategy`] takes a [`Request`] and gives a [`Report`]. While it works it holds a [`Run`],
//! which counts, enforces the limits and tells any [`Observer`]. Whatever depends on the path or
//! the search (bounds, killers, visit counts) lives with the strategy, never in the tree.

mod api;
mod best_first;
mod depth_first;
mod random;
mod run;
mod shipped;
mod solve;
mod toolkit;

pub use api::contender::Contender;
pub use api::control::Control;
pub use api::depth::Depth;
pub use api::registry::{Listing, Registry};
pub use api::report::{Line, Report, Stop};
pub use api::request::{Limits, Request};
pub use api::strategy::{Promise, Strategy};
pub use best_first::bestfirst::BestFirst;
pub use best_first::mcts::{Mcts, Playout};
pub use best_first::proof::ProofNumber;
pub use depth_first::exact::Exact;
pub use depth_first::expectimax::Expectimax;
pub use depth_first::strong::{Strong, Technique};
pub use random::Random;
pub use run::Run;
pub use run::observer::{Cutoff, Observer};
pub use solve::solver::{Solution, Solver, solve};
pub use toolkit::annex::{Annex, Branch, Room};
pub use toolkit::kit::TableRule;
