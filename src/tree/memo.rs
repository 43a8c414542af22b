//! What is remembered of a node.
//!
//! A memo holds no position: replaying one is as fast as loading it. What is known of a child
//! lives in its parent, in a [`Note`], so a leaf never allocates. Most nodes that alpha-beta
//! expands are refuted by one child, so the first child touched lives inline, and room for the
//! others is made only when a second is touched.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use once_cell::race::OnceBox;
use once_cell::sync::OnceCell;

use super::ledger::{Full, Ledger};
use crate::fitness::Score;
use crate::rules::Hash;

/// What an allocation of `bytes` takes from a typical allocator: a word more, in steps of 16.
const fn block(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes + 8).next_multiple_of(16) }
}

/// The facts known of one node: flags in the low bits, and its fitness above them.
///
/// Updates are a load and a store. A race can lose one, which costs only computing it again.
#[derive(Default)]
pub(super) struct Note(AtomicU32);

impl Note {
    /// The lowest bits count how often its moves have been asked for, up to this.
    pub(super) const MOST_EXPANSIONS: u32 = 7;
    /// The game's rules do not end play here.
    pub(super) const IN_PLAY: u32 = 8;
    /// It repeats no earlier position. A memo has one path, so this is as constant as the rest.
    pub(super) const NEW: u32 = 16;
    const EVALUATED: u32 = 32;
    const FLAG_BITS: u32 = 6;

    #[inline]
    pub(super) fn has(&self, flags: u32) -> bool {
        self.0.load(Relaxed) & flags == flags
    }

    #[inline]
    pub(super) fn add(&self, bits: u32) {
        self.0.store(self.0.load(Relaxed) | bits, Relaxed);
    }

    /// Counts an expansion, and gives how many came before it.
    #[inline]
    pub(super) fn count_expansion(&self) -> u32 {
        let bits = self.0.load(Relaxed);
        let earlier = bits & Self::MOST_EXPANSIONS;
        if earlier < Self::MOST_EXPANSIONS {
            self.0.store(bits + 1, Relaxed);
        }
        earlier
    }

    #[inline]
    pub(super) fn fitness(&self) -> Option<Score> {
        let bits = self.0.load(Relaxed);
        (bits & Self::EVALUATED != 0).then(|| Score::from_bits(bits as i32 >> Self::FLAG_BITS))
    }

    /// `fitness` must be heuristic, to fit.
    #[inline]
    pub(super) fn set_fitness(&self, fitness: Score) {
        self.add((fitness.get() << Self::FLAG_BITS) as u32 | Self::EVALUATED);
    }

    pub(super) fn copy(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Relaxed)))
    }
}

/// Stands for a hash not yet computed. A position that has it is merely hashed again.
pub(super) const NO_HASH: Hash = Hash(0x6e6f_2068_6173_6821);
const NOBODY: u32 = u32::MAX;

type Slot<M> = OnceCell<Arc<Memo<M>>>;

/// Where the stages lie in a node's moves: noisy ones first, then quiet ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Stages {
    /// The noisy moves that are tried before the quiet ones.
    pub(super) early: u32,
    /// All the noisy moves.
    pub(super) noisy: u32,
}

pub(super) struct Memo<M> {
    pub(super) moves: Box<[M]>,
    pub(super) stages: Stages,
    hash: AtomicU64,
    /// The index of the child that lives inline.
    first: AtomicU32,
    first_note: Note,
    first_slot: Slot<M>,
    rest: OnceBox<Rest<M>>,
}

struct Rest<M> {
    notes: Box<[Note]>,
    slots: OnceCell<Box<[Slot<M>]>>,
}

impl<M: Copy> Memo<M> {
    pub(super) fn new(moves: &[M], stages: Stages, hash: Hash) -> Self {
        Self {
            moves: moves.into(),
            stages,
            hash: AtomicU64::new(hash.0),
            first: AtomicU32::new(NOBODY),
            first_note: Note::default(),
            first_slot: OnceCell::new(),
            rest: OnceBox::new(),
        }
    }

    /// A parent for a root, so that a root is like any other node: its child 0. It is not charged.
    pub(super) fn anchor(note: Option<&Note>, memo: Option<Arc<Self>>) -> Self {
        Self {
            first: AtomicU32::new(0),
            first_note: note.map(Note::copy).unwrap_or_default(),
            first_slot: memo.map_or_else(OnceCell::new, OnceCell::with_value),
            ..Self::new(&[], Stages::default(), NO_HASH)
        }
    }

    #[inline]
    pub(super) fn hash(&self) -> Hash {
        Hash(self.hash.load(Relaxed))
    }

    #[inline]
    pub(super) fn set_hash(&self, hash: Hash) {
        self.hash.store(hash.0, Relaxed);
    }

    #[inline]
    pub(super) fn place_of(&self, mv: M) -> Option<u32>
    where
        M: Eq,
    {
        self.moves.iter().position(|&known| known == mv).map(|index| index as u32)
    }

    /// A child's note, if there is room for it already.
    #[inline]
    pub(super) fn note(&self, index: u32) -> Option<&Note> {
        if self.first.load(Relaxed) == index {
            return Some(&self.first_note);
        }
        self.rest.get()?.notes.get(index as usize)
    }

    /// A child's note, making room for it if the budget allows.
    #[inline]
    pub(super) fn touch(&self, index: u32, ledger: &Ledger) -> Option<&Note> {
        self.note(index).or_else(|| self.make_note(index, ledger))
    }

    #[inline(never)]
    fn make_note(&self, index: u32, ledger: &Ledger) -> Option<&Note> {
        if self.first.load(Relaxed) == NOBODY {
            let claim = self.first.compare_exchange(NOBODY, index, Relaxed, Relaxed);
            if claim.is_ok() {
                return Some(&self.first_note);
            }
        }

        ledger.charge(self.notes_bytes()).ok()?;
        let notes = self.moves.iter().map(|_| Note::default()).collect();
        let stored = self.rest.set(Box::new(Rest { notes, slots: OnceCell::new() }));
        if stored.is_err() {
            // Another thread made room first.
            ledger.credit(self.notes_bytes());
        }
        self.note(index)
    }

    /// A child's memo, if it is retained.
    #[inline]
    pub(super) fn child(&self, index: u32) -> Option<&Arc<Self>> {
        if self.first.load(Relaxed) == index {
            return self.first_slot.get();
        }
        self.rest.get()?.slots.get()?.get(index as usize)?.get()
    }

    /// Retains a touched child, if the budget allows. Racing threads run `make` once.
    pub(super) fn keep(
        &self,
        index: u32,
        ledger: &Ledger,
        make: impl FnOnce() -> Self,
    ) -> Option<&Arc<Self>> {
        let slot = self.make_slot(index, ledger)?;
        let charged = || -> Result<_, Full> {
            let memo = make();
            ledger.charge(memo.bytes())?;
            Ok(Arc::new(memo))
        };
        slot.get_or_try_init(charged).ok()
    }

    /// The slot for a touched child's memo, making room for it if the budget allows.
    #[inline]
    fn make_slot(&self, index: u32, ledger: &Ledger) -> Option<&Slot<M>> {
        if self.first.load(Relaxed) == index {
            return Some(&self.first_slot);
        }
        let charged = || -> Result<_, Full> {
            ledger.charge(self.slots_bytes())?;
            Ok(self.moves.iter().map(|_| OnceCell::new()).collect())
        };
        let slots = self.rest.get()?.slots.get_or_try_init(charged).ok()?;
        Some(&slots[index as usize])
    }

    /// A copy of this memo and its children's notes, with no child retained, as `parent`'s child.
    pub(super) fn copy_into<'a>(
        &self,
        parent: &'a Self,
        index: u32,
        ledger: &Ledger,
    ) -> Option<&'a Self> {
        let copy =
            parent.keep(index, ledger, || Self::new(&self.moves, self.stages, self.hash()))?;
        for index in 0..self.moves.len() as u32 {
            let known = self.note(index).map_or(0, |note| note.0.load(Relaxed));
            if known != 0
                && let Some(note) = copy.touch(index, ledger)
            {
                note.add(known);
            }
        }
        Some(copy)
    }

    fn notes_bytes(&self) -> usize {
        block(size_of::<Rest<M>>()) + block(self.moves.len() * size_of::<Note>())
    }

    fn slots_bytes(&self) -> usize {
        block(self.moves.len() * size_of::<Slot<M>>())
    }

    /// The bytes charged for this memo, without its descendants.
    pub(super) fn bytes(&self) -> usize {
        let arc_counts = 2 * size_of::<usize>();
        let mut bytes = block(arc_counts + size_of::<Self>()) + block(size_of_val(&*self.moves));
        if let Some(rest) = self.rest.get() {
            bytes += self.notes_bytes();
            if rest.slots.get().is_some() {
                bytes += self.slots_bytes();
            }
        }
        bytes
    }

    /// Lets go of an anchor's subtree, and credits whatever nobody else holds. It keeps its own
    /// stack, since dropping by recursion would overflow the thread's on a long line.
    pub(super) fn release(&mut self, ledger: &Ledger) {
        let mut stack: Vec<Arc<Self>> = self.first_slot.take().into_iter().collect();
        let mut freed = 0;
        while let Some(shared) = stack.pop() {
            let Some(mut memo) = Arc::into_inner(shared) else { continue };
            freed += memo.bytes();
            stack.extend(memo.first_slot.take());
            // `OnceBox` lends nothing mutably, so the children are held here before it is dropped.
            if let Some(slots) = memo.rest.get().and_then(|rest| rest.slots.get()) {
                stack.extend(slots.iter().filter_map(OnceCell::get).cloned());
            }
        }
        ledger.credit(freed);
    }
}

#[cfg(target_pointer_width = "64")]
const _: () = assert!(size_of::<Memo<u16>>() == 64, "a memo's size sets the bytes a node");
