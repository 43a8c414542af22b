//! A position in 192 bits: 64 of occupancy, then a nibble for each piece in the order of squares.
//!
//! Twelve codes are pieces. The spare codes mark a pawn that can be taken en passant, a rook that
//! can castle, and Black's king on Black's turn. The colour of such a pawn or rook follows from its
//! rank.

use cozy_chess::{BitBoard, BoardBuilder, Color, Piece, Rank, Square};

use super::{Chess, castling, validate};
use crate::Result;
use crate::error::bail;
use crate::rules::Key;

const PASSING_PAWN: u8 = 12;
const CASTLING_ROOK: u8 = 13;
const BLACK_KING_TO_MOVE: u8 = 14;

/// The piece with a code. `by_rank` is the colour whose half of the board it stands in.
fn piece_of(code: u8, by_rank: Color) -> (Piece, Color) {
    match code {
        PASSING_PAWN => (Piece::Pawn, by_rank),
        CASTLING_ROOK => (Piece::Rook, by_rank),
        BLACK_KING_TO_MOVE => (Piece::King, Color::Black),
        _ => (Piece::index(usize::from(code % 6)), Color::index(usize::from(code / 6 % 2))),
    }
}

impl Chess {
    /// The position as a key. It holds all that tells positions apart, and omits the two move
    /// counters.
    pub fn packed(&self) -> Key {
        let occupied = self.board.occupied();
        let codes = self.codes();
        // Each code comes in at the top, and the first must end at the bottom.
        let mut nibbles = 0;
        for square in occupied {
            nibbles = nibbles >> 4 | u128::from(codes[square as usize]) << 124;
        }
        nibbles >>= 4 * (32 - occupied.len());
        Key([occupied.0, nibbles as u64, (nibbles >> 64) as u64])
    }

    /// The code of each occupied square.
    #[inline]
    pub(super) fn codes(&self) -> [u8; 64] {
        let board = &self.board;
        let mut codes = [0; 64];
        for colour in Color::ALL {
            for piece in Piece::ALL {
                for square in board.colored_pieces(colour, piece) {
                    codes[square as usize] = 6 * colour as u8 + piece as u8;
                }
            }
            let rights = board.castle_rights(colour);
            let home = Rank::First.relative_to(colour);
            for file in [rights.short, rights.long].into_iter().flatten() {
                codes[Square::new(file, home) as usize] = CASTLING_ROOK;
            }
        }
        if let Some(passed) = self.en_passant() {
            // The pawn stands one rank nearer the middle.
            codes[passed as usize ^ 8] = PASSING_PAWN;
        }
        if board.side_to_move() == Color::Black {
            codes[board.king(Color::Black) as usize] = BLACK_KING_TO_MOVE;
        }
        codes
    }

    /// Unpacks a `key` from [`packed`](Self::packed). The move counters are as at the start of a
    /// game.
    ///
    /// # Errors
    /// If no position packs to that key.
    pub fn unpacked(key: Key) -> Result<Self> {
        let Key([occupied, low, high]) = key;
        let mut setup = BoardBuilder::empty();
        let mut rooks = Vec::new();
        let mut nibbles = u128::from(high) << 64 | u128::from(low);
        for square in BitBoard(occupied) {
            let by_rank = if square.rank() <= Rank::Fourth { Color::White } else { Color::Black };
            let code = (nibbles & 15) as u8;
            nibbles >>= 4;
            *setup.square_mut(square) = Some(piece_of(code, by_rank));
            match code {
                PASSING_PAWN => setup.en_passant = Some(Square::index(square as usize ^ 8)),
                CASTLING_ROOK => rooks.push((by_rank, square.file())),
                BLACK_KING_TO_MOVE => setup.side_to_move = Color::Black,
                _ => {}
            }
        }
        for (colour, file) in rooks {
            castling::allow_castling(&mut setup, colour, file);
        }

        let state = validate::build(&setup, 0)?;
        if state.packed() != key {
            bail!("these bits are not a packed position");
        }
        Ok(state)
    }
}
