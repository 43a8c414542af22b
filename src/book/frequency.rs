//! The static order by how often a move occurs in an archive.

use std::sync::Arc;

use super::Book;
use crate::Result;
use crate::rules::Game;
use crate::tree::{Order, Tree, sort_by_priority};

/// Sorts moves by how often their side, piece and code occur anywhere in a book, and then, stably,
/// by another order: so captures still go by their value.
pub struct ByFrequency<G: Game> {
    /// By piece, then side, then move code.
    counts: Vec<i32>,
    then: Arc<dyn Order<G>>,
}

impl<G: Game> ByFrequency<G> {
    /// Counts the moves of `book`. The counts break ties in `tree`'s present order.
    ///
    /// # Errors
    /// If the game has no move codes, or the book has no lines.
    pub fn new(book: &Book<G>, tree: &Tree<G>) -> Result<Self> {
        if tree.state().move_codes() == 0 {
            return Err(crate::Error::unsupported("the order by frequency needs move codes"));
        }
        if book.games() == 0 {
            return Err(crate::Error::new("the order by frequency needs a book of games or lines"));
        }
        let mut counts: Vec<i32> = Vec::new();
        book.for_each_move(|state, candidate| {
            let at = Self::place(state, candidate.mv);
            if counts.len() <= at {
                counts.resize(at + 1, 0);
            }
            let games = i32::try_from(candidate.games).unwrap_or(i32::MAX);
            counts[at] = counts[at].saturating_add(games);
        });
        Ok(Self { counts, then: tree.shared_order() })
    }

    fn place(state: &G, mv: G::Move) -> usize {
        let kind = usize::from(state.piece_moved(mv)) * 2 + state.turn().index();
        kind * state.move_codes() + G::encode(mv)
    }

    fn sort(&self, state: &G, moves: &mut [G::Move]) {
        sort_by_priority(moves, |mv| self.counts.get(Self::place(state, mv)).copied().unwrap_or(0));
    }
}

impl<G: Game> Order<G> for ByFrequency<G> {
    fn sort_noisy(&self, state: &G, moves: &mut [G::Move]) -> usize {
        self.sort(state, moves);
        self.then.sort_noisy(state, moves)
    }

    fn sort_quiet(&self, state: &G, moves: &mut [G::Move]) {
        self.sort(state, moves);
        self.then.sort_quiet(state, moves);
    }

    fn wants_dynamic(&self) -> bool {
        self.then.wants_dynamic()
    }
}
