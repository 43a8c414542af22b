//! A position of few men in 64 bits, and its mirror images.

use arrayvec::ArrayVec;
use cozy_chess::{CastleRights, Color, Piece, Square};

use super::Chess;

const MOST_MEN: usize = 6;
/// A man is its square, then its [packed](Chess::packed) code.
const CODE_BITS: u32 = 4;
const MAN_BITS: u32 = 6 + CODE_BITS;

/// The board's symmetries. The first is the identity, and the second keeps pawns on their ranks.
const IMAGES: [fn(Square) -> Square; 8] = [
    |square| square,
    |square| square.flip_file(),
    |square| square.flip_rank(),
    |square| square.flip_file().flip_rank(),
    |square| transposed(square),
    |square| transposed(square).flip_file(),
    |square| transposed(square).flip_rank(),
    |square| transposed(square).flip_file().flip_rank(),
];

fn transposed(square: Square) -> Square {
    Square::index(8 * square.file() as usize + square.rank() as usize)
}

impl Chess {
    /// A number that no other position has, if there are few enough men.
    pub(super) fn ending_key(&self) -> Option<u64> {
        self.least_key_of(&IMAGES[..1])
    }

    /// The least `ending_key` among the position's mirror images that play the same way.
    pub(super) fn symmetric_ending_key(&self) -> Option<u64> {
        let can_castle = |colour| *self.board.castle_rights(colour) != CastleRights::EMPTY;
        let images = if Color::ALL.into_iter().any(can_castle) {
            &IMAGES[..1]
        } else if self.board.pieces(Piece::Pawn).is_empty() {
            &IMAGES[..]
        } else {
            &IMAGES[..2]
        };
        self.least_key_of(images)
    }

    #[inline]
    fn least_key_of(&self, images: &[fn(Square) -> Square]) -> Option<u64> {
        let occupied = self.board.occupied();
        if occupied.len() as usize > MOST_MEN {
            return None;
        }
        let codes = self.codes();
        let key_of = |image: &fn(Square) -> Square| {
            let man =
                |square| (image(square) as u64) << CODE_BITS | u64::from(codes[square as usize]);
            let mut men: ArrayVec<u64, MOST_MEN> = occupied.iter().map(man).collect();
            men.sort_unstable();
            // The leading 1 bit tells how many men there are.
            men.into_iter().fold(1, |key, man| key << MAN_BITS | man)
        };
        images.iter().map(key_of).min()
    }
}
