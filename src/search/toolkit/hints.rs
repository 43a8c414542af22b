//! Finding out which hints a game gives.
//!
//! A hint that is left at its default never reports anything, so a few seeded random games show
//! which hints a game implements.

use crate::rules::{Game, Hints, MoveList, Rng, Threat};

const MOST_POSITIONS: u32 = 2000;
const LONGEST_GAME: u32 = 200;

impl Hints {
    /// The hints that the game [declares](Game::declared_hints), or else those seen in 2,000 positions
    /// of seeded random games from `start`.
    pub fn of<G: Game>(start: &G) -> Self {
        if let Some(hints) = start.declared_hints() {
            return hints;
        }
        let mut hints = Self::default();
        let mut rng = Rng::new(0);
        let mut state = start.clone();
        for position in 1..=MOST_POSITIONS {
            hints.note(&state);
            if hints.noisy_moves && hints.exchange_values && hints.checks && hints.null_moves {
                break;
            }
            let goes_on = position % LONGEST_GAME != 0 && state.outcome().is_none();
            match rng.legal_move(&state) {
                Some(mv) if goes_on => state.play(mv),
                _ => state = start.clone(),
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
        if state.outcome().is_none() {
            self.null_moves = self.null_moves || state.null_move().is_some();
            self.threats = self.threats || state.threats(&mut MoveList::new()) != Threat::Unknown;
        }
    }
}
