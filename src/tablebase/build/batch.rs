//! Positions that wait to be expanded. This is the only part of a build that knows their type.

use std::any::Any;

use crate::Result;
use crate::error::bail;
use crate::rules::Game;
use crate::tablebase::keying::{Keying, end_of};
use crate::tablebase::values::Rank;

/// Positions of one game, stored under that game's own type.
pub(crate) struct Positions(pub(super) Box<dyn Batch>);

impl Positions {
    pub(crate) fn of<G: Game>(position: G) -> Self {
        Self(Box::new(vec![position]))
    }
}

pub(super) trait Batch: Any + Send {
    /// Plays every move of every position.
    fn expand(&self, keying: Keying) -> Result<ExpandedBatch>;

    /// An empty batch of the same game.
    fn sibling(&self, capacity: usize) -> Positions;

    /// Copies in the positions at some `places` in `other`, until this batch is full. It gives the
    /// places that are left.
    fn fill<'p>(&mut self, other: &dyn Batch, places: &'p [usize]) -> &'p [usize];

    fn bytes_a_position(&self) -> usize;
}

/// What a batch of positions leads to.
pub(super) struct ExpandedBatch {
    pub(super) expansions: Vec<Expansion>,
    /// For the moves of each position in turn: the move, the position after it, and that one's key.
    pub(super) arrivals: Vec<Arrival>,
    pub(super) positions: Positions,
    pub(super) keys: Vec<u64>,
}

pub(super) enum Expansion {
    End(Rank),
    Moves(usize),
}

pub(super) struct Arrival {
    pub(super) keeps_turn: bool,
    /// 0 if a player chose the move.
    pub(super) odds: u32,
}

pub(super) fn key_of<G: Game>(state: &G, keying: Keying) -> Result<u64> {
    let Some(key) = keying.key(state) else {
        bail!("the root has a compact_key, and a later position has none");
    };
    Ok(key)
}

impl<G: Game> Batch for Vec<G> {
    fn expand(&self, keying: Keying) -> Result<ExpandedBatch> {
        let mut expansions = Vec::new();
        let mut arrivals = Vec::new();
        let mut positions = Self::new();
        let mut keys = Vec::new();
        for state in self {
            if let Some(outcome) = end_of(state) {
                expansions.push(Expansion::End(Rank::of(outcome, state.turn())));
                continue;
            }
            let moves = state.legal_moves();
            if moves.is_empty() {
                bail!("a position has no move and no outcome: lab::check_game can say which");
            }
            expansions.push(Expansion::Moves(moves.len()));
            for &mv in moves.iter() {
                let next = state.after(mv);
                let odds = if state.is_chance() { state.odds(mv).max(1) } else { 0 };
                keys.push(key_of(&next, keying)?);
                arrivals.push(Arrival { keeps_turn: next.turn() == state.turn(), odds });
                positions.push(next);
            }
        }
        Ok(ExpandedBatch { expansions, arrivals, positions: Positions(Box::new(positions)), keys })
    }

    fn sibling(&self, capacity: usize) -> Positions {
        Positions(Box::new(Self::with_capacity(capacity)))
    }

    fn fill<'p>(&mut self, other: &dyn Batch, places: &'p [usize]) -> &'p [usize] {
        let other: &Self = (other as &dyn Any).downcast_ref().expect("a build has one game");
        let (taken, left) = places.split_at(places.len().min(self.capacity() - self.len()));
        self.extend(taken.iter().map(|&at| other[at].clone()));
        left
    }

    fn bytes_a_position(&self) -> usize {
        size_of::<G>()
    }
}
