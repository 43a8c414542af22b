//! Counts of what a traversal has computed.

use std::ops::{Add, Sub};

/// What a traversal has really computed, and what the tree has saved it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Work {
    /// Fitnesses computed.
    pub evaluations: u64,
    /// Fitnesses asked for and found memoized, at their node or in the cache.
    pub reused: u64,
    /// The part of `reused` that came from the evaluation cache.
    pub cache_hits: u64,
    /// Nodes whose moves were generated, in whole or part.
    pub expansions: u64,
}

impl Work {
    fn zip(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self {
            evaluations: join(self.evaluations, other.evaluations),
            reused: join(self.reused, other.reused),
            cache_hits: join(self.cache_hits, other.cache_hits),
            expansions: join(self.expansions, other.expansions),
        }
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, u64::add)
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, u64::sub)
    }
}
