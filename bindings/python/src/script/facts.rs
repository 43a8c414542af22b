//! What the rules have said of each node.
//!
//! The tree replays a position at each visit, and asks again whose turn it is and whether the game
//! is over. That is quickest in Rust, but in Python every call is dear. So the answers are kept here,
//! under a hash of the moves that lead to the node. They do not rely on the game's `key`.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use ahash::HashMap;
use plytree::{Hash, Payoffs, Seat};

/// The allocation, and a place in a map that is at times only half full.
const BYTES_A_NODE: usize = size_of::<Facts>() + 64;

#[derive(Default)]
pub(super) struct Facts {
    pub(super) turn: OnceLock<Turn>,
    pub(super) payoffs: OnceLock<Option<Box<Payoffs>>>,
    pub(super) hash: OnceLock<Hash>,
    pub(super) moves: OnceLock<Box<[Choice]>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Of(Seat),
    Chance,
    Over,
}

/// A legal move.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) number: u32,
    pub(super) odds: u32,
    pub(super) is_noisy: bool,
}

/// The value in `cell`. No lock is held during `find`, which may raise an exception.
pub(super) fn memoized<T>(cell: &OnceLock<T>, find: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = find();
        cell.get_or_init(|| value)
    })
}

/// Two generations of facts, each with half the budget. When the young one is full, it replaces the
/// old.
pub(super) struct FactsTable {
    budget: usize,
    generations: Mutex<Generations>,
}

#[derive(Default)]
struct Generations {
    young: HashMap<Hash, Arc<Facts>>,
    old: HashMap<Hash, Arc<Facts>>,
    young_bytes: usize,
}

impl FactsTable {
    pub(super) fn new(budget: usize) -> Self {
        Self { budget, generations: Mutex::default() }
    }

    fn generations(&self) -> MutexGuard<'_, Generations> {
        self.generations.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn at(&self, path: Hash) -> Arc<Facts> {
        if self.budget == 0 {
            return Arc::default();
        }
        let Generations { young, old, young_bytes } = &mut *self.generations();
        if *young_bytes > self.budget / 2 {
            *old = std::mem::take(young);
            *young_bytes = 0;
        }
        let promote = || {
            let facts = old.remove(&path).unwrap_or_default();
            *young_bytes += BYTES_A_NODE + facts.moves.get().map_or(0, |it| size_of_val(&**it));
            facts
        };
        young.entry(path).or_insert_with(promote).clone()
    }

    /// Counts a list of moves that a node in the table has gained.
    pub(super) fn charge(&self, moves: &[Choice]) {
        self.generations().young_bytes += size_of_val(moves);
    }
}
