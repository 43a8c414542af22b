//! The game so far, in persistent collections that are updated once a move.

use std::sync::Arc;

use im::shared_ptr::DefaultSharedPtr;

use crate::rules::{Game, Hash, Zobrist};

/// A persistent map on a fast hasher. No result may depend on its order of iteration.
pub(crate) type Map<K, V> = im::GenericHashMap<K, V, ahash::RandomState, DefaultSharedPtr>;

/// Where a game started, and the moves played since.
#[derive(Clone)]
pub struct History<G: Game> {
    start: Arc<G>,
    moves: im::Vector<G::Move>,
    /// The positions before the present one that could still recur, oldest first.
    recent: im::Vector<Hash>,
    counts: Map<Hash, u32>,
    /// The sum of their [`digest`]s.
    signature: u64,
}

/// A position's part in the signature of a path. Sums of these ignore order but not repeats.
#[inline]
pub(super) fn digest(hash: Hash) -> u64 {
    const { Zobrist::new(1) }.key(hash.0).0
}

impl<G: Game> History<G> {
    pub(super) fn new(start: G) -> Self {
        Self {
            start: Arc::new(start),
            moves: im::Vector::new(),
            recent: im::Vector::new(),
            counts: Map::default(),
            signature: 0,
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The moves played, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = G::Move> + ExactSizeIterator {
        self.moves.iter().copied()
    }

    /// The moves played since `earlier`, if this game continues that one.
    pub fn moves_since(&self, earlier: &Self) -> Option<Vec<G::Move>> {
        let played = earlier.moves.len();
        let continues = Arc::ptr_eq(&self.start, &earlier.start)
            && self.moves().take(played).eq(earlier.moves());
        continues.then(|| self.moves().skip(played).collect())
    }

    /// The history after `mv` has led from a position with the hash `left` to `reached`.
    pub(super) fn then(&self, mv: G::Move, left: impl FnOnce() -> Hash, reached: &G) -> Self {
        let mut next = self.clone();
        next.moves.push_back(mv);

        let reach = reached.reversible_plies() as usize;
        if reach == 0 {
            next.forget_all();
            return next;
        }
        next.remember(left());
        while next.recent.len() > reach {
            next.forget_oldest();
        }
        next
    }

    fn remember(&mut self, hash: Hash) {
        self.recent.push_back(hash);
        *self.counts.entry(hash).or_default() += 1;
        self.signature = self.signature.wrapping_add(digest(hash));
    }

    fn forget_oldest(&mut self) {
        let Some(oldest) = self.recent.pop_front() else { return };
        self.counts.entry(oldest).and_modify(|count| *count -= 1);
        self.signature = self.signature.wrapping_sub(digest(oldest));
    }

    fn forget_all(&mut self) {
        self.recent = im::Vector::new();
        self.counts = Map::default();
        self.signature = 0;
    }

    /// How often `hash` occurred before the present position.
    #[inline]
    pub(super) fn occurrences(&self, hash: Hash) -> u32 {
        if self.recent.is_empty() { 0 } else { self.counts.get(&hash).copied().unwrap_or(0) }
    }

    pub(super) fn signature(&self) -> u64 {
        self.signature
    }
}
