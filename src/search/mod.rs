//! Searches, each a traversal of the tree through the public node API.
//!
//! A [`Strategy`] takes a [`Request`] and gives a [`Report`]. While it works it holds a [`Run`],
//! which counts, enforces the limits and tells any [`Observer`]. Whatever depends on the path or
//! the search (bounds, killers, visit counts) lives with the strategy, never in the tree.
//!
//! To write a search, or to change one step of ours, start at [`toolkit`].

mod adapter;
mod api;
pub mod best_first;
pub mod depth_first;
pub mod puzzle;
mod random;
mod run;
mod shipped;
mod solve;
pub mod toolkit;

pub use adapter::Adapter;
pub use api::contender::Contender;
pub use api::control::Control;
pub use api::depth::Depth;
pub use api::idle::IdleKeys;
pub use api::promise::Promise;
pub use api::registry::{Listing, Registry};
pub use api::report::{Line, Report, Stop};
pub use api::request::{Limits, Request};
pub use api::root_move::RootMove;
pub use api::search_tree::{SearchTree, Statistics};
pub use api::skill::Skill;
pub use api::strategy::Strategy;
#[cfg(feature = "lab")]
pub(crate) use api::weighing::PREFIX as WEIGHT_PREFIX;
#[cfg(feature = "files")]
pub(crate) use api::{registry::Delegate, relay::Translation, weighing::Weights};
pub use best_first::bestfirst::BestFirst;
pub use best_first::mcts::Mcts;
pub use best_first::proof::ProofNumber;
pub use depth_first::exact::Exact;
pub use depth_first::expectimax::Expectimax;
pub use depth_first::maxn::Maxn;
pub use depth_first::strong::{Strong, Technique};
pub use puzzle::astar::AStar;
pub use puzzle::idastar::IdaStar;
pub use puzzle::nested::{Nmcs, Nrpa};
pub use random::Random;
pub use run::Run;
pub use run::observer::{Cutoff, Observer, Ruling};
pub use solve::solver::{Solution, Solver, solve};
pub use toolkit::{Annex, Branch, Room};
