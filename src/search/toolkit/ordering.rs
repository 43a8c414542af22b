//! Dynamic order: what a search has learned about which quiet moves refute.

use crate::rules::{Game, Side};
use crate::search::Depth;
use crate::tree::Node;

/// Killers are kept for this many plies, and wrap round beyond them.
const PLIES: usize = 256;
/// History scores stay within this, either way.
pub(in crate::search) const HISTORY_LIMIT: i32 = 16_384;

pub(in crate::search) struct Ordering<G: Game> {
    /// The last two refutations at each ply, for each side: a ply's parity does not tell the side.
    killers: Vec<[Option<G::Move>; 2]>,
    /// By side and move code.
    history: Vec<i16>,
    /// The last refutation of each move, by side and move code.
    counters: Vec<Option<G::Move>>,
}

impl<G: Game> Ordering<G> {
    pub(in crate::search) fn new() -> Self {
        Self {
            killers: vec![[None; 2]; 2 * PLIES],
            history: vec![0; 2 * G::MOVE_CODES],
            counters: vec![None; 2 * G::MOVE_CODES],
        }
    }

    /// Plies count from the root, so a new search's killers are not the last one's.
    pub(in crate::search) fn forget_killers(&mut self) {
        self.killers.fill([None; 2]);
    }

    #[inline]
    fn by_ply(ply: u32, side: Side) -> usize {
        ply as usize % PLIES * 2 + side.index()
    }

    #[inline]
    fn by_move(side: Side, mv: G::Move) -> usize {
        side.index() * G::MOVE_CODES + G::encode(mv)
    }

    #[inline]
    pub(in crate::search) fn killers(&self, ply: u32, side: Side) -> [Option<G::Move>; 2] {
        self.killers[Self::by_ply(ply, side)]
    }

    #[inline]
    pub(in crate::search) fn add_killer(&mut self, ply: u32, side: Side, mv: G::Move) {
        let killers = &mut self.killers[Self::by_ply(ply, side)];
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
    }

    #[inline]
    pub(in crate::search) fn history(&self, side: Side, mv: G::Move) -> i16 {
        self.history.get(Self::by_move(side, mv)).copied().unwrap_or(0)
    }

    /// Moves a history score up or down, by less as it nears its limit, so that old lessons fade.
    #[inline]
    pub(in crate::search) fn add_history(
        &mut self,
        side: Side,
        mv: G::Move,
        depth: Depth,
        refuted: bool,
    ) {
        if let Some(score) = self.history.get_mut(Self::by_move(side, mv)) {
            let size = (i32::from(depth.0) * 200 - 100).clamp(0, 1600);
            let step = if refuted { size } else { -size };
            *score += (step - i32::from(*score) * size / HISTORY_LIMIT) as i16;
        }
    }

    #[inline]
    pub(in crate::search) fn counter(&self, node: &Node<G>) -> Option<G::Move> {
        *self.counters.get(Self::by_move(node.turn(), node.last_move()?))?
    }

    #[inline]
    pub(in crate::search) fn add_counter(&mut self, node: &Node<G>, mv: G::Move) {
        let at = node.last_move().map(|last| Self::by_move(node.turn(), last));
        if let Some(counter) = at.and_then(|at| self.counters.get_mut(at)) {
            *counter = Some(mv);
        }
    }
}
