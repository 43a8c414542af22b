//! The principal variation, collected as a search unwinds.

use std::cell::{Cell, RefCell};

use crate::fitness::Score;
use crate::rules::Game;
use crate::search::Line;
use crate::tree::Node;

/// The best line found below each ply of the present path: a triangular table.
///
/// ```
/// use plytree::{Score, Tree, games::TicTacToe, search::toolkit::BestLines};
///
/// let tree = Tree::new(TicTacToe::default());
/// let root = tree.root();
/// let child = root.children().next().expect("there are nine");
/// let grandchild = child.children().next().expect("there are eight");
///
/// let lines = BestLines::new();
/// lines.extend(&grandchild, Score::new(-5));
/// lines.extend(&child, Score::new(5));
/// assert_eq!(lines.take().map(|line| line.moves), Some(grandchild.line()));
/// ```
pub struct BestLines<M> {
    /// Each line is stored in reverse, last move first.
    by_ply: RefCell<Vec<Vec<M>>>,
    root_score: Cell<Score>,
}

impl<M: Copy> Default for BestLines<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Copy> BestLines<M> {
    /// With no line yet.
    pub fn new() -> Self {
        Self { by_ply: RefCell::default(), root_score: Cell::new(Score::ZERO) }
    }

    /// Records that `child` is its parent's best so far, by `score` as the parent sees it.
    #[inline]
    pub fn extend<G: Game<Move = M>>(&self, child: &Node<'_, G>, score: Score) {
        if let Some(above) = child.ply().checked_sub(1) {
            self.extend_by(above, child.last_move(), score);
        }
    }

    /// Records that `mv` is the best so far from the node at ply `above`.
    #[inline(never)]
    pub(super) fn extend_by(&self, above: u32, mv: Option<M>, score: Score) {
        let above = above as usize;
        let ply = above + 1;
        let mut lines = self.by_ply.borrow_mut();
        if lines.len() <= ply {
            lines.resize_with(ply + 1, Vec::new);
        }
        lines.swap(above, ply);
        lines[ply].clear();
        lines[above].extend(mv);
        if above == 0 {
            self.root_score.set(score);
        }
    }

    /// Forgets the line below a node at `ply`. Call this when the node has been refuted.
    #[inline]
    pub fn abandon(&self, ply: u32) {
        if let Some(line) = self.by_ply.borrow_mut().get_mut(ply as usize) {
            line.clear();
        }
    }

    /// Takes the root's line, if it has one, and forgets every line.
    pub fn take(&self) -> Option<Line<M>> {
        let mut moves = self.by_ply.take().into_iter().next()?;
        moves.reverse();
        (!moves.is_empty()).then(|| Line::new(self.root_score.get(), moves))
    }
}
