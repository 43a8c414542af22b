//! What the handles on one tree of memos share, and how a handle holds its node.
//!
//! A cursor borrows memos with no reference count, so no memo may be freed while a cursor lives.
//! Each cursor has a [`Lease`] on the key to the memos' slots, and pruning waits until no lease is
//! out.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::holds::{Holds, Place};
use super::memo::{Key, Memo, release};
use super::note::Note;
use super::settings::Family;
use crate::rules::{Game, Hash};

/// The memos that descend from one root, and the handles on them.
struct Lineage<G: Game> {
    family: Arc<Family<G>>,
    state: Mutex<State<G>>,
}

struct State<G: Game> {
    key: Arc<Key>,
    holds: Holds<G>,
    /// Whether the next garbage is to be freed on another thread.
    frees_elsewhere: bool,
}

impl<G: Game> Lineage<G> {
    fn state(&self) -> MutexGuard<'_, State<G>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Frees what was retained only for handles that are gone, unless a lease is out.
    #[inline(never)]
    fn collect(self: &Arc<Self>) {
        // Loops, since other nodes may be abandoned while this thread holds the key to free memos.
        while let Some((garbage, frees_elsewhere)) = self.prune() {
            if frees_elsewhere {
                let collector = Collector(self.clone());
                return drop_elsewhere(Box::new((garbage, collector)));
            }
        }
    }

    fn prune(&self) -> Option<(Garbage<G>, bool)> {
        let State { key, holds, frees_elsewhere } = &mut *self.state();
        if !holds.has_abandoned() {
            return None;
        }
        let memos = holds.prune(Arc::get_mut(key)?, &self.family.ledger);
        if memos.is_empty() {
            return None;
        }
        let garbage = Garbage { memos, key: key.clone(), family: self.family.clone() };
        Some((garbage, std::mem::take(frees_elsewhere)))
    }
}

/// Drops `garbage` on a new thread, or on this one if no thread can start.
fn drop_elsewhere(garbage: Box<dyn Send>) {
    drop(std::thread::Builder::new().spawn(move || drop(garbage)));
}

/// Memos that are freed when this is dropped.
struct Garbage<G: Game> {
    memos: Vec<Arc<Memo<G>>>,
    key: Arc<Key>,
    family: Arc<Family<G>>,
}

impl<G: Game> Drop for Garbage<G> {
    fn drop(&mut self) {
        release(std::mem::take(&mut self.memos), &self.family.ledger, &self.key);
    }
}

/// Collects its lineage's garbage when it is dropped.
struct Collector<G: Game>(Arc<Lineage<G>>);

impl<G: Game> Drop for Collector<G> {
    fn drop(&mut self) {
        self.0.collect();
    }
}

/// The right to walk a lineage's memos, none of which is freed meanwhile.
pub(super) struct Lease<G: Game> {
    pub(super) key: Arc<Key>,
    /// Declared after the key, so that the key is dropped before garbage is collected.
    _collector: Collector<G>,
}

/// One handle's claim on a node: it keeps the memo in which the node's note and slot are.
pub(super) struct Hold<G: Game> {
    pub(super) parent: Arc<Memo<G>>,
    /// Declared after the memo, so that the record outlives this reference, and the bytes are
    /// credited.
    ticket: Ticket<G>,
}

struct Ticket<G: Game> {
    collector: Collector<G>,
    place: Place,
}

impl<G: Game> Drop for Ticket<G> {
    fn drop(&mut self) {
        let Collector(lineage) = &self.collector;
        lineage.state().holds.let_go(self.place, &lineage.family.ledger);
    }
}

impl<G: Game> Hold<G> {
    /// A hold on the root of a new lineage. `note` and `hash` are what is known of that root.
    pub(super) fn root(family: Arc<Family<G>>, note: Note, hash: Hash) -> Self {
        let key = Arc::new(Key::new());
        note.earn_retention();
        let anchor = Arc::new(Memo::anchor(note, hash, &key));
        let (holds, place) = Holds::new(anchor.clone());
        let state = Mutex::new(State { key, holds, frees_elsewhere: false });
        Self::new(anchor, &Arc::new(Lineage { family, state }), place)
    }

    fn new(parent: Arc<Memo<G>>, lineage: &Arc<Lineage<G>>, place: Place) -> Self {
        Self { parent, ticket: Ticket { collector: Collector(lineage.clone()), place } }
    }

    /// A hold on this node's child at `index`, if this node is retained and has a note of that
    /// child.
    pub(super) fn child(&self, index: u32) -> Option<Self> {
        let State { key, holds, .. } = &mut *self.lineage().state();
        let memo = self.parent.child(self.index(), key)?;
        memo.note(index)?.earn_retention();
        let place = holds.hold_child(self.ticket.place, memo, index, &self.family().ledger)?;
        Some(Self::new(memo.clone(), self.lineage(), place))
    }

    /// The node's place among its parent's moves.
    pub(super) fn index(&self) -> u32 {
        self.ticket.place.index
    }

    pub(super) fn note(&self) -> &Note {
        self.parent.note(self.index()).expect("a node is held only once it has a note")
    }

    /// The node's hash, memoized if the budget allows.
    pub(super) fn hash(&self, state: &G) -> Hash {
        match self.parent.hash_cell(self.index(), &self.family().ledger) {
            Some(cell) => cell.get_or_init(|| state.hash()),
            None => state.hash(),
        }
    }

    pub(super) fn family(&self) -> &Arc<Family<G>> {
        &self.lineage().family
    }

    pub(super) fn lease(&self) -> Lease<G> {
        let key = self.lineage().state().key.clone();
        Lease { key, _collector: Collector(self.lineage().clone()) }
    }

    /// Marks what is retained at and below this node to be freed when the node's last handle is
    /// dropped.
    pub(super) fn put_on_loan(&self) {
        self.lineage().state().holds.put_on_loan(self.ticket.place);
    }

    /// Has another thread free whatever is next pruned.
    pub(super) fn free_next_elsewhere(&self) {
        self.lineage().state().frees_elsewhere = true;
    }

    fn lineage(&self) -> &Arc<Lineage<G>> {
        &self.ticket.collector.0
    }
}

impl<G: Game> Clone for Hold<G> {
    fn clone(&self) -> Self {
        self.lineage().state().holds.hold(self.ticket.place);
        Self::new(self.parent.clone(), self.lineage(), self.ticket.place)
    }
}
