//! Breakthrough: an example of a tactical game in which the same few moves are good in most lines.
//!
//! A piece steps one square forward, straight or diagonally, and captures only diagonally. A side
//! wins by reaching the far rank, or by taking the last piece. A square is a bit, rank by rank from
//! `a1`.

use std::sync::Arc;

use super::{bits, owner, square_name};
use crate::Result;
use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, Game, Hash, Key, MoveList, Notation, Outcome, Planes, Seat, Side, View,
    Zobrist,
};
use crate::tree::{Heuristics, Order, Unsorted};

const KEYS: [Zobrist; 3] = [Zobrist::new(13), Zobrist::new(14), Zobrist::new(15)];

/// A position of Breakthrough. Each side starts with two full ranks. A move is its two squares,
/// `[from, to]`, counted rank by rank from 0 (`a1`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Breakthrough {
    /// The pieces of the side to move, and of its opponent.
    mine: u64,
    theirs: u64,
    first_file: u64,
    width: u8,
    height: u8,
    turn: Side,
    /// Whether the last move won.
    won: bool,
}

/// The squares that can be reached in each direction.
struct Targets {
    left: u64,
    ahead: u64,
    right: u64,
}

impl Default for Breakthrough {
    fn default() -> Self {
        Self::start(8, 8)
    }
}

impl Breakthrough {
    /// The start of a game.
    ///
    /// # Errors
    /// Unless the board is at least 2 wide and 4 high, and has at most 64 squares.
    pub fn new(width: u8, height: u8) -> Result<Self> {
        if width < 2 || height < 4 || u32::from(width) * u32::from(height) > 64 {
            bail!("{width}x{height} does not fit: a board is 2x4 or more, with 64 squares at most");
        }
        Ok(Self::start(width, height))
    }

    fn start(width: u8, height: u8) -> Self {
        let two_ranks = (1 << (2 * width)) - 1;
        Self {
            mine: two_ranks,
            theirs: two_ranks << (width * (height - 2)),
            first_file: (0..height).map(|rank| 1 << (rank * width)).sum(),
            width,
            height,
            turn: Side::First,
            won: false,
        }
    }

    /// Whose piece is on a square.
    pub fn owner(&self, square: u8) -> Option<Side> {
        owner(1_u64.unbounded_shl(square.into()), self.turn, [self.mine, self.theirs])
    }

    /// Where the mover's `pieces` can go. No piece is on the far rank while play goes on.
    #[inline]
    fn targets(&self, pieces: u64) -> Targets {
        let advanced = match self.turn {
            _ if self.won => 0,
            Side::First => pieces << self.width,
            Side::Second => pieces >> self.width,
        };
        let last_file = self.first_file << (self.width - 1);
        Targets {
            left: (advanced & !self.first_file) >> 1 & !self.mine,
            ahead: advanced & !(self.mine | self.theirs),
            right: (advanced & !last_file) << 1 & !self.mine,
        }
    }

    /// Appends the moves that end on `wanted` squares.
    #[inline]
    fn generate(&self, wanted: u64, moves: &mut MoveList<[u8; 2]>) {
        let behind = |square: u8| match self.turn {
            Side::First => square - self.width,
            Side::Second => square + self.width,
        };
        let Targets { left, ahead, right } = self.targets(self.mine);
        moves.extend(bits(ahead & wanted).map(|to| [behind(to), to]));
        moves.extend(bits(left & wanted).map(|to| [behind(to + 1), to]));
        moves.extend(bits(right & wanted).map(|to| [behind(to - 1), to]));
    }

    /// The ranks between `side`'s own edge and a square.
    #[inline]
    fn advance(&self, side: Side, square: u8) -> i32 {
        let rank = square / self.width;
        i32::from(if side == Side::First { rank } else { self.height - 1 - rank })
    }

    #[inline]
    fn far_rank(&self) -> u64 {
        let first_rank = (1 << self.width) - 1;
        match self.turn {
            Side::First => first_rank << (self.width * (self.height - 1)),
            Side::Second => first_rank,
        }
    }

    /// The sum of `measure` over `side`'s pieces, applied to the ranks that each has advanced.
    fn sum(&self, side: Side, measure: impl Fn(i32) -> i32) -> i32 {
        let pieces = if side == self.turn { self.mine } else { self.theirs };
        bits(pieces).map(|square| measure(self.advance(side, square))).sum()
    }

    fn lead(&self, measure: impl Fn(i32) -> i32) -> i32 {
        self.sum(self.turn, &measure) - self.sum(!self.turn, &measure)
    }
}

impl Game for Breakthrough {
    type Move = [u8; 2];

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    // The leading piece can always step diagonally, so a side with a piece has a move.
    #[inline]
    fn moves(&self, moves: &mut MoveList<[u8; 2]>) {
        self.generate(u64::MAX, moves);
    }

    #[inline]
    fn play(&mut self, [from, to]: [u8; 2]) {
        let movers = self.mine ^ (1 << from | 1 << to);
        let survivors = self.theirs & !(1 << to);
        self.won = movers & self.far_rank() != 0 || survivors == 0;
        self.mine = survivors;
        self.theirs = movers;
        self.turn = !self.turn;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.won.then(|| Outcome::win(!self.turn))
    }

    #[inline]
    fn hash(&self) -> Hash {
        KEYS[0].key(self.mine) ^ KEYS[1].key(self.theirs) ^ KEYS[2].key(self.turn.index() as u64)
    }

    fn rules_key(&self) -> Option<u64> {
        Some(u64::from(self.width) << 8 | u64::from(self.height))
    }

    const ALTERNATES: bool = true;

    #[inline]
    fn is_legal(&self, [from, to]: [u8; 2]) -> bool {
        let piece = self.mine & 1_u64.unbounded_shl(from.into());
        let Targets { left, ahead, right } = self.targets(piece);
        (left | ahead | right) & 1_u64.unbounded_shl(to.into()) != 0
    }

    /// Captures, and moves to the far rank.
    #[inline]
    fn noisy_moves(&self, moves: &mut MoveList<[u8; 2]>) {
        self.generate(self.theirs | self.far_rank(), moves);
    }

    #[inline]
    fn is_noisy(&self, [_, to]: [u8; 2]) -> bool {
        (self.theirs | self.far_rank()) >> to & 1 == 1
    }

    #[inline]
    fn quiet_moves(&self, moves: &mut MoveList<[u8; 2]>) {
        self.generate(!(self.theirs | self.far_rank()), moves);
    }

    const MOVE_CODES: usize = 64 * 64;

    #[inline]
    fn encode([from, to]: [u8; 2]) -> usize {
        64 * usize::from(from) + usize::from(to)
    }

    #[inline]
    fn decode(code: usize) -> Option<[u8; 2]> {
        Some([(code / 64).try_into().ok()?, (code % 64) as u8])
    }

    fn widest_margin(&self) -> u32 {
        0
    }

    // Every move brings a piece one rank nearer the far one.
    fn plies_left(&self) -> Option<u32> {
        let ranks_to_go = |advance| i32::from(self.height) - 1 - advance;
        Some(Side::BOTH.map(|side| self.sum(side, ranks_to_go) as u32).iter().sum())
    }

    fn exact_key(&self) -> Option<Key> {
        Some(Key([self.mine, self.theirs, self.turn.index() as u64]))
    }
}

impl Heuristics for Breakthrough {
    fn criteria(&self) -> WeightedMean<Self> {
        let material = |state: &Self| Value::ratio(super::lead(state.mine, state.theirs), 32);
        let advance = |state: &Self| Value::ratio(state.lead(|ranks| ranks), 128);
        // Only a piece on its own first rank can take an intruder that is one step from winning.
        let guards = |state: &Self| Value::ratio(state.lead(|ranks| i32::from(ranks == 0)), 32);
        WeightedMean::new()
            .with("material", 1.0, material)
            .with("advance", 0.5, advance)
            .with("guards", 0.5, guards)
            .with_unit("material", Value::ratio(1, 32))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let furthest = |state: &Self, [_, to]: [u8; 2]| state.advance(state.turn, to);
        vec![("furthest", Arc::new(furthest)), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for Breakthrough {
    fn name(&self) -> String {
        format!("breakthrough:{}x{}", self.width, self.height)
    }

    fn write_move(&self, mv: [u8; 2]) -> String {
        mv.map(|square| square_name(square, self.width)).concat()
    }

    /// Also accepts a mark between the squares, as in `a2-a3` and `a2xb3`.
    fn read_move(&self, text: &str) -> Result<[u8; 2]> {
        let text = text.trim();
        let plain = text.replacen(['-', 'x', 'X'], "", 1);
        let is_meant = |&mv: &[u8; 2]| self.write_move(mv).eq_ignore_ascii_case(&plain);
        let found = self.legal_moves().iter().copied().find(is_meant);
        found.ok_or_else(|| self.refuse_move(text, "is not a legal move"))
    }

    fn draw(&self, view: &View<[u8; 2]>) -> String {
        let mut files: Vec<u8> = (0..self.width).collect();
        let mut ranks: Vec<u8> = (0..self.height).collect();
        match view.from {
            Side::First => ranks.reverse(),
            Side::Second => files.reverse(),
        }
        let moved_to = view.last_move.map(|[_, to]| to);
        let piece = |square| view.stone(self.owner(square), moved_to == Some(square));

        let mut text = String::new();
        for rank in ranks {
            let row: String = files.iter().map(|file| piece(rank * self.width + file)).collect();
            text += &format!("{:>2} {}\n", rank + 1, row.trim_end());
        }
        let letters: String =
            files.iter().map(|file| format!(" {} ", char::from(b'a' + file))).collect();
        format!("{text}   {}\n", letters.trim_end())
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }

    fn board(&self) -> Option<Board> {
        let board = Board::new(BoardStyle::Chequered, self.height.into(), self.width.into());
        Some(board.with_stones(&|square| self.owner(square as u8).map(Seat::from)))
    }

    fn move_cells(&self, mv: [u8; 2]) -> Vec<usize> {
        mv.map(usize::from).to_vec()
    }

    fn planes(&self) -> Option<Planes> {
        let owner = |square: usize| self.owner(square as u8).map(Seat::from);
        Some(Planes::new(self.height.into(), self.width.into()).with_stones(self.seat(), 2, &owner))
    }

    fn policy_size(&self) -> usize {
        3 * usize::from(self.width) * usize::from(self.height)
    }

    /// Three for each square that a piece may leave: toward the a-file, straight, and away from it.
    fn policy_index(&self, [from, to]: [u8; 2]) -> usize {
        let way = 1 + to % self.width - from % self.width;
        3 * usize::from(from) + usize::from(way)
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Breakthrough {
    const ARE_USUAL: bool = true;
}
