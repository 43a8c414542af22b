//! A table that grows to its budget, and then keeps what took the most work to learn (Nagai 1999).

use std::cell::Cell;

use plytree::search::Room;

/// The slots of a bucket, any of which a key may take.
const SLOTS: usize = 4;
/// It grows so many times over at each step, so the smaller tables cost a seventh of the last.
const GROWTH: usize = 8;
/// It starts with no more buckets than this, so a small search is quick to set up.
const FIRST_BUCKETS: usize = 512;
/// It grows after so many probes for each slot, if it has not filled sooner.
const PROBES_TO_GROW: usize = 4;
/// When it can grow no more, it is worn out after so many.
const PROBES_TO_WEAR: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Item<T> {
    key: u64,
    value: T,
    /// The bits in the count of the work.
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
    /// How many there are to be in the end.
    most: usize,
    room: Room,
    held: usize,
    /// The number of the goal in hand. Items of any other are not found, and give way first.
    goal: u16,
    /// How often it has been looked in, on that goal.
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

    /// Whether a search is likely to forget as fast as it learns, or the machine has no more to give.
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
        // A quarter full, few buckets have overflowed.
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
