//! A hash table from each key that has been found to its place.
//!
//! Most of a build would be spent waiting for this table's memory. So, unlike a library's hash
//! table, it can prefetch a key's slot.

use super::graph::Place;
use crate::prefetch::prefetch;
use crate::rules::Zobrist;

/// How many keys ahead of need a slot is fetched.
const LOOKAHEAD: usize = 16;
const FIRST_SLOTS: usize = 1 << 8;
const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Slot {
    place: u32,
    /// Part of the key's digest. Its high bits are the key's home, and by the rest most other keys
    /// are passed over without a look at them.
    tag: u32,
}

const FREE: Slot = Slot { place: EMPTY, tag: 0 };

pub(super) struct Index {
    /// The key of each place.
    keys: Vec<u64>,
    /// Linear probing: a key goes in the first free slot from its home. The number of slots is a
    /// power of two.
    slots: Vec<Slot>,
}

/// Mixes a key's bits, since compact keys are far from random.
#[inline]
fn tag(key: u64) -> u32 {
    const MIXER: Zobrist = Zobrist::new(0);
    (MIXER.key(key).0 >> u32::BITS) as u32
}

impl Index {
    pub(super) fn new() -> Self {
        Self { keys: Vec::new(), slots: vec![FREE; FIRST_SLOTS] }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    /// The bytes that the slots will take once `more` keys have been added.
    pub(super) fn bytes_after(&self, more: usize) -> usize {
        let slots = (4 * (self.keys.len() + more)).div_ceil(3).next_power_of_two();
        slots.max(self.slots.len()) * size_of::<Slot>()
    }

    pub(super) fn into_keys(self) -> Vec<u64> {
        self.keys
    }

    /// A key's place. A key that has none is given the next.
    #[inline(always)]
    pub(super) fn place(&mut self, key: u64) -> Place {
        let tag = tag(key);
        let at = self.probe(tag, |slot| slot.tag == tag && self.keys[slot.place as Place] == key);
        if self.slots[at].place != EMPTY {
            return self.slots[at].place as Place;
        }
        let place = self.keys.len();
        self.keys.push(key);
        self.slots[at] = Slot { place: place as u32, tag };
        if 4 * self.keys.len() > 3 * self.slots.len() {
            self.grow();
        }
        place
    }

    /// Doubles the slots in place. Every home doubles too, so one sweep from the last slot back
    /// moves nearly every key into slots that have been swept, and waits for no memory.
    #[cold]
    fn grow(&mut self) {
        let old_count = self.slots.len();
        self.slots.resize(2 * old_count, FREE);
        let mut stragglers = Vec::new();
        for old in (0..old_count).rev() {
            let slot = std::mem::replace(&mut self.slots[old], FREE);
            if slot.place == EMPTY {
                continue;
            }
            let home = self.home(slot.tag);
            match self.slots[home..].iter_mut().find(|it| it.place == EMPTY) {
                Some(free) if home >= old => *free = slot,
                _ => stragglers.push(slot),
            }
        }
        for slot in stragglers {
            let at = self.probe(slot.tag, |_| false);
            self.slots[at] = slot;
        }
    }

    /// Prefetches the slot of the key that is `LOOKAHEAD` places into `coming`.
    #[inline]
    pub(super) fn expect(&self, coming: &[u64]) {
        if let Some(&key) = coming.get(LOOKAHEAD) {
            prefetch(&self.slots[self.home(tag(key))]);
        }
    }

    #[inline]
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.slots.len() as u64) >> u32::BITS) as usize
    }

    /// The first slot from a tag's home that is free or `matches`.
    #[inline]
    fn probe(&self, tag: u32, matches: impl Fn(Slot) -> bool) -> usize {
        let mut at = self.home(tag);
        loop {
            let slot = self.slots[at];
            if slot.place == EMPTY || matches(slot) {
                return at;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }
}
