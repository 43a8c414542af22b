//! The criteria that count attacks.

use cozy_chess::{self as cozy, BitBoard, Board, Color, Piece};

use super::Measure;
use super::attacks::{self, beside, forward};
use crate::fitness::Value;

/// The friendly defenders of each piece but the king, over 70.
pub(super) struct Defence;

impl Measure for Defence {
    #[inline(always)]
    fn for_white(&self, board: &Board) -> Value {
        #[inline(always)]
        fn defenders(board: &Board, colour: Color) -> i32 {
            let defended = board.colors(colour) & !board.pieces(Piece::King);
            attacks::sum(board, colour, |attacked| (attacked & defended).len())
        }
        Value::ratio(defenders(board, Color::White) - defenders(board, Color::Black), 70)
    }
}

/// Two points for each pawn on the three squares before the king and one for each on the three
/// beyond, less one for each enemy attack on the squares round the king; over 32.
pub(super) struct KingSafety;

impl Measure for KingSafety {
    #[inline(always)]
    fn for_white(&self, board: &Board) -> Value {
        #[inline(always)]
        fn safety(board: &Board, colour: Color) -> i32 {
            let (king, pawns) = (board.king(colour), board.colored_pieces(colour, Piece::Pawn));
            let [left, right] = beside(king.bitboard());
            let near = forward(left | king.bitboard() | right, colour);
            let shield = 2 * (pawns & near).len() + (pawns & forward(near, colour)).len();
            let round = cozy::get_king_moves(king);
            shield as i32 - attacks::sum(board, !colour, |attacked| (attacked & round).len())
        }
        Value::ratio(safety(board, Color::White) - safety(board, Color::Black), 32)
    }
}

/// Attacks on squares: three points on the central four, two on the twelve round them, and one
/// elsewhere; over 256.
pub(super) struct SquareControl;

impl Measure for SquareControl {
    #[inline(always)]
    fn for_white(&self, board: &Board) -> Value {
        #[inline(always)]
        fn points(attacked: BitBoard) -> u32 {
            let (centre, middle) =
                (BitBoard(0x0000_0018_1800_0000), BitBoard(0x0000_3c3c_3c3c_0000));
            attacked.len() + (attacked & middle).len() + (attacked & centre).len()
        }
        let white = attacks::sum(board, Color::White, points);
        Value::ratio(white - attacks::sum(board, Color::Black, points), 256)
    }
}
