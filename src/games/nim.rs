//! Ranked Nim: an example of a game for any number of players.
//!
//! A move takes one or more sticks from one heap. With N players, whoever takes the last stick gets
//! N - 1, and each seat before that one gets one less.

use crate::error::bail;
use crate::rules::{
    Board, BoardStyle, Game, Hash, MoveList, Notation, Outcome, Payoffs, Planes, Players, Seat,
    Side, View, Zobrist,
};
use crate::text::quoted;
use crate::tree::Heuristics;
use crate::{Result, Spec};

const KEYS: Zobrist = Zobrist::new(11);
const MOST_HEAPS: usize = 8;

/// Takes sticks from a heap. It is written as the heap's letter and the count, as in `b3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NimMove {
    /// From 0.
    pub heap: u8,
    /// At least 1.
    pub sticks: u8,
}

/// A position of ranked Nim. With two players it is the usual game for two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Nim {
    start: [u8; MOST_HEAPS],
    heaps: [u8; MOST_HEAPS],
    players: u8,
    seat: Seat,
}

impl Nim {
    /// The start of a game with these heaps.
    ///
    /// # Errors
    /// Unless there are from 1 to 8 heaps, none of them empty, and from 2 to 8 players.
    pub fn new(heaps: &[u8], players: usize) -> Result<Self> {
        if !(1..=MOST_HEAPS).contains(&heaps.len()) || heaps.contains(&0) {
            bail!("Nim has from 1 to {MOST_HEAPS} heaps, each of 1 to 255 sticks");
        }
        let players = super::checked_players("Nim", players, 2..=Seat::MOST)?;
        let mut start = [0; MOST_HEAPS];
        start[..heaps.len()].copy_from_slice(heaps);
        Ok(Self { start, heaps: start, players, seat: Seat::FIRST })
    }

    /// Reads the keys `heaps`, as in `3-4-5`, and `players`. Those heaps and three players are the
    /// defaults.
    ///
    /// # Errors
    /// If a key is unknown, or its value is out of range.
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        let text = spec.text("heaps").unwrap_or_else(|| "3-4-5".to_owned());
        let players = spec.number("players", 3, 2..=Seat::MOST)?;
        spec.finish()?;
        let heaps: Option<Vec<u8>> = text.split('-').map(|it| it.trim().parse().ok()).collect();
        let Some(heaps) = heaps else {
            bail!("cannot read the heaps {}: write up to 255 in each, as in 3-4-5", quoted(&text));
        };
        Self::new(&heaps, players)
    }

    /// At the start of the game.
    fn largest_heap(&self) -> usize {
        self.start.into_iter().max().unwrap_or(0).into()
    }

    fn heap_count(&self) -> usize {
        self.start.iter().take_while(|&&sticks| sticks > 0).count()
    }
}

impl Game for Nim {
    type Move = NimMove;

    const PLAYERS: Players = Players::VARIOUS;

    fn players(&self) -> Players {
        let count = i32::from(self.players);
        if count == 2 {
            return Players::TWO_SIDES;
        }
        let ranks = Players::new(self.players.into(), 0..=count - 1);
        ranks.with_total((count * (count - 1) / 2).into())
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn moves(&self, moves: &mut MoveList<NimMove>) {
        for (heap, &size) in (0..).zip(&self.heaps) {
            moves.extend((1..=size).map(|sticks| NimMove { heap, sticks }));
        }
    }

    fn play(&mut self, mv: NimMove) {
        self.heaps[usize::from(mv.heap)] -= mv.sticks;
        self.seat = self.seat.next(self.players.into());
    }

    /// The seat that finds no stick left is last, and each seat after it is a rank higher.
    fn payoffs(&self) -> Option<Payoffs> {
        let players = usize::from(self.players);
        let rank = |seat: Seat| ((seat.index() + players - self.seat.index()) % players) as i32;
        let ranks = (self.heaps == [0; MOST_HEAPS]).then(|| Payoffs::from_fn(players, rank))?;
        Some(if players == 2 { Payoffs::for_first_place(ranks) } else { ranks })
    }

    fn turn(&self) -> Side {
        self.seat.side()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.payoffs().map(Outcome::from)
    }

    fn hash(&self) -> Hash {
        KEYS.key(u64::from_le_bytes(self.heaps)).for_seat(self.seat)
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.players.into())
    }

    const MOVE_CODES: usize = MOST_HEAPS << u8::BITS;

    fn encode(mv: NimMove) -> usize {
        u16::from_be_bytes([mv.heap, mv.sticks]).into()
    }

    fn decode(code: usize) -> Option<NimMove> {
        let [heap, sticks] = u16::try_from(code).ok()?.to_be_bytes();
        Some(NimMove { heap, sticks })
    }

    fn is_legal(&self, mv: NimMove) -> bool {
        self.heaps.get(usize::from(mv.heap)).is_some_and(|&size| (1..=size).contains(&mv.sticks))
    }

    fn widest_margin(&self) -> u32 {
        0
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.heaps.iter().map(|&sticks| u32::from(sticks)).sum())
    }
}

impl Heuristics for Nim {}

impl Notation for Nim {
    fn name(&self) -> String {
        let heaps: Vec<String> =
            self.start[..self.heap_count()].iter().map(u8::to_string).collect();
        format!("nim:heaps={},players={}", heaps.join("-"), self.players)
    }

    fn write_move(&self, mv: NimMove) -> String {
        format!("{}{}", char::from(b'a' + mv.heap), mv.sticks)
    }

    fn draw(&self, _view: &View<NimMove>) -> String {
        let mut text = String::new();
        for (letter, &sticks) in ('a'..).zip(&self.heaps[..self.heap_count()]) {
            text += format!("{letter} {sticks:3} {}", "|".repeat(sticks.into())).trim_end();
            text.push('\n');
        }
        text
    }

    fn board(&self) -> Option<Board> {
        let columns = self.largest_heap();
        let mut board = Board::new(BoardStyle::Heaps, self.heap_count(), columns);
        for (row, &sticks) in self.heaps.iter().enumerate() {
            for column in 0..usize::from(sticks) {
                board = board.with_piece(row * columns + column, None, "");
            }
        }
        Some(board)
    }

    /// The first of the sticks that are taken.
    fn move_cells(&self, mv: NimMove) -> Vec<usize> {
        let heap = usize::from(mv.heap);
        vec![heap * self.largest_heap() + usize::from(self.heaps[heap] - mv.sticks)]
    }

    /// A row of sticks for each heap.
    fn planes(&self) -> Option<Planes> {
        let columns = self.largest_heap();
        let has_stick = |cell: usize| cell % columns < usize::from(self.heaps[cell / columns]);
        let sticks = Planes::new(self.heap_count(), columns).with(&|cell| has_stick(cell).into());
        Some(sticks.with_mover(self.seat, self.players.into()))
    }

    fn policy_size(&self) -> usize {
        self.heap_count() * self.largest_heap()
    }

    fn policy_index(&self, mv: NimMove) -> usize {
        usize::from(mv.heap) * self.largest_heap() + usize::from(mv.sticks) - 1
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Nim {
    const ARE_USUAL: bool = true;
}
