//! The game so far, in persistent collections that are updated once a move.

use std::sync::Arc;

use super::recent::Recent;
use crate::rules::{Game, Hash};

/// Where a game started, and the moves played since.
#[derive(Clone)]
pub struct History<G: Game> {
    start: Arc<G>,
    moves: Arc<im::Vector<G::Move>>,
    pub(super) recent: Recent,
}

impl<G: Game> History<G> {
    pub(super) fn new(start: G) -> Self {
        Self { start: Arc::new(start), moves: Arc::default(), recent: Recent::default() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The moves played, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = G::Move> + ExactSizeIterator {
        self.moves.iter().copied()
    }

    /// The moves played since `earlier`, if this game continues that one.
    pub fn moves_since(&self, earlier: &Self) -> Option<Vec<G::Move>> {
        let played = earlier.moves.len();
        let continues = Arc::ptr_eq(&self.start, &earlier.start)
            && self.moves().take(played).eq(earlier.moves());
        continues.then(|| self.moves().skip(played).collect())
    }

    /// The history after `mv` has led from a position with the hash `left` to `reached`.
    pub(super) fn then(&self, mv: G::Move, left: impl FnOnce() -> Hash, reached: &G) -> Self {
        let mut moves = im::Vector::clone(&self.moves);
        moves.push_back(mv);
        let recent = match reached.reversible_plies() {
            0 => Recent::default(),
            reach => self.recent.then(left(), reach as usize),
        };
        Self { start: self.start.clone(), moves: Arc::new(moves), recent }
    }
}
