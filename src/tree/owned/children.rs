//! An owned node's children.

use std::sync::Arc;

use super::site::PendingOwnedChild;
use super::{OwnedNode, Site};
use crate::rules::Game;

/// The iterator from [`OwnedNode::children`].
pub(in crate::tree) struct OwnedChildren<G: Game> {
    parent: Arc<Site<G>>,
    pending: std::vec::IntoIter<PendingOwnedChild<G::Move>>,
}

impl<G: Game> OwnedChildren<G> {
    pub(in crate::tree) fn new(parent: &OwnedNode<G>) -> Self {
        let pending: Vec<_> =
            parent.inspect(|node| node.children().map(|child| child.to_pending_owned()).collect());
        Self { parent: parent.site.clone(), pending: pending.into_iter() }
    }
}

impl<G: Game> Iterator for OwnedChildren<G> {
    type Item = OwnedNode<G>;

    fn next(&mut self) -> Option<OwnedNode<G>> {
        Some(OwnedNode::new(Site::child(&self.parent, self.pending.next()?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.pending.size_hint()
    }
}

impl<G: Game> ExactSizeIterator for OwnedChildren<G> {}
