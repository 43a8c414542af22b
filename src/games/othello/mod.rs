//! Othello: an example of forced passes, and of outcomes with a margin.

mod board;
#[cfg(feature = "files")]
mod ggf;
mod heuristics;
mod notation;

use super::{bits, byte_moves};
use crate::rules::{Game, Hash, Key, MoveList, Outcome, Side, Zobrist};

const KEYS: [Zobrist; 3] = [Zobrist::new(5), Zobrist::new(6), Zobrist::new(7)];
const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// Each line's shift, and the squares that can lie between its ends without wrapping.
const LINES: [(u32, u64); 4] =
    [(1, INNER_FILES), (7, INNER_FILES), (8, u64::MAX), (9, INNER_FILES)];

/// A position of Othello. A move is a square, from 0 (`a1`) to 63 (`h8`), or [`Self::PASS`]. The
/// margin is the difference in discs, with any empty squares counted for the winner.
///
/// Read a published position with `parse`, and write one with `to_string`: 64 of `X` (Black), `O`
/// and `-`, row by row from `a1`, then the side to move. Anything after a `;` is a comment.
///
/// ```
/// let start = "---------------------------OX------XO--------------------------- X";
/// assert_eq!(start.parse(), Ok(plytree::games::Othello::default()));
/// ```
#[derive(Debug, Clone, Copy, Eq)]
pub struct Othello {
    mine: u64,
    theirs: u64,
    /// The squares where the mover can place a disc. They are stored because nearly every method
    /// needs them.
    placements: u64,
    turn: Side,
    /// Whether its game began from a board, so that moves alone do not tell the position.
    is_set_up: bool,
}

impl PartialEq for Othello {
    fn eq(&self, other: &Self) -> bool {
        self.exact_key() == other.exact_key()
    }
}

impl Default for Othello {
    fn default() -> Self {
        Self::new(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, Side::First)
    }
}

/// The unbroken runs of the opponent's discs that go in one direction from some squares.
struct Run {
    discs: u64,
    /// The squares one step on from those discs.
    beyond: u64,
}

/// The runs of `theirs` from `starts`, in each direction.
#[inline(always)]
fn runs(starts: u64, theirs: u64) -> [Run; 8] {
    std::array::from_fn(|direction| {
        let (step, between) = LINES[direction / 2];
        let shift = |set: u64| if direction % 2 == 0 { set << step } else { set >> step };
        let theirs = theirs & between;
        let mut discs = shift(starts) & theirs;
        discs |= shift(discs) & theirs;
        // No run is longer than six, and the last four are added two at a time.
        let pairs = theirs & shift(theirs);
        for _ in 0..2 {
            discs |= shift(shift(discs)) & pairs;
        }
        Run { discs, beyond: shift(discs) }
    })
}

impl Othello {
    /// The move of a side that cannot place a disc.
    pub const PASS: u8 = 64;

    #[inline(always)]
    fn new(mine: u64, theirs: u64, turn: Side) -> Self {
        let ends = runs(mine, theirs).into_iter().fold(0, |all, run| all | run.beyond);
        Self { mine, theirs, placements: ends & !(mine | theirs), turn, is_set_up: false }
    }

    fn passed(&self) -> Self {
        Self { is_set_up: self.is_set_up, ..Self::new(self.theirs, self.mine, !self.turn) }
    }

    fn lead(&self, squares: u64) -> i32 {
        (self.mine & squares).count_ones() as i32 - (self.theirs & squares).count_ones() as i32
    }
}

impl Game for Othello {
    type Move = u8;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        let squares = self.placements;
        if squares != 0 {
            moves.extend(bits(squares));
        } else if self.passed().placements != 0 {
            moves.push(Self::PASS);
        }
    }

    fn play(&mut self, square: u8) {
        if square != Self::PASS {
            let mut flipped = 0;
            for run in runs(1 << square, self.theirs) {
                if run.beyond & self.mine != 0 {
                    flipped |= run.discs;
                }
            }
            self.mine |= flipped | 1 << square;
            self.theirs ^= flipped;
        }
        *self = self.passed();
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.placements != 0 || self.passed().placements != 0 {
            return None;
        }
        let discs = self.lead(u64::MAX);
        let empty = (self.mine | self.theirs).count_zeros() as i32;
        let lead = discs + discs.signum() * empty;
        Some(Outcome::by_lead(if self.turn == Side::First { lead } else { -lead }))
    }

    // A move can flip many discs, so each side's whole set is one feature.
    #[inline]
    fn hash(&self) -> Hash {
        KEYS[0].key(self.mine) ^ KEYS[1].key(self.theirs) ^ KEYS[2].key(self.turn.index() as u64)
    }

    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    const ALTERNATES: bool = true;
    byte_moves!(65);

    #[inline]
    fn is_legal(&self, square: u8) -> bool {
        match square {
            0..64 => self.placements >> square & 1 == 1,
            _ => *self.legal_moves() == [square],
        }
    }

    fn widest_margin(&self) -> u32 {
        64
    }

    // At worst a pass precedes every remaining disc, except one that can be placed now.
    fn plies_left(&self) -> Option<u32> {
        let most = 2 * (self.mine | self.theirs).count_zeros();
        Some(if self.placements != 0 { most - 1 } else { most })
    }

    fn exact_key(&self) -> Option<Key> {
        Some(Key([self.mine, self.theirs, self.turn.index() as u64]))
    }
}
