//! Connect Four on bitboards, with every hint that a solver can use.
//!
//! A column takes `height + 1` bits, from the bottom up. The spare bit keeps lines from wrapping
//! into the next column, and lets an addition find the lowest free cell of every column at once.

use std::sync::Arc;

use super::ranking::sort_moves;
use super::simd::{Boards, Simd, accelerated, with_simd};
use super::{bits, byte_moves, lead, owner};
use crate::Result;
use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, Game, Hash, Key, MoveList, Notation, Outcome, Planes, Seat, Side, Threat,
    View, Zobrist,
};
use crate::tree::{Fixed, Heuristics, Order, Unsorted};

const KEYS: Zobrist = Zobrist::new(4);
const MOST_COLUMNS: usize = 9;
const USUAL_WIDTH: u8 = 7;
const USUAL_HEIGHT: u8 = 6;

/// A position of Connect Four. A move is a column, from 0; people count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ConnectFour {
    /// The stones of the side to move, and of both sides.
    mine: u64,
    all: u64,
    /// The cells, free or not, that would give four in a row to the side to move, and to its
    /// opponent.
    my_threats: u64,
    their_threats: u64,
    /// The lowest cell of each column.
    bottom: u64,
    /// Every cell.
    board: u64,
    width: u8,
    height: u8,
    plies: u8,
    /// Whether the last move made four in a row.
    won: bool,
}

impl Default for ConnectFour {
    fn default() -> Self {
        Self::empty(USUAL_WIDTH, USUAL_HEIGHT)
    }
}

/// The cells that would give `stones` four in a row. `shift` makes a count of bits to shift by.
#[inline(always)]
fn completing<B: Boards>(stones: B, height: u8, shift: impl Fn(u8) -> B) -> B {
    let mut cells = stones << shift(1) & stones << shift(2) & stones << shift(3);
    // Along a row and the two diagonals.
    for step in [shift(height), shift(height + 1), shift(height + 2)] {
        let up = stones << step;
        let down = stones >> step;
        let two_up = up & up << step;
        let two_down = down & down >> step;
        cells = cells | two_up & (two_up << step | down) | two_down & (two_down >> step | up);
    }
    cells
}

/// The moves that leave the most cells that would make four go first, and then the central ones.
struct ByThreats;

impl Order<ConnectFour> for ByThreats {
    fn sort_noisy(&self, state: &ConnectFour, moves: &mut [u8]) -> usize {
        self.sort_quiet(state, moves);
        moves.len()
    }

    fn sort_quiet(&self, state: &ConnectFour, moves: &mut [u8]) {
        if moves.len() < 2 {
            return;
        }
        with_simd!(|simd| {
            let mut priorities = [[0; 4]; MOST_COLUMNS.div_ceil(4)];
            for (four, columns) in priorities.iter_mut().zip(moves.chunks(4)) {
                *four = state.priorities(simd, columns);
            }
            sort_moves(moves, priorities.as_flattened_mut());
        });
    }
}

impl ConnectFour {
    /// An empty board.
    ///
    /// # Errors
    /// Unless it is 1 to 9 wide, 1 to 15 high, and width × (height + 1) is at most 64.
    pub fn new(width: u8, height: u8) -> Result<Self> {
        if !(1..=9).contains(&width) || !(1..=15).contains(&height) || width * (height + 1) > 64 {
            bail!("{width}x{height} does not fit: the largest boards are 9x6, 8x7, 7x8 and 4x15");
        }
        Ok(Self::empty(width, height))
    }

    fn empty(width: u8, height: u8) -> Self {
        let bottom: u64 = (0..width).map(|column| 1 << (column * (height + 1))).sum();
        Self {
            mine: 0,
            all: 0,
            my_threats: 0,
            their_threats: 0,
            bottom,
            board: (bottom << height) - bottom,
            width,
            height,
            plies: 0,
            won: false,
        }
    }

    #[inline]
    fn column(&self, column: u8) -> u64 {
        ((1 << self.height) - 1) << (column * (self.height + 1))
    }

    /// The lowest free cell of each column.
    #[inline]
    fn playable(&self) -> u64 {
        (self.all + self.bottom) & self.board
    }

    /// The cell where a stone would come to rest in a column that has room.
    #[inline]
    fn landing(&self, column: u8) -> u64 {
        (self.all + (1 << (column * (self.height + 1)))) & !self.all
    }

    /// Calls `work` with the height. On the usual board it passes a constant, which halves the cost
    /// of shifts.
    #[inline(always)]
    fn with_height<T>(&self, mut work: impl FnMut(u8) -> T) -> T {
        if self.height == USUAL_HEIGHT { work(USUAL_HEIGHT) } else { work(self.height) }
    }

    #[inline]
    fn free(&self) -> u64 {
        self.board & !self.all
    }

    /// The cells that would give `stones` four in a row.
    #[inline(always)]
    fn completing(&self, stones: u64) -> u64 {
        self.with_height(
            #[inline(always)]
            |height| completing(stones, height, u64::from),
        )
    }

    /// The playable cells that win, or if there are none, those where the opponent would win.
    #[inline]
    fn urgent(&self) -> u64 {
        let playable = if self.won { 0 } else { self.playable() };
        match self.my_threats & playable {
            0 => self.their_threats & playable,
            wins => wins,
        }
    }

    /// Appends the columns of `cells`, which has at most one cell in each column.
    #[inline(always)]
    fn columns_of(&self, cells: u64, moves: &mut MoveList<u8>) {
        self.with_height(
            #[inline(always)]
            |height| moves.extend(bits(cells).map(|cell| cell / (height + 1))),
        );
    }

    /// A number that no other position has: each column's stones, under a bit for its height.
    #[inline]
    fn code(&self) -> u64 {
        self.mine + self.all
    }

    #[inline]
    fn centrality(&self, column: u8) -> i32 {
        -(2 * i32::from(column) + 1 - i32::from(self.width)).abs()
    }

    /// The priorities under [`ByThreats`] of one to four `columns`, each in a lane.
    #[inline(always)]
    fn priorities(&self, simd: impl Simd, columns: &[u8]) -> [i32; 4] {
        let mut landings = [0; 4];
        let mut priorities = [0; 4];
        for lane in 0..4 {
            let column = columns[lane.min(columns.len() - 1)];
            landings[lane] = self.landing(column);
            priorities[lane] = self.centrality(column);
        }
        let stones = simd.splat(self.mine) | simd.lanes(landings);
        let cells = completing(
            stones,
            self.height,
            #[inline(always)]
            |bits| simd.splat(bits.into()),
        );
        let threats: [u64; 4] = (cells & simd.splat(self.free())).into();
        for lane in 0..4 {
            priorities[lane] += 16 * threats[lane].count_ones() as i32;
        }
        priorities
    }

    /// The cells of the columns that are within `reach` half-columns of the middle.
    fn near_middle(&self, reach: i32) -> u64 {
        let columns = (0..self.width).filter(|&column| self.centrality(column) >= -reach);
        columns.map(|column| self.column(column)).sum()
    }

    /// The mover's lead in cells that would make four.
    #[inline]
    fn threat_lead(&self) -> i32 {
        accelerated(
            #[inline(always)]
            || lead(self.my_threats & self.free(), self.their_threats & self.free()),
        )
    }

    /// The mover's lead in stones on the `inner` cells, counting those in the `middle` twice.
    #[inline]
    fn centre_lead(&self, middle: u64, inner: u64) -> i32 {
        let theirs = self.mine ^ self.all;
        let mine = self.mine;
        accelerated(
            #[inline(always)]
            move || lead(mine & middle, theirs & middle) + lead(mine & inner, theirs & inner),
        )
    }

    /// Who has a cell, counting row by row from the bottom.
    fn seat_at(&self, cell: usize) -> Option<Seat> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        let bit = 1 << (cell % width * (height + 1) + cell / width);
        owner(bit, self.turn(), [self.mine, self.mine ^ self.all]).map(Seat::from)
    }

    fn draw_cell(&self, column: u8, row: u8, view: &View<u8>) -> String {
        let cell = 1 << (column * (self.height + 1) + row);
        let on_top = self.all & cell != 0 && self.all & cell << 1 == 0;
        let owner = owner(cell, self.turn(), [self.mine, self.mine ^ self.all]);
        view.stone(owner, on_top && view.last_move == Some(column))
    }
}

impl Game for ConnectFour {
    type Move = u8;

    #[inline]
    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.plies % 2)]
    }

    #[inline(always)]
    fn moves(&self, moves: &mut MoveList<u8>) {
        if self.won {
            return;
        }
        // Mostly no column is full, and on the usual board the list is then a constant.
        let tops = self.bottom << (self.height - 1);
        if self.width == USUAL_WIDTH && self.all & tops == 0 {
            moves.extend(0..USUAL_WIDTH);
        } else {
            self.columns_of(self.playable(), moves);
        }
    }

    #[inline(always)]
    fn play(&mut self, column: u8) {
        let stone = self.landing(column);
        self.won = self.my_threats & stone != 0;
        self.my_threats = self.their_threats;
        self.their_threats = self.completing(self.mine | stone);
        self.mine ^= self.all;
        self.all |= stone;
        self.plies += 1;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.won {
            return Some(Outcome::win(!self.turn()));
        }
        (self.plies == self.width * self.height).then_some(Outcome::DRAW)
    }

    #[inline]
    fn hash(&self) -> Hash {
        KEYS.key(self.code())
    }

    fn rules_key(&self) -> Option<u64> {
        Some(u64::from(self.width) << 8 | u64::from(self.height))
    }

    const ALTERNATES: bool = true;
    byte_moves!(MOST_COLUMNS);

    #[inline]
    fn hash_after(&self, column: u8) -> Option<Hash> {
        let theirs = self.mine ^ self.all;
        Some(KEYS.key(theirs + self.all + self.landing(column)))
    }

    #[inline]
    fn is_legal(&self, column: u8) -> bool {
        !self.won && column < self.width && self.column(column) & !self.all != 0
    }

    /// The moves that make four, or else those that stop the opponent making four.
    #[inline]
    fn noisy_moves(&self, moves: &mut MoveList<u8>) {
        self.columns_of(self.urgent(), moves);
    }

    #[inline]
    fn is_noisy(&self, column: u8) -> bool {
        self.urgent() & self.column(column) != 0
    }

    #[inline]
    fn quiet_moves(&self, moves: &mut MoveList<u8>) {
        if !self.won {
            self.columns_of(self.playable() & !self.urgent(), moves);
        }
    }

    #[inline]
    fn widest_margin(&self) -> u32 {
        0
    }

    #[inline]
    fn plies_left(&self) -> Option<u32> {
        Some((self.width * self.height - self.plies).into())
    }

    #[inline]
    fn threats(&self, safe: &mut MoveList<u8>) -> Threat<u8> {
        let playable = self.playable();
        let wins = self.my_threats & playable;
        if wins != 0 {
            return Threat::Wins(wins.trailing_zeros() as u8 / (self.height + 1));
        }
        let dangers = self.their_threats & self.free();
        let cells = match dangers & playable {
            0 => playable,
            forced if forced & (forced - 1) == 0 => forced,
            _ => 0,
        };
        // A stone just below the opponent's winning cell would make that cell playable.
        self.columns_of(cells & !(dangers >> 1), safe);
        Threat::None
    }

    #[inline]
    fn symmetric_hash(&self) -> Option<Hash> {
        let code = self.code();
        let bits = self.height + 1;
        let column = |at: u8| code >> (at * bits) & ((1 << bits) - 1);
        let mirrored = (0..self.width).fold(0, |mirrored, at| mirrored << bits | column(at));
        Some(KEYS.key(code.min(mirrored)))
    }

    #[inline]
    fn compact_key(&self) -> Option<u64> {
        Some(self.code())
    }

    fn exact_key(&self) -> Option<Key> {
        Some(Key([self.code(), self.bottom, 0]))
    }
}

impl Heuristics for ConnectFour {
    fn criteria(&self) -> WeightedMean<Self> {
        let threats = |state: &Self| Value::ratio(state.threat_lead(), 16);
        let middle = self.near_middle(1);
        let inner = self.near_middle(3);
        let centre = move |state: &Self| Value::ratio(state.centre_lead(middle, inner), 32);
        WeightedMean::new()
            .with("threats", 2.0, threats)
            .with("centre", 1.0, centre)
            .with_unit("threats", Value::ratio(1, 16))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let centre = |state: &Self, column: u8| state.centrality(column);
        vec![
            ("threats", Arc::new(Fixed(ByThreats))),
            ("centre", Arc::new(Fixed(centre))),
            ("none", Arc::new(Unsorted)),
        ]
    }
}

impl Notation for ConnectFour {
    fn name(&self) -> String {
        format!("connect4:{}x{}", self.width, self.height)
    }

    fn write_move(&self, column: u8) -> String {
        (column + 1).to_string()
    }

    fn draw(&self, view: &View<u8>) -> String {
        let mut text = String::new();
        for row in (0..self.height).rev() {
            for column in 0..self.width {
                text += &self.draw_cell(column, row, view);
            }
            text.push('\n');
        }
        for number in 1..=self.width {
            text += &format!(" {number} ");
        }
        text + "\n"
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["Red", "Yellow"][side.index()]
    }

    fn ending(&self) -> Option<&'static str> {
        self.outcome().map(|_| if self.won { "four in a row" } else { "a full board" })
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
        Some(planes.with_stones(self.seat(), 2, &|cell| self.seat_at(cell)))
    }

    fn policy_size(&self) -> usize {
        self.width.into()
    }
}

/// The plies to the end that one of Pons's scores stands for: negative for a loss, none for a draw.
#[cfg(feature = "files")]
fn win_in(score: i32, free_cells: i32) -> Option<i32> {
    match score {
        0 => None,
        1.. => Some(2 * ((free_cells + 1) / 2 - score) + 1),
        _ => Some(-2 * (free_cells / 2 + score + 1)),
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for ConnectFour {
    /// Also reads Pascal Pons's test lines, `columns score`, where a win scores one more than the
    /// stones that the winner has left. A line such as `4 3` is read as two moves, since moves are
    /// also written as single columns with spaces between them.
    fn read_case(&self, line: &str) -> Result<crate::book::Case<Self>> {
        use crate::book::{Case, Record};

        let words: Vec<&str> = line.split_whitespace().collect();
        if let [columns, written] = words[..]
            && columns.bytes().all(|letter| letter.is_ascii_digit())
            && let Ok(score) = written.parse::<i8>()
        {
            let mut record = Record::at(self, columns)?;
            let free_cells = i32::from(self.width * self.height) - record.moves.len() as i32;
            let is_possible = i32::from(score).abs() <= (free_cells + 1) / 2;
            let could_be_a_move = columns.len() == 1 && score > 0 && !written.starts_with('+');
            if is_possible && !could_be_a_move {
                if !written.starts_with('+') && score > 0 && Record::at(self, line).is_ok() {
                    let advice = "if it is more moves, leave out the space";
                    record.remark = Some(format!("{written} is read as a score: {advice}"));
                }
                return Ok(Case { win_in: win_in(score.into(), free_cells), ..Case::from(record) });
            }
        }
        Record::at(self, line).map(Case::from)
    }
}

#[cfg(test)]
mod tests {
    use super::{ConnectFour, Simd, with_simd};
    use crate::games::simd::Portable;
    use crate::rules::{Game, Rng};

    fn priority(simd: impl Simd, state: &ConnectFour, column: u8) -> i32 {
        let [_, priority, ..] = state.priorities(simd, &[column; 2]);
        priority
    }

    #[test]
    fn every_set_of_instructions_counts_the_threats_that_a_move_leaves() {
        let mut rng = Rng::new(1);
        for (width, height) in [(7, 6), (9, 6), (8, 7), (4, 15), (5, 4)].repeat(10) {
            let mut state = ConnectFour::new(width, height).unwrap();
            while let Some(column) = rng.legal_move(&state) {
                let threats = state.after(column).their_threats & state.free();
                let expected = 16 * threats.count_ones() as i32 + state.centrality(column);
                assert_eq!(priority(Portable, &state, column), expected);
                assert_eq!(with_simd!(|simd| priority(simd, &state, column)), expected);
                state.play(column);
            }
        }
    }
}
