//! Generating a node's moves, and retaining them if the policy says so.

use super::{Link, Node};
use crate::rules::{Game, MoveList};
use crate::tree::Retention;
use crate::tree::memo::{Memo, Stages};
use crate::tree::note::Note;

/// Retention has been decided for this visit.
const ASKED: u8 = 1;
/// This visit has been counted as an expansion.
const GENERATED: u8 = 2;

/// In a tree of fewer bytes, one revisit is enough for a node to be retained.
const SMALL_TREE: usize = 16 << 10;

impl<G: Game> Node<'_, G> {
    /// Makes this traversal retain less of a large tree. It suits a traversal that seldom asks for
    /// a fitness twice.
    pub(crate) fn retain_sparingly(&self) {
        self.cursor().is_sparing.set(true);
    }

    /// This node's memo, made now if the policy and the budget say so.
    #[inline(always)]
    pub(super) fn expand(&self) -> Option<&Memo<G>> {
        self.link.as_ref()?;
        self.memo().or_else(|| self.consider_retaining())
    }

    #[inline(never)]
    fn consider_retaining(&self) -> Option<&Memo<G>> {
        let Link { parent, note } = self.link.as_ref()?;
        let cursor = self.cursor();

        if self.has_progress(ASKED) {
            return None;
        }
        self.add_progress(ASKED);

        let wanted = match cursor.retention {
            Retention::Never => false,
            Retention::Revisited if cursor.is_sparing.get() => {
                note.count_expansion() >= revisits_needed(cursor.ledger.used())
            }
            Retention::Revisited => note.count_expansion() > 0,
            Retention::All => true,
        };
        if !wanted || cursor.ledger.is_full() {
            return None;
        }

        let memo = parent.keep(self.index, cursor.ledger, cursor.key(), || self.make_memo())?;
        cursor.note_retained();
        Some(memo)
    }

    #[inline]
    fn make_memo(&self) -> Memo<G> {
        let mut moves = MoveList::new();
        if !Memo::<G>::KEEPS_UNSORTED {
            let stages = self.generate(&mut moves);
            return Memo::new(moves[..].into(), stages, self.cursor().key());
        }

        self.count_as_expanded();
        let state = self.state();
        state.noisy_moves(&mut moves);
        let noisy = moves.len();
        state.quiet_moves(&mut moves);
        let mut lists = moves.repeat(2).into_boxed_slice();
        let stages = self.sort_noisy(&mut lists[..noisy]);
        self.cursor().order.sort_quiet(state, &mut lists[noisy..moves.len()]);
        Memo::new(lists, stages, self.cursor().key())
    }

    #[inline]
    fn has_progress(&self, flag: u8) -> bool {
        self.progress.get() & flag != 0
    }

    #[inline]
    fn add_progress(&self, flag: u8) {
        self.progress.set(self.progress.get() | flag);
    }

    pub(super) fn generate(&self, moves: &mut MoveList<G::Move>) -> Stages {
        let stages = self.generate_noisy(moves);
        self.generate_quiet(moves);
        stages
    }

    /// Fills an empty list with the sorted noisy moves.
    #[inline(always)]
    pub(in crate::tree) fn generate_noisy(&self, moves: &mut MoveList<G::Move>) -> Stages {
        self.count_as_expanded();
        self.state().noisy_moves(moves);
        self.sort_noisy(moves)
    }

    #[inline(always)]
    fn count_as_expanded(&self) {
        if !self.has_progress(GENERATED) {
            self.add_progress(GENERATED);
            self.cursor().expansions.update(|count| count + 1);
        }
    }

    #[inline(always)]
    fn sort_noisy(&self, moves: &mut [G::Move]) -> Stages {
        let noisy = moves.len();
        if noisy == 0 {
            return Stages::default();
        }
        let early = self.cursor().order.sort_noisy(self.state(), moves).min(noisy);
        Stages { early: early as u32, noisy: noisy as u32 }
    }

    /// Appends the sorted quiet moves.
    #[inline(always)]
    pub(in crate::tree) fn generate_quiet(&self, moves: &mut MoveList<G::Move>) {
        let state = self.state();
        let noisy = moves.len();
        state.quiet_moves(moves);
        self.cursor().order.sort_quiet(state, &mut moves[noisy..]);
    }
}

/// How many revisits a node needs before it is retained, in a tree of this many `bytes`. Once a
/// tree has outgrown the processor's cache, a memo costs more to make and fetch than a few
/// expansions do.
fn revisits_needed(bytes: usize) -> u32 {
    let doublings = (bytes / SMALL_TREE).checked_ilog2().map_or(0, |log| log + 1);
    (1 + doublings).min(Note::MOST_EXPANSIONS)
}
