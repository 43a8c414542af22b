//! plytree
#![forbid(unsafe_code)]

mod error;
mod text;

pub mod book;
#[cfg(feature = "cli")]
pub mod cli;
pub mod fitness;
pub mod games;
pub mod lab;
pub mod player;
pub mod rules;
pub mod search;
pub mod tree;

pub use error::{Error, ErrorKind, Result};
pub use fitness::{Score, Window};
pub use rules::{Game, Hash, MoveList, Notation, Outcome, Side, Zobrist};
pub use text::Spec;
pub use tree::{Heuristics, Node, Retention, Tree};
