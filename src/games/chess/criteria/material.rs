//! What the pieces are worth, and where they stand.

use cozy_chess::{Board, Color, Piece};

use super::{Measure, lead};
use crate::fitness::Value;

/// Σ rank value × difference in count, over the most that a side could have: 9Q + 2(R + B + N).
pub(in crate::games::chess) struct Material([Value; 5]);

impl Material {
    /// From the values of pawn, knight, bishop, rook and queen, in any unit.
    pub(in crate::games::chess) fn new(ranks: [f64; 5]) -> Self {
        let most = 9.0 * ranks[4] + 2.0 * (ranks[1] + ranks[2] + ranks[3]);
        let fixed = |rank: f64| (rank / most * Value::ONE.fixed() as f64).round() as i64;
        Self(ranks.map(|rank| Value::from_fixed(fixed(rank))))
    }

    pub(super) fn pawn(&self) -> Value {
        self.0[0]
    }
}

impl Measure for Material {
    #[inline(always)]
    fn for_white(&self, board: &Board) -> Value {
        let mut sum = 0;
        for (piece, value) in Piece::ALL.into_iter().zip(self.0) {
            sum +=
                value.fixed() * i64::from(lead(|it| board.colored_pieces(it, piece).len() as i32));
        }
        Value::from_fixed(sum)
    }
}

/// Table entries are kept in thousandths.
const STEPS: i32 = 1000;

/// The difference in the sums of piece-square entries, over 16, blended by the pieces left.
///
/// An entry holds its opening value in the high half and its endgame value in the low, so one
/// addition sums both. Black's are mirrored and negative.
pub(in crate::games::chess) struct PieceSquare(Box<[[[i32; 2]; 64]; 6]>);

impl PieceSquare {
    /// `entry` gives a piece's opening and endgame values, from 0 to 1, on a square of White's.
    pub(in crate::games::chess) fn new(entry: impl Fn(usize, usize) -> [f64; 2]) -> Self {
        let pack = |piece, square| {
            let [opening, endgame] =
                entry(piece, square).map(|it| (it * f64::from(STEPS)).round() as i32);
            (opening << 16) + endgame
        };
        let table = |piece| std::array::from_fn(|at| [pack(piece, at), -pack(piece, at ^ 56)]);
        Self(Box::new(std::array::from_fn(table)))
    }
}

impl Measure for PieceSquare {
    #[inline(always)]
    fn for_white(&self, board: &Board) -> Value {
        let (black, mut sum) = (board.colors(Color::Black).0, 0);
        for (piece, table) in Piece::ALL.into_iter().zip(&*self.0) {
            for square in board.pieces(piece) {
                sum += table[square as usize][(black >> square as u8 & 1) as usize];
            }
        }
        let (opening, endgame) = ((sum + 0x8000) >> 16, i32::from(sum as i16));
        let phase = (board.occupied().len() as i32 - 3).max(0);
        Value::ratio(opening * phase + endgame * (29 - phase), 29 * 16 * STEPS)
    }
}
