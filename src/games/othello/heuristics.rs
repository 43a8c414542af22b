//! Othello's fitness and static orders.

use std::sync::Arc;

use super::Othello;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::Game;
use crate::tree::{Fixed, Heuristics, Order, Unsorted};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const QUARTERS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];
/// With this few empty squares, playing each move to rank it costs more than it saves.
const FEW_EMPTY: u32 = 5;

/// A move as a set of squares. A pass gives the empty set, as its bit is shifted out.
fn bit(square: u8) -> u64 {
    1_u64.unbounded_shl(square.into())
}

/// 1 for a corner, -1 for a square that may give a corner away, and otherwise 0.
fn safety(square: u8) -> i32 {
    i32::from(bit(square) & CORNERS != 0) - i32::from(bit(square) & BESIDE_CORNERS != 0)
}

/// `squares`, and those that touch them.
fn around(squares: u64) -> u64 {
    let rows = squares | (squares & !FILE_A) >> 1 | (squares & !FILE_H) << 1;
    rows | rows << 8 | rows >> 8
}

impl Othello {
    /// Fastest first: a move that leaves few replies is likely to be good, and is quick to search.
    fn priority(&self, square: u8) -> i32 {
        let empty = !(self.mine | self.theirs);
        // Parity: whoever moves first in a region with an odd number of empty squares can hope to
        // move last there.
        let quarter = QUARTERS.into_iter().find(|quarter| quarter & bit(square) != 0);
        let parity = (quarter.unwrap_or(0) & empty).count_ones() as i32 % 2;
        if empty.count_ones() <= FEW_EMPTY {
            return 4 * parity + safety(square);
        }
        let next = self.after(square);
        let replies = next.mobility() + (next.placements & CORNERS).count_ones() as i32;
        let later_replies = (around(next.theirs) & empty & !bit(square)).count_ones() as i32;
        parity + 2 * safety(square) - 4 * replies - 2 * later_replies
    }

    fn mobility(&self) -> i32 {
        self.placements.count_ones() as i32
    }
}

impl Heuristics for Othello {
    fn criteria(&self) -> WeightedMean<Self> {
        let mobility =
            |state: &Self| Value::ratio(state.mobility() - state.passed().mobility(), 32);
        WeightedMean::new()
            .with("discs", 1.0, |state: &Self| Value::ratio(state.lead(u64::MAX), 64))
            .with("corners", 2.0, |state: &Self| Value::ratio(state.lead(CORNERS), 4))
            .with("mobility", 2.0, mobility)
            .with_unit("discs", Value::ratio(1, 64))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        vec![
            ("corners", Arc::new(|_: &Self, square: u8| safety(square))),
            ("mobility", Arc::new(Fixed(Self::priority))),
            ("none", Arc::new(Unsorted)),
        ]
    }

    fn preferences(&self, strategy: &str) -> (Option<&'static str>, Option<&'static str>) {
        (None, (strategy == "solver").then_some("mobility"))
    }
}
