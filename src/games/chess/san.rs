//! Moves as people and programs write them: SAN, long algebraic and UCI, loosely.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, File, Piece, Rank, Square};

use super::marks::without_marks;
use super::pieces::{LETTERS, NAMES};
use super::{Chess, Move};
use crate::rules::{Game, Notation};
use crate::text::{either, quoted};
use crate::{Error, Result};

/// What a move's text says, before it meets the position.
#[derive(Clone, Copy)]
struct Pattern {
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Piece>,
}

impl Pattern {
    fn is_in_full(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }
}

type Found = ArrayVec<Move, 64>;

fn piece_of(letter: u8) -> Option<Piece> {
    LETTERS.iter().position(|&it| it as u8 == letter.to_ascii_uppercase()).map(Piece::index)
}

fn file_of(letter: u8) -> Option<File> {
    File::try_index(letter.to_ascii_lowercase().wrapping_sub(b'a').into())
}

fn rank_of(digit: u8) -> Option<Rank> {
    Rank::try_index(digit.wrapping_sub(b'1').into())
}

/// The letters and digits that matter, with figurines as letters.
fn essence(text: &str) -> Option<ArrayVec<u8, 8>> {
    let mut letters = ArrayVec::new();
    for letter in without_marks(text).chars() {
        let kept = match letter {
            'x' | 'X' | '-' | '=' | ':' | '×' | '–' | '‑' | '(' | ')' | '/' | ' ' | '+' => {
                continue;
            }
            '\u{fe0e}' | '\u{fe0f}' => continue,
            '♔'..='♟' => b"KQRBNP"[(letter as usize - '♔' as usize) % 6],
            _ => u8::try_from(letter).ok()?,
        };
        letters.try_push(kept).ok()?;
    }
    Some(letters)
}

/// Reads `[file][rank]square[promotion]`.
fn pattern(piece: Option<Piece>, letters: &[u8]) -> Option<Pattern> {
    let promotion = letters.last().and_then(|&last| piece_of(last));
    let letters = &letters[..letters.len() - usize::from(promotion.is_some())];
    let (origin, &[file, rank]) = letters.split_last_chunk()?;
    let to = Square::new(file_of(file)?, rank_of(rank)?);
    let (file, rank) = match *origin {
        [] => (None, None),
        [one] if one.is_ascii_digit() => (None, Some(rank_of(one)?)),
        [one] => (Some(file_of(one)?), None),
        [file, rank] => (Some(file_of(file)?), Some(rank_of(rank)?)),
        _ => return None,
    };
    // With no letter it is a pawn's move, unless both squares are given.
    let piece = piece.or((file.is_none() || rank.is_none()).then_some(Piece::Pawn));
    let file = file.or((piece == Some(Piece::Pawn)).then_some(to.file()));
    Some(Pattern { piece, file, rank, to, promotion })
}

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
        let moves = self
            .origins(pattern)
            .iter()
            .map(move |it| Move::new(it, pattern.to, pattern.promotion));
        let unpromotable = matches!(pattern.promotion, Some(Piece::Pawn | Piece::King));
        // The king onto its rook is castling only as two whole squares: `Kh1` is a mistake.
        let may_castle = pattern.is_in_full();
        moves.filter(move |&mv| {
            !unpromotable && (may_castle || !self.is_castling(mv)) && self.is_legal(mv)
        })
    }

    fn matching(&self, pattern: Pattern) -> Found {
        let mut found: Found = self.fitting(pattern).collect();
        // Castling as the king's own move of two squares or more.
        if found.is_empty() && pattern.is_in_full() && pattern.promotion.is_none() {
            let castling = self.castling(pattern.to.file() == File::G).filter(|&mv| {
                self.origins(pattern).has(mv.origin()) && self.king_destination(mv) == pattern.to
            });
            found.extend(castling);
        }
        found
    }

    fn castling(&self, short: bool) -> Option<Move> {
        let king = self.board.king(self.board.side_to_move());
        let rights = self.board.castle_rights(self.board.side_to_move());
        let rook = Square::new(if short { rights.short } else { rights.long }?, king.rank());
        Some(Move::new(king, rook, None)).filter(|&mv| self.is_legal(mv))
    }

    fn king_destination(&self, castling: Move) -> Square {
        let file = if castling.target() > castling.origin() { File::G } else { File::C };
        Square::new(file, castling.origin().rank())
    }

    /// Whether the text is a legal move here. Cheaper than an error when it is not.
    pub(super) fn is_move(&self, text: &str) -> bool {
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

    pub(super) fn read_san(&self, text: &str) -> Result<Move> {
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

    pub(super) fn write_san(&self, mv: Move) -> String {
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

    pub(super) fn write_uci(&self, mv: Move) -> String {
        if mv == Move::NULL {
            return "0000".to_owned();
        }
        let orthodox = self.is_castling(mv) && !self.chess960;
        let to = if orthodox { self.king_destination(mv) } else { mv.target() };
        cozy_chess::Move { to, ..mv.cozy() }.to_string()
    }
}
