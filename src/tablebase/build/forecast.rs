//! Telling that a game is far too large, without first filling the memory with its positions.
//!
//! It is the birthday problem. If a game has at most N positions, then among k that are drawn
//! independently, in any way, k² / 2N pairs or more are expected to be the same. If there are far
//! fewer pairs than that, the game has more than N positions.

use crate::rules::{Game, Rng};
use crate::tablebase::keying::{Keying, end_of};

/// Enough positions are drawn that this many pairs are expected, at the least, in a game that fits.
const EXPECTED_PAIRS: usize = 50;
/// A Poisson count with that mean is below this once in 10¹².
const TOO_FEW_PAIRS: usize = 10;
/// The random games are sampled `LOOKS` times, `PLIES_BETWEEN` plies apart.
const LOOKS: u32 = 5;
const PLIES_BETWEEN: u32 = 8;

/// Whether random play shows that more than `most` positions can be reached from `root`.
pub(super) fn shows_more_than<G: Game>(most: usize, root: &G, keying: Keying) -> bool {
    let draws = most.saturating_mul(2 * EXPECTED_PAIRS).isqrt() + 2;
    let mut rng = Rng::new(0);
    let mut games = vec![root.clone(); draws];
    (0..LOOKS).any(|_| {
        for state in &mut games {
            wander(state, &mut rng);
        }
        let mut keys: Vec<_> = games.iter().map(|state| keying.key(state)).collect();
        keys.sort_unstable();
        let runs = keys.chunk_by(PartialEq::eq).map(<[_]>::len);
        runs.map(|run| run * (run - 1) / 2).sum::<usize>() < TOO_FEW_PAIRS
    })
}

/// Plays random moves. One that would end the game is taken back, since short games are much alike.
fn wander<G: Game>(state: &mut G, rng: &mut Rng) {
    for _ in 0..PLIES_BETWEEN {
        let Some(mv) = rng.legal_move(state) else { return };
        let next = state.after(mv);
        if end_of(&next).is_none() {
            *state = next;
        }
    }
}
