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
    /// Part of the key's digest, so that most other keys are passed over without a look at them.
    tag: u32,
}

pub(super) struct Index {
    /// The key of each place.
    keys: Vec<u64>,
    /// Linear probing: a key goes in the first free slot from its home. The number of slots is a
    /// power of two.
    slots: Vec<Slot>,
}

/// Mixes a key's bits, since compact keys are far from random.
#[inline]
fn digest(key: u64) -> u64 {
    const MIXER: Zobrist = Zobrist::new(0);
    MIXER.key(key).0
}

#[inline]
fn tag(key: u64) -> u32 {
    (digest(key) >> u32::BITS) as u32
}

impl Index {
    pub(super) fn new() -> Self {
        Self { keys: Vec::new(), slots: vec![Slot { place: EMPTY, tag: 0 }; FIRST_SLOTS] }
    }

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

    #[inline]
    pub(super) fn find(&self, key: u64) -> Option<Place> {
        let place = self.slots[self.slot_of(key)].place;
        (place != EMPTY).then_some(place as Place)
    }

    /// Gives the next place to a key that has none.
    pub(super) fn add(&mut self, key: u64) -> Place {
        if 4 * self.keys.len() >= 3 * self.slots.len() {
            self.grow();
        }
        let place = self.keys.len();
        self.keys.push(key);
        self.file(place);
        place
    }

    /// Doubles the slots. The old array is freed first, so that both are never held at once.
    #[cold]
    fn grow(&mut self) {
        let count = 2 * self.slots.len();
        self.slots = Vec::new();
        self.slots = vec![Slot { place: EMPTY, tag: 0 }; count];
        for place in 0..self.keys.len() {
            self.expect(&self.keys[place..]);
            self.file(place);
        }
    }

    #[inline]
    fn file(&mut self, place: Place) {
        let key = self.keys[place];
        let at = self.slot_of(key);
        self.slots[at] = Slot { place: place as u32, tag: tag(key) };
    }

    /// Prefetches the slot of the key that is `LOOKAHEAD` places into `coming`.
    #[inline]
    pub(super) fn expect(&self, coming: &[u64]) {
        if let Some(&key) = coming.get(LOOKAHEAD) {
            prefetch(&self.slots[self.home(key)]);
        }
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        digest(key) as usize & (self.slots.len() - 1)
    }

    /// Where a key is, or else would go.
    #[inline]
    fn slot_of(&self, key: u64) -> usize {
        let tag = tag(key);
        let mut at = self.home(key);
        loop {
            let slot = self.slots[at];
            if slot.place == EMPTY || (slot.tag == tag && self.keys[slot.place as Place] == key) {
                return at;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }
}
