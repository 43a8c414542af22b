//! Continuation history: a move that has often caused a cut-off after some other move is likely to
//! do so again.

use std::cell::{Cell, OnceCell};
use std::marker::PhantomData;

use super::history::nudge;
use crate::rules::Game;
use crate::tree::Node;

/// Chess has too many pairs of moves for a slot each, so pairs share slots. This many suit a core's
/// cache.
const SLOTS: usize = 1 << 18;
/// Odd, and about `SLOTS` over the golden ratio, which spreads the earlier moves evenly.
const STRIDE: usize = 162_013;

/// A score for each move as a reply to the last move, and another as a sequel to the one before.
/// In a game with no [move codes](Game::MOVE_CODES) every score stays 0.
///
/// ```
/// use plytree::{Tree, games::ConnectFour, search::toolkit::Continuations};
///
/// let tree = Tree::new(ConnectFour::default());
/// let root = tree.root();
/// let [first, second, ..] = root.moves()[..] else { unreachable!() };
/// let after = |mv| root.child(mv).unwrap();
///
/// let continuations = Continuations::new();
/// continuations.add(&after(first), second, 300);
/// assert_eq!(continuations.get(&after(first), second), 300);
/// assert_eq!(continuations.get(&after(second), second), 0);
/// ```
#[derive(Clone)]
pub struct Continuations<G: Game> {
    /// Not allocated until the first update, since most searches make none.
    scores: OnceCell<Box<[Cell<i16>]>>,
    game: PhantomData<fn(G)>,
}

impl<G: Game> Default for Continuations<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Continuations<G> {
    /// With every score 0.
    pub fn new() -> Self {
        Self { scores: OnceCell::new(), game: PhantomData }
    }

    /// The sum of the two scores of `mv` at `node`.
    #[inline]
    pub fn get(&self, node: &Node<'_, G>, mv: G::Move) -> i32 {
        let Some(scores) = self.scores.get() else { return 0 };
        slots(node, mv).map(|slot| i32::from(scores[slot].get())).sum()
    }

    /// Moves both scores up or down, as [`MoveHistory::add`](super::MoveHistory::add) does.
    #[inline]
    pub fn add(&self, node: &Node<'_, G>, mv: G::Move, change: i32) {
        if node.rules().move_codes() == 0 {
            return;
        }
        let scores = self.scores.get_or_init(|| vec![Cell::new(0); SLOTS].into());
        for slot in slots(node, mv) {
            nudge(&scores[slot], change);
        }
    }
}

/// The slot of `mv` after each of the last two moves.
#[inline(always)]
fn slots<G: Game>(node: &Node<G>, mv: G::Move) -> impl Iterator<Item = usize> {
    let earlier_moves = [node.last_move(), node.parent().and_then(Node::last_move)];
    let side = node.turn().index();
    earlier_moves.into_iter().enumerate().filter_map(move |(age, earlier)| {
        let row = (G::encode(earlier?) * 2 + age) * 2 + side;
        Some(row.wrapping_mul(STRIDE).wrapping_add(G::encode(mv)) % SLOTS)
    })
}
