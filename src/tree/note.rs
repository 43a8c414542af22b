//! The few bits that are known of every node whose parent is retained.
//!
//! A thread claims a fitness or a hash before it computes it, and any other thread that wants it
//! waits. `OnceCell` does the same, but would make a note four times as large.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::thread::yield_now;

use crate::fitness::Score;
use crate::rules::Hash;

/// The facts known of one node: flags in the low bits, and its fitness above them.
#[derive(Default)]
pub(super) struct Note(AtomicU32);

impl Note {
    /// The lowest bits count how often its moves have been asked for, up to this.
    pub(super) const MOST_EXPANSIONS: u32 = 7;
    /// The game's rules do not end play here.
    pub(super) const IN_PLAY: u32 = 8;
    /// It repeats no earlier position. Only one path leads to a memo, so this flag cannot change
    /// either.
    pub(super) const NEW: u32 = 16;
    const EVALUATED: u32 = 32;
    const FLAG_BITS: u32 = 6;
    /// A thread is computing the fitness. Once it is evaluated, this bit is part of the fitness.
    const CLAIMED: u32 = 1 << 31;

    #[inline]
    pub(super) fn has(&self, flags: u32) -> bool {
        self.0.load(Relaxed) & flags == flags
    }

    #[inline]
    pub(super) fn add(&self, bits: u32) {
        self.0.fetch_or(bits, Relaxed);
    }

    /// A quicker [`add`](Self::add), for a note that no other thread can see.
    #[inline]
    pub(super) fn add_unshared(&self, bits: u32) {
        self.0.store(self.0.load(Relaxed) | bits, Relaxed);
    }

    /// Counts an expansion, and gives how many came before it.
    #[inline]
    pub(super) fn count_expansion(&self) -> u32 {
        let count = |bits: u32| bits & Self::MOST_EXPANSIONS;
        let one_more = |bits: u32| (count(bits) < Self::MOST_EXPANSIONS).then(|| bits + 1);
        self.0.fetch_update(Relaxed, Relaxed, one_more).map_or(Self::MOST_EXPANSIONS, count)
    }

    #[inline]
    pub(super) fn was_expanded(&self) -> bool {
        self.0.load(Relaxed) & Self::MOST_EXPANSIONS > 0
    }

    /// Marks the node to be retained when it is next expanded, under any policy that retains at
    /// all.
    pub(super) fn earn_retention(&self) {
        self.add(Self::MOST_EXPANSIONS);
    }

    #[inline]
    pub(super) fn fitness(&self) -> Option<Score> {
        Self::fitness_in(self.0.load(Relaxed))
    }

    #[inline]
    fn fitness_in(bits: u32) -> Option<Score> {
        (bits & Self::EVALUATED != 0).then(|| Score::from_bits(bits as i32 >> Self::FLAG_BITS))
    }

    /// `fitness` must be heuristic, to fit.
    #[inline]
    fn bits_of(fitness: Score) -> u32 {
        (fitness.get() << Self::FLAG_BITS) as u32 | Self::EVALUATED
    }

    #[inline]
    pub(super) fn set_fitness_unshared(&self, fitness: Score) {
        self.add_unshared(Self::bits_of(fitness));
    }

    /// The fitness, by `evaluate` unless another thread gets there first.
    #[inline]
    pub(super) fn fitness_or_init(&self, evaluate: impl FnOnce() -> Score) -> Score {
        let claim = |bits: u32| {
            let is_free = bits & (Self::EVALUATED | Self::CLAIMED) == 0;
            is_free.then_some(bits | Self::CLAIMED)
        };
        while let Err(bits) = self.0.fetch_update(Relaxed, Relaxed, claim) {
            match Self::fitness_in(bits) {
                Some(fitness) => return fitness,
                None => yield_now(),
            }
        }
        let fitness = or_on_panic(evaluate, || _ = self.0.fetch_xor(Self::CLAIMED, Relaxed));
        self.0.fetch_xor(Self::CLAIMED ^ Self::bits_of(fitness), Relaxed);
        fitness
    }

    /// The note's bits, without any thread's claim.
    #[inline]
    pub(super) fn facts(&self) -> u32 {
        let bits = self.0.load(Relaxed);
        if bits & Self::EVALUATED == 0 { bits & !Self::CLAIMED } else { bits }
    }

    #[inline]
    pub(super) fn with_facts(facts: u32) -> Self {
        Self(AtomicU32::new(facts))
    }

    #[inline]
    pub(super) fn copy(&self) -> Self {
        Self::with_facts(self.facts())
    }
}

/// Stands for a hash not yet computed. A position that really has this hash is merely hashed again.
pub(super) const NO_HASH: Hash = Hash(0x6e6f_2068_6173_6821);
/// Stands for a hash that a thread is computing.
const CLAIMED_HASH: Hash = Hash(NO_HASH.0 + 1);

/// A node's hash, once it has been asked for.
pub(super) struct HashCell(AtomicU64);

impl HashCell {
    pub(super) fn new(hash: Hash) -> Self {
        let cell = Self(AtomicU64::default());
        cell.set(hash);
        cell
    }

    /// [`NO_HASH`], if it has none.
    #[inline]
    pub(super) fn get(&self) -> Hash {
        match Hash(self.0.load(Relaxed)) {
            CLAIMED_HASH => NO_HASH,
            hash => hash,
        }
    }

    #[inline]
    pub(super) fn set(&self, hash: Hash) {
        let hash = if hash == CLAIMED_HASH { NO_HASH } else { hash };
        self.0.store(hash.0, Relaxed);
    }

    /// The hash, by `compute` unless another thread gets there first.
    #[inline]
    pub(super) fn get_or_init(&self, compute: impl FnOnce() -> Hash) -> Hash {
        let claim = |bits: u64| (bits == NO_HASH.0).then_some(CLAIMED_HASH.0);
        while let Err(bits) = self.0.fetch_update(Relaxed, Relaxed, claim) {
            match Hash(bits) {
                CLAIMED_HASH => yield_now(),
                hash => return hash,
            }
        }
        let hash = or_on_panic(compute, || self.set(NO_HASH));
        self.set(hash);
        hash
    }
}

/// Gives up a claim if `compute` panics, so that no thread waits for ever.
#[inline(always)]
fn or_on_panic<T>(compute: impl FnOnce() -> T, give_up: impl FnOnce()) -> T {
    let claim = scopeguard::guard((), |()| give_up());
    let value = compute();
    scopeguard::ScopeGuard::into_inner(claim);
    value
}
