//! Chess as a neural network sees it.

use cozy_chess::{Color, Piece, Rank, Square};

use super::{Chess, Move};
use crate::rules::{Game, Planes};

const FROM_AND_TO: usize = 64 * 64;
/// A pawn on each of 8 files can go 3 ways, to become a knight, a bishop or a rook.
const UNDERPROMOTIONS: usize = 3 * 8 * 3;
pub(super) const POLICY_SIZE: usize = FROM_AND_TO + UNDERPROMOTIONS;

/// Six planes for the mover's pieces from pawn to king, and six for the opponent's. Then the rooks
/// that may castle, the square of a capture en passant, and the mover.
pub(super) fn planes(chess: &Chess) -> Planes {
    let board = &chess.board;
    let mut planes = Planes::new(8, 8);
    for colour in [board.side_to_move(), !board.side_to_move()] {
        for piece in Piece::ALL {
            planes = with_squares(planes, board.colored_pieces(colour, piece).0);
        }
    }

    let mut castling_rooks = 0;
    for colour in Color::ALL {
        let rights = board.castle_rights(colour);
        for file in [rights.short, rights.long].into_iter().flatten() {
            castling_rooks |= Square::new(file, Rank::First.relative_to(colour)).bitboard().0;
        }
    }
    planes = with_squares(planes, castling_rooks);
    planes = with_squares(planes, chess.en_passant().map_or(0, |square| square.bitboard().0));
    planes.with_mover(chess.seat(), 2)
}

fn with_squares(planes: Planes, squares: u64) -> Planes {
    planes.with(&|square| f32::from(squares >> square & 1 == 1))
}

/// Castling goes to the rook's square. A promotion to a queen counts as a plain move.
pub(super) fn policy_index(mv: Move) -> usize {
    let (from, to) = (mv.origin(), mv.target());
    match mv.promoted() {
        None | Some(Piece::Queen) => 64 * from as usize + to as usize,
        Some(piece) => {
            let kind = piece as usize - Piece::Knight as usize;
            let way = 1 + to.file() as usize - from.file() as usize;
            FROM_AND_TO + 3 * (8 * kind + from.file() as usize) + way
        }
    }
}
