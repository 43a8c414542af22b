//! A read-only look at what a tree remembers.

use std::marker::PhantomData;
use std::sync::Arc;

use super::lineage::{Hold, Lease};
use super::memo::Memo;
use super::note::NO_HASH;
use crate::fitness::Score;
use crate::rules::{Game, Hash};

/// What a tree remembers of one node. Looking at it computes nothing.
pub struct Retained<'a, G: Game> {
    parent: Arc<Memo<G>>,
    index: u32,
    /// Declared after the memo, and so dropped after it, so that nothing is pruned until this
    /// reference to it is gone.
    lease: Arc<Lease<G>>,
    tree: PhantomData<&'a ()>,
}

impl<'a, G: Game> Retained<'a, G> {
    pub(super) fn new(hold: &'a Hold<G>) -> Self {
        let lease = Arc::new(hold.lease());
        Self { parent: hold.parent.clone(), index: hold.index(), lease, tree: PhantomData }
    }

    fn memo(&self) -> Option<&Arc<Memo<G>>> {
        self.parent.child(self.index, &self.lease.key)
    }

    /// The fitness, if it is memoized.
    pub fn fitness(&self) -> Option<Score> {
        self.parent.note(self.index)?.fitness()
    }

    /// The hash, if it is memoized.
    pub fn hash(&self) -> Option<Hash> {
        Some(self.parent.known_hash(self.index)).filter(|&hash| hash != NO_HASH)
    }

    /// Each move and what is remembered after it; nothing, if this node's moves are not retained.
    pub fn children(&self) -> impl Iterator<Item = (G::Move, Self)> + use<'a, G> {
        let mut children = Vec::new();
        if let Some(memo) = self.memo() {
            for (&mv, index) in memo.moves().iter().zip(0..) {
                let lease = self.lease.clone();
                children.push((mv, Self { parent: memo.clone(), index, lease, tree: PhantomData }));
            }
        }
        children.into_iter()
    }

    /// The bytes held at and below this node.
    pub fn bytes(&self) -> usize {
        let key = &self.lease.key;
        let mut bytes = 0;
        let mut stack = Vec::from_iter(self.memo().cloned());
        while let Some(memo) = stack.pop() {
            bytes += memo.bytes(key);
            memo.push_children(&mut stack, key);
        }
        bytes
    }
}
