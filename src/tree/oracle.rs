//! Results that a tree is told, and need not search for. A tablebase gives them.

use super::Tree;
use crate::fitness::{Scale, Score};
use crate::rules::Game;

/// Knows the results of some positions.
pub(crate) trait Oracle<G: Game>: Send + Sync + 'static {
    /// A position's score for its mover, with distances from there, if it is known and no move clock
    /// could change it. Repetition is not allowed for.
    fn look_up(&self, state: &G, scale: Scale) -> Option<Score>;

    /// What these `moves` from the root of `tree` are worth in that game. It may take a search.
    fn advise(
        &self,
        tree: &Tree<G>,
        moves: &[G::Move],
        wants_one_line: bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Advice<G::Move>;
}

/// What an oracle says of the moves from a root.
pub(crate) struct Advice<M> {
    /// Exact, for the root's mover and with distances from the root. The best is first.
    pub(crate) scores: Vec<(M, Score)>,
    /// The moves that a search should leave out.
    pub(crate) needless: Vec<M>,
    /// The move to play, if the oracle was stopped before it knew which is best.
    pub(crate) last_resort: Option<M>,
}

impl<M: Copy + Eq> Advice<M> {
    pub(crate) fn score_of(&self, mv: M) -> Option<Score> {
        self.scores.iter().find(|&&(known, _)| known == mv).map(|&(_, score)| score)
    }
}
