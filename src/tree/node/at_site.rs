//! A cursor at the place of an owned node.
//!
//! Only the node and its parent become cursors, so this takes the same time at any ply. Code that
//! needs the rest of the path continues up through the owned ancestors.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use super::cursor::Cursor;
use super::{CursorRef, Link, Node};
use crate::rules::Game;
use crate::tree::note::{NO_HASH, Note};
use crate::tree::owned::{Home, PendingOwnedChild, Site};

impl<'a, G: Game> Node<'a, G> {
    /// Runs `look` on a cursor at `site`, and keeps what that computes.
    pub(in crate::tree) fn at<T>(site: &Arc<Site<G>>, look: impl FnOnce(&Node<'_, G>) -> T) -> T {
        let cursor = Cursor::at(site);
        let above = site.parent.as_deref();
        let parent = above.map(|above| Node::of_site(above, &cursor, None));
        let node = Node::of_site(site, &cursor, parent.as_ref());
        let seen = look(&node);

        node.tell(site);
        if let Some((parent, above)) = parent.as_ref().zip(above) {
            parent.tell(above);
        }
        site.origin.count(cursor.work());
        seen
    }

    fn of_site(site: &'a Site<G>, cursor: &'a Cursor<'a, G>, parent: Option<&'a Self>) -> Self {
        let hold = site.hold();
        let (own_note, hash) = match &site.home {
            Home::Tree(_) => (Note::default(), NO_HASH),
            Home::Own(note, hash) => (note.copy(), hash.get()),
        };
        Self {
            cursor: CursorRef::Lent(cursor),
            parent,
            link: hold.map(|hold| Link { parent: &hold.parent, note: hold.note() }),
            index: hold.map_or(0, |hold| hold.index()),
            ply: site.ply,
            mv: site.mv,
            own_note,
            progress: Cell::new(0),
            hash: Cell::new(hash),
            stamp: Cell::new(0),
            state: OnceCell::from(site.state.clone()),
        }
    }

    /// Copies this node's note and hash to `site`, unless the tree stores them.
    fn tell(&self, site: &Site<G>) {
        let Home::Own(note, hash) = &site.home else { return };
        note.add(self.own_note.facts());
        if self.hash.get() != NO_HASH {
            hash.set(self.hash.get());
        }
    }

    /// What is needed to make this child an owned node. It must not be a null move's child.
    pub(in crate::tree) fn to_pending_owned(&self) -> PendingOwnedChild<G::Move> {
        let mv = self.mv.expect("a child has a move, unless it is a null child");
        PendingOwnedChild { mv, place: self.place(), note: self.note().copy() }
    }

    /// Whether the owned parent has the same side to move. True at the root, which has no parent.
    #[cold]
    pub(super) fn keeps_turn_of_owned_parent(&self) -> bool {
        self.owned_ancestors().next().is_none_or(|parent| parent.state.turn() == self.turn())
    }

    /// The ancestors that are owned nodes and not cursors, nearest first.
    #[inline(always)]
    pub(super) fn owned_ancestors(&self) -> impl Iterator<Item = &Site<G>> {
        let nearest = self.cursor().top.and_then(|top| top.parent.as_deref());
        std::iter::successors(nearest, |site| site.parent.as_deref())
    }
}
