//! The games that plytree ships. Each small one is meant to be read as an example.

#[cfg(feature = "files")]
mod any;
mod breakthrough;
#[cfg(feature = "explore")]
mod catalogue;
#[cfg(feature = "chess")]
pub mod chess;
mod connect_four;
#[cfg(feature = "files")]
mod graph;
mod hex;
mod in_a_row;
mod kalah;
mod morpion;
mod nim;
mod othello;
mod pig;
mod ranking;
mod rolit;
#[cfg(feature = "explore")]
mod shipped;
mod simd;
mod tic_tac_toe;
mod tiles;
mod uniform;

#[cfg(feature = "files")]
pub use any::{AnyGame, AnyMove};
pub use breakthrough::Breakthrough;
#[cfg(feature = "explore")]
pub use catalogue::Catalogue;
#[cfg(feature = "cli")]
pub(crate) use catalogue::name_of;
#[cfg(feature = "chess")]
pub use chess::Chess;
pub use connect_four::ConnectFour;
#[cfg(feature = "files")]
pub use graph::Graph;
pub use hex::Hex;
pub use in_a_row::InARow;
pub use kalah::Kalah;
pub use morpion::Morpion;
pub use nim::{Nim, NimMove};
pub use othello::Othello;
pub use pig::{Pig, PigMove};
pub use rolit::Rolit;
pub use tic_tac_toe::TicTacToe;
pub use tiles::Tiles;
pub use uniform::Uniform;

use std::ops::RangeInclusive;

use crate::Result;
use crate::error::bail;
use crate::rules::{Seat, Side};

/// The number of `players`, if a `game` can have that many.
fn checked_players(game: &str, players: usize, range: RangeInclusive<usize>) -> Result<u8> {
    if !range.contains(&players) {
        bail!("{game} is for {} to {} players, not {players}", range.start(), range.end());
    }
    Ok(players as u8)
}

/// Who has `cell`, given each seat's stones.
fn seat_with(cell: u64, stones: &[u64]) -> Option<Seat> {
    stones.iter().position(|stones| stones & cell != 0).map(Seat::new)
}

/// The places of the set bits, lowest first.
#[inline]
fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as u8;
        set &= set - 1;
        Some(lowest)
    })
}

/// How many more cells are in `mine` than in `theirs`.
#[inline(always)]
fn lead(mine: u64, theirs: u64) -> i32 {
    mine.count_ones() as i32 - theirs.count_ones() as i32
}

/// Who has `cell`, given the stones of the side to move and of its opponent.
fn owner(cell: u64, turn: Side, [mine, theirs]: [u64; 2]) -> Option<Side> {
    if mine & cell != 0 {
        Some(turn)
    } else if theirs & cell != 0 {
        Some(!turn)
    } else {
        None
    }
}

/// Names a square of a board `width` wide, from `a1`.
fn square_name(square: u8, width: u8) -> String {
    format!("{}{}", char::from(b'a' + square % width), square / width + 1)
}

/// Draws a square board with `a1` at the top left.
fn draw_squares(width: u8, cell: impl Fn(u8) -> String) -> String {
    let files: String = (0..width).map(|file| format!(" {} ", char::from(b'a' + file))).collect();
    let mut text = format!("  {}\n", files.trim_end());
    for rank in 0..width {
        let row: String = (0..width).map(|file| cell(rank * width + file)).collect();
        text += &format!("{} {}\n", rank + 1, row.trim_end());
    }
    text
}

/// The move codes of a game whose move is a `u8` below `$count`.
macro_rules! byte_moves {
    ($count:expr) => {
        const MOVE_CODES: usize = $count;

        #[inline]
        fn encode(mv: u8) -> usize {
            mv.into()
        }

        #[inline]
        fn decode(code: usize) -> Option<u8> {
            code.try_into().ok()
        }
    };
}
use byte_moves;
