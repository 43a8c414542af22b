//! The history heuristic (Schaeffer 1983): a move that has often caused a cut-off is likely to do
//! so again.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::rules::{Game, Side};

const LIMIT: i32 = 16_384;

/// A score for each side's moves, wherever they are played. In a game with no
/// [move codes](Game::MOVE_CODES) every score stays 0.
///
/// ```
/// use plytree::{Game, Side, games::ConnectFour, search::toolkit::MoveHistory};
///
/// let history = MoveHistory::new(&ConnectFour::default());
/// let mv = ConnectFour::default().legal_moves()[0];
/// history.add(Side::First, mv, 300);
/// assert_eq!(history.get(Side::First, mv), 300);
/// assert_eq!(history.get(Side::Second, mv), 0);
/// ```
#[derive(Clone)]
pub struct MoveHistory<G: Game> {
    scores: Vec<Cell<i16>>,
    game: PhantomData<fn(G)>,
}

impl<G: Game> MoveHistory<G> {
    /// Scores stay within this, either way.
    pub const LIMIT: i32 = LIMIT;

    /// For the moves of `game`, with every score 0.
    pub fn new(game: &G) -> Self {
        Self { scores: vec![Cell::new(0); 2 * game.move_codes()], game: PhantomData }
    }

    /// The move's score.
    #[inline]
    pub fn get(&self, side: Side, mv: G::Move) -> i16 {
        self.slot(side, mv).map_or(0, Cell::get)
    }

    /// Moves a score up or down, by less as it nears its limit, so that old results fade.
    #[inline]
    pub fn add(&self, side: Side, mv: G::Move, change: i32) {
        if let Some(slot) = self.slot(side, mv) {
            nudge(slot, change);
        }
    }

    #[inline]
    fn slot(&self, side: Side, mv: G::Move) -> Option<&Cell<i16>> {
        self.scores.get(2 * G::encode(mv) + side.index())
    }
}

#[inline(always)]
pub(super) fn nudge(slot: &Cell<i16>, change: i32) {
    let change = change.clamp(-LIMIT, LIMIT);
    let score = i32::from(slot.get());
    let fading = score * change.abs() / LIMIT;
    slot.set((score + change - fading) as i16);
}
