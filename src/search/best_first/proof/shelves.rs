//! A table that grows to its budget, and then keeps what took the most work to learn (Nagai 1999).

use std::cell::Cell;

use plytree::search::Room;

/// The items that a key may take the place of.
const SHELF: usize = 4;
/// It grows so many times over at each step, so the smaller tables cost a seventh of the last.
const GROWTH: usize = 8;
/// It starts with no more shelves than this, so a small search is quick to set up.
const FIRST_SHELVES: usize = 512;
/// It grows after so many looks for each item that it has room for, if it has not filled sooner.
const LOOKS_TO_GROW: usize = 4;
/// When it can grow no more, it is worn out after so many.
const LOOKS_TO_WEAR: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Item<T> {
    key: u64,
    value: T,
    /// The bits in the count of the work.
    worth: u8,
    topic: u16,
}

impl<T> Item<T> {
    pub(super) fn new(key: u64, value: T, work: u64) -> Self {
        Self { key, value, worth: (u64::BITS - work.leading_zeros()) as u8, topic: 0 }
    }
}

pub(super) struct Shelves<T> {
    shelves: Vec<[Option<Item<T>>; SHELF]>,
    /// How many there are to be in the end.
    most: usize,
    room: Room,
    held: usize,
    /// Items of any other give way first.
    topic: u16,
    /// How often it has been looked in, on that topic.
    looks: Cell<usize>,
}

impl<T: Copy> Shelves<T> {
    const SHELF_BYTES: usize = size_of::<[Option<Item<T>>; SHELF]>();

    pub(super) fn new(bytes: usize) -> Self {
        let most = (bytes / GROWTH * (GROWTH - 1) / Self::SHELF_BYTES).max(1);
        let mut first = most;
        while first > FIRST_SHELVES {
            first /= GROWTH;
        }
        let room = Room::new(bytes);
        // The first request is never refused.
        _ = room.take(first * Self::SHELF_BYTES);
        Self {
            shelves: vec![[None; SHELF]; first],
            most,
            room,
            held: 0,
            topic: 0,
            looks: Cell::new(0),
        }
    }

    pub(super) fn favour(&mut self, topic: u16) {
        self.topic = topic;
        self.looks.set(0);
    }

    /// Whether a search is likely to forget as fast as it learns, or the machine has no more to give.
    pub(super) fn is_worn_out(&self) -> bool {
        self.room.is_full() || (!self.can_grow() && self.looks_an_item() >= LOOKS_TO_WEAR)
    }

    fn looks_an_item(&self) -> usize {
        self.looks.get() / (SHELF * self.shelves.len())
    }

    pub(super) fn find(&self, key: u64) -> Option<T> {
        self.looks.update(|looks| looks + 1);
        let mut items = self.shelves[self.place(key)].iter().flatten();
        items.find(|item| item.key == key).map(|item| item.value)
    }

    pub(super) fn put(&mut self, item: Item<T>) {
        // A quarter full, few shelves have overflowed.
        let is_crowded = self.held > self.shelves.len();
        if self.can_grow() && (is_crowded || self.looks_an_item() >= LOOKS_TO_GROW) {
            self.grow();
        }
        self.shelve(Item { topic: self.topic, ..item });
    }

    fn shelve(&mut self, mut item: Item<T>) {
        let place = self.place(item.key);
        let shelf = &mut self.shelves[place];
        if let Some(old) = shelf.iter_mut().flatten().find(|old| old.key == item.key) {
            item.worth = item.worth.max(old.worth);
            *old = item;
            return;
        }
        let claim = |slot: &&mut Option<Item<T>>| slot.map(|it| (it.topic == self.topic, it.worth));
        if let Some(slot) = shelf.iter_mut().min_by_key(claim) {
            self.held += usize::from(slot.is_none());
            *slot = Some(item);
        }
    }

    fn can_grow(&self) -> bool {
        GROWTH * self.shelves.len() <= self.most && !self.room.is_full()
    }

    #[cold]
    fn grow(&mut self) {
        let count = GROWTH * self.shelves.len();
        if !self.room.take(count * Self::SHELF_BYTES) {
            return;
        }
        let old = std::mem::replace(&mut self.shelves, vec![[None; SHELF]; count]);
        self.held = 0;
        for item in old.into_iter().flatten().flatten() {
            self.shelve(item);
        }
    }

    fn place(&self, key: u64) -> usize {
        // Mixed, since a game's hash need not be spread evenly.
        let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(mixed) * self.shelves.len() as u128) >> u64::BITS) as usize
    }
}
