//! One tree, re-rooted as a game goes on.

use crate::book::Record;
use crate::rules::Game;
use crate::tree::Tree;

/// Follows a game. What lies below each move is kept, and the rest is freed without using the
/// player's time.
pub(crate) struct Trail<G: Game> {
    tree: Tree<G>,
    /// The tree one move ago, in case that move was only a guess that is now taken back.
    before: Option<Tree<G>>,
}

impl<G: Game> Trail<G> {
    pub(crate) fn new(tree: Tree<G>) -> Self {
        Self { tree, before: None }
    }

    pub(crate) fn tree(&self) -> &Tree<G> {
        &self.tree
    }

    /// Goes to the end of `game`, keeping as much of the tree as it can.
    #[cfg(feature = "files")]
    pub(crate) fn follow(&mut self, game: &Record<G>) -> crate::Result<()> {
        if !self.leads_to(game) && !self.take_back_for(game) {
            self.restart(game.start.clone());
        }
        let played = self.tree.history().moves().len();
        for &mv in &game.moves[played..] {
            self.advance(self.tree.play(mv)?);
        }
        Ok(())
    }

    /// Whether `game` is the one so far, or continues it.
    pub(super) fn leads_to(&self, game: &Record<G>) -> bool {
        leads_to(&self.tree, game)
    }

    /// Moves on to `next`, which is the present tree after a move.
    pub(super) fn advance(&mut self, next: Tree<G>) {
        let left = std::mem::replace(&mut self.tree, next);
        if let Some(older) = self.before.replace(left) {
            older.discard();
        }
    }

    /// Takes back the last move, if the game before it leads to `game`, and says whether it did.
    pub(super) fn take_back_for(&mut self, game: &Record<G>) -> bool {
        let Some(before) = self.before.take_if(|before| leads_to(before, game)) else {
            return false;
        };
        self.replace_tree(before);
        true
    }

    pub(crate) fn restart(&mut self, start: G) {
        self.begin_at(self.tree.restarted(start));
    }

    /// Goes back to the start of the game.
    pub(super) fn rewind(&mut self) {
        self.begin_at(self.tree.restarted_in_family(self.tree.history().start().clone()));
    }

    fn begin_at(&mut self, tree: Tree<G>) {
        self.replace_tree(tree);
        if let Some(before) = self.before.take() {
            before.discard();
        }
    }

    pub(crate) fn clear_cache(&self) {
        if let Some(cache) = self.tree.cache() {
            cache.clear();
        }
    }

    fn replace_tree(&mut self, tree: Tree<G>) {
        std::mem::replace(&mut self.tree, tree).discard();
    }
}

fn leads_to<G: Game>(tree: &Tree<G>, game: &Record<G>) -> bool {
    let history = tree.history();
    let start = history.start();
    // The hash is not enough: empty boards of different sizes often have the same hash.
    let is_same_start = start.hash() == game.start.hash()
        && start.plies_to_draw() == game.start.plies_to_draw()
        && start.rules_key() == game.start.rules_key()
        && *start.legal_moves() == *game.start.legal_moves();
    let first_moves = game.moves.iter().copied().take(history.moves().len());
    is_same_start && history.moves().eq(first_moves)
}
