//! The truth about a whole game: the value of every position that can be reached.
//!
//! A search works forward from one position, and a tablebase backward from the ends of the game. So
//! a tablebase needs no hints, and the game may have cycles or dice.
//!
//! ```
//! use plytree::tablebase::Tablebase;
//! use plytree::{Outcome, Side, Tree, games::TicTacToe};
//!
//! let start = Tree::new(TicTacToe::default());
//! let table = Tablebase::build(&start)?;
//! assert_eq!(table.positions(), 5478);
//!
//! let slip = start.play_line("b2 a2")?;
//! assert_eq!(table.probe(slip.state()).unwrap().outcome, Some(Outcome::win(Side::First)));
//! # Ok::<(), plytree::Error>(())
//! ```
//!
//! A table stores the values that positions have if endless play is a draw, and no
//! [move clock](crate::Game::plies_to_draw) runs out. Probes allow for the clock, and those that
//! are given a game's history allow for threefold repetition too.

mod build;
mod entry;
#[cfg(feature = "files")]
mod file;
mod keying;
mod leaves;
mod perfect;
mod probe;
mod ranking;
mod referee;
mod table;
mod values;

#[cfg(feature = "cli")]
pub(crate) use self::build::Positions;
pub use self::build::{Builder, Progress, Stage};
pub use self::entry::PositionValue;
#[cfg(feature = "cli")]
pub(crate) use self::file::Header;
pub use self::perfect::Perfect;
pub use self::table::Tablebase;
