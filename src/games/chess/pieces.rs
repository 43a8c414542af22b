//! Pieces, squares and moves: our own types, so that cozy-chess's stay out of the public API.

use std::fmt;
use std::num::NonZeroU16;

use cozy_chess as cozy;

/// A kind of chess piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Piece {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Piece {
    /// Every kind, from pawn to king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
}

pub(super) const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
pub(super) const LETTERS: [char; 6] = ['P', 'N', 'B', 'R', 'Q', 'K'];

/// A square of the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) cozy::Square);

impl Square {
    /// The square on a file and a rank, each from 0 to 7.
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        (file < 8 && rank < 8).then(|| Self(cozy::Square::index(usize::from(8 * rank + file))))
    }

    /// The square's number: 0 for a1, 1 for b1, up to 63 for h8. This is its bit in
    /// [`Chess::pieces`](super::Chess::pieces).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// A chess move. Castling is the king moving onto its own rook, as in Chess960; write moves with
/// [`Notation`](crate::Notation) to get the usual forms.
///
/// Its bits are Polyglot's: six for the destination, six for the origin and three for a promotion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    pub(super) const CODES: usize = 5 << 12;
    /// The null move of a record: from a1 to a1, with a number beyond every real move's code.
    pub(super) const NULL: Self = Self(NonZeroU16::new(Self::CODES as u16).unwrap());

    /// The square that the piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        Square(self.origin())
    }

    /// The square that it goes to.
    #[inline]
    pub fn to(self) -> Square {
        Square(self.target())
    }

    /// What a pawn becomes.
    #[inline]
    pub fn promotion(self) -> Option<Piece> {
        self.promoted().map(|piece| Piece::ALL[piece as usize])
    }

    #[inline(always)]
    pub(super) fn new(from: cozy::Square, to: cozy::Square, to_be: Option<cozy::Piece>) -> Self {
        let bits = to as u16 | (from as u16) << 6 | to_be.map_or(0, |piece| piece as u16) << 12;
        // Only a1 to a1, which is no move, would be zero.
        Self(NonZeroU16::new(bits).unwrap_or(NonZeroU16::MIN))
    }

    #[inline]
    pub(super) fn code(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    pub(super) fn from_code(code: u16) -> Option<Self> {
        if usize::from(code) >= Self::CODES {
            return None;
        }
        NonZeroU16::new(code).map(Self)
    }

    #[inline]
    pub(super) fn origin(self) -> cozy::Square {
        cozy::Square::index(usize::from(self.code() >> 6 & 63))
    }

    #[inline]
    pub(super) fn target(self) -> cozy::Square {
        cozy::Square::index(usize::from(self.code() & 63))
    }

    #[inline(always)]
    pub(super) fn promoted(self) -> Option<cozy::Piece> {
        use cozy::Piece::{Bishop, Knight, Queen, Rook};
        const PIECES: [Option<cozy::Piece>; 8] =
            [None, Some(Knight), Some(Bishop), Some(Rook), Some(Queen), None, None, None];
        PIECES[usize::from(self.code() >> 12 & 7)]
    }

    #[inline(always)]
    pub(super) fn cozy(self) -> cozy::Move {
        cozy::Move { from: self.origin(), to: self.target(), promotion: self.promoted() }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NULL { f.write_str("0000") } else { write!(f, "{}", self.cozy()) }
    }
}

pub(super) fn cased(letter: char, colour: cozy::Color) -> char {
    if colour == cozy::Color::White {
        letter.to_ascii_uppercase()
    } else {
        letter.to_ascii_lowercase()
    }
}

/// The colour that a letter's case stands for.
pub(super) fn colour_of(letter: char) -> cozy::Color {
    if letter.is_ascii_uppercase() { cozy::Color::White } else { cozy::Color::Black }
}
