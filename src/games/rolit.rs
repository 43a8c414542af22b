//! Rolit: Othello for three or four.
//!
//! A move must flip discs of other colours if it can. If it cannot, it goes next to any disc, so
//! nobody passes. When the board is full, the most discs win. With three players the blue disc
//! starts on the board all the same.

use std::sync::Arc;

use super::othello::discs::{flips, placements};
use super::simd::with_simd;
use super::{bits, draw_squares, square_name};
use crate::Result;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, BySeat, Game, Hash, MoveList, Notation, Outcome, Payoffs, Planes, Players,
    Seat, Side, View, Zobrist,
};
use crate::tree::{Heuristics, Order, Unsorted};

const KEYS: Zobrist = Zobrist::new(13);
const A_FILE: u64 = 0x0101_0101_0101_0101;
const H_FILE: u64 = A_FILE << 7;
const EDGES: u64 = A_FILE | H_FILE | 0xff | 0xff << 56;
const CORNERS: u64 = 0x8100_0000_0000_0081;

/// A position of Rolit. A move is a square, from 0 for `a1` at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rolit {
    /// Red, yellow, green and blue, which is the order of play.
    discs: [u64; 4],
    players: u8,
    seat: Seat,
}

/// The squares, and those next to them in any direction.
fn with_neighbours(squares: u64) -> u64 {
    let row = squares | (squares & !H_FILE) << 1 | (squares & !A_FILE) >> 1;
    row | row << 8 | row >> 8
}

impl Rolit {
    /// The start of a game.
    ///
    /// # Errors
    /// Unless there are three or four players.
    pub fn new(players: usize) -> Result<Self> {
        let players = super::checked_players("Rolit", players, 3..=4)?;
        // Clockwise from d4.
        let discs = [27, 28, 36, 35].map(|square| 1 << square);
        Ok(Self { discs, players, seat: Seat::FIRST })
    }

    fn occupied(&self) -> u64 {
        self.discs.iter().fold(0, |all, discs| all | discs)
    }

    fn legal_squares(&self) -> u64 {
        let occupied = self.occupied();
        let mine = self.discs[self.seat.index()];
        match with_simd!(|simd| placements(simd, mine, occupied ^ mine)) {
            0 => with_neighbours(occupied) & !occupied,
            flipping => flipping,
        }
    }

    /// How far a seat's count of `squares` is above the mean of the others', out of `most`.
    fn lead(&self, seat: Seat, squares: u64, most: i32) -> Value {
        let players = i32::from(self.players);
        let own = (self.discs[seat.index()] & squares).count_ones() as i32;
        let all = (self.occupied() & squares).count_ones() as i32;
        Value::ratio(players * own - all, (players - 1) * most)
    }

    /// The squares next to an empty corner, from which a disc may give that corner away.
    fn risky_squares(&self) -> u64 {
        with_neighbours(CORNERS & !self.occupied()) & !CORNERS
    }
}

impl Game for Rolit {
    type Move = u8;

    const PLAYERS: Players = Players::VARIOUS;

    fn players(&self) -> Players {
        Players::new(self.players.into(), -1..=1).with_total(0)
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        moves.extend(bits(self.legal_squares()));
    }

    fn play(&mut self, square: u8) {
        let mover = self.seat.index();
        let flipped = flips(self.discs[mover], self.occupied() ^ self.discs[mover], square);
        self.discs = self.discs.map(|discs| discs & !flipped);
        self.discs[mover] |= flipped | 1 << square;
        self.seat = self.seat.next(self.players.into());
    }

    fn payoffs(&self) -> Option<Payoffs> {
        let count = |seat: Seat| self.discs[seat.index()].count_ones();
        let is_full = self.occupied() == u64::MAX;
        is_full.then(|| Payoffs::for_first_place(BySeat::from_fn(self.players.into(), count)))
    }

    fn turn(&self) -> Side {
        self.seat.side()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.payoffs().map(Outcome::from)
    }

    /// The number of discs says whose turn it is.
    fn hash(&self) -> Hash {
        self.discs.iter().fold(Hash(0), |hash, &own| KEYS.key(hash.0 ^ own))
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.players.into())
    }

    super::byte_moves!(64);

    fn is_legal(&self, square: u8) -> bool {
        square < 64 && self.legal_squares() >> square & 1 == 1
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.occupied().count_zeros())
    }
}

impl Heuristics for Rolit {
    fn criteria(&self) -> WeightedMean<Self> {
        WeightedMean::new()
            .with_each_seat("discs", 4.0, |it: &Self, seat| it.lead(seat, u64::MAX, 64))
            .with_each_seat("corners", 3.0, |it: &Self, seat| it.lead(seat, CORNERS, 4))
            .with_each_seat("edges", 3.0, |it: &Self, seat| it.lead(seat, EDGES, 28))
            .with_each_seat("caution", 2.0, |it: &Self, seat| {
                -it.lead(seat, it.risky_squares(), 12)
            })
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let corners = |state: &Self, square: u8| {
            let is_among = |squares: u64| i32::from(squares >> square & 1 == 1);
            2 * is_among(CORNERS) + is_among(EDGES) - 2 * is_among(state.risky_squares())
        };
        vec![("corners", Arc::new(corners)), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for Rolit {
    fn name(&self) -> String {
        format!("rolit:players={}", self.players)
    }

    fn write_move(&self, square: u8) -> String {
        square_name(square, 8)
    }

    fn draw(&self, view: &View<u8>) -> String {
        let stone = |owner, marked| view.seats_stone(owner, marked);
        let owner = |square: u8| super::seat_with(1 << square, &self.discs);
        let board = draw_squares(8, |square| stone(owner(square), view.last_move == Some(square)));
        let count = |seat: Seat| {
            let discs = self.discs[seat.index()].count_ones();
            format!("{}{} {discs}", stone(Some(seat), false), self.seat_name(seat))
        };
        board + &Seat::all(self.players.into()).map(count).collect::<Vec<_>>().join(" ") + "\n"
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        ["Red", "Yellow", "Green", "Blue"][seat.index()]
    }

    fn board(&self) -> Option<Board> {
        let owner = |square: usize| super::seat_with(1 << square, &self.discs);
        Some(Board::new(BoardStyle::Discs, 8, 8).with_stones(&owner))
    }

    fn move_cells(&self, square: u8) -> Vec<usize> {
        vec![square.into()]
    }

    fn planes(&self) -> Option<Planes> {
        let owner = |square: usize| super::seat_with(1 << square, &self.discs);
        Some(Planes::new(8, 8).with_stones(self.seat, self.players.into(), &owner))
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Rolit {
    const ARE_USUAL: bool = true;
}
