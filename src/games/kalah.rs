//! Kalah: an example of extra turns.
//!
//! Sowing that ends in the mover's store earns another turn. Ending in an empty pit of its own
//! captures the seeds opposite, if there are any. The game ends when either side's pits are empty,
//! and each side keeps the seeds on its own side.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::byte_moves;
use crate::Result;
use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Board, BoardStyle, Game, Hash, MoveList, Notation, Outcome, Planes, Seat, Side, View, Zobrist,
};
use crate::tree::{Fixed, Heuristics, Order, Unsorted};

const KEYS: Zobrist = Zobrist::new(8);
const MOST_PITS: usize = 9;

/// A position of Kalah. A move is one of the mover's pits, from 0 in sowing order; people count
/// from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kalah {
    /// For each side, its pits and then its store.
    rows: [[u8; MOST_PITS + 1]; 2],
    pits: u8,
    seeds: u8,
    turn: Side,
}

impl Default for Kalah {
    fn default() -> Self {
        Self::filled(6, 4)
    }
}

impl Kalah {
    /// The start, with `pits` a side and `seeds` in each.
    ///
    /// # Errors
    /// Unless there are 1 to 9 pits, and 1 to 255 seeds in all.
    pub fn new(pits: u8, seeds: u8) -> Result<Self> {
        let total = 2 * usize::from(pits) * usize::from(seeds);
        if usize::from(pits) > MOST_PITS || !(1..=255).contains(&total) {
            bail!(
                "{pits}x{seeds} does not fit: Kalah takes 1 to 9 pits a side, and 255 seeds in all"
            );
        }
        Ok(Self::filled(pits, seeds))
    }

    fn filled(pits: u8, seeds: u8) -> Self {
        let row = std::array::from_fn(|at| if at < pits.into() { seeds } else { 0 });
        Self { rows: [row; 2], pits, seeds, turn: Side::First }
    }

    #[inline]
    fn pits(&self, side: Side) -> &[u8] {
        &self.rows[side.index()][..self.pits.into()]
    }

    #[inline]
    fn in_play(&self, side: Side) -> i32 {
        self.pits(side).iter().map(|&seeds| i32::from(seeds)).sum()
    }

    #[inline]
    fn store(&self, side: Side) -> i32 {
        self.rows[side.index()][usize::from(self.pits)].into()
    }

    /// The steps that would bring all of a side's seeds to its store.
    fn steps_to_store(&self, side: Side) -> u32 {
        let nearest_first = self.pits(side).iter().rev();
        nearest_first.zip(1..).map(|(&seeds, away)| u32::from(seeds) * away).sum()
    }

    /// The mover's lead in what `count` counts, as a share of all the seeds.
    #[inline]
    fn lead(&self, count: fn(&Self, Side) -> i32) -> Value {
        Value::ratio(count(self, self.turn) - count(self, !self.turn), self.widest_margin() as i32)
    }
}

/// Packs a group of five pits, and the group's number, into one feature of the hash.
#[inline]
fn feature(group: u64, pits: &[u8]) -> u64 {
    pits.iter().fold(group, |all, &seeds| all << 8 | u64::from(seeds))
}

/// A row of the picture, five columns to a pit.
fn draw_row(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| format!("{cell:>5}")).collect()
}

impl Game for Kalah {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        if self.in_play(!self.turn) > 0 {
            moves.extend((0..self.pits).filter(|&pit| self.pits(self.turn)[usize::from(pit)] > 0));
        }
    }

    #[inline]
    fn is_legal(&self, pit: u8) -> bool {
        let has_seeds = self.pits(self.turn).get(usize::from(pit)).is_some_and(|&seeds| seeds > 0);
        has_seeds && self.in_play(!self.turn) > 0
    }

    fn play(&mut self, pit: u8) {
        let me = self.turn.index();
        let store = usize::from(self.pits);

        let mut row = me;
        let mut at = usize::from(pit);
        let in_hand = std::mem::take(&mut self.rows[row][at]);
        for _ in 0..in_hand {
            at += 1;
            // The opponent's store is passed over.
            if at > store || (at == store && row != me) {
                row = 1 - row;
                at = 0;
            }
            self.rows[row][at] += 1;
        }
        if at == store {
            return;
        }

        let opposite = store - 1 - at;
        let captured = self.rows[1 - me][opposite];
        if row == me && self.rows[me][at] == 1 && captured > 0 {
            self.rows[me][store] += captured + 1;
            self.rows[me][at] = 0;
            self.rows[1 - me][opposite] = 0;
        }
        self.turn = !self.turn;
    }

    fn outcome(&self) -> Option<Outcome> {
        let total = |side| self.store(side) + self.in_play(side);
        let over = Side::BOTH.iter().any(|&side| self.in_play(side) == 0);
        over.then(|| Outcome::by_lead(total(Side::First) - total(Side::Second)))
    }

    fn hash(&self) -> Hash {
        let groups = self.rows.as_flattened().chunks(5).zip(1..);
        let features = groups.map(|(pits, group)| feature(group, pits));
        KEYS.of(features) ^ KEYS.key(self.turn.index() as u64)
    }

    fn rules_key(&self) -> Option<u64> {
        Some(u64::from(self.pits) << 8 | u64::from(self.seeds))
    }

    byte_moves!(MOST_PITS);

    fn widest_margin(&self) -> u32 {
        2 * u32::from(self.pits) * u32::from(self.seeds)
    }

    // A move that stores no seed brings some seeds nearer to their store, and such steps are
    // limited. A move that stores a seed may send the others round again, adding at most `pits`
    // steps each.
    fn plies_left(&self) -> Option<u32> {
        let seeds = (self.in_play(Side::First) + self.in_play(Side::Second)) as u32;
        let steps = self.steps_to_store(Side::First) + self.steps_to_store(Side::Second);
        let later = seeds * seeds.saturating_sub(1) / 2 * u32::from(self.pits);
        Some(steps + later)
    }

    /// Each side keeps its store, and at best gets every seed that is still in play.
    #[inline]
    fn lead_bounds(&self, _goal: i32) -> Option<RangeInclusive<i32>> {
        let seeds = self.widest_margin() as i32;
        Some(2 * self.store(self.turn) - seeds..=seeds - 2 * self.store(!self.turn))
    }

    // The key has a 1 bit for each pit and store, then a 0 for each of its seeds. The last bit is
    // the turn.
    fn compact_key(&self) -> Option<u64> {
        let holes = usize::from(self.pits) + 1;
        let bits = 2 * holes as u32 + self.widest_margin() + 1;
        if bits > u64::BITS {
            return None;
        }
        let counts = self.rows.iter().flat_map(|row| &row[..holes]);
        let board = counts.fold(0, |board: u64, &seeds| (board << 1 | 1) << seeds);
        Some(board << 1 | self.turn.index() as u64)
    }
}

impl Heuristics for Kalah {
    fn criteria(&self) -> WeightedMean<Self> {
        WeightedMean::new()
            .with("store", 4.0, |state: &Self| state.lead(Self::store))
            .with("pits", 1.0, |state: &Self| state.lead(Self::in_play))
            .with_unit("store", Value::ratio(1, self.widest_margin() as i32))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let extra_turns = |state: &Self, pit: u8| {
            let lands_in_store = state.pits(state.turn)[usize::from(pit)] == state.pits - pit;
            let bonus = if lands_in_store { 16 } else { 0 };
            bonus + i32::from(pit)
        };
        vec![("extra-turns", Arc::new(Fixed(extra_turns))), ("none", Arc::new(Unsorted))]
    }
}

impl Notation for Kalah {
    fn name(&self) -> String {
        format!("kalah:{}x{}", self.pits, self.seeds)
    }

    fn write_move(&self, pit: u8) -> String {
        (pit + 1).to_string()
    }

    fn draw(&self, view: &View<u8>) -> String {
        let (near, far) = (view.from, !view.from);
        let numbers = (1..=self.pits).map(|pit| format!("{pit} "));
        let seeds = |count: &u8| format!("({count:2})");
        let far_pits = draw_row(self.pits(far).iter().rev().map(seeds));
        let near_pits = draw_row(self.pits(near).iter().map(seeds));
        let gap = " ".repeat(5 * usize::from(self.pits) + 1);
        [
            format!("     {}\n", draw_row(numbers.clone().rev())),
            format!("     {far_pits}   {}\n", self.side_name(far)),
            format!("[{:3}]{gap}[{:3}]\n", self.store(far), self.store(near)),
            format!("     {near_pits}   {}\n", self.side_name(near)),
            format!("     {}\n", draw_row(numbers)),
        ]
        .concat()
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["South", "North"][side.index()]
    }

    fn board(&self) -> Option<Board> {
        let columns = usize::from(self.pits) + 1;
        let mut board = Board::new(BoardStyle::Pits, 2, columns);
        for cell in 0..2 * columns {
            let seeds = self.rows[cell / columns][cell % columns];
            board = board.with_piece(cell, Some(Seat::new(cell / columns)), &seeds.to_string());
        }
        Some(board)
    }

    fn move_cells(&self, pit: u8) -> Vec<usize> {
        vec![self.turn.index() * usize::from(self.pits + 1) + usize::from(pit)]
    }

    /// The mover's pits and store, and then the opponent's, as shares of all the seeds.
    fn planes(&self) -> Option<Planes> {
        let pits = usize::from(self.pits);
        let all_seeds = 2.0 * f32::from(self.pits) * f32::from(self.seeds);
        let mut planes = Planes::new(1, pits + 1);
        for side in [self.turn, !self.turn] {
            planes = planes.with(&|pit| f32::from(self.rows[side.index()][pit]) / all_seeds);
        }
        Some(planes.with_mover(self.seat(), 2))
    }

    fn policy_size(&self) -> usize {
        self.pits.into()
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Kalah {
    const ARE_USUAL: bool = true;
}
