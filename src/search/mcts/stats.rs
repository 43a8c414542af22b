//! What the search has learned of one node.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};

use crate::fitness::Score;

/// A win's reward; a loss's is its negative.
pub(super) const WIN: i32 = 1 << 12;
const UNPROVEN: i32 = i32::MIN;

/// For the side that moves into a node.
pub(super) struct Stats {
    /// Counted on the way down, so that to other threads a simulation under way looks like a loss.
    pub(super) visits: AtomicU64,
    /// The sum of rewards, each shifted to lie from 0 to `2 * WIN`.
    pub(super) rewards: AtomicU64,
    /// The proven score, as seen from the node, or `UNPROVEN`.
    pub(super) proof: AtomicI32,
    pub(super) prior: f32,
}

impl Default for Stats {
    fn default() -> Self {
        Self { visits: 0.into(), rewards: 0.into(), proof: UNPROVEN.into(), prior: 0.0 }
    }
}

impl Stats {
    pub(super) fn proof(&self) -> Option<Score> {
        Some(self.proof.load(Relaxed)).filter(|&bits| bits != UNPROVEN).map(Score::from_bits)
    }

    /// From 0 to 1.
    pub(super) fn mean(&self) -> f32 {
        self.rewards.load(Relaxed) as f32 / (2 * WIN) as f32 / self.visits.load(Relaxed) as f32
    }

    /// Proven wins first, proven losses last, and the rest by visits.
    pub(super) fn merit(&self) -> (Score, u64) {
        (self.proof().unwrap_or_default(), self.visits.load(Relaxed))
    }
}
