//! Morpion solitaire 4D: an example of a game for one player, who wants the best score.
//!
//! A move adds one dot to the grid, and draws a line through four dots in a row, the new one among
//! them. Two lines in the same direction may not share a dot. Each move scores a point.

use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, Game, Hash, MoveList, Notation, Outcome, Payoffs, Planes, Players, Side,
    View, Zobrist,
};
use crate::tree::Heuristics;

const KEYS: Zobrist = Zobrist::new(15);
/// The rows and the columns of the grid, as in OpenSpiel.
const SIZE: usize = 13;
/// No game has more moves, as an exhaustive search has proved (morpionsolitaire.com).
const BEST_SCORE: i32 = 35;
/// The rows and columns from one dot of a line to the next.
const DIRECTIONS: [(usize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A set of points, with a word for each row and a bit for each column.
type Grid = [u16; SIZE];

const EMPTY: Grid = [0; _];

const CROSS: Grid = [0, 0, 0, 0xe0, 0xa0, 0x3b8, 0x208, 0x3b8, 0xa0, 0xe0, 0, 0, 0];

/// A position of Morpion solitaire 4D. A move is a line, numbered by its direction, and the row and
/// column of its first dot. It is written as its two ends, as in `f4-i4`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Morpion {
    dots: Grid,
    /// For each direction, the dots that its lines pass through.
    covered: [Grid; 4],
    /// For each direction, the first dots of the lines that can be drawn now.
    playable: [Grid; 4],
    score: u8,
}

impl Default for Morpion {
    fn default() -> Self {
        let mut start = Self { dots: CROSS, covered: [EMPTY; 4], playable: [EMPTY; 4], score: 0 };
        start.find_moves();
        start
    }
}

fn number_of(direction: usize, row: usize, column: usize) -> u16 {
    ((direction * SIZE + row) * SIZE + column) as u16
}

fn direction_of(line: u16) -> usize {
    usize::from(line) / (SIZE * SIZE)
}

/// The row and column of each dot of a line.
fn points_of(line: u16) -> [(usize, usize); 4] {
    let (down, across) = DIRECTIONS[direction_of(line)];
    let (row, column) = (usize::from(line) / SIZE % SIZE, usize::from(line) % SIZE);
    [0, 1, 2, 3].map(|at| (row + at * down, column.wrapping_add_signed(at as isize * across)))
}

/// The first dots of the lines in one direction that lack exactly one dot, and overlap no other.
#[inline(always)]
fn playable(dots: &Grid, covered: &Grid, (down, across): (usize, isize)) -> Grid {
    const ON_THE_GRID: u16 = (1 << SIZE) - 1;
    // Moves the bit of a line's dot number `at` to the column of its first dot.
    let aligned = |bits: u16, at: usize| match across {
        1 => bits >> at,
        -1 => bits << at,
        _ => bits,
    };
    let mut starts = EMPTY;
    for row in 0..SIZE - 3 * down {
        let dot = |at: usize| aligned(dots[row + at * down], at);
        let free = |at: usize| aligned(ON_THE_GRID & !covered[row + at * down], at);
        let (a, b, c, d) = (dot(0), dot(1), dot(2), dot(3));
        let has_three = (a & b & (c ^ d)) | ((a ^ b) & c & d);
        starts[row] = has_three & free(0) & free(1) & free(2) & free(3);
    }
    starts
}

impl Morpion {
    fn find_moves(&mut self) {
        let [along, down, falling, rising] = &self.covered;
        self.playable = [
            playable(&self.dots, along, DIRECTIONS[0]),
            playable(&self.dots, down, DIRECTIONS[1]),
            playable(&self.dots, falling, DIRECTIONS[2]),
            playable(&self.dots, rising, DIRECTIONS[3]),
        ];
    }
}

impl Game for Morpion {
    type Move = u16;

    const PLAYERS: Players = Players::new(1, 0..=BEST_SCORE);

    fn moves(&self, moves: &mut MoveList<u16>) {
        for (direction, starts) in self.playable.iter().enumerate() {
            for (row, &columns) in starts.iter().enumerate() {
                let columns = super::bits(columns.into());
                moves.extend(columns.map(|column| number_of(direction, row, column.into())));
            }
        }
    }

    fn play(&mut self, line: u16) {
        for (row, column) in points_of(line) {
            self.dots[row] |= 1 << column;
            self.covered[direction_of(line)][row] |= 1 << column;
        }
        self.score += 1;
        self.find_moves();
    }

    fn payoffs(&self) -> Option<Payoffs> {
        (self.playable == [EMPTY; 4]).then(|| Payoffs::from([self.score.into()]))
    }

    fn turn(&self) -> Side {
        Side::First
    }

    fn outcome(&self) -> Option<Outcome> {
        self.payoffs().map(Outcome::from)
    }

    /// The lines say where the dots are.
    fn hash(&self) -> Hash {
        let rows = (0..).zip(self.covered.as_flattened());
        KEYS.of(rows.map(|(place, &columns)| place << u16::BITS | u64::from(columns)))
    }

    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    const MOVE_CODES: usize = DIRECTIONS.len() * SIZE * SIZE;

    fn encode(line: u16) -> usize {
        line.into()
    }

    fn decode(code: usize) -> Option<u16> {
        code.try_into().ok()
    }

    fn plies_left(&self) -> Option<u32> {
        Some((BEST_SCORE - i32::from(self.score)).unsigned_abs())
    }
}

impl Heuristics for Morpion {
    /// The score so far, and a point for each two lines that could be drawn next.
    fn criteria(&self) -> WeightedMean<Self> {
        let prospects = |state: &Self| {
            let moves: u32 = state.playable.as_flattened().iter().map(|it| it.count_ones()).sum();
            Value::ratio(2 * i32::from(state.score) + moves as i32 - BEST_SCORE, BEST_SCORE)
        };
        WeightedMean::new().with("prospects", 1.0, prospects).with_caching(Caching::OnRequest)
    }
}

impl Notation for Morpion {
    fn name(&self) -> String {
        "morpion".to_owned()
    }

    fn write_move(&self, line: u16) -> String {
        let name = |(row, column): (usize, usize)| {
            super::square_name((row * SIZE + column) as u8, SIZE as u8)
        };
        let [first, .., last] = points_of(line);
        format!("{}-{}", name(first), name(last))
    }

    /// A line is drawn only as the dots that it has added, and the last line's dots are marked.
    fn draw(&self, view: &View<u16>) -> String {
        let marked = view.last_move.map(points_of);
        let files: String = ('a'..).take(SIZE).map(|file| format!(" {file} ")).collect();
        let mut text = format!("   {}\n", files.trim_end());
        for row in 0..SIZE {
            let cell = |column: usize| {
                let has = |grid: &Grid| grid[row] >> column & 1 == 1;
                let kind = if has(&CROSS) { Side::First } else { Side::Second };
                let is_marked = marked.is_some_and(|points| points.contains(&(row, column)));
                view.stone(has(&self.dots).then_some(kind), is_marked)
            };
            let cells: String = (0..SIZE).map(cell).collect();
            text += &format!("{:2} {}\n", row + 1, cells.trim_end());
        }
        text + &format!("Score: {}\n", self.score)
    }

    fn board(&self) -> Option<Board> {
        let has = |grid: &Grid, point: usize| grid[point / SIZE] >> (point % SIZE) & 1 == 1;
        let mut board = Board::new(BoardStyle::Points, SIZE, SIZE);
        // The lines of one direction share no dot, so the first dot left always starts one.
        let mut undrawn = self.covered;
        for point in (0..SIZE * SIZE).filter(|&point| has(&self.dots, point)) {
            let owner = (!has(&CROSS, point)).then(|| self.seat());
            board = board.with_piece(point, owner, "");
            for (direction, dots) in undrawn.iter_mut().enumerate() {
                if has(dots, point) {
                    let line = number_of(direction, point / SIZE, point % SIZE);
                    for (row, column) in points_of(line) {
                        dots[row] &= !(1 << column);
                    }
                    board = board.with_line(point, self.move_cells(line)[1]);
                }
            }
        }
        Some(board)
    }

    fn move_cells(&self, line: u16) -> Vec<usize> {
        let [first, .., last] = points_of(line).map(|(row, column)| row * SIZE + column);
        vec![first, last]
    }

    /// The dots, and then for each direction the dots that its lines pass through.
    fn planes(&self) -> Option<Planes> {
        let mut planes = Planes::new(SIZE, SIZE);
        for grid in std::iter::once(&self.dots).chain(&self.covered) {
            planes = planes.with(&|point| f32::from(grid[point / SIZE] >> (point % SIZE) & 1));
        }
        Some(planes)
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Morpion {
    const ARE_USUAL: bool = true;
}
