//! Othello's fitness and static orders.

use std::sync::Arc;

use super::{Othello, bit, discs};
use crate::fitness::{Caching, Value, WeightedMean};
use crate::games::lead;
use crate::games::ranking::sort_moves;
use crate::games::simd::{Simd, accelerated, with_simd};
use crate::rules::MoveList;
use crate::tree::{Fixed, Heuristics, Order, Unsorted};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
/// With this few empty squares, playing each move to rank it costs more than it saves.
const FEW_EMPTY: u32 = 5;

/// 1 for a corner, -1 for a square that may give a corner away, and otherwise 0.
#[inline(always)]
fn safety(square: u8) -> i32 {
    i32::from(bit(square) & CORNERS != 0) - i32::from(bit(square) & BESIDE_CORNERS != 0)
}

/// `squares`, and those that touch them.
#[inline(always)]
fn around(squares: u64) -> u64 {
    let rows = squares | (squares & !FILE_A) >> 1 | (squares & !FILE_H) << 1;
    rows | rows << 8 | rows >> 8
}

/// A move that leaves few replies is likely to be good, and is quick to search.
struct FastestFirst;

impl Order<Othello> for FastestFirst {
    fn sort_quiet(&self, state: &Othello, moves: &mut [u8]) {
        if moves.len() < 2 {
            return;
        }
        with_simd!(|simd| {
            let mut priorities = MoveList::new();
            for &square in &*moves {
                priorities.push(state.priority(simd, square));
            }
            sort_moves(moves, &mut priorities);
        });
    }
}

impl Othello {
    #[inline(always)]
    fn priority(&self, simd: impl Simd, square: u8) -> i32 {
        let empty = self.empty();
        let parity = i32::from(discs::in_odd_quarters(empty) & bit(square) != 0);
        if empty.count_ones() <= FEW_EMPTY {
            return 4 * parity + safety(square);
        }
        let next = self.successor(simd, square);
        let replies = next.mobility() + (next.placements & CORNERS).count_ones() as i32;
        let later_replies = (around(next.theirs) & empty & !bit(square)).count_ones() as i32;
        parity + 2 * safety(square) - 4 * replies - 2 * later_replies
    }

    #[inline(always)]
    fn mobility(&self) -> i32 {
        self.placements.count_ones() as i32
    }

    fn mobility_lead(&self) -> i32 {
        with_simd!(|simd| lead(self.placements, discs::placements(simd, self.theirs, self.mine)))
    }

    fn disc_lead(&self, squares: u64) -> i32 {
        accelerated(
            #[inline(always)]
            || lead(self.mine & squares, self.theirs & squares),
        )
    }
}

impl Heuristics for Othello {
    fn criteria(&self) -> WeightedMean<Self> {
        let mobility = |state: &Self| Value::ratio(state.mobility_lead(), 32);
        WeightedMean::new()
            .with("discs", 1.0, |state: &Self| Value::ratio(state.disc_lead(u64::MAX), 64))
            .with("corners", 2.0, |state: &Self| Value::ratio(state.disc_lead(CORNERS), 4))
            .with("mobility", 2.0, mobility)
            .with_unit("discs", Value::ratio(1, 64))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        vec![
            ("corners", Arc::new(|_: &Self, square: u8| safety(square))),
            ("mobility", Arc::new(Fixed(FastestFirst))),
            ("none", Arc::new(Unsorted)),
        ]
    }

    fn preferences(&self, strategy: &str) -> (Option<&'static str>, Option<&'static str>) {
        (None, (strategy == "solver").then_some("mobility"))
    }
}
