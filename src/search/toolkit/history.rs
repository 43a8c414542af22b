//! The history heuristic (Schaeffer 1983): a move that has often refuted is likely to again.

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
/// let history = MoveHistory::<ConnectFour>::new();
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

impl<G: Game> Default for MoveHistory<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> MoveHistory<G> {
    /// Scores stay within this, either way.
    pub const LIMIT: i32 = LIMIT;

    /// With every score 0.
    pub fn new() -> Self {
        Self { scores: vec![Cell::new(0); 2 * G::MOVE_CODES], game: PhantomData }
    }

    /// The move's score.
    #[inline]
    pub fn get(&self, side: Side, mv: G::Move) -> i16 {
        self.slot(side, mv).map_or(0, Cell::get)
    }

    /// Moves a score up or down, by less as it nears its limit, so that old lessons fade.
    #[inline]
    pub fn add(&self, side: Side, mv: G::Move, change: i32) {
        if let Some(slot) = self.slot(side, mv) {
            nudge(slot, change);
        }
    }

    #[inline]
    fn slot(&self, side: Side, mv: G::Move) -> Option<&Cell<i16>> {
        if G::MOVE_CODES == 0 {
            return None;
        }
        self.scores.get(side.index() * G::MOVE_CODES + G::encode(mv))
    }
}

#[inline(always)]
pub(super) fn nudge(slot: &Cell<i16>, change: i32) {
    let change = change.clamp(-LIMIT, LIMIT);
    let score = i32::from(slot.get());
    let fading = score * change.abs() / LIMIT;
    slot.set((score + change - fading) as i16);
}
