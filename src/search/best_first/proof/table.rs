//! A table that grows to its budget, and then keeps what took the most work to learn (Nagai 1999).

use std::cell::Cell;

use plytree::search::Room;

/// The slots of a bucket, any of which a key may take.
const SLOTS: usize = 4;
/// The factor by which the table grows, so the smaller tables together cost a seventh of the last.
const GROWTH: usize = 8;
/// The most buckets that the table starts with, so that a small search is quick to set up.
const FIRST_BUCKETS: usize = 512;
/// The table grows after this many probes per slot, if it has not filled sooner.
const PROBES_TO_GROW: usize = 4;
/// A table that can grow no more is worn out after this many probes per slot.
const PROBES_TO_WEAR: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Item<T> {
    key: u64,
    value: T,
    /// The bit length of the count of work, which is roughly its logarithm.
    effort: u8,
    goal: u16,
}

impl<T> Item<T> {
    pub(super) fn new(key: u64, value: T, work: u64) -> Self {
        Self { key, value, effort: (u64::BITS - work.leading_zeros()) as u8, goal: 0 }
    }

    fn is_for(&self, key: u64, goal: u16) -> bool {
        self.key == key && self.goal == goal
    }
}

pub(super) struct Table<T> {
    buckets: Vec<[Option<Item<T>>; SLOTS]>,
    /// The most buckets that the table may grow to.
    most: usize,
    room: Room,
    held: usize,
    /// The number of the current goal. Items for other goals are not found, and are replaced first.
    goal: u16,
    /// The number of probes for the current goal.
    probes: Cell<usize>,
}

impl<T: Copy> Table<T> {
    const BUCKET_BYTES: usize = size_of::<[Option<Item<T>>; SLOTS]>();

    pub(super) fn new(bytes: usize) -> Self {
        let most = (bytes / GROWTH * (GROWTH - 1) / Self::BUCKET_BYTES).max(1);
        let mut first = most;
        while first > FIRST_BUCKETS {
            first /= GROWTH;
        }
        let room = Room::new(bytes);
        // The first request is never refused.
        _ = room.take(first * Self::BUCKET_BYTES);
        Self {
            buckets: vec![[None; SLOTS]; first],
            most,
            room,
            held: 0,
            goal: 0,
            probes: Cell::new(0),
        }
    }

    pub(super) fn turn_to(&mut self, goal: u16) {
        self.goal = goal;
        self.probes.set(0);
    }

    /// Whether a search is likely to forget as fast as it learns, or the machine has no more to
    /// give.
    pub(super) fn is_worn_out(&self) -> bool {
        self.room.is_full() || (!self.can_grow() && self.probes_a_slot() >= PROBES_TO_WEAR)
    }

    fn probes_a_slot(&self) -> usize {
        self.probes.get() / (SLOTS * self.buckets.len())
    }

    pub(super) fn find(&self, key: u64) -> Option<T> {
        self.probes.update(|probes| probes + 1);
        let mut items = self.buckets[self.place(key)].iter().flatten();
        items.find(|item| item.is_for(key, self.goal)).map(|item| item.value)
    }

    pub(super) fn put(&mut self, item: Item<T>) {
        // Grow when a quarter full, while few buckets have overflowed.
        let is_crowded = self.held > self.buckets.len();
        if self.can_grow() && (is_crowded || self.probes_a_slot() >= PROBES_TO_GROW) {
            self.grow();
        }
        self.insert(Item { goal: self.goal, ..item });
    }

    fn insert(&mut self, mut item: Item<T>) {
        let place = self.place(item.key);
        let bucket = &mut self.buckets[place];
        if let Some(old) = bucket.iter_mut().flatten().find(|old| old.is_for(item.key, item.goal)) {
            item.effort = item.effort.max(old.effort);
            *old = item;
            return;
        }
        let priority =
            |slot: &&mut Option<Item<T>>| slot.map(|it| (it.goal == self.goal, it.effort));
        if let Some(slot) = bucket.iter_mut().min_by_key(priority) {
            self.held += usize::from(slot.is_none());
            *slot = Some(item);
        }
    }

    fn can_grow(&self) -> bool {
        GROWTH * self.buckets.len() <= self.most && !self.room.is_full()
    }

    #[cold]
    fn grow(&mut self) {
        let count = GROWTH * self.buckets.len();
        if !self.room.take(count * Self::BUCKET_BYTES) {
            return;
        }
        let old = std::mem::replace(&mut self.buckets, vec![[None; SLOTS]; count]);
        self.held = 0;
        for item in old.into_iter().flatten().flatten() {
            self.insert(item);
        }
    }

    fn place(&self, key: u64) -> usize {
        // Mixed, since a game's hash need not be spread evenly.
        let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(mixed) * self.buckets.len() as u128) >> u64::BITS) as usize
    }
}
