//! A node's moves as lists. A retained node has them, and does not ask the game again.

use super::Node;
use crate::rules::{Game, MoveList};

impl<G: Game> Node<'_, G> {
    /// The moves to its [children](Self::children), in their order.
    pub fn moves(&self) -> MoveList<G::Move> {
        if self.cursor().is_viewing() {
            return self.children().filter_map(|child| child.last_move()).collect();
        }
        let mut generated = MoveList::new();
        let (moves, stages) = match self.expand() {
            Some(memo) => (memo.moves(), memo.stages),
            None => {
                let stages = self.generate(&mut generated);
                (&*generated, stages)
            }
        };
        let (noisy, quiet) = moves.split_at(stages.noisy as usize);
        let (early, late) = noisy.split_at(stages.early as usize);
        early.iter().chain(quiet).chain(late).copied().collect()
    }

    /// All the legal moves, including any that a view hides. Their order depends on what is
    /// retained, so use [`moves`](Self::moves) where it matters.
    #[inline]
    pub fn legal_moves(&self) -> MoveList<G::Move> {
        match self.expand() {
            Some(memo) => memo.moves().iter().copied().collect(),
            None => self.state().legal_moves(),
        }
    }

    /// Whether `mv` is legal here, even if a view hides it.
    pub fn is_legal(&self, mv: G::Move) -> bool {
        self.place_of(mv, self.expand()).is_some()
    }

    /// Gives `look` the noisy moves and then the quiet ones, in the game's own order. In a game
    /// that has no [codes](Game::MOVE_CODES), an index into that list stands for a move. Call this
    /// only for such a game.
    pub(crate) fn with_unsorted_moves<T>(&self, look: impl FnOnce(&[G::Move]) -> T) -> T {
        if let Some(memo) = self.expand() {
            return look(memo.unsorted_moves());
        }
        let mut moves = MoveList::new();
        self.state().noisy_moves(&mut moves);
        self.state().quiet_moves(&mut moves);
        look(&moves)
    }
}
