//! Monte Carlo tree search (Coulom 2006), from parts.
//!
//! Each simulation *selects* its way down to a leaf, *expands* the leaf if it has been visited
//! before, values it by a *playout*, and *backs up* the reward to every move on the path. Proven
//! results are backed up as bounds (Winands 2008; Cazenave and Saffidine 2010), and a move whose
//! bounds show that it cannot matter is no longer selected.
//!
//! [`Mcts`] is the strategy, with the built-in parts. To replace a part, write a method of
//! [`MctsStep`]. For priors and values that come in batches, write a [`Network`].
//!
//! # How it uses the tree
//!
//! A simulation records its path on the way down, and is backed up from that record. So it needs no
//! nodes while it waits for a network's batch. The annex has each node's moves, so the search
//! retains nothing new in the game tree, unless it wants fitnesses or the retention policy is
//! `All`. A rollout always asks the game for its moves.

mod choice;
mod compose;
mod fork;
mod fork_on_path;
mod graph;
mod keys;
mod network;
mod network_cache;
mod noise;
mod report;
mod rewards;
mod search;
mod seats;
mod seats_report;
mod settings;
mod simulation;
mod solver;
mod stats;
mod step;
mod steps;
mod store;
mod strategy;
mod worker;

pub use self::fork::{Choice, Edge, Fork};
pub use self::network::{Network, Prediction};
pub use self::rewards::WIN;
pub use self::settings::{Playout, Select};
pub use self::simulation::{Played, Simulation};
pub use self::step::MctsStep;
pub use self::strategy::Mcts;
