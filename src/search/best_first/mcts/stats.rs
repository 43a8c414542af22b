//! What the search has learned of one node.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU16, AtomicU64, Ordering::Relaxed};

use plytree::search::Branch;
use plytree::search::toolkit::{Bounds, Worth};

use super::rewards::WIN;

/// What is certain of a node.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub(super) bounds: Bounds,
    /// If the bounds show a win or a loss, the plies from the node to it.
    pub(super) plies: u32,
}

/// For the side that moves into a node.
#[derive(Default)]
pub(super) struct Stats {
    /// Counted on the way down, so that to other threads a simulation under way looks like a loss.
    pub(super) visits: AtomicU64,
    /// The sum of rewards, each shifted to lie from 0 to `2 * WIN`.
    pub(super) rewards: AtomicU64,
    lower: AtomicI64,
    upper: AtomicI64,
    plies: AtomicU16,
    /// Whether anything is certain of any child. Mostly nothing is, and their bounds need no look.
    has_proofs_below: AtomicBool,
    pub(super) prior: f32,
}

impl Stats {
    #[inline]
    pub(super) fn new(bounds: Bounds, prior: f32) -> Self {
        Self {
            lower: bounds.lower.steps().into(),
            upper: bounds.upper.steps().into(),
            prior,
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn visits(&self) -> u64 {
        self.visits.load(Relaxed)
    }

    /// From 0 to 1, and a half before any visit.
    #[inline]
    pub(super) fn mean(&self) -> f32 {
        match self.visits() {
            0 => 0.5,
            visits => self.rewards.load(Relaxed) as f32 / (2 * WIN) as f32 / visits as f32,
        }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds {
            lower: Worth::from_steps(self.lower.load(Relaxed)),
            upper: Worth::from_steps(self.upper.load(Relaxed)),
        }
    }

    pub(super) fn plies(&self) -> u32 {
        self.plies.load(Relaxed).into()
    }

    #[inline]
    pub(super) fn has_proofs_below(&self) -> bool {
        self.has_proofs_below.load(Relaxed)
    }

    pub(super) fn note_proof_below(&self) {
        self.has_proofs_below.store(true, Relaxed);
    }

    /// Takes in a proof, and says whether it was news. Bounds only tighten, so threads may race.
    pub(super) fn tighten(&self, proof: Proof) -> bool {
        let Bounds { lower, upper } = proof.bounds;
        let has_risen = self.lower.fetch_max(lower.steps(), Relaxed) < lower.steps();
        let has_fallen = self.upper.fetch_min(upper.steps(), Relaxed) > upper.steps();
        if has_risen || has_fallen {
            self.plies.store(proof.plies.try_into().unwrap_or(u16::MAX), Relaxed);
        }
        has_risen || has_fallen
    }
}

/// Widens to `unknown` every bound below `branch` that may rest on a draw. Wins and losses stay.
pub(super) fn forget_draws<M: Copy + Eq>(branch: &mut Branch<M, Stats>, unknown: Bounds) {
    for (_, child) in branch.children_mut() {
        let Bounds { lower, upper } = child.stats.bounds();
        if lower <= Worth::ZERO {
            *child.stats.lower.get_mut() = unknown.lower.steps();
        }
        if upper >= Worth::ZERO {
            *child.stats.upper.get_mut() = unknown.upper.steps();
        }
        forget_draws(child, unknown);
    }
}
