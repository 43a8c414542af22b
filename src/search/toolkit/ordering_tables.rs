//! What one thread has learned about which moves refute.

use super::continuations::Continuations;
use super::counter_moves::CounterMoves;
use super::history::MoveHistory;
use super::killers::Killers;
use crate::rules::Game;

/// The tables for dynamic move ordering. The steps of one thread share them, so one step may update
/// a table that another reads.
///
/// ```
/// use plytree::{Side, games::TicTacToe, search::toolkit::OrderingTables};
///
/// let ordering_tables = OrderingTables::new(&TicTacToe::default());
/// assert_eq!(ordering_tables.killers().get(0, Side::First), [None, None]);
/// ```
#[derive(Clone)]
pub struct OrderingTables<G: Game> {
    killers: Killers<G::Move>,
    history: MoveHistory<G>,
    counter_moves: CounterMoves<G>,
    continuations: Continuations<G>,
    pub(super) move_codes: usize,
}

impl<G: Game> OrderingTables<G> {
    /// For the moves of `game`, with nothing learned.
    pub fn new(game: &G) -> Self {
        Self {
            killers: Killers::new(),
            history: MoveHistory::new(game),
            counter_moves: CounterMoves::new(game),
            continuations: Continuations::new(),
            move_codes: game.move_codes(),
        }
    }

    /// The killers.
    #[inline]
    pub fn killers(&self) -> &Killers<G::Move> {
        &self.killers
    }

    /// The history scores.
    #[inline]
    pub fn history(&self) -> &MoveHistory<G> {
        &self.history
    }

    /// The counter-moves.
    #[inline]
    pub fn counter_moves(&self) -> &CounterMoves<G> {
        &self.counter_moves
    }

    /// The continuation history.
    #[inline]
    pub fn continuations(&self) -> &Continuations<G> {
        &self.continuations
    }
}
