//! Pawn structure, and castling.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank};

use super::attacks::beside;
use super::lead;
use crate::fitness::Value;

/// Each set square, and all those below it on its file.
#[inline(always)]
fn fill_down(mut squares: u64) -> u64 {
    squares |= squares >> 8;
    squares |= squares >> 16;
    squares | squares >> 32
}

/// A colour's pawns and its opponent's, turned so that its own go up the board.
#[inline(always)]
fn pawns(board: &Board, colour: Color) -> [u64; 2] {
    let pawns = [colour, !colour].map(|owner| board.colored_pieces(owner, Piece::Pawn).0);
    if colour == Color::White { pawns } else { pawns.map(u64::swap_bytes) }
}

/// 1 once castled, and otherwise half for each right. "Castled" must not depend on history, or
/// equal positions would differ. So a side counts as castled if it has no rights, and its king is
/// on the b, c or g file of its home rank.
#[inline(always)]
pub(super) fn castling_potential(board: &Board) -> Value {
    let havens = File::B.bitboard() | File::C.bitboard() | File::G.bitboard();
    let halves = |colour| {
        let rights = board.castle_rights(colour);
        let home = havens & Rank::First.relative_to(colour).bitboard();
        match i32::from(rights.short.is_some()) + i32::from(rights.long.is_some()) {
            0 => 2 * i32::from(home.has(board.king(colour))),
            rights => rights,
        }
    };
    Value::ratio(lead(halves), 2)
}

/// Pawns less the files that hold one, over 6. Fewer is better.
#[inline(always)]
pub(super) fn doubled_pawns(board: &Board) -> Value {
    let doubled = |colour| {
        let own = board.colored_pieces(colour, Piece::Pawn).0;
        (own & fill_down(own >> 8)).count_ones() as i32
    };
    Value::ratio(-lead(doubled), 6)
}

/// Pawns with no friend on either neighbouring file, over 8. Fewer is better.
#[inline(always)]
pub(super) fn isolated_pawns(board: &Board) -> Value {
    let isolated = |colour| {
        let own = board.colored_pieces(colour, Piece::Pawn);
        let on_first_rank = fill_down(own.0) & 0xff;
        let files = BitBoard(on_first_rank * File::A.bitboard().0);
        let [left, right] = beside(files);
        (own & !left & !right).len() as i32
    };
    Value::ratio(-lead(isolated), 8)
}

/// Σ 1/(ranks to promotion) over the pawns that no enemy pawn can stop or take, over 8.
#[inline(always)]
pub(super) fn passed_pawns(board: &Board) -> Value {
    /// 60/(ranks to promotion), by rank.
    const SIXTIETHS: [i32; 8] = [0, 10, 12, 15, 20, 30, 60, 0];
    let promise = |colour| {
        let [own, theirs] = pawns(board, colour);
        let blocked = BitBoard(fill_down(theirs >> 8));
        let [left, right] = beside(blocked);
        let passed = BitBoard(own) & !(blocked | left | right);
        passed.iter().map(|square| SIXTIETHS[square.rank() as usize]).sum()
    };
    Value::ratio(lead(promise), 60 * 8)
}
