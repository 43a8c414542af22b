//! Playing the moves of positions: the part of a build that threads share.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::Result;
use crate::error::bail;
use crate::rules::Game;
use crate::sort;
use crate::tablebase::keying::{Keying, end_of};
use crate::tablebase::values::Rank;

/// What became of a batch of positions.
pub(super) struct ExpandedBatch<G> {
    pub(super) expansions: Vec<Expansion>,
    /// The moves of each position in turn, and the keys that they lead to.
    pub(super) arrivals: Vec<Arrival<G>>,
    pub(super) keys: Vec<u64>,
}

pub(super) enum Expansion {
    End(Rank),
    Moves(usize),
}

pub(super) struct Arrival<G> {
    pub(super) state: G,
    pub(super) keeps_turn: bool,
    /// 0 if a player chose the move.
    pub(super) odds: u32,
}

/// What each batch leads to, in order. The helpers start on them at once, and this thread joins in
/// when it has done `meanwhile`.
pub(super) fn gather<G: Game>(
    batches: Vec<Vec<G>>,
    keying: Keying,
    helpers: usize,
    meanwhile: impl FnOnce(),
) -> Result<Vec<ExpandedBatch<G>>> {
    let queue = Mutex::new(batches.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || -> Vec<_> {
        std::iter::from_fn(next)
            .map(|(at, batch)| (at, ExpandedBatch::of(&batch, keying)))
            .collect()
    };
    let mut expanded_batches = thread::scope(|scope| {
        // A helper that cannot be started leaves its share to the others.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(start).collect();
        meanwhile();
        let mut expanded_batches = work();
        for helper in helpers {
            expanded_batches.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        expanded_batches
    });
    sort::by_key(&mut expanded_batches, |&(at, _)| at);
    expanded_batches.into_iter().map(|(_, expanded)| expanded).collect()
}

pub(super) fn key_of<G: Game>(state: &G, keying: Keying) -> Result<u64> {
    let Some(key) = keying.key(state) else {
        bail!("the root has a compact_key, and a later position has none");
    };
    Ok(key)
}

impl<G: Game> ExpandedBatch<G> {
    fn of(batch: &[G], keying: Keying) -> Result<Self> {
        let mut expanded = Self { expansions: Vec::new(), arrivals: Vec::new(), keys: Vec::new() };
        for state in batch {
            let expansion = match end_of(state) {
                Some(outcome) => Expansion::End(Rank::of(outcome, state.turn())),
                None => expanded.play_moves(state, keying)?,
            };
            expanded.expansions.push(expansion);
        }
        Ok(expanded)
    }

    fn play_moves(&mut self, state: &G, keying: Keying) -> Result<Expansion> {
        let moves = state.legal_moves();
        if moves.is_empty() {
            bail!("a position has no move and no outcome: lab::check_game can say which");
        }
        for &mv in moves.iter() {
            let next = state.after(mv);
            let odds = if state.is_chance() { state.odds(mv).max(1) } else { 0 };
            self.keys.push(key_of(&next, keying)?);
            self.arrivals.push(Arrival {
                keeps_turn: next.turn() == state.turn(),
                odds,
                state: next,
            });
        }
        Ok(Expansion::Moves(moves.len()))
    }
}
