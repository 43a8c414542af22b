//! The positions of a game that could still recur.

use std::hash::BuildHasher;
use std::sync::Arc;

use im::shared_ptr::DefaultSharedPtr;

use crate::rules::{Hash, Zobrist};

/// A persistent map that iterates in the same order in every run. That order may still differ
/// between processors, so no result may depend on it.
pub(crate) type Map<K, V> = im::GenericHashMap<K, V, FixedSeeds, DefaultSharedPtr>;

/// Fixed seeds for the hasher, since `ahash` by default seeds each map differently.
#[derive(Clone, Copy, Default)]
pub(crate) struct FixedSeeds;

impl BuildHasher for FixedSeeds {
    type Hasher = ahash::AHasher;

    #[inline]
    fn build_hasher(&self) -> Self::Hasher {
        const { ahash::RandomState::with_seeds(1, 2, 3, 4) }.build_hasher()
    }
}

/// A position's part in the signature of a path. Sums of these ignore order but not repeats.
#[inline]
pub(super) fn digest(hash: Hash) -> u64 {
    const { Zobrist::new(1) }.key(hash.0).0
}

/// The positions before the present one that could still recur.
#[derive(Clone, Default)]
pub(super) struct Recent {
    /// `None` while there are none, as in most games there never are.
    positions: Option<Arc<Positions>>,
    /// The sum of their [`digest`]s.
    signature: u64,
}

#[derive(Clone, Default)]
struct Positions {
    oldest_first: im::Vector<Hash>,
    counts: Map<Hash, u32>,
}

impl Recent {
    /// These positions and `hash`, keeping only the latest `reach` of them.
    pub(super) fn then(&self, hash: Hash, reach: usize) -> Self {
        let mut positions = self.positions.as_deref().cloned().unwrap_or_default();
        positions.oldest_first.push_back(hash);
        *positions.counts.entry(hash).or_default() += 1;
        let mut signature = self.signature.wrapping_add(digest(hash));

        while positions.oldest_first.len() > reach
            && let Some(oldest) = positions.oldest_first.pop_front()
        {
            positions.counts.entry(oldest).and_modify(|count| *count -= 1);
            signature = signature.wrapping_sub(digest(oldest));
        }
        Self { positions: Some(Arc::new(positions)), signature }
    }

    /// How often `hash` occurs among these positions.
    #[inline]
    pub(super) fn occurrences(&self, hash: Hash) -> u32 {
        self.positions.as_ref().map_or(0, |positions| positions.count(hash))
    }

    /// The positions that occur twice or more.
    pub(super) fn repeats(&self) -> impl Iterator<Item = Hash> {
        let counts = self.positions.iter().flat_map(|positions| &positions.counts);
        counts.filter(|&(_, &count)| count > 1).map(|(&hash, _)| hash)
    }

    #[inline]
    pub(super) fn signature(&self) -> u64 {
        self.signature
    }
}

impl Positions {
    fn count(&self, hash: Hash) -> u32 {
        self.counts.get(&hash).copied().unwrap_or(0)
    }
}
