//! Any game behind one type, so that the commands are compiled once, and not once for each game.
//!
//! An [`AnyGame`] is a game like another, with boxed positions and numbered moves. Records, players,
//! matches and comparisons work on it unchanged. That is too slow for a search, so whatever visits
//! many positions goes through a [`Backend`] to the game's own type.

mod backend;
mod book;
mod codec;
mod game;
mod moves;
mod tablebase;
mod twin;

pub(super) use self::backend::{Backend, Catalogue, Recipe, backend};
pub(super) use self::book::AnyBook;
pub(super) use self::game::AnyGame;
pub(super) use self::moves::AnyMove;
pub(super) use self::tablebase::AnyTablebase;
