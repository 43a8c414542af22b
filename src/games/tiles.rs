//! The sliding puzzle: an example of a game for one player, who wants the shortest solution.
//!
//! The goal has the blank at the top left, and then the tiles in order.

use std::fmt;
use std::str::FromStr;

use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, Game, Hash, MoveList, Notation, Outcome, Payoffs, Planes, Players, Rng,
    Side, View, Zobrist,
};
use crate::text::quoted;
use crate::tree::Heuristics;
use crate::{Error, Result};

const KEYS: Zobrist = Zobrist::new(14);
const LARGEST: u8 = 5;
const TILE_BITS: u8 = 5;
const NO_WAY: u8 = 4;
/// The moves by which the usual start is scrambled.
const SCRAMBLE: usize = 50;

/// A position of the sliding puzzle. A move takes the blank up, left, right or down, and is
/// numbered in that order from 0. As text, a position is its numbers by rows, with 0 for the blank.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tiles {
    /// The tile in each cell, from the lowest bits up.
    cells: u128,
    side: u8,
    blank: u8,
    /// The Manhattan distance: the rows and columns between each tile and its home, in all.
    distance: u8,
}

/// What the blank can do from one cell.
#[derive(Clone, Copy)]
struct Exits {
    /// The legal moves but for the way back, by the last move. At `NO_WAY` are all of them.
    onward: [Ways; 5],
    slides: [Slide; 4],
}

#[derive(Clone, Copy)]
struct Ways {
    padded: [u8; 4],
    count: u8,
}

/// What one move does.
#[derive(Clone, Copy)]
struct Slide {
    /// The lowest bits of the two cells.
    cells: u128,
    to: u8,
    /// The lowest bit of the cell `to`.
    shift: u8,
    /// The change in the Manhattan distance, by the tile that slides.
    changes: [i8; 32],
}

/// The exits of every cell, for each side.
static EXITS: [[Exits; 32]; 4] = [exits(2), exits(3), exits(4), exits(5)];

/// The rows and columns between two cells.
const fn steps(side: u8, from: u8, to: u8) -> u8 {
    (from / side).abs_diff(to / side) + (from % side).abs_diff(to % side)
}

const fn exits(side: u8) -> [Exits; 32] {
    let nothing = Slide { cells: 0, to: 0, shift: 0, changes: [0; 32] };
    let onward = [Ways { padded: [0; 4], count: 0 }; 5];
    let mut all = [Exits { onward, slides: [nothing; 4] }; 32];
    let mut index = 0;
    while index < 4 * side * side {
        let (blank, way) = (index / 4, index % 4);
        let to = blank.wrapping_add_signed([-(side as i8), -1, 1, side as i8][way as usize]);
        if to < side * side && steps(side, blank, to) == 1 {
            let exits = &mut all[blank as usize];
            exits.slides[way as usize] = slide(side, blank, to);
            let mut last = 0;
            while last <= NO_WAY {
                let ways = &mut exits.onward[last as usize];
                ways.padded[ways.count as usize] = way;
                ways.count += (last != 3 - way) as u8;
                last += 1;
            }
        }
        index += 1;
    }
    all
}

const fn slide(side: u8, blank: u8, to: u8) -> Slide {
    let mut changes = [0; 32];
    let mut tile = 1;
    while tile < side * side {
        changes[tile as usize] = steps(side, tile, blank) as i8 - steps(side, tile, to) as i8;
        tile += 1;
    }
    let shift = TILE_BITS * to;
    Slide { cells: 1 << (TILE_BITS * blank) | 1 << shift, to, shift, changes }
}

impl Tiles {
    /// A puzzle with so many tiles along a `side`, scrambled by 50 seeded moves.
    ///
    /// # Errors
    /// Unless the side is from 2 to 5.
    pub fn new(side: u8) -> Result<Self> {
        if !(2..=LARGEST).contains(&side) {
            bail!("the puzzle's side is from 2 to {LARGEST}, not {side}");
        }
        let mut puzzle = Self::arranged(side, &(0..side * side).collect::<Vec<u8>>());
        let mut rng = Rng::new(0);
        let mut last = NO_WAY;
        for _ in 0..SCRAMBLE {
            let ways = puzzle.exits().onward[usize::from(last)];
            last = ways.padded[rng.below(ways.count.into()) as usize];
            puzzle.play(last);
        }
        Ok(puzzle)
    }

    fn arranged(side: u8, tiles: &[u8]) -> Self {
        let mut puzzle = Self { cells: 0, side, blank: 0, distance: 0 };
        for (cell, &tile) in (0..).zip(tiles) {
            puzzle.cells |= u128::from(tile) << (TILE_BITS * cell);
            match tile {
                0 => puzzle.blank = cell,
                _ => puzzle.distance += steps(side, tile, cell),
            }
        }
        puzzle
    }

    #[inline]
    fn exits(&self) -> &'static Exits {
        &EXITS[usize::from(self.side - 2) % EXITS.len()][usize::from(self.blank) % 32]
    }

    #[inline]
    fn tile_at(&self, shift: u8) -> u8 {
        (self.cells >> shift) as u8 % (1 << TILE_BITS)
    }

    fn tiles(&self) -> impl Iterator<Item = u8> {
        (0..self.side * self.side).map(|cell| self.tile_at(TILE_BITS * cell))
    }

    /// Each move swaps two cells and takes the blank one step, so the parities of those agree.
    fn is_solvable(&self) -> bool {
        let tiles: Vec<u8> = self.tiles().collect();
        let smaller_after = |at: usize| tiles[at..].iter().filter(|&&it| it < tiles[at]).count();
        let inversions: usize = (0..tiles.len()).map(smaller_after).sum();
        inversions % 2 == usize::from(steps(self.side, 0, self.blank)) % 2
    }
}

impl FromStr for Tiles {
    type Err = Error;

    /// Reads a puzzle of any size. One that has no solution is an error.
    fn from_str(text: &str) -> Result<Self> {
        let is_between = |letter: char| letter.is_whitespace() || ",;/".contains(letter);
        let words: Vec<&str> = text.split(is_between).filter(|word| !word.is_empty()).collect();
        let Some(side) = (2..=LARGEST).find(|&side| usize::from(side * side) == words.len()) else {
            bail!(
                "a position has 4, 9, 16 or 25 numbers, with 0 for the blank, not {}",
                words.len()
            );
        };
        let mut tiles: Vec<u8> = Vec::new();
        for word in words {
            match word.parse() {
                Ok(tile) if tiles.contains(&tile) => bail!("the tile {tile} is there twice"),
                Ok(tile) if tile < side * side => tiles.push(tile),
                _ => bail!("{} is not a number from 0 to {}", quoted(word), side * side - 1),
            }
        }
        let puzzle = Self::arranged(side, &tiles);
        if !puzzle.is_solvable() {
            bail!(
                "this puzzle is unsolvable: no moves lead to 0 1 2 …, unless two tiles are exchanged"
            );
        }
        Ok(puzzle)
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tiles().map(|tile| tile.to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl Game for Tiles {
    type Move = u8;

    const PLAYERS: Players = Players::new(1, 0..=1);

    #[inline]
    fn moves(&self, moves: &mut MoveList<u8>) {
        self.onward_moves(NO_WAY, moves);
    }

    #[inline]
    fn play(&mut self, way: u8) {
        let slide = &self.exits().slides[usize::from(way) % 4];
        let tile = self.tile_at(slide.shift);
        self.cells ^= slide.cells * u128::from(tile);
        self.distance = self.distance.wrapping_add_signed(slide.changes[usize::from(tile)]);
        self.blank = slide.to;
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        (self.distance == 0).then(|| Payoffs::from([1]))
    }

    fn turn(&self) -> Side {
        Side::First
    }

    fn outcome(&self) -> Option<Outcome> {
        self.payoffs().map(Outcome::from)
    }

    fn hash(&self) -> Hash {
        KEYS.key(KEYS.key(self.cells as u64).0 ^ (self.cells >> u64::BITS) as u64)
    }

    #[inline]
    fn plies_to_solve(&self) -> Option<u32> {
        Some(self.distance.into())
    }

    #[inline(always)]
    fn onward_moves(&self, last: u8, moves: &mut MoveList<u8>) {
        if self.distance > 0 {
            let ways = &self.exits().onward[usize::from(last)];
            let length = moves.len() + usize::from(ways.count);
            // A copy of a fixed length has no branch to mispredict.
            moves.extend_from_slice(&ways.padded);
            moves.truncate(length);
        }
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.side.into())
    }

    super::byte_moves!(4);
}

impl Heuristics for Tiles {
    fn criteria(&self) -> WeightedMean<Self> {
        // No tile is further than twice the side from its home.
        let nearness = |state: &Self| {
            let half = i32::from(state.side).pow(3) / 2;
            Value::ratio(half - i32::from(state.distance), half)
        };
        WeightedMean::new().with("nearness", 1.0, nearness).with_caching(Caching::OnRequest)
    }
}

impl Notation for Tiles {
    fn name(&self) -> String {
        format!("tiles:{}", self.side)
    }

    fn write_move(&self, way: u8) -> String {
        ["U", "L", "R", "D"][usize::from(way)].to_owned()
    }

    fn draw(&self, _view: &View<u8>) -> String {
        let show = |tile: u8| if tile == 0 { "  .".to_owned() } else { format!("{tile:3}") };
        let cells: Vec<String> = self.tiles().map(show).collect();
        cells.chunks(self.side.into()).map(|row| row.concat() + "\n").collect()
    }

    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn read_position(&self, text: &str) -> Result<Self> {
        let puzzle: Self = text.parse()?;
        if puzzle.side != self.side {
            bail!("this is a position of {}, not of {}: give --game", puzzle.name(), self.name());
        }
        Ok(puzzle)
    }

    fn ending(&self) -> Option<&'static str> {
        (self.distance == 0).then_some("solved")
    }

    fn board(&self) -> Option<Board> {
        let mut board = Board::new(BoardStyle::Tiles, self.side.into(), self.side.into());
        for (cell, tile) in self.tiles().enumerate().filter(|&(_, tile)| tile != 0) {
            board = board.with_piece(cell, None, &tile.to_string());
        }
        Some(board)
    }

    /// The tile that slides into the blank.
    fn move_cells(&self, way: u8) -> Vec<usize> {
        vec![self.after(way).blank.into()]
    }

    /// A plane for the blank, and one for each tile.
    fn planes(&self) -> Option<Planes> {
        let tiles: Vec<u8> = self.tiles().collect();
        let mut planes = Planes::new(self.side.into(), self.side.into());
        for tile in 0..self.side * self.side {
            planes = planes.with(&|cell| f32::from(tiles[cell] == tile));
        }
        Some(planes)
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Tiles {
    const ARE_USUAL: bool = true;
}
