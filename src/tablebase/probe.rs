//! The value of a position in a real game, where a move clock runs and positions may repeat.

use ahash::HashSet;

use super::ranking::Wanted;
use super::referee::Referee;
use super::{PositionValue, Tablebase};
use crate::rules::{Game, Hash, Outcome};
use crate::tree::Tree;

impl<G: Game> Tablebase<G> {
    /// The value of a position of its game, if the table holds that position.
    ///
    /// It allows for the position's move clock. If the clock might run out before the win, it
    /// searches, which can take seconds.
    pub fn probe(&self, state: &G) -> Option<PositionValue> {
        self.value_avoiding(state, HashSet::default())
    }

    /// Like [`probe`](Self::probe), for the root of `tree`. It allows for the positions that have
    /// occurred in that game, whose third occurrence draws.
    pub fn probe_in(&self, tree: &Tree<G>) -> Option<PositionValue> {
        if tree.outcome() == Some(Outcome::DRAW) {
            return self.stored(tree.state()).map(PositionValue::drawn);
        }
        self.value_avoiding(tree.state(), tree.seen_twice())
    }

    fn value_avoiding(&self, state: &G, seen_twice: HashSet<Hash>) -> Option<PositionValue> {
        let stored = self.stored(state)?;
        if state.outcome() == Some(Outcome::DRAW) {
            return Some(stored.drawn());
        }
        let Some(plies @ 1..) = stored.plies else { return Some(stored) };
        if seen_twice.is_empty() && self.beats_the_clock(plies, state) {
            return Some(stored);
        }
        let mut referee = Referee::new(self, seen_twice, &|| false);
        let ranking = referee.rank(&referee.start(state), self.stored_moves(state)?, Wanted::Best);
        ranking.moves.first()?.real
    }

    /// Like [`moves`](Self::moves), for the root of `tree`. It allows for the positions that have
    /// occurred in that game, so always playing the first move of the list is perfect play.
    pub fn moves_in(&self, tree: &Tree<G>) -> Option<Vec<(G::Move, PositionValue)>> {
        self.real_moves(tree.state(), &mut Referee::new(self, tree.seen_twice(), &|| false))
    }

    /// Like [`moves_in`](Self::moves_in), but it gives up once it `is_late`.
    #[cfg(feature = "explore")]
    pub(crate) fn moves_in_time(
        &self,
        tree: &Tree<G>,
        is_late: &dyn Fn() -> bool,
    ) -> Option<Vec<(G::Move, PositionValue)>> {
        self.real_moves(tree.state(), &mut Referee::new(self, tree.seen_twice(), is_late))
    }

    /// Each move of a position that it holds, with its value for the side that makes it, and the
    /// best first. It allows for the move clock, as [`probe`](Self::probe) does.
    ///
    /// ```
    /// use plytree::tablebase::Tablebase;
    /// use plytree::{Notation, Tree, games::TicTacToe};
    ///
    /// let tree = Tree::new(TicTacToe::default()).play_line("a1 a2 b1 b2")?;
    /// let (best, entry) = Tablebase::build(&tree)?.moves(tree.state()).unwrap()[0];
    /// assert_eq!(tree.state().write_move(best), "c1");
    /// assert_eq!(entry.plies, Some(1));
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn moves(&self, state: &G) -> Option<Vec<(G::Move, PositionValue)>> {
        self.real_moves(state, &mut Referee::new(self, HashSet::default(), &|| false))
    }
}
