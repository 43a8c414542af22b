//! The rules of a game, and nothing about how to play it well.
//!
//! A game is its position type. [`Game`] needs five methods; the rest are hints with defaults,
//! which a game overrides to be searched faster. [`Notation`] lets people read and write it.

mod board;
mod coalition;
mod game;
pub(crate) mod hints;
mod moves;
mod notation;
mod outcome;
mod planes;
mod players;
mod rng;
mod seat;
mod zobrist;

pub use board::{Board, BoardStyle};
pub use coalition::Coalition;
pub use game::{Game, Key, Threat, numbers_its_moves};
pub(crate) use hints::Hints;
pub use moves::MoveList;
pub use notation::{Notation, View};
pub use outcome::{Outcome, Side};
pub use planes::Planes;
pub use players::{Payoffs, Players};
pub use rng::Rng;
pub use seat::{BySeat, Seat};
pub use zobrist::{Hash, Zobrist};
