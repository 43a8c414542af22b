//! A kit's prefetches and stores for the transposition table.

use super::Kit;
use crate::rules::Game;
use crate::search::toolkit::{Entry, Frame, Step, TableKey};
use crate::tree::Children;

impl<G: Game, S: Step<G>> Kit<'_, G, S> {
    /// Has the table's entry for the next sibling fetched while the child by `mv` is searched. The
    /// first child of a stage had no such warning, so its entry is fetched while its move is played.
    #[inline(always)]
    pub(super) fn prefetch(&self, frame: &Frame<G>, mv: G::Move, children: &Children<G>) {
        if frame.depth() <= self.parts.table_depth {
            return;
        }
        if !children.was_upcoming() {
            self.prefetch_child(frame, mv);
        }
        if let Some(upcoming) = children.upcoming() {
            self.prefetch_child(frame, upcoming);
        }
    }

    #[inline(always)]
    fn prefetch_child(&self, frame: &Frame<G>, mv: G::Move) {
        if let Some(hash) = frame.node().hash_after(mv) {
            self.parts.table.prefetch(hash);
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, frame: &Frame<G>) {
        let Some(key) = frame.key.or_else(|| self.key_for_line(frame)) else { return };
        let node = frame.node();
        // A root that is confined to some moves does not have the position's score.
        if node.ply() == 0 && !self.parts.run.allows_all() {
            return;
        }
        let entry = Entry::new(node, frame.depth(), frame.original_window(), frame.best);
        let entry = match (frame.best_move, frame.entry) {
            (Some(mv), _) => entry.with_move(node, mv),
            (None, Some(earlier)) => entry.with_move_of(earlier),
            (None, None) => entry,
        };
        let is_complete = self.parts.run.inexact_count() == frame.inexact_count;
        self.parts.table.store(key, entry.complete(is_complete));
    }

    /// A node that is too shallow for the table is still stored if its score is exact, since a
    /// best line that the table cuts short is carried on from there.
    #[inline(always)]
    fn key_for_line(&self, frame: &Frame<G>) -> Option<TableKey> {
        let is_exact = frame.original_window().contains(frame.best) && frame.excluded.is_none();
        if is_exact { self.parts.key(frame.node(), frame.depth()) } else { None }
    }
}
