//! The transposition table: fixed in size, and shared between threads without locks.
//!
//! An entry is two words, stored as `lock ^ data` and `data`, so that one torn by a race fails to
//! match (Hyatt and Mann). The lock's high half is the position's; its low half also holds the
//! path's signature. A match of the first gives a move to try, and only a match of both a score.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Result;
use crate::error::bail;
use crate::fitness::{Score, Window};
use crate::rules::{Game, Hash};
use crate::search::Depth;
use crate::tree::{Node, headroom};

/// What a fail-soft score says of the true one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    #[inline]
    pub(in crate::search) fn of(score: Score, window: Window) -> Self {
        match () {
            () if score >= window.beta => Self::Lower,
            () if score <= window.alpha => Self::Upper,
            () => Self::Exact,
        }
    }
}

/// A move in 16 bits: its code if the game has codes, or else its place in the game's own order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::search) struct StoredMove(u16);

impl StoredMove {
    pub(in crate::search) const NONE: Self = Self(u16::MAX);

    #[inline]
    pub(in crate::search) fn pack<G: Game>(node: &Node<G>, mv: G::Move) -> Self {
        let code = match G::MOVE_CODES {
            0 => node.state().legal_moves().iter().position(|&legal| legal == mv),
            _ => Some(G::encode(mv)),
        };
        code.and_then(|code| code.try_into().ok()).map_or(Self::NONE, Self)
    }

    /// The move, which after a collision may not be legal.
    #[inline]
    pub(in crate::search) fn unpack<G: Game>(self, node: &Node<G>) -> Option<G::Move> {
        match (usize::from(self.0), G::MOVE_CODES) {
            _ if self == Self::NONE => None,
            (place, 0) => node.state().legal_moves().get(place).copied(),
            (code, codes) if code < codes => G::decode(code),
            _ => None,
        }
    }
}

/// One search's result for one position, in a word: score 32, move 16, depth 8, bound 2,
/// complete 1, age 5.
#[derive(Debug, Clone, Copy)]
pub(in crate::search) struct Entry(u64);

const AGE_SHIFT: u32 = 59;
const AGES: u64 = 32;

impl Entry {
    /// `score` is as seen `ply` plies from the root; it is stored as seen from the node. A
    /// `complete` search met no horizon, so its result holds at any greater depth.
    #[inline]
    pub(in crate::search) fn new(
        (score, ply): (Score, u32),
        bound: Bound,
        mv: StoredMove,
        depth: Depth,
        complete: bool,
    ) -> Self {
        let score = u64::from(score.delayed(-(ply as i32)).get() as u32);
        let flags = bound as u64 | u64::from(complete) << 2;
        Self(score | u64::from(mv.0) << 32 | u64::from(depth.0) << 48 | flags << 56)
    }

    #[inline]
    pub(in crate::search) fn mv(self) -> StoredMove {
        StoredMove((self.0 >> 32) as u16)
    }

    #[inline]
    pub(in crate::search) fn depth(self) -> Depth {
        Depth((self.0 >> 48) as u8)
    }

    #[inline]
    pub(in crate::search) fn is_complete(self) -> bool {
        self.0 >> 58 & 1 == 1
    }

    /// The score, if its bound answers what `window` asks of a node at `ply`.
    #[inline]
    pub(in crate::search) fn answer(self, ply: u32, window: Window) -> Option<Score> {
        let score = Score::from_bits(self.0 as i32).delayed(ply as i32);
        let needed = Bound::of(score, window) as u64;
        (self.0 >> 56 & needed == needed).then_some(score)
    }
}

/// Two entries: the first is kept for deep results, and the second takes the rest.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([[AtomicU64; 2]; 2]);

#[derive(Default)]
pub(in crate::search) struct Table {
    buckets: Vec<Bucket>,
    age: u64,
    /// The tree family that the entries are for.
    family: Option<u64>,
}

impl Table {
    /// Makes ready for a search. Entries are kept unless the size or the tree's settings differ.
    pub(in crate::search) fn prepare(&mut self, bytes: usize, family: u64) -> Result<()> {
        let count = (bytes / size_of::<Bucket>()).max(1);
        if self.buckets.len() == count && self.family == Some(family) {
            return Ok(());
        }
        if self.buckets.len() != count {
            self.buckets = Vec::new();
        }
        self.buckets.clear();
        let is_new = self.buckets.capacity() < count;
        if self.buckets.try_reserve_exact(count).is_err() || (is_new && !headroom::allows_search())
        {
            self.buckets = Vec::new();
            bail!("no memory for a table of {bytes} bytes: ask for a smaller one");
        }
        self.buckets.resize_with(count, Bucket::default);
        (self.age, self.family) = (0, Some(family));
        Ok(())
    }

    /// Has the next `prepare` empty the table.
    pub(in crate::search) fn forget(&mut self) {
        self.family = None;
    }

    /// Retires the present entries: they still answer, but any new one may replace them.
    pub(in crate::search) fn retire(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket(&self, hash: Hash) -> &Bucket {
        // Mixed, so that the index tells positions apart by more than the lock's high half does.
        let mixed = hash.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.buckets[((u128::from(mixed) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    fn lock(hash: Hash, signature: u64) -> u64 {
        hash.0 ^ (signature >> 32)
    }

    /// The position's entry, and whether it was stored under the same signature.
    #[inline]
    pub(in crate::search) fn probe(&self, hash: Hash, signature: u64) -> Option<(Entry, bool)> {
        self.bucket(hash).0.iter().find_map(|[lock, data]| {
            let data = data.load(Relaxed);
            let difference = lock.load(Relaxed) ^ data ^ Self::lock(hash, signature);
            (difference >> 32 == 0 && data != 0).then_some((Entry(data), difference == 0))
        })
    }

    #[inline]
    pub(in crate::search) fn store(&self, hash: Hash, signature: u64, entry: Entry) {
        let [deep, recent] = &self.bucket(hash).0;
        let old = deep[1].load(Relaxed);
        let same_position = (deep[0].load(Relaxed) ^ old ^ hash.0) >> 32 == 0;
        let yields = old >> AGE_SHIFT != self.age || Entry(old).depth() <= entry.depth();
        let [lock, data] = if same_position || yields { deep } else { recent };
        let word = entry.0 | self.age << AGE_SHIFT;
        lock.store(Self::lock(hash, signature) ^ word, Relaxed);
        data.store(word, Relaxed);
    }
}
