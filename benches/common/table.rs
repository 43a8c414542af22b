//! The baseline's transposition table: ours under the loose rule, with no atomics and no ages.

use plytree::{Hash, Score, Window};

const AT_LEAST: u8 = 1;
const AT_MOST: u8 = 2;
/// The search met no horizon.
const COMPLETE: u8 = 4;

#[derive(Clone, Copy)]
pub struct Entry<M> {
    hash: Hash,
    score: Score,
    pub mv: Option<M>,
    depth: u8,
    flags: u8,
}

impl<M> Entry<M> {
    #[inline(always)]
    pub fn new(score: Score, mv: Option<M>, ply: u8, depth: u8, window: Window) -> Self {
        let flags = bound(score, window);
        Self { hash: Hash(0), score: score.delayed(-i32::from(ply)), mv, depth, flags }
    }

    #[inline(always)]
    pub fn is_complete(&self) -> bool {
        self.flags & COMPLETE != 0
    }

    #[inline(always)]
    pub fn answer(&self, hash: Hash, ply: u8, depth: u8, window: Window) -> Option<Score> {
        let score = self.score.delayed(ply.into());
        let needed = bound(score, window);
        let is_deep_enough = self.depth >= depth || self.is_complete();
        (is_deep_enough && self.flags & needed == needed && self.hash == hash).then_some(score)
    }

    /// Half of the hash is enough for a move to try.
    #[inline(always)]
    fn is_for(&self, hash: Hash) -> bool {
        (self.hash ^ hash).0 >> 32 == 0
    }
}

#[inline(always)]
fn bound(score: Score, window: Window) -> u8 {
    if score >= window.beta {
        AT_LEAST
    } else if score <= window.alpha {
        AT_MOST
    } else {
        AT_LEAST | AT_MOST
    }
}

/// The first entry is kept for deep results.
#[derive(Clone)]
#[repr(align(32))]
struct Bucket<M>([Entry<M>; 2]);

pub struct Table<M> {
    buckets: Vec<Bucket<M>>,
}

impl<M: Copy> Table<M> {
    pub fn new(bytes: usize) -> Self {
        let empty = Entry { hash: Hash(0), score: Score::ZERO, mv: None, depth: 0, flags: 0 };
        Self { buckets: vec![Bucket([empty; 2]); bytes / 32] }
    }

    #[inline(always)]
    pub fn prefetch(&self, _hash: Hash) {
        #[cfg(target_arch = "x86_64")]
        safe_arch::prefetch_t0(&self.buckets[self.index(_hash)]);
    }

    #[inline(always)]
    pub fn probe(&self, hash: Hash) -> Option<&Entry<M>> {
        self.buckets[self.index(hash)].0.iter().find(|it| it.is_for(hash) && it.flags != 0)
    }

    #[inline(always)]
    pub fn store(&mut self, hash: Hash, entry: Entry<M>, is_complete: bool) {
        let index = self.index(hash);
        let Bucket([deep, recent]) = &mut self.buckets[index];
        let slot = if deep.is_for(hash) || deep.depth <= entry.depth { deep } else { recent };
        let flags = if is_complete { entry.flags | COMPLETE } else { entry.flags };
        *slot = Entry { hash, flags, ..entry };
    }

    #[inline(always)]
    fn index(&self, hash: Hash) -> usize {
        let mixed = hash.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(mixed) * self.buckets.len() as u128) >> 64) as usize
    }
}
