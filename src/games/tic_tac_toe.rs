//! Tic-tac-toe: the smallest example.

use std::sync::Arc;

use super::{bits, byte_moves, draw_squares, owner, square_name};
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, Game, Hash, MoveList, Notation, Outcome, Planes, Seat, Side, View, Zobrist,
};
use crate::tree::{Heuristics, Order, Unsorted};

const KEYS: Zobrist = Zobrist::new(3);
const BOARD: u64 = 0o777;
const LINES: [u64; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A position of tic-tac-toe. A move is a square, from 0 (`a1`) to 8 (`c3`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct TicTacToe {
    /// A bit a square, for the side to move and for its opponent.
    mine: u64,
    theirs: u64,
    turn: Side,
}

impl TicTacToe {
    fn empty(&self) -> u64 {
        BOARD & !(self.mine | self.theirs)
    }

    fn key(side: Side, square: u8) -> Hash {
        KEYS.key(9 * side.index() as u64 + u64::from(square))
    }
}

/// How many lines hold none of `blockers`.
fn open_lines(blockers: u64) -> i32 {
    LINES.iter().filter(|&line| line & blockers == 0).count() as i32
}

fn lines_through(square: u8) -> i32 {
    LINES.iter().filter(|&line| line >> square & 1 == 1).count() as i32
}

impl Game for TicTacToe {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        if self.outcome().is_none() {
            moves.extend(bits(self.empty()));
        }
    }

    fn play(&mut self, square: u8) {
        *self = Self { mine: self.theirs, theirs: self.mine | 1 << square, turn: !self.turn };
    }

    fn outcome(&self) -> Option<Outcome> {
        if LINES.iter().any(|line| line & !self.theirs == 0) {
            return Some(Outcome::win(!self.turn));
        }
        (self.empty() == 0).then_some(Outcome::DRAW)
    }

    // The marks tell whose turn it is, so the turn needs no Zobrist key.
    fn hash(&self) -> Hash {
        let mine = bits(self.mine).map(|square| Self::key(self.turn, square));
        let theirs = bits(self.theirs).map(|square| Self::key(!self.turn, square));
        mine.chain(theirs).fold(Hash(0), |hash, key| hash ^ key)
    }

    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    const ALTERNATES: bool = true;
    byte_moves!(9);

    fn compact_key(&self) -> Option<u64> {
        Some(self.mine << 9 | self.theirs)
    }

    fn hash_change(&self, square: u8) -> Option<Hash> {
        Some(Self::key(self.turn, square))
    }

    fn widest_margin(&self) -> u32 {
        0
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.empty().count_ones())
    }
}

impl Heuristics for TicTacToe {
    fn criteria(&self) -> WeightedMean<Self> {
        let lines =
            |state: &Self| Value::ratio(open_lines(state.theirs) - open_lines(state.mine), 8);
        WeightedMean::new()
            .with("lines", 1.0, lines)
            .with_unit("lines", Value::ratio(1, 8))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let centre = |_: &Self, square: u8| lines_through(square);
        vec![("centre", Arc::new(centre)), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for TicTacToe {
    fn name(&self) -> String {
        "tictactoe".to_owned()
    }

    fn write_move(&self, square: u8) -> String {
        square_name(square, 3)
    }

    fn draw(&self, view: &View<u8>) -> String {
        let owner = |square: u8| owner(1 << square, self.turn, [self.mine, self.theirs]);
        let mut marks = *view;
        marks.unicode = false;
        draw_squares(3, |square| marks.stone(owner(square), view.last_move == Some(square)))
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["X", "O"][side.index()]
    }

    fn board(&self) -> Option<Board> {
        let owner = |square: usize| owner(1 << square, self.turn, [self.mine, self.theirs]);
        let board = Board::new(BoardStyle::Marks, 3, 3);
        Some(board.with_stones(&|square| owner(square).map(Seat::from)))
    }

    fn move_cells(&self, square: u8) -> Vec<usize> {
        vec![square.into()]
    }

    fn planes(&self) -> Option<Planes> {
        let owner =
            |square: usize| owner(1 << square, self.turn, [self.mine, self.theirs]).map(Seat::from);
        Some(Planes::new(3, 3).with_stones(self.seat(), 2, &owner))
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for TicTacToe {
    const ARE_USUAL: bool = true;
}
