//! Writing a move in SAN or UCI.

use cozy_chess::Piece;

use super::pattern::Pattern;
use crate::games::chess::pieces::LETTERS;
use crate::games::chess::{Chess, Move};
use crate::rules::Game;

impl Chess {
    pub(in crate::games::chess) fn write_san(&self, mv: Move) -> String {
        if mv == Move::NULL {
            return "--".to_owned();
        }
        let (from, to) = (mv.origin(), mv.target());
        let piece = self.board.piece_on(from).unwrap_or(Piece::Pawn);
        let mut text = String::new();
        if self.is_castling(mv) {
            text += if to > from { "O-O" } else { "O-O-O" };
        } else {
            if piece != Piece::Pawn {
                text.push(LETTERS[piece as usize]);
                let any =
                    Pattern { piece: Some(piece), file: None, rank: None, to, promotion: None };
                let rivals = self.matching(any);
                let rivals = || rivals.iter().map(|it| it.origin()).filter(|&it| it != from);
                let on_file = rivals().any(|it| it.file() == from.file());
                let on_rank = rivals().any(|it| it.rank() == from.rank());
                text.extend(
                    (rivals().count() > 0 && (on_rank || !on_file))
                        .then(|| char::from(from.file())),
                );
                text.extend(on_file.then(|| char::from(from.rank())));
            }
            if self.is_capture(mv) {
                text.extend((piece == Piece::Pawn).then(|| char::from(from.file())));
                text.push('x');
            }
            text.extend([char::from(to.file()), char::from(to.rank())]);
            text.extend(mv.promoted().into_iter().flat_map(|it| ['=', LETTERS[it as usize]]));
        }
        let next = self.after(mv);
        text.extend(next.in_check().then(|| if next.has_moves() { '+' } else { '#' }));
        text
    }

    pub(in crate::games::chess) fn write_uci(&self, mv: Move) -> String {
        if mv == Move::NULL {
            return "0000".to_owned();
        }
        let orthodox = self.is_castling(mv) && !self.chess960;
        let to = if orthodox { self.king_destination(mv) } else { mv.target() };
        cozy_chess::Move { to, ..mv.cozy() }.to_string()
    }
}
