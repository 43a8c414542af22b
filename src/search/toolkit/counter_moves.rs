//! Counter-moves (Uiterwijk 1992): many moves have a natural reply, wherever they are played.

use std::cell::Cell;

use crate::rules::Game;
use crate::tree::Node;

/// The last refutation of each move. A game with no [move codes](Game::MOVE_CODES) has none.
///
/// ```
/// use plytree::{Tree, games::ConnectFour, search::toolkit::CounterMoves};
///
/// let tree = Tree::new(ConnectFour::default());
/// let early = tree.play_line("4")?;
/// let late = tree.play_line("1 2 4")?;
/// let reply = early.root().moves()[0];
///
/// let counters = CounterMoves::new(tree.state());
/// counters.add(&early.root(), reply);
/// assert_eq!(counters.get(&late.root()), Some(reply));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone)]
pub struct CounterMoves<G: Game> {
    /// By move code and side.
    replies: Vec<Cell<Option<G::Move>>>,
}

impl<G: Game> CounterMoves<G> {
    /// For the moves of `game`, with no refutation yet.
    pub fn new(game: &G) -> Self {
        Self { replies: vec![Cell::new(None); 2 * game.move_codes()] }
    }

    /// The last refutation of the move that led to `node`.
    #[inline]
    pub fn get(&self, node: &Node<'_, G>) -> Option<G::Move> {
        self.slot(node)?.get()
    }

    /// Records that `reply` refuted the move that led to `node`.
    #[inline]
    pub fn add(&self, node: &Node<'_, G>, reply: G::Move) {
        if let Some(slot) = self.slot(node) {
            slot.set(Some(reply));
        }
    }

    #[inline]
    fn slot(&self, node: &Node<G>) -> Option<&Cell<Option<G::Move>>> {
        let code = G::encode(node.last_move()?);
        self.replies.get(2 * code + node.turn().index())
    }
}
