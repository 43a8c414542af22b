//! The transposition table: fixed in size, and shared between threads without locks.
//!
//! A slot is two words, stored as `lock ^ data` and `data`, so that a slot torn by a race fails to
//! match (Hyatt and Mann). The lock's high half comes from the position's hash, and its low half
//! also holds the path's signature. If the high half matches, the entry gives a move to try. Only
//! if both halves match does it give a score.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::entry::{AGE_SHIFT, Entry, depth_of};
use crate::Result;
use crate::error::bail;
use crate::headroom;
use crate::prefetch::prefetch;
use crate::rules::{Game, Hash};
use crate::search::Run;
use crate::tree::Node;

const AGES: u64 = 1 << (u64::BITS - AGE_SHIFT);

/// What an entry is filed under.
///
/// ```
/// use plytree::{Tree, games::TicTacToe, search::toolkit::TableKey};
///
/// let tree = Tree::new(TicTacToe::default());
/// let key = |line| tree.play_line(line).map(|tree| TableKey::new(tree.root().hash(), 0));
/// assert_eq!(key("a1 b2 c3")?, key("c3 b2 a1")?);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TableKey {
    hash: Hash,
    signature: u64,
}

impl TableKey {
    /// A position's hash, and its [`path_signature`](Node::path_signature) or 0 to ignore the path.
    #[inline]
    pub fn new(hash: Hash, signature: u64) -> Self {
        Self { hash, signature }
    }

    #[inline]
    fn lock(self) -> u64 {
        self.hash.0 ^ (self.signature >> 32)
    }
}

#[derive(Default)]
struct Slot {
    lock: AtomicU64,
    data: AtomicU64,
}

/// The first slot is kept for deep results, and the second takes the rest.
type Bucket = [Slot; 2];

/// A transposition table. Threads may share one.
///
/// ```
/// use plytree::search::toolkit::{Entry, Table, TableKey};
/// use plytree::search::{Depth, Request, Run};
/// use plytree::{Score, Tree, Window, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let request = Request::new().table(1 << 10);
/// let run = Run::new(&tree, &request)?;
/// let mut table = Table::new();
/// table.prepare(&run)?;
///
/// let root = run.root();
/// let key = TableKey::new(root.hash(), 0);
/// assert!(table.probe(root, key).is_none());
/// table.store(key, Entry::new(root, Depth(3), Window::FULL, Score::new(7)));
/// assert_eq!(table.probe(root, key).map(Entry::score), Some(Score::new(7)));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Default)]
#[doc(alias = "transposition table", alias = "TT")]
pub struct Table {
    /// The buckets, and a spare slot that lets each lie in one line of the processor's cache. An
    /// aligned type would do that too, but glibc never reuses such a block once it is freed.
    slots: Vec<Slot>,
    first_slot: usize,
    buckets: usize,
    age: u64,
    /// The tree family that the entries are for.
    family: Option<u64>,
}

impl Table {
    /// A table that holds nothing until it is [prepared](Self::prepare).
    pub fn new() -> Self {
        Self::default()
    }

    /// Prepares the table for a search, at the size that the request allows. Entries are kept
    /// unless the size or the tree's settings have changed.
    ///
    /// # Errors
    /// If the machine has not that much memory.
    pub fn prepare<G: Game>(&mut self, run: &Run<'_, G>) -> Result<()> {
        self.fit(run.table_bytes(), run.root().tree().family())
    }

    fn fit(&mut self, bytes: usize, family: u64) -> Result<()> {
        let count = (bytes / size_of::<Bucket>()).max(1);
        if self.buckets == count && self.family == Some(family) {
            return Ok(());
        }
        let is_new = self.buckets != count;
        if is_new {
            *self = Self::new();
        }
        self.slots.clear();
        let reserved = self.slots.try_reserve_exact(2 * count + 1);
        if reserved.is_err() || (is_new && !headroom::allows_search()) {
            *self = Self::new();
            bail!("no memory for a table of {bytes} bytes: ask for a smaller one");
        }
        self.slots.resize_with(2 * count + 1, Slot::default);
        let is_aligned = self.slots.as_ptr().addr().is_multiple_of(size_of::<Bucket>());
        self.first_slot = usize::from(!is_aligned);
        self.buckets = count;
        self.age = 0;
        self.family = Some(family);
        Ok(())
    }

    /// Makes the next [`prepare`](Self::prepare) empty the table.
    pub fn forget(&mut self) {
        self.family = None;
    }

    /// Ages the present entries: probes still find them, but any new entry may replace them.
    pub fn retire(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// The entry for the key's position, as `node` sees it.
    #[inline]
    pub fn probe<G: Game>(&self, node: &Node<'_, G>, key: TableKey) -> Option<Entry> {
        self.bucket(key.hash)?.iter().find_map(|slot| {
            let word = slot.data.load(Relaxed);
            let difference = slot.lock.load(Relaxed) ^ word ^ key.lock();
            let entry = Entry { word, ply: node.ply(), is_same_path: difference == 0 };
            (difference >> 32 == 0 && word != 0).then_some(entry)
        })
    }

    /// Starts to fetch a position's entry from memory, so that a [`probe`](Self::probe) a little
    /// later need not wait. In a game with a cheap fitness, that wait can be half of a search.
    #[inline(always)]
    pub fn prefetch(&self, hash: Hash) {
        if let Some(bucket) = self.bucket(hash) {
            prefetch(bucket);
        }
    }

    /// Keeps an entry, perhaps in place of another.
    #[inline]
    pub fn store(&self, key: TableKey, entry: Entry) {
        let Some([deep, recent]) = self.bucket(key.hash) else { return };
        let old = deep.data.load(Relaxed);
        let is_same_position = (deep.lock.load(Relaxed) ^ old ^ key.hash.0) >> 32 == 0;
        let yields = old >> AGE_SHIFT != self.age || depth_of(old) <= entry.depth();
        let slot = if is_same_position || yields { deep } else { recent };

        // An entry that came from a probe still has its age.
        let ageless = entry.word & ((1 << AGE_SHIFT) - 1);
        let word = ageless | self.age << AGE_SHIFT;
        slot.lock.store(key.lock() ^ word, Relaxed);
        slot.data.store(word, Relaxed);
    }

    #[inline]
    fn bucket(&self, hash: Hash) -> Option<&Bucket> {
        self.slots.get(self.first_slot + 2 * hash.slot_among(self.buckets)..)?.first_chunk()
    }
}
