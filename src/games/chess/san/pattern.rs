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
    let letter = letter.to_ascii_uppercase();
    LETTERS.iter().position(|&known| known as u8 == letter).map(Piece::index)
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
fn pattern(piece: Option<Piece>, letters: &[u8]) -> Option<Pattern> {
    let promotion = letters.last().and_then(|&last| piece_of(last));
    let letters = if promotion.is_some() { &letters[..letters.len() - 1] } else { letters };
    let (origin, &[file, rank]) = letters.split_last_chunk()?;
    let to = Square::new(file_of(file)?, rank_of(rank)?);
    let (file, rank) = match *origin {
        [] => (None, None),
        [one] if one.is_ascii_digit() => (None, Some(rank_of(one)?)),
        [one] => (Some(file_of(one)?), None),
        [file, rank] => (Some(file_of(file)?), Some(rank_of(rank)?)),
        _ => return None,
    };

    let mut pattern = Pattern { piece, file, rank, to, promotion };
    // With no letter it is a pawn's move, unless both squares are given.
    if pattern.piece.is_none() && !pattern.is_in_full() {
        pattern.piece = Some(Piece::Pawn);
    }
    if pattern.piece == Some(Piece::Pawn) && pattern.file.is_none() {
        pattern.file = Some(to.file());
    }
    Some(pattern)
}

/// The ways in which `letters` could be meant, the likelier first. `b` may be a file or a bishop,
/// and its case says which to try first.
pub(super) fn readings(letters: &[u8]) -> [Option<Pattern>; 2] {
    let Some((&first, rest)) = letters.split_first() else { return [None, None] };
    let mut as_piece = piece_of(first).and_then(|piece| pattern(Some(piece), rest));
    let mut as_file = pattern(None, letters);

    // An illegal `Bxc3` must not be read as `bxc3`. But `B1C3` and `B8=Q` are not bishop moves.
    let is_surely_bishop = first == b'B'
        && as_piece.is_some_and(|bishop| bishop.file.is_some() || bishop.rank.is_none());
    // No pawn's move is written `bb3`.
    if is_surely_bishop || letters.starts_with(b"bb") {
        as_file = None;
    }
    // Nor may an illegal `b1c3` pass for `B1c3`.
    if first == b'b' && as_file.is_some_and(|from_b| from_b.rank.is_some()) {
        as_piece = None;
    }

    if first == b'b' { [as_file, as_piece] } else { [as_piece, as_file] }
}
