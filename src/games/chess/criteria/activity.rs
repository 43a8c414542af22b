//! The criteria that count attacks.

use cozy_chess::{Board, Color, Piece};

use super::attacks::{Survey, beside, forward};
use crate::fitness::Value;

/// The friendly defenders of each piece but the king, over 70.
#[inline(always)]
pub(super) fn defence([white, black]: &Survey) -> Value {
    Value::ratio(white.defences as i32 - black.defences as i32, 70)
}

/// The pawn shield, less one for each enemy attack on the squares round the king; over 32.
#[inline(always)]
pub(super) fn king_safety(board: &Board, [white, black]: &Survey) -> Value {
    let shields = shield(board, Color::White) - shield(board, Color::Black);
    Value::ratio(shields + white.near_king as i32 - black.near_king as i32, 32)
}

/// Two for each pawn on the three squares before the king, and one for each on the three beyond.
#[inline(always)]
fn shield(board: &Board, colour: Color) -> i32 {
    let king = board.colored_pieces(colour, Piece::King);
    let pawns = board.colored_pieces(colour, Piece::Pawn);
    let [left, right] = beside(king);
    let near = forward(left | king | right, colour);
    let far = forward(near, colour);
    (2 * (pawns & near).len() + (pawns & far).len()) as i32
}

/// Attacks on squares, the central ones counting more; over 256.
#[inline(always)]
pub(super) fn square_control([white, black]: &Survey) -> Value {
    Value::ratio(white.control as i32 - black.control as i32, 256)
}
