//! k in a row, with gravity: Connect Four for any number of players.
//!
//! The first to make a line wins, and the others lose. A full board is a draw for all.

use std::sync::Arc;

use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, Game, Hash, MoveList, Notation, Outcome, Payoffs, Planes, Players, Seat,
    Side, View, Zobrist,
};
use crate::tree::{Heuristics, Order, Unsorted};
use crate::{Result, Spec};

const KEYS: Zobrist = Zobrist::new(12);
const WIDEST: u8 = 16;

/// A position of k in a row. A move is a column, from 0. With two players it is a game for two
/// sides.
///
/// Cells are numbered up each column in turn, from the left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InARow {
    stones: [u64; Seat::MOST],
    /// For each direction, the cells where a line that fits on the board can start.
    starts: [u64; 4],
    width: u8,
    height: u8,
    length: u8,
    players: u8,
    seat: Seat,
    winner: Option<Seat>,
    empty_cells: u8,
}

/// The columns and rows from one cell of a line to the next.
const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

impl InARow {
    /// The empty board, where a line of `length` wins.
    ///
    /// # Errors
    /// Unless the board has from 1 to 16 columns and at most 64 cells, a line of at least 2 fits on
    /// it, and there are from 2 to 8 players.
    pub fn new(width: u8, height: u8, length: u8, players: usize) -> Result<Self> {
        let cells = u32::from(width) * u32::from(height);
        if width > WIDEST || !(1..=u64::BITS).contains(&cells) {
            bail!("a board has 1 to {WIDEST} columns and at most 64 cells, not {width}x{height}");
        }
        if !(2..=width.max(height)).contains(&length) {
            bail!("a line's length is from 2 to the board's longer side, not {length}");
        }
        let players = super::checked_players("k in a row", players, 2..=Seat::MOST)?;
        let [columns, rows, reach] = [width, height, length - 1].map(i32::from);
        let starts = DIRECTIONS.map(|(across, up)| {
            let fits = |&cell: &i32| {
                cell / rows + across * reach < columns
                    && (0..rows).contains(&(cell % rows + up * reach))
            };
            (0..columns * rows).filter(fits).fold(0, |all, cell| all | 1 << cell)
        });
        Ok(Self {
            stones: [0; Seat::MOST],
            starts,
            width,
            height,
            length,
            players,
            seat: Seat::FIRST,
            winner: None,
            empty_cells: cells as u8,
        })
    }

    /// Reads the keys `width`, `height`, `length` and `players`, whose defaults are 4, 4, 3 and 3.
    ///
    /// # Errors
    /// If a key is unknown, or its value is out of range.
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        let width = spec.number("width", 4, 1..=WIDEST)?;
        let height = spec.number("height", 4, 1..=64)?;
        let length = spec.number("length", 3, 2..=64)?;
        let players = spec.number("players", 3, 2..=Seat::MOST)?;
        spec.finish()?;
        Self::new(width, height, length, players)
    }

    fn occupied(&self) -> u64 {
        self.stones.iter().fold(0, |all, stones| all | stones)
    }

    /// Who has a cell, counting row by row from the bottom.
    fn seat_at(&self, cell: usize) -> Option<Seat> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        super::seat_with(1 << (cell % width * height + cell / width), &self.stones)
    }

    /// The cell where a stone dropped in `column` would land, or 0 if the column is full.
    fn landing(&self, occupied: u64, column: u8) -> u64 {
        let cells = (u64::MAX >> (64 - self.height)) << (column * self.height);
        let free = cells & !occupied;
        free & free.wrapping_neg()
    }

    /// For each direction, its step between cells, and the starts of the lines within `cells`.
    fn lines_within(&self, cells: u64) -> impl Iterator<Item = (u32, u64)> {
        let directions = DIRECTIONS.iter().zip(self.starts).filter(|&(_, starts)| starts != 0);
        directions.map(move |(&(across, up), starts)| {
            let step = (across * i32::from(self.height) + up) as u32;
            let along = (0..u32::from(self.length)).map(|place| cells >> (place * step));
            (step, along.fold(starts, |lines, cells| lines & cells))
        })
    }

    /// A seat's stones, each counted once for every line through it that the seat could still make.
    fn prospects(&self, seat: Seat) -> i32 {
        let own = self.stones[seat.index()];
        let mut count = 0;
        for (step, lines) in self.lines_within(own | !self.occupied()) {
            for place in 0..u32::from(self.length) {
                count += (lines & own >> (place * step)).count_ones() as i32;
            }
        }
        count
    }
}

impl Game for InARow {
    type Move = u8;

    const PLAYERS: Players = Players::VARIOUS;

    fn players(&self) -> Players {
        match self.players {
            2 => Players::TWO_SIDES,
            count => Players::new(count.into(), -1..=1).with_total(0),
        }
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        if self.winner.is_none() {
            let occupied = self.occupied();
            moves.extend((0..self.width).filter(|&column| self.landing(occupied, column) != 0));
        }
    }

    fn play(&mut self, column: u8) {
        let mover = self.seat.index();
        self.stones[mover] |= self.landing(self.occupied(), column);
        if self.lines_within(self.stones[mover]).any(|(_, lines)| lines != 0) {
            self.winner = Some(self.seat);
        }
        self.empty_cells -= 1;
        self.seat = self.seat.next(self.players.into());
    }

    fn payoffs(&self) -> Option<Payoffs> {
        let players = self.players.into();
        match self.winner {
            Some(winner) => Some(Payoffs::from_fn(players, |it| if it == winner { 1 } else { -1 })),
            None => (self.empty_cells == 0).then(|| Payoffs::from_fn(players, |_| 0)),
        }
    }

    fn turn(&self) -> Side {
        self.seat.side()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.payoffs().map(Outcome::from)
    }

    /// The number of stones says whose turn it is.
    fn hash(&self) -> Hash {
        let stones = &self.stones[..self.players.into()];
        stones.iter().fold(Hash(0), |hash, &own| KEYS.key(hash.0 ^ own))
    }

    fn rules_key(&self) -> Option<u64> {
        Some(u32::from_le_bytes([self.width, self.height, self.length, self.players]).into())
    }

    super::byte_moves!(WIDEST as usize);

    fn widest_margin(&self) -> u32 {
        0
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.empty_cells.into())
    }
}

impl Heuristics for InARow {
    fn criteria(&self) -> WeightedMean<Self> {
        /// Keeps the first few stones from seeming decisive.
        const DOUBT: i32 = 16;
        let lines = |state: &Self, seat: Seat| {
            let rivals = Seat::all(state.players.into()).filter(|&rival| rival != seat);
            let best_rival = rivals.map(|rival| state.prospects(rival)).max().unwrap_or(0);
            let own = state.prospects(seat);
            Value::ratio(own - best_rival, own + best_rival + DOUBT)
        };
        WeightedMean::new().with_each_seat("lines", 1.0, lines).with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let centre = |state: &Self, column: u8| -i32::from((2 * column + 1).abs_diff(state.width));
        vec![("centre", Arc::new(centre)), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for InARow {
    fn name(&self) -> String {
        let Self { width, height, length, players, .. } = self;
        format!("inarow:width={width},height={height},length={length},players={players}")
    }

    fn write_move(&self, column: u8) -> String {
        (column + 1).to_string()
    }

    fn draw(&self, view: &View<u8>) -> String {
        let occupied = self.occupied();
        let mut text = String::new();
        for row in (0..self.height).rev() {
            let cell = |column: u8| {
                let cell = 1_u64 << (column * self.height + row);
                let owner = super::seat_with(cell, &self.stones);
                let is_top = row + 1 == self.height || occupied & cell << 1 == 0;
                view.seats_stone(owner, owner.is_some() && is_top && view.last_move == Some(column))
            };
            text += (0..self.width).map(cell).collect::<String>().trim_end();
            text.push('\n');
        }
        let numbers: String = (1..=self.width).map(|number| format!("{number:2} ")).collect();
        text + numbers.trim_end() + "\n"
    }

    fn board(&self) -> Option<Board> {
        let board = Board::new(BoardStyle::Columns, self.height.into(), self.width.into());
        Some(board.with_stones(&|cell| self.seat_at(cell)))
    }

    fn move_cells(&self, column: u8) -> Vec<usize> {
        let upwards = (usize::from(column)..).step_by(self.width.into());
        let mut cells = upwards.take(self.height.into());
        Vec::from_iter(cells.find(|&cell| self.seat_at(cell).is_none()))
    }

    /// Row 0 is the bottom.
    fn planes(&self) -> Option<Planes> {
        let planes = Planes::new(self.height.into(), self.width.into());
        Some(planes.with_stones(self.seat, self.players.into(), &|cell| self.seat_at(cell)))
    }

    fn policy_size(&self) -> usize {
        self.width.into()
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for InARow {
    const ARE_USUAL: bool = true;
}
