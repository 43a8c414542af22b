//! Othello's fitness and static orders.

use std::sync::Arc;

use super::Othello;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::tree::{Heuristics, Order, Unsorted};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;

impl Othello {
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
        let corners = |_: &Self, square: u8| {
            // A pass is no square, and shifts out.
            let bit = 1_u64.unbounded_shl(square.into());
            i32::from(bit & CORNERS != 0) - i32::from(bit & BESIDE_CORNERS != 0)
        };
        vec![("corners", Arc::new(corners)), ("none", Arc::new(Unsorted))]
    }
}
