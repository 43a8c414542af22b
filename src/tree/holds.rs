//! Which nodes have handles, and so what may be freed when one is dropped.
//!
//! A parent owns its children's memos, which is how every way into the tree finds them. So an old
//! handle would pin all that is ever searched below it. To stop that, a memo may be only *on loan*
//! to its parent: once the node has no handle, everything below it is freed, except the paths to
//! other handles. The node at the top is on loan too, since no handle above it could reach it.

use std::collections::BTreeSet;
use std::sync::Arc;

use slab::Slab;

use super::ledger::Ledger;
use super::memo::{Key, Memo};
use crate::rules::Game;

/// A node, as a child of the memo of some record.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    record: u32,
    pub(super) index: u32,
}

/// A memo that has handles somewhere below it.
struct Record<G: Game> {
    memo: Arc<Memo<G>>,
    /// Its own place, unless no handle above it is left.
    place: Option<Place>,
    /// The children that have handles at or below them, by index.
    children: Vec<Child>,
}

#[derive(Clone, Copy)]
struct Child {
    index: u32,
    handles: u32,
    /// The record of this child's own memo, or [`NO_RECORD`].
    record: u32,
    is_on_loan: bool,
    /// Whether anything may have been retained below it since it was last pruned.
    has_grown: bool,
}

const NO_RECORD: u32 = u32::MAX;

#[cfg(test)]
pub(super) const BYTES_A_NODE: usize = size_of::<Child>();

/// The handles on one tree.
pub(super) struct Holds<G: Game> {
    records: Slab<Record<G>>,
    /// The nodes on loan that have lost their handles, and are yet to be pruned.
    abandoned: BTreeSet<Place>,
    /// What pruning has cut off, and is yet to be freed.
    garbage: Vec<Arc<Memo<G>>>,
}

impl Child {
    fn new(index: u32) -> Self {
        Self { index, handles: 1, record: NO_RECORD, is_on_loan: false, has_grown: false }
    }
}

impl<G: Game> Record<G> {
    /// What the budget is charged for a record, including the smallest allocation for its children.
    const BYTES: usize = size_of::<Self>() + 32;

    fn find(&self, index: u32) -> Result<usize, usize> {
        self.children.binary_search_by_key(&index, |child| child.index)
    }
}

impl<G: Game> Holds<G> {
    /// Starts with one handle, on the child of `anchor`.
    pub(super) fn new(anchor: Arc<Memo<G>>) -> (Self, Place) {
        let mut records = Slab::with_capacity(1);
        let root = Child { is_on_loan: true, ..Child::new(0) };
        let record = records.insert(Record { memo: anchor, place: None, children: vec![root] });
        let holds = Self { records, abandoned: BTreeSet::new(), garbage: Vec::new() };
        (holds, Place { record: record as u32, index: 0 })
    }

    fn get(&mut self, place: Place) -> Option<&mut Child> {
        let record = self.records.get_mut(place.record as usize)?;
        let at = record.find(place.index).ok()?;
        Some(&mut record.children[at])
    }

    fn held(&mut self, place: Place) -> &mut Child {
        self.get(place).expect("a node is recorded while a handle is at or below it")
    }

    /// Counts another handle on a node that has one.
    pub(super) fn hold(&mut self, place: Place) {
        self.held(place).handles += 1;
    }

    /// Counts a handle on a child of the node at `parent`, which has that `memo`, if the budget allows.
    pub(super) fn hold_child(
        &mut self,
        parent: Place,
        memo: &Arc<Memo<G>>,
        index: u32,
        ledger: &Ledger,
    ) -> Option<Place> {
        if self.held(parent).record == NO_RECORD {
            ledger.charge(Record::<G>::BYTES).ok()?;
            let children = Vec::with_capacity(1);
            let record = Record { memo: memo.clone(), place: Some(parent), children };
            self.held(parent).record = self.records.insert(record) as u32;
        }
        let place = Place { record: self.held(parent).record, index };
        let record = &mut self.records[place.record as usize];
        match record.find(index) {
            Ok(at) => record.children[at].handles += 1,
            Err(at) => record.children.insert(at, Child::new(index)),
        }
        Some(place)
    }

    pub(super) fn put_on_loan(&mut self, place: Place) {
        let child = self.held(place);
        child.is_on_loan = true;
        child.has_grown = true;
    }

    /// Counts one handle fewer on a node.
    pub(super) fn let_go(&mut self, place: Place, ledger: &Ledger) {
        self.held(place).handles -= 1;
        self.review(place, ledger);
    }

    /// Deals with a node that has lost a handle, or the last one below it.
    fn review(&mut self, mut place: Place, ledger: &Ledger) {
        loop {
            let child = *self.held(place);
            if child.handles == 0 && child.is_on_loan {
                self.abandoned.insert(place);
            }
            if child.handles > 0 || child.is_on_loan || child.record != NO_RECORD {
                return;
            }
            let Some(parent) = self.remove(place, ledger) else { return };
            place = parent;
        }
    }

    /// Forgets a node. If that leaves its parent with no handle below, it gives the parent's place.
    fn remove(&mut self, place: Place, ledger: &Ledger) -> Option<Place> {
        let record = &mut self.records[place.record as usize];
        let at = record.find(place.index).ok()?;
        record.children.remove(at);
        if !record.children.is_empty() {
            return None;
        }
        let record = self.records.remove(place.record as usize);
        if !record.memo.is_anchor() {
            ledger.credit(Record::<G>::BYTES);
        }
        match record.place {
            Some(parent) => self.held(parent).record = NO_RECORD,
            None => self.garbage.push(record.memo),
        }
        record.place
    }

    pub(super) fn has_abandoned(&self) -> bool {
        !self.abandoned.is_empty()
    }

    /// Cuts off what was on loan for handles that are gone, and gives it to be freed.
    pub(super) fn prune(&mut self, key: &mut Key, ledger: &Ledger) -> Vec<Arc<Memo<G>>> {
        while let Some(place) = self.abandoned.pop_first() {
            if let Some(&mut child) = self.get(place)
                && child.handles == 0
            {
                self.prune_at(place, child, key, ledger);
            }
        }
        std::mem::take(&mut self.garbage)
    }

    fn prune_at(&mut self, place: Place, child: Child, key: &mut Key, ledger: &Ledger) {
        let is_top = self.records[place.record as usize].place.is_none();
        if child.record != NO_RECORD {
            self.keep_only_ways_to_handles(child, is_top, key);
            self.held(place).has_grown = false;
            if !is_top {
                return;
            }
            self.records[child.record as usize].place = None;
        }
        let parent = &self.records[place.record as usize].memo;
        self.garbage.extend(parent.take_child(place.index, key));
        if let Some(parent) = self.remove(place, ledger) {
            self.review(parent, ledger);
        }
    }

    /// Cuts off the children of `parent` that lead to no handle. The children that stay are put on
    /// loan in its place.
    fn keep_only_ways_to_handles(&mut self, parent: Child, is_top: bool, key: &mut Key) {
        let number = parent.record;
        let record = &mut self.records[number as usize];
        for index in 0..record.memo.moves().len() as u32 {
            if record.find(index).is_err() {
                self.garbage.extend(record.memo.take_child(index, key));
            }
        }
        for child in &mut record.children {
            child.has_grown |= parent.has_grown || !child.is_on_loan;
            // A long path that has been pruned is not walked again.
            if child.handles == 0 && (is_top || child.has_grown) {
                self.abandoned.insert(Place { record: number, index: child.index });
            }
            child.is_on_loan = true;
        }
    }
}
