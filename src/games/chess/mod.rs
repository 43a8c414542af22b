//! Chess and Chess960: the rules, ten criteria, a network, and the files that chess is kept in.
//!
//! ```
//! use plytree::search::{Exact, Request, Strategy};
//! use plytree::{Notation, Tree, games::Chess};
//!
//! let position: Chess = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1".parse()?;
//! let report = Exact::alphabeta().search(&Tree::new(position.clone()), &Request::new().depth(5))?;
//! assert_eq!(position.show_line(report.pv()), "Qg7#");
//! # Ok::<(), plytree::Error>(())
//! ```

mod castling;
mod criteria;
mod ending;
mod exchange;
mod fen;
mod files;
mod generate;
mod heuristics;
mod marks;
mod network;
mod notation;
mod packed;
mod pieces;
mod planes;
mod position;
mod preset;
mod rules;
mod san;
mod validate;

pub use files::{PgnReader, Polyglot};
pub use network::{Network, Trainer};
pub use pieces::{Move, Piece, Square};
pub use position::Chess;
