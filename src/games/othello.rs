//! Othello: an example of forced passes, and of outcomes with a margin.

use std::sync::Arc;

use super::{bits, byte_moves, draw_squares, owner, square_name};
use crate::Result;
use crate::fitness::{Value, WeightedMean};
use crate::rules::{Game, Hash, Key, MoveList, Notation, Outcome, Side, View, Zobrist};
use crate::tree::{Heuristics, Order, Unsorted};

const KEYS: [Zobrist; 3] = [Zobrist::new(5), Zobrist::new(6), Zobrist::new(7)];
const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];
const CORNERS: u64 = 0x8100_0000_0000_0081;
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;
const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// Each line's shift, and the squares that can lie between its ends without wrapping.
const LINES: [(u32, u64); 4] =
    [(1, INNER_FILES), (7, INNER_FILES), (8, u64::MAX), (9, INNER_FILES)];

/// A position of Othello. A move is a square, from 0 (`a1`) to 63 (`h8`), or [`Self::PASS`]. The
/// margin is the difference in discs, with any empty squares counted for the winner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Othello {
    mine: u64,
    theirs: u64,
    turn: Side,
}

impl Default for Othello {
    fn default() -> Self {
        Self { mine: 1 << 28 | 1 << 35, theirs: 1 << 27 | 1 << 36, turn: Side::First }
    }
}

impl Othello {
    /// The move of a side that cannot place a disc.
    pub const PASS: u8 = 64;

    /// The squares where the mover can place a disc.
    #[inline]
    fn placements(&self) -> u64 {
        let ends = self.runs(self.mine).into_iter().fold(0, |all, (_, beyond)| all | beyond);
        ends & !(self.mine | self.theirs)
    }

    /// In each direction, the runs of the opponent's discs from `starts`, and the squares past them.
    #[inline(always)]
    fn runs(&self, starts: u64) -> [(u64, u64); 8] {
        std::array::from_fn(|direction| {
            let (step, between) = LINES[direction / 2];
            let shift = |set: u64| if direction % 2 == 0 { set << step } else { set >> step };
            let run = (0..6).fold(0, |run, _| shift(run | starts) & self.theirs & between);
            (run, shift(run))
        })
    }

    fn passed(&self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, turn: !self.turn }
    }

    fn lead(&self, squares: u64) -> i32 {
        (self.mine & squares).count_ones() as i32 - (self.theirs & squares).count_ones() as i32
    }
}

impl Game for Othello {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        match self.placements() {
            0 => moves.extend((self.passed().placements() != 0).then_some(Self::PASS)),
            squares => moves.extend(bits(squares)),
        }
    }

    fn play(&mut self, square: u8) {
        if square != Self::PASS {
            let closed = self.runs(1 << square).into_iter().filter(|(_, end)| end & self.mine != 0);
            let flipped = closed.fold(0, |all, (run, _)| all | run);
            self.mine |= flipped | 1 << square;
            self.theirs ^= flipped;
        }
        *self = self.passed();
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.placements() == 0 && self.passed().placements() == 0).then(|| {
            let discs = self.lead(u64::MAX);
            let lead = discs + discs.signum() * (self.mine | self.theirs).count_zeros() as i32;
            Outcome::by_lead(if self.turn == Side::First { lead } else { -lead })
        })
    }

    // A move can flip many discs, so each side's whole set is one feature.
    fn hash(&self) -> Hash {
        KEYS[0].key(self.mine) ^ KEYS[1].key(self.theirs) ^ KEYS[2].key(self.turn.index() as u64)
    }

    const ALTERNATES: bool = true;
    byte_moves!(65);

    fn is_legal(&self, square: u8) -> bool {
        match square {
            0..64 => self.placements() >> square & 1 == 1,
            _ => *self.legal_moves() == [square],
        }
    }

    fn widest_margin(&self) -> u32 {
        64
    }

    // At worst a pass comes before every disc but one that can be placed now.
    fn plies_left(&self) -> Option<u32> {
        Some(2 * (self.mine | self.theirs).count_zeros() - u32::from(self.placements() != 0))
    }

    fn exact_key(&self) -> Option<Key> {
        Some(Key([self.mine, self.theirs, self.turn.index() as u64]))
    }
}

impl Heuristics for Othello {
    fn criteria(&self) -> WeightedMean<Self> {
        let mobility = |state: &Self| {
            let count = |state: &Self| state.placements().count_ones() as i32;
            Value::ratio(count(state) - count(&state.passed()), 32)
        };
        WeightedMean::new()
            .with("discs", 1.0, |state: &Self| Value::ratio(state.lead(u64::MAX), 64))
            .with("corners", 2.0, |state: &Self| Value::ratio(state.lead(CORNERS), 4))
            .with("mobility", 2.0, mobility)
            .with_unit("discs", Value::ratio(1, 64))
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let corners = |_: &Self, square: u8| {
            let is = |squares: u64| (squares.unbounded_shr(square.into()) & 1) as i32;
            is(CORNERS) - is(BESIDE_CORNERS)
        };
        vec![("corners", Arc::new(corners)), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for Othello {
    fn name(&self) -> String {
        "othello".to_owned()
    }

    fn write_move(&self, square: u8) -> String {
        if square == Self::PASS { "pass".to_owned() } else { square_name(square, 8) }
    }

    /// Also as transcripts are written: squares run together, and a pass as `PA` or left out.
    fn read_line(&self, text: &str) -> Result<Vec<u8>> {
        let mut state = *self;
        let mut line = Vec::new();
        for (word, number) in transcript(text).zip(1..) {
            let is_pass = PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(word));
            if !is_pass && state.is_legal(Self::PASS) {
                state.play(Self::PASS);
                line.push(Self::PASS);
            }
            let mv = state.read_move(if is_pass { "pass" } else { word });
            let mv = mv.map_err(|error| error.within(format!("move {number}")))?;
            state.play(mv);
            line.push(mv);
        }
        Ok(line)
    }

    fn draw(&self, view: &View<u8>) -> String {
        let owner = |square: u8| owner(1 << square, self.turn, [self.mine, self.theirs]);
        draw_squares(8, |square| view.stone(owner(square), view.last_move == Some(square)))
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["Black", "White"][side.index()]
    }
}

/// The moves of a transcript, less their numbers and whatever parts them.
fn transcript(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_between = |it: char| it.is_whitespace() || it.is_ascii_digit() || ".,;".contains(it);
        text = text.trim_start_matches(is_between);
        let is_spelt_out = text.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("pass"));
        let letters = text.char_indices().nth(if is_spelt_out { 4 } else { 2 });
        let mut length = letters.map_or(text.len(), |(at, _)| at);
        // A slip such as `d33` is kept whole, and so refused. A number has a full stop after it.
        let after_digits = text[length..].trim_start_matches(|it: char| it.is_ascii_digit());
        if !after_digits.starts_with('.') {
            length = text.len() - after_digits.len();
        }
        let (word, rest) = text.split_at(length);
        text = rest;
        (!word.is_empty()).then_some(word)
    })
}

#[cfg(feature = "files")]
impl crate::book::Formats for Othello {}
