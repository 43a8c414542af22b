//! What the clones of one owned node share.

use std::sync::{Arc, Mutex, PoisonError};

use crate::rules::{Game, Hash};
use crate::tree::lineage::Hold;
use crate::tree::note::{HashCell, NO_HASH, Note};
use crate::tree::{Tree, Work};

pub(in crate::tree) struct Site<G: Game> {
    pub(in crate::tree) parent: Option<Arc<Self>>,
    pub(in crate::tree) origin: Arc<Origin<G>>,
    pub(in crate::tree) home: Home<G>,
    pub(in crate::tree) ply: u32,
    pub(in crate::tree) mv: Option<G::Move>,
    pub(in crate::tree) state: G,
}

/// Where a node's note and hash are.
pub(in crate::tree) enum Home<G: Game> {
    /// In its parent's memo.
    Tree(Hold<G>),
    /// Here, since the policy or the budget does not let its parent be retained.
    Own(Note, HashCell),
}

/// What is needed to make an owned child.
pub(in crate::tree) struct PendingOwnedChild<M> {
    pub(in crate::tree) mv: M,
    /// The child's index among its parent's moves, if the parent is retained.
    pub(in crate::tree) place: Option<u32>,
    pub(in crate::tree) note: Note,
}

/// What an owned root shares with its descendants.
pub(in crate::tree) struct Origin<G: Game> {
    pub(in crate::tree) tree: Tree<G>,
    work: Mutex<Work>,
}

impl<G: Game> Origin<G> {
    pub(super) fn work(&self) -> Work {
        *self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::tree) fn count(&self, more: Work) {
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        *work = *work + more;
    }
}

impl<G: Game> Site<G> {
    pub(super) fn root(tree: &Tree<G>) -> Self {
        Self {
            parent: None,
            origin: Arc::new(Origin { tree: tree.clone(), work: Mutex::default() }),
            home: Home::Tree(Hold::clone(&tree.hold)),
            ply: 0,
            mv: tree.history().moves().next_back(),
            state: tree.state().clone(),
        }
    }

    pub(super) fn child(parent: &Arc<Self>, pending: PendingOwnedChild<G::Move>) -> Arc<Self> {
        let PendingOwnedChild { mv, place, note } = pending;
        let hold = parent.hold().zip(place).and_then(|(hold, index)| hold.child(index));
        Arc::new(Self {
            parent: Some(parent.clone()),
            origin: parent.origin.clone(),
            home: hold.map_or_else(|| Home::Own(note, HashCell::new(NO_HASH)), Home::Tree),
            ply: parent.ply + 1,
            mv: Some(mv),
            state: parent.state.after(mv),
        })
    }

    pub(in crate::tree) fn hold(&self) -> Option<&Hold<G>> {
        match &self.home {
            Home::Tree(hold) => Some(hold),
            Home::Own(..) => None,
        }
    }

    /// Itself, its parent, and so on to the root.
    pub(in crate::tree) fn upward(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |site| site.parent.as_deref())
    }

    /// The moves from the root to here, last first.
    pub(in crate::tree) fn moves_upward(&self) -> impl Iterator<Item = G::Move> {
        self.upward().take(self.ply as usize).filter_map(|site| site.mv)
    }

    pub(in crate::tree) fn known_hash(&self) -> Option<Hash> {
        let hash = match &self.home {
            Home::Tree(hold) => hold.parent.known_hash(hold.index()),
            Home::Own(_, hash) => hash.get(),
        };
        (hash != NO_HASH).then_some(hash)
    }

    /// The hash, memoized. If it is not known it comes from the position, with no cursor.
    pub(in crate::tree) fn hash(&self) -> Hash {
        match &self.home {
            Home::Tree(hold) => hold.hash(&self.state),
            Home::Own(_, hash) => hash.get_or_init(|| self.state.hash()),
        }
    }

    /// The tree that has this node as its root. A view's depth limit does not move with the root.
    pub(super) fn subtree(&self) -> Tree<G> {
        let tree = &self.origin.tree;
        let mut history = tree.history().clone();
        let path: Vec<&Self> = self.upward().collect();
        for (child, parent) in path.iter().zip(&path[1..]).rev() {
            if let Some(mv) = child.mv {
                history = history.then(mv, || parent.hash(), &child.state);
            }
        }
        let hold = match &self.home {
            Home::Tree(hold) => hold.clone(),
            Home::Own(note, hash) => {
                Hold::root(tree.hold.family().clone(), note.copy(), hash.get())
            }
        };
        tree.descended(self.state.clone(), history, hold, self.ply)
    }
}

/// Drops the ancestors in a loop, since recursion would overflow the stack on a long line.
impl<G: Game> Drop for Site<G> {
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut site) = parent.and_then(Arc::into_inner) {
            parent = site.parent.take();
        }
    }
}
