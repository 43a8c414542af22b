//! What the text of a move says, whatever the position.

use arrayvec::ArrayVec;
use cozy_chess::{File, Piece, Rank, Square};

use crate::games::chess::marks::without_marks;
use crate::games::chess::pieces::LETTERS;

/// What a move's text says, before it meets the position.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) piece: Option<Piece>,
    pub(super) file: Option<File>,
    pub(super) rank: Option<Rank>,
    pub(super) to: Square,
    pub(super) promotion: Option<Piece>,
}

impl Pattern {
    pub(super) fn is_in_full(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }
}

pub(super) fn piece_of(letter: u8) -> Option<Piece> {
    LETTERS.iter().position(|&it| it as u8 == letter.to_ascii_uppercase()).map(Piece::index)
}

pub(super) fn file_of(letter: u8) -> Option<File> {
    File::try_index(letter.to_ascii_lowercase().wrapping_sub(b'a').into())
}

pub(super) fn rank_of(digit: u8) -> Option<Rank> {
    Rank::try_index(digit.wrapping_sub(b'1').into())
}

/// The letters and digits that matter, with figurines as letters.
pub(super) fn essence(text: &str) -> Option<ArrayVec<u8, 8>> {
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
pub(super) fn pattern(piece: Option<Piece>, letters: &[u8]) -> Option<Pattern> {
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
