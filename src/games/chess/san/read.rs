//! Reading a move, and saying why one cannot be played.

use cozy_chess::{Piece, Square};

use super::Found;
use super::pattern::{Pattern, essence, file_of, piece_of, rank_of, readings};
use crate::games::chess::pieces::NAMES;
use crate::games::chess::{Chess, Move};
use crate::rules::{Game, Notation};
use crate::text::{either, quoted};
use crate::{Error, Result};

/// What a move's text comes to in a position.
struct Meaning {
    /// The legal moves that fit it.
    found: Found,
    /// The likeliest reading of the text, used to explain why no move fits.
    likeliest: Option<Pattern>,
}

impl Chess {
    /// Whether the text is a legal move here. Cheaper than an error when it is not.
    pub(in crate::games::chess) fn is_move(&self, text: &str) -> bool {
        self.interpret(text).found.len() == 1
    }

    fn interpret(&self, text: &str) -> Meaning {
        let letters = essence(text).unwrap_or_default();
        let is_castling =
            matches!(letters.len(), 2 | 3) && letters.iter().all(|letter| b"Oo0".contains(letter));
        if is_castling {
            let is_short = letters.len() == 2;
            return Meaning { found: Found::from_iter(self.castling(is_short)), likeliest: None };
        }

        let [first, second] = readings(&letters);
        let likeliest = first.or(second);
        for pattern in [first, second].into_iter().flatten() {
            let found = self.matching(pattern);
            if !found.is_empty() {
                return Meaning { found, likeliest };
            }
        }
        Meaning { found: Found::new(), likeliest }
    }

    /// A short cut for the commonest forms, `e4`, `Nf3` and `Bxc3+`, when they fit one move.
    fn plain_move(&self, text: &str) -> Option<Move> {
        let (piece, file, rank) = match *text.strip_suffix('+').unwrap_or(text).as_bytes() {
            [file @ b'a'..=b'h', rank] => (Piece::Pawn, file, rank),
            [piece @ b'A'..=b'Z', file @ b'a'..=b'h', rank]
            | [piece @ b'A'..=b'Z', b'x', file @ b'a'..=b'h', rank] => {
                (piece_of(piece)?, file, rank)
            }
            _ => return None,
        };
        let to = Square::new(file_of(file)?, rank_of(rank)?);
        let file = (piece == Piece::Pawn).then_some(to.file());
        let pattern = Pattern { piece: Some(piece), file, rank: None, to, promotion: None };
        let mut moves = self.fitting(pattern);
        let only = moves.next()?;
        let rival = moves.next();
        rival.is_none().then_some(only)
    }

    pub(in crate::games::chess) fn read_san(&self, text: &str) -> Result<Move> {
        if let Some(mv) = self.plain_move(text) {
            return Ok(mv);
        }
        let text = text.trim();
        let Meaning { found, likeliest } = self.interpret(text);
        match found[..] {
            [mv] => Ok(mv),
            [] => Err(self.refuse_move(text, &self.why_not(text, likeliest))),
            _ => {
                let forms: Vec<String> = found.iter().map(|&mv| self.write_san(mv)).collect();
                Err(Error::new(format!("{} is ambiguous: write {}", quoted(text), either(&forms))))
            }
        }
    }

    fn why_not(&self, text: &str, pattern: Option<Pattern>) -> String {
        let Some(pattern) = pattern else {
            let castles = text.starts_with(['O', 'o', '0']) && text.contains('-');
            return if castles { "is not allowed here" } else { "is not a move" }.to_owned();
        };
        let queening = Pattern { promotion: Some(Piece::Queen), ..pattern };
        let name = pattern.piece.map_or("piece", |piece| NAMES[piece as usize]);
        if pattern.promotion.is_none() && !self.matching(queening).is_empty() {
            "needs a piece to promote to".to_owned()
        } else if self.in_check() {
            "is illegal, and the king is in check".to_owned()
        } else if !(self.origins(pattern) & self.board.pinned()).is_empty() {
            format!("is illegal: no {name} can go to {}, and one is pinned", pattern.to)
        } else {
            let names_origin = pattern.rank.is_some()
                || pattern.file.is_some_and(|file| file != pattern.to.file());
            let from = if names_origin { " there" } else { "" };
            format!("is illegal: no {name}{from} can go to {}", pattern.to)
        }
    }
}
