//! Which hints a game gives. A technique that leans on a missing one would prune blindly.
//!
//! A hint that is left at its default never speaks, so a few seeded random games tell.

use crate::rules::{Game, MoveList, Rng};

const MOST_POSITIONS: u32 = 2000;
const LONGEST_GAME: u32 = 200;

#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    /// Without them a quiet move may swing the fitness, or win.
    pub(super) noisy_moves: bool,
    /// Without them every move seems to gain nothing.
    pub(super) exchange_values: bool,
    /// Without them a side that looks far ahead may be about to lose.
    pub(super) checks: bool,
}

impl Hints {
    /// The hints seen in random games from `start`.
    pub(super) fn of<G: Game>(start: &G) -> Self {
        let mut hints = Self::default();
        let mut rng = Rng::new(0);
        let mut state = start.clone();
        for position in 1..=MOST_POSITIONS {
            hints.note(&state);
            if hints.noisy_moves && hints.exchange_values && hints.checks {
                break;
            }
            let goes_on = position % LONGEST_GAME != 0 && state.outcome().is_none();
            match rng.legal_move(&state).filter(|_| goes_on) {
                Some(mv) => state.play(mv),
                None => state = start.clone(),
            }
        }
        hints
    }

    fn note<G: Game>(&mut self, state: &G) {
        let mut noisy = MoveList::new();
        state.noisy_moves(&mut noisy);
        self.noisy_moves |= !noisy.is_empty();
        self.exchange_values |= noisy.iter().any(|&mv| state.exchange_value(mv) != 0);
        self.checks |= state.in_check();
    }
}
