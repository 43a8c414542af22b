//! Reading a move, and saying why one cannot be played.

use cozy_chess::{Piece, Square};

use super::Found;
use super::pattern::{Pattern, essence, file_of, pattern, piece_of, rank_of};
use crate::games::chess::pieces::NAMES;
use crate::games::chess::{Chess, Move};
use crate::rules::{Game, Notation};
use crate::text::{either, quoted};
use crate::{Error, Result};

impl Chess {
    /// Whether the text is a legal move here. Cheaper than an error when it is not.
    pub(in crate::games::chess) fn is_move(&self, text: &str) -> bool {
        self.interpret(text).0.len() == 1
    }

    /// The legal moves that fit the text, and its likeliest reading.
    fn interpret(&self, text: &str) -> (Found, Option<Pattern>) {
        let letters = essence(text).unwrap_or_default();
        let Some((&first, rest)) = letters.split_first() else { return (Found::new(), None) };
        if matches!(letters.len(), 2 | 3) && letters.iter().all(|it| b"Oo0".contains(it)) {
            return (self.castling(letters.len() == 2).into_iter().collect(), None);
        }
        // `b` may be a file or a bishop. Its case says which to try first.
        let as_piece = piece_of(first).and_then(|piece| pattern(Some(piece), rest));
        // An illegal `Bxc3` must not pass for `bxc3`, though `B1C3` and `B8=Q` are no bishop's.
        let surely_bishop =
            first == b'B' && as_piece.is_some_and(|it| it.file.is_some() || it.rank.is_none());
        // No pawn's move is written `bb3`.
        let as_file =
            pattern(None, &letters).filter(|_| !surely_bishop && !letters.starts_with(b"bb"));
        // Nor may an illegal `b1c3` pass for `B1c3`.
        let as_piece =
            as_piece.filter(|_| first != b'b' || as_file.is_none_or(|it| it.rank.is_none()));
        let readings = if first == b'b' { [as_file, as_piece] } else { [as_piece, as_file] };
        let mut found = readings.into_iter().flatten().map(|pattern| self.matching(pattern));
        let found = found.find(|moves| !moves.is_empty()).unwrap_or_default();
        (found, readings.into_iter().flatten().next())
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
        moves.next().filter(|_| moves.next().is_none())
    }

    pub(in crate::games::chess) fn read_san(&self, text: &str) -> Result<Move> {
        if let Some(mv) = self.plain_move(text) {
            return Ok(mv);
        }
        let text = text.trim();
        let (found, pattern) = self.interpret(text);
        match found[..] {
            [mv] => Ok(mv),
            [] => Err(self.refuse_move(text, &self.why_not(text, pattern))),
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
            let from = if pattern.rank.is_some()
                || pattern.file.is_some_and(|it| it != pattern.to.file())
            {
                " there"
            } else {
                ""
            };
            format!("is illegal: no {name}{from} can go to {}", pattern.to)
        }
    }
}
