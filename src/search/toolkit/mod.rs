//! The parts that every shipped search is built from, for building yours.
//!
//! Go down only as far as your idea needs.
//!
//! | It changes | Write | With |
//! |---|---|---|
//! | a constant | a key | `plytree list` |
//! | one step of a depth-first search | one method of [`Step`] | [`Search`], [`Frame`], [`Candidate`] |
//! | the loop over a node's moves | a function like [`pvs::expand`] | [`Kit`], [`Memory`] |
//! | the whole shape | a [`Strategy`] | [`Run`], and any part below |
//!
//! | Parts | For |
//! |---|---|
//! | [`Table`], [`Entry`], [`TableCutoffs`], [`ByTable`] | transpositions |
//! | [`Killers`], [`MoveHistory`], [`Continuations`], [`CounterMoves`], and the steps `By…` | dynamic order |
//! | [`Quiescence`] | the horizon |
//! | [`Threats`] | wins in one and forced replies |
//! | [`Schedule`], [`Aspiration`], [`BestLines`] | iterations, and the line that they find |
//! | [`Abdada`] | several threads |
//! | [`ByMove`] | what rollouts have learned of each move |
//! | [`Hints`] | what a game can support |
//! | [`Annex`], [`UtilityScale`], [`ExpectedScore`], [`Bounds`], [`certain_verdict`] | best-first searches and proofs |
//!
//! [`Run`]: super::Run
//! [`Strategy`]: super::Strategy
//! [`pvs::expand`]: super::depth_first::pvs::expand

mod abdada;
mod annex;
mod aspiration;
mod by_move;
mod candidate;
mod compose;
mod continuations;
mod counter_moves;
mod cut;
mod deepening;
mod draws;
mod entry;
mod expected_score;
mod frame;
mod guesses;
mod hints;
mod history;
mod killers;
mod kit;
mod line;
mod macros;
mod memory;
mod ordering;
mod ordering_tables;
mod preferences;
mod quiescence;
mod rulings;
mod search;
mod settings;
mod step;
mod table;
mod table_cutoffs;
mod threats;
mod utility_scale;

pub use crate::rules::hints::Hints;
pub use abdada::Abdada;
pub use annex::{Annex, Branch, Room};
pub use aspiration::Aspiration;
pub use by_move::ByMove;
pub use candidate::{Candidate, Refutation};
pub use continuations::Continuations;
pub use counter_moves::CounterMoves;
pub use cut::Cut;
pub use deepening::Schedule;
pub use draws::certain_verdict;
pub use entry::{Bound, Entry};
pub use expected_score::{Bounds, ExpectedScore, turned};
pub use frame::Frame;
pub use history::MoveHistory;
pub use killers::Killers;
pub use kit::{Expand, Kit, Plan};
pub use line::BestLines;
pub use memory::Memory;
pub use ordering::{ByCounterMove, ByHistory, ByKillers, ByTable};
pub use ordering_tables::OrderingTables;
pub use preferences::Preferences;
pub use quiescence::Quiescence;
pub use search::Search;
pub use settings::{Repetition, Settings, TableRule};
pub use step::Step;
pub use table::{Table, TableKey};
pub use table_cutoffs::TableCutoffs;
pub use threats::Threats;
pub use utility_scale::UtilityScale;
