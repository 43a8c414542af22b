//! The squares that pieces attack.

use cozy_chess::{self as cozy, BitBoard, Board, Color, File, Piece};

/// Shifts a set one rank toward a colour's far side.
#[inline(always)]
pub(super) fn forward(squares: BitBoard, colour: Color) -> BitBoard {
    BitBoard(if colour == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

/// The squares to the left of a set, and those to its right.
#[inline(always)]
pub(super) fn beside(squares: BitBoard) -> [BitBoard; 2] {
    let (left, right) = (squares & !File::A.bitboard(), squares & !File::H.bitboard());
    [BitBoard(left.0 >> 1), BitBoard(right.0 << 1)]
}

/// Sums `weigh` over the attack sets of a colour's pieces. Pawns come as two sets, one each way, and
/// a queen as a bishop and a rook, so a square counts once for each piece that attacks it.
#[inline(always)]
pub(super) fn sum(board: &Board, colour: Color, mut weigh: impl FnMut(BitBoard) -> u32) -> i32 {
    let (own, occupied) = (board.colors(colour), board.occupied());
    let queens = board.pieces(Piece::Queen);
    let [left, right] = beside(forward(own & board.pieces(Piece::Pawn), colour));
    let mut total = weigh(left) + weigh(right) + weigh(cozy::get_king_moves(board.king(colour)));
    for square in own & board.pieces(Piece::Knight) {
        total += weigh(cozy::get_knight_moves(square));
    }
    for square in own & (board.pieces(Piece::Bishop) | queens) {
        total += weigh(cozy::get_bishop_moves(square, occupied));
    }
    for square in own & (board.pieces(Piece::Rook) | queens) {
        total += weigh(cozy::get_rook_moves(square, occupied));
    }
    total as i32
}
