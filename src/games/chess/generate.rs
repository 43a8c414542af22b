//! Listing legal moves: all of them, or the noisy and the quiet apart.

use cozy_chess::{self as cozy, BitBoard, Color, Piece::*};

use super::position::LAST_RANKS;
use super::{Chess, Move};
use crate::rules::MoveList;

/// The squares to which moves are wanted.
pub(super) struct Targets {
    /// For every piece but a pawn.
    pub(super) pieces: BitBoard,
    pub(super) pawns: BitBoard,
}

impl Chess {
    /// Appends the legal moves from `origins` to `targets`.
    #[inline(always)]
    pub(super) fn generate(&self, origins: BitBoard, targets: Targets, moves: &mut MoveList<Move>) {
        self.board.generate_moves_for(
            origins,
            #[inline(always)]
            |group| {
                let wanted = if group.piece == Pawn { targets.pawns } else { targets.pieces };
                let squares = group.to & wanted;
                if group.piece == Pawn && !(squares & LAST_RANKS).is_empty() {
                    for to in squares {
                        for piece in [Queen, Knight, Rook, Bishop] {
                            moves.push(Move::new(group.from, to, Some(piece)));
                        }
                    }
                } else {
                    moves.extend(squares.iter().map(|to| Move::new(group.from, to, None)));
                }
                false
            },
        );
    }

    /// The pieces that may have a move to `targets`. Leaving out a king or pawns that plainly have
    /// no such move saves most of the work, since each of their moves is tested separately.
    #[inline(always)]
    pub(super) fn noisy_origins(&self, targets: &Targets) -> BitBoard {
        let board = &self.board;
        let mover = board.side_to_move();
        let ahead = targets.pawns.0;
        let behind = if mover == Color::White { ahead >> 8 } else { ahead << 8 };
        // A shift may wrap round the board's edge. That only lets in an extra pawn, which is
        // harmless.
        let mut origins = BitBoard(behind << 1 | behind >> 1) | !board.pieces(Pawn);
        let king = board.king(mover);
        if cozy::get_king_moves(king).is_disjoint(targets.pieces) {
            origins &= !king.bitboard();
        }
        origins
    }

    /// The squares to which a move is noisy.
    #[inline(always)]
    pub(super) fn noisy_targets(&self) -> Targets {
        let theirs = self.board.colors(!self.board.side_to_move());
        Targets { pieces: theirs, pawns: theirs | LAST_RANKS | self.passed_square() }
    }
}
