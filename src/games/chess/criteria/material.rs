//! What the pieces are worth, and where they stand.
//!
//! Both are sums over pieces, so one integer, the *tally*, holds them: material in its high half,
//! and below that the opening and endgame table entries, 16 bits each. Black's pieces count
//! negatively. A move changes the tally by two or three terms.

use cozy_chess::{Board, Color, Piece};

use super::lead;
use crate::fitness::Value;
use crate::games::chess::{Chess, Move};

/// Table entries are kept in thousandths.
const STEPS: i32 = 1000;

pub(in crate::games::chess) struct PieceValues {
    /// Each kind of piece's value, divided by the most that a side could have: 9Q + 2(R + B + N).
    ranks: [i64; 6],
    /// The tally of one piece, by kind, square and colour.
    tallies: [[[i64; 2]; 64]; 6],
}

impl PieceValues {
    /// `ranks` are the values of pawn, knight, bishop, rook and queen, in any unit. `entry` gives a
    /// piece's opening and endgame values, from 0 to 1, on a square of White's.
    pub(in crate::games::chess) fn new(
        ranks: [f64; 5],
        entry: impl Fn(usize, usize) -> [f64; 2],
    ) -> Self {
        let [_, knight, bishop, rook, queen] = ranks;
        let most = 9.0 * queen + 2.0 * (knight + bishop + rook);

        // The king's value stays zero.
        let mut fixed = [0; 6];
        for (piece, rank) in ranks.into_iter().enumerate() {
            let share = (rank / most).min(1.0);
            fixed[piece] = (share * Value::ONE.fixed() as f64).round() as i64;
        }

        let mut tallies = [[[0; 2]; 64]; 6];
        for (piece, table) in tallies.iter_mut().enumerate() {
            for (square, by_colour) in table.iter_mut().enumerate() {
                let white = pack(fixed[piece], entry(piece, square));
                let black = pack(fixed[piece], entry(piece, square ^ 56));
                *by_colour = [white, -black];
            }
        }
        Self { ranks: fixed, tallies }
    }

    pub(super) fn pawn(&self) -> Value {
        Value::from_fixed(self.ranks[0])
    }

    /// Material found by counting the pieces, for when there is no tally.
    #[inline(always)]
    pub(super) fn counted_material(&self, board: &Board) -> Value {
        let mut sum = 0;
        for (piece, rank) in Piece::ALL.into_iter().zip(self.ranks) {
            let count = |colour| board.colored_pieces(colour, piece).len() as i32;
            sum += rank * i64::from(lead(count));
        }
        Value::from_fixed(sum)
    }

    #[inline(always)]
    pub(super) fn tally(&self, board: &Board) -> i64 {
        let black = board.colors(Color::Black).0;
        let mut sum = 0;
        for (piece, table) in Piece::ALL.into_iter().zip(&self.tallies) {
            for square in board.pieces(piece) {
                let colour = (black >> square as u8 & 1) as usize;
                sum += table[square as usize][colour];
            }
        }
        sum
    }

    /// What a move adds to the tally. `None` for castling, a promotion, or a move that may be en
    /// passant.
    #[inline(always)]
    pub(super) fn change(&self, state: &Chess, mv: Move) -> Option<i64> {
        let board = &state.board;
        let (from, to) = (mv.origin(), mv.target());
        if !state.is_plain(mv) {
            return None;
        }
        let mover = board.side_to_move() as usize;
        let table = &self.tallies[state.kind_on(from) as usize];
        let victim = state.victim(mv);
        let taken = victim.map_or(0, |piece| self.tallies[piece as usize][to as usize][1 - mover]);
        Some(table[to as usize][mover] - table[from as usize][mover] - taken)
    }
}

/// The tally of one piece, from its rank value and its two table entries.
fn pack(rank: i64, entries: [f64; 2]) -> i64 {
    let [opening, endgame] = entries.map(|entry| (entry * f64::from(STEPS)).round() as i64);
    (rank << 32) + (opening << 16) + endgame
}

/// Σ rank value × difference in count, over the most that a side could have.
#[inline(always)]
pub(super) fn material(tally: i64) -> Value {
    Value::from_fixed((tally + (1 << 31)) >> 32)
}

/// The difference in the sums of table entries, over 16, blended by the pieces left.
#[inline(always)]
pub(super) fn piece_square(board: &Board, tally: i64) -> Value {
    let opening = (tally as i32 + (1 << 15)) >> 16;
    let endgame = i32::from(tally as i16);
    let phase = (board.occupied().len() as i32 - 3).max(0);
    Value::ratio(opening * phase + endgame * (29 - phase), 29 * 16 * STEPS)
}
