//! Hex: an example of a wide game in which a move's worth depends little on when it is played.
//!
//! A cell is a bit, row by row from `a1`. Each row leans half a cell further right than the last,
//! so `b1` touches `a2`.

#[cfg(feature = "files")]
mod sgf;

use std::sync::Arc;

use super::{byte_moves, square_name};
use crate::Result;
use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    self, BoardStyle, Game, Hash, MoveList, Notation, Outcome, Planes, Rng, Seat, Side, Threat,
    View, Zobrist,
};
use crate::tree::{Heuristics, Order, Unsorted};

const KEYS: Zobrist = Zobrist::new(12);
/// The largest board that fits in 128 bits.
const LARGEST: u8 = 11;
const MOST_CELLS: usize = LARGEST as usize * LARGEST as usize;

/// A position of Hex, with no swap rule. The first side joins row 1 to the last row, and the second
/// joins column `a` to the last column. A move is a cell, row by row from 0 (`a1`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hex {
    board: Board,
    /// Each side's stones.
    stones: [u128; 2],
    /// The stones that are joined to their side's near edge.
    joined: u128,
    hash: Hash,
    turn: Side,
    /// Whether the last move joined the edges.
    won: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Board {
    size: u8,
    cells: u128,
    first_column: u128,
}

/// The two edges that one side is to join.
struct Edges {
    near: u128,
    far: u128,
}

impl Board {
    fn new(size: u8) -> Self {
        let first_column = (0..size).map(|row| 1 << (row * size)).sum();
        Self { size, cells: (1 << (size * size)) - 1, first_column }
    }

    #[inline]
    fn edges(&self, side: Side) -> Edges {
        let last = self.size - 1;
        let first_row = (1 << self.size) - 1;
        match side {
            Side::First => Edges { near: first_row, far: first_row << (last * self.size) },
            Side::Second => Edges { near: self.first_column, far: self.first_column << last },
        }
    }

    /// The cells that touch any of `cells`.
    #[inline]
    fn around(&self, cells: u128) -> u128 {
        let left = (cells & !self.first_column) >> 1;
        let right = (cells << 1) & self.cells & !self.first_column;
        let below = (cells | left) << self.size;
        let above = (cells | right) >> self.size;
        (left | right | below | above) & self.cells
    }

    /// `cells`, and whichever of `stones` a chain joins to them.
    #[inline]
    fn flood(&self, mut cells: u128, stones: u128) -> u128 {
        loop {
            let more = self.around(cells) & stones & !cells;
            if more == 0 {
                return cells;
            }
            cells |= more;
        }
    }
}

impl Default for Hex {
    fn default() -> Self {
        Self::empty(LARGEST)
    }
}

impl Hex {
    /// An empty board.
    ///
    /// # Errors
    /// Unless `size` is from 1 to 11.
    pub fn new(size: u8) -> Result<Self> {
        if !(1..=LARGEST).contains(&size) {
            bail!("a board of Hex is 1 to {LARGEST} cells wide, not {size}");
        }
        Ok(Self::empty(size))
    }

    fn empty(size: u8) -> Self {
        let board = Board::new(size);
        Self { board, stones: [0; 2], joined: 0, hash: Hash(0), turn: Side::First, won: false }
    }

    /// The number of rows, which is also the number of cells in a row.
    pub fn size(&self) -> u8 {
        self.board.size
    }

    /// Whose stone is on a cell.
    pub fn owner(&self, cell: u8) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.stones[side.index()] & bit(cell) != 0)
    }

    #[inline]
    fn free(&self) -> u128 {
        self.board.cells & !(self.stones[0] | self.stones[1])
    }

    // The stones tell whose turn it is, so the turn needs no Zobrist key.
    #[inline]
    fn key(&self, cell: u8) -> Hash {
        KEYS.key(2 * u64::from(cell) + self.turn.index() as u64)
    }

    /// The free cells where a stone would join `side`'s edges.
    fn winning_cells(&self, side: Side) -> u128 {
        let Edges { near, far } = self.board.edges(side);
        let stones = self.stones[side.index()];
        let reaching = |edge| edge | self.board.around(self.board.flood(edge & stones, stones));
        reaching(near) & reaching(far) & self.free()
    }

    /// The fewest stones that would join `side`'s edges.
    fn stones_needed(&self, side: Side) -> i32 {
        let Edges { near, far } = self.board.edges(side);
        let stones = self.stones[side.index()];
        let mut reached = self.joined & stones;
        let mut needed = 0;
        while reached & far == 0 {
            let next = (near | self.board.around(reached)) & self.free() & !reached;
            if next == 0 {
                return MOST_CELLS as i32;
            }
            reached = self.board.flood(reached | next, stones);
            needed += 1;
        }
        needed
    }
}

/// A cell as a set, which is empty if no board has that cell.
#[inline]
fn bit(cell: u8) -> u128 {
    1_u128.unbounded_shl(cell.into())
}

#[inline]
fn push_cells(cells: u128, moves: &mut MoveList<u8>) {
    moves.extend(super::bits(cells as u64));
    moves.extend(super::bits((cells >> 64) as u64).map(|cell| cell + 64));
}

impl Game for Hex {
    type Move = u8;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    fn moves(&self, moves: &mut MoveList<u8>) {
        if !self.won {
            push_cells(self.free(), moves);
        }
    }

    /// A large board's moves would not fit on the stack, so they are not listed.
    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<u8> {
        let mut free = if self.won { 0 } else { self.free() };
        for _ in 0..rng.below(free.count_ones().into()) {
            free &= free - 1;
        }
        (free != 0).then(|| free.trailing_zeros() as u8)
    }

    #[inline]
    fn play(&mut self, cell: u8) {
        let stone = bit(cell);
        self.stones[self.turn.index()] |= stone;
        let stones = self.stones[self.turn.index()];
        let Edges { near, far } = self.board.edges(self.turn);
        if stone & (near | self.board.around(self.joined & stones)) != 0 {
            let chain = self.board.flood(stone, stones & !self.joined);
            self.joined |= chain;
            self.won = chain & far != 0;
        }
        self.hash ^= self.key(cell);
        self.turn = !self.turn;
    }

    // A full board always has a winner, so there is no draw.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.won.then(|| Outcome::win(!self.turn))
    }

    #[inline]
    fn hash(&self) -> Hash {
        self.hash
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.size().into())
    }

    const ALTERNATES: bool = true;
    byte_moves!(MOST_CELLS);

    #[inline]
    fn hash_change(&self, cell: u8) -> Option<Hash> {
        Some(self.key(cell))
    }

    #[inline]
    fn is_legal(&self, cell: u8) -> bool {
        !self.won && self.free() & bit(cell) != 0
    }

    fn widest_margin(&self) -> u32 {
        0
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.free().count_ones())
    }

    fn threats(&self, safe: &mut MoveList<u8>) -> Threat<u8> {
        let wins = self.winning_cells(self.turn);
        if wins != 0 {
            return Threat::Wins(wins.trailing_zeros() as u8);
        }
        let dangers = self.winning_cells(!self.turn);
        match dangers.count_ones() {
            0 => self.moves(safe),
            1 => push_cells(dangers, safe),
            _ => {}
        }
        Threat::None
    }

    fn compact_key(&self) -> Option<u64> {
        let cells = self.board.cells.count_ones();
        let [first, second] = self.stones;
        (2 * cells <= u64::BITS).then(|| (first << cells | second) as u64)
    }
}

impl Heuristics for Hex {
    fn criteria(&self) -> WeightedMean<Self> {
        const WIDEST_LEAD: i32 = 16;
        let distance = |state: &Self| {
            let lead = state.stones_needed(!state.turn) - state.stones_needed(state.turn);
            Value::ratio(lead.clamp(-WIDEST_LEAD, WIDEST_LEAD), WIDEST_LEAD)
        };
        WeightedMean::new()
            .with("distance", 1.0, distance)
            .with_unit("distance", Value::ratio(1, WIDEST_LEAD))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let centre = |state: &Self, cell: u8| {
            let size = state.size();
            // Doubled, since the middle of an even board is no cell.
            let from_middle = |place: u8| 2 * i32::from(place) + 1 - i32::from(size);
            let across = from_middle(cell % size);
            let down = from_middle(cell / size);
            -(across * across + across * down + down * down)
        };
        vec![("centre", Arc::new(centre)), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for Hex {
    fn name(&self) -> String {
        format!("hex:{}", self.size())
    }

    fn write_move(&self, cell: u8) -> String {
        square_name(cell, self.size())
    }

    fn draw(&self, view: &View<u8>) -> String {
        let size = self.size();
        let letters: String =
            (0..size).map(|column| format!(" {}  ", char::from(b'a' + column))).collect();
        let mut text = format!("  {}\n", letters.trim_end());
        for row in 0..size {
            let stone = |cell| view.stone(self.owner(cell), view.last_move == Some(cell)) + " ";
            let stones: String = (row * size..(row + 1) * size).map(stone).collect();
            let lean = 2 * usize::from(row + 1);
            text += &format!("{:>lean$} {}\n", row + 1, stones.trim_end());
        }
        text
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["Vertical", "Horizontal"][side.index()]
    }

    fn board(&self) -> Option<rules::Board> {
        let size = usize::from(self.size());
        let board = rules::Board::new(BoardStyle::Hexagons, size, size);
        Some(board.with_stones(&|cell| self.owner(cell as u8).map(Seat::from)))
    }

    fn move_cells(&self, cell: u8) -> Vec<usize> {
        vec![cell.into()]
    }

    fn planes(&self) -> Option<Planes> {
        let size = usize::from(self.size());
        let owner = |cell: usize| self.owner(cell as u8).map(Seat::from);
        Some(Planes::new(size, size).with_stones(self.seat(), 2, &owner))
    }

    fn policy_size(&self) -> usize {
        usize::from(self.size()).pow(2)
    }
}
