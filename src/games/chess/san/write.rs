//! Writing a move in SAN or UCI.

use cozy_chess::{BitBoard, Piece, Square};

use super::pattern::Pattern;
use crate::games::chess::pieces::LETTERS;
use crate::games::chess::{Chess, Move};
use crate::rules::Game;

impl Chess {
    pub(in crate::games::chess) fn write_san(&self, mv: Move) -> String {
        if mv == Move::NULL {
            return "--".to_owned();
        }
        let mut text = String::new();
        if self.is_castling(mv) {
            text += if mv.target() > mv.origin() { "O-O" } else { "O-O-O" };
        } else {
            self.write_plain_move(mv, &mut text);
        }

        let next = self.after(mv);
        if next.in_check() {
            text.push(if next.has_moves() { '+' } else { '#' });
        }
        text
    }

    /// Any move but castling, without a mark for check.
    fn write_plain_move(&self, mv: Move, text: &mut String) {
        let (from, to) = (mv.origin(), mv.target());
        let piece = self.board.piece_on(from).unwrap_or(Piece::Pawn);
        if piece != Piece::Pawn {
            text.push(LETTERS[piece as usize]);
            self.write_origin(piece, from, to, text);
        }
        if self.is_capture(mv) {
            if piece == Piece::Pawn {
                text.push(from.file().into());
            }
            text.push('x');
        }
        text.push(to.file().into());
        text.push(to.rank().into());
        if let Some(promoted) = mv.promoted() {
            text.push('=');
            text.push(LETTERS[promoted as usize]);
        }
    }

    /// As much of `from` as tells a piece from the others of its kind that can go to `to`.
    fn write_origin(&self, piece: Piece, from: Square, to: Square, text: &mut String) {
        let any = Pattern { piece: Some(piece), file: None, rank: None, to, promotion: None };
        let origins: BitBoard = self.matching(any).iter().map(|mv| mv.origin()).collect();
        let rivals = origins & !from.bitboard();
        if rivals.is_empty() {
            return;
        }
        let shares_file = !rivals.is_disjoint(from.file().bitboard());
        let shares_rank = !rivals.is_disjoint(from.rank().bitboard());
        if shares_rank || !shares_file {
            text.push(from.file().into());
        }
        if shares_file {
            text.push(from.rank().into());
        }
    }

    pub(in crate::games::chess) fn write_uci(&self, mv: Move) -> String {
        if mv == Move::NULL {
            return "0000".to_owned();
        }
        cozy_chess::Move { to: self.written_target(mv), ..mv.cozy() }.to_string()
    }

    /// Castling goes to the king's new square, except in Chess960, where the king takes its rook.
    pub(in crate::games::chess) fn written_target(&self, mv: Move) -> cozy_chess::Square {
        let orthodox = self.is_castling(mv) && !self.chess960;
        if orthodox { self.king_destination(mv) } else { mv.target() }
    }
}
