//! An owned node's children.

use std::sync::Arc;

use super::site::OwnedBud;
use super::{OwnedNode, Site};
use crate::rules::Game;

/// The iterator from [`OwnedNode::children`].
pub struct OwnedChildren<G: Game> {
    parent: Arc<Site<G>>,
    buds: std::vec::IntoIter<OwnedBud<G::Move>>,
}

impl<G: Game> OwnedChildren<G> {
    pub(super) fn new(parent: &OwnedNode<G>) -> Self {
        let buds: Vec<_> =
            parent.inspect(|node| node.children().map(|child| child.owned_bud()).collect());
        Self { parent: parent.site.clone(), buds: buds.into_iter() }
    }
}

impl<G: Game> Iterator for OwnedChildren<G> {
    type Item = OwnedNode<G>;

    fn next(&mut self) -> Option<OwnedNode<G>> {
        Some(OwnedNode::new(Site::child(&self.parent, self.buds.next()?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.buds.size_hint()
    }
}

impl<G: Game> ExactSizeIterator for OwnedChildren<G> {}
