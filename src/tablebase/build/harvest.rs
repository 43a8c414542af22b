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
pub(super) struct Harvest<G> {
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

/// The harvest of each batch, in order. The helpers start on them at once, and this thread joins in
/// when it has done `meanwhile`.
pub(super) fn gather<G: Game>(
    batches: Vec<Vec<G>>,
    keying: Keying,
    helpers: usize,
    meanwhile: impl FnOnce(),
) -> Result<Vec<Harvest<G>>> {
    let queue = Mutex::new(batches.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || -> Vec<_> {
        std::iter::from_fn(next).map(|(at, batch)| (at, Harvest::of(&batch, keying))).collect()
    };
    let mut harvests = thread::scope(|scope| {
        // One that cannot be started leaves its share to the others.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(start).collect();
        meanwhile();
        let mut harvests = work();
        for helper in helpers {
            harvests.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        harvests
    });
    sort::by_key(&mut harvests, |&(at, _)| at);
    harvests.into_iter().map(|(_, harvest)| harvest).collect()
}

pub(super) fn key_of<G: Game>(state: &G, keying: Keying) -> Result<u64> {
    let Some(key) = keying.key(state) else {
        bail!("the root has a compact_key, and a later position has none");
    };
    Ok(key)
}

impl<G: Game> Harvest<G> {
    fn of(batch: &[G], keying: Keying) -> Result<Self> {
        let mut harvest = Self { expansions: Vec::new(), arrivals: Vec::new(), keys: Vec::new() };
        for state in batch {
            let expansion = match end_of(state) {
                Some(outcome) => Expansion::End(Rank::of(outcome, state.turn())),
                None => harvest.play_moves(state, keying)?,
            };
            harvest.expansions.push(expansion);
        }
        Ok(harvest)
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
