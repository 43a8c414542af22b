//! Moves as people and programs write them: SAN, long algebraic and UCI, loosely.
//!
//! Reading and writing both ask which legal moves fit a pattern, and that is answered here.

mod pattern;
mod read;
mod write;

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, File, Piece, Rank, Square};

use self::pattern::Pattern;
use super::{Chess, Move};
use crate::rules::Game;

type Found = ArrayVec<Move, 64>;

impl Chess {
    /// The squares that the pattern's piece could be on.
    fn origins(&self, pattern: Pattern) -> BitBoard {
        self.board.colors(self.board.side_to_move())
            & pattern.piece.map_or(BitBoard::FULL, |piece| self.board.pieces(piece))
            & pattern.file.map_or(BitBoard::FULL, File::bitboard)
            & pattern.rank.map_or(BitBoard::FULL, Rank::bitboard)
    }

    /// The legal moves from the pattern's origins to its square.
    #[inline]
    fn fitting(&self, pattern: Pattern) -> impl Iterator<Item = Move> {
        let origins = self.origins(pattern).iter();
        let moves = origins.map(move |from| Move::new(from, pattern.to, pattern.promotion));
        let unpromotable = matches!(pattern.promotion, Some(Piece::Pawn | Piece::King));
        // A king's move onto its rook is castling only if both squares are written: `Kh1` is a
        // mistake.
        let may_castle = pattern.is_in_full();
        moves.filter(move |&mv| {
            !unpromotable && (may_castle || !self.is_castling(mv)) && self.is_legal(mv)
        })
    }

    fn matching(&self, pattern: Pattern) -> Found {
        let mut found: Found = self.fitting(pattern).collect();
        // Castling as the king's own move of two squares or more.
        if found.is_empty()
            && pattern.is_in_full()
            && pattern.promotion.is_none()
            && let Some(mv) = self.castling(pattern.to.file() == File::G)
            && self.origins(pattern).has(mv.origin())
            && self.king_destination(mv) == pattern.to
        {
            found.push(mv);
        }
        found
    }

    fn castling(&self, short: bool) -> Option<Move> {
        let king = self.board.king(self.board.side_to_move());
        let rights = self.board.castle_rights(self.board.side_to_move());
        let file = if short { rights.short? } else { rights.long? };
        let mv = Move::new(king, Square::new(file, king.rank()), None);
        self.is_legal(mv).then_some(mv)
    }

    fn king_destination(&self, castling: Move) -> Square {
        let file = if castling.target() > castling.origin() { File::G } else { File::C };
        Square::new(file, castling.origin().rank())
    }
}
