//! Which hints a game gives. A technique that leans on a missing one would prune blindly.
//!
//! A hint that is left at its default never reports anything, so a few seeded random games show
//! which hints a game implements.

use crate::rules::{Game, MoveList, Rng, Threat};

const MOST_POSITIONS: u32 = 2000;
const LONGEST_GAME: u32 = 200;

/// Which of the hints that pruning depends on a game gives.
///
/// ```
/// use plytree::games::{Chess, ConnectFour};
/// use plytree::search::toolkit::Hints;
///
/// assert!(Hints::of(&Chess::default()).checks);
/// assert!(!Hints::of(&ConnectFour::default()).checks);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// [`Game::noisy_moves`]. Without them a quiet move may swing the fitness, or win.
    pub noisy_moves: bool,
    /// [`Game::exchange_value`]. Without it every move seems to gain nothing.
    pub exchange_values: bool,
    /// [`Game::in_check`]. Without it a side that looks far ahead may be about to lose.
    pub checks: bool,
    /// [`Game::null_move`].
    pub null_moves: bool,
    /// [`Game::threats`].
    pub threats: bool,
}

impl Hints {
    /// The hints seen in 2,000 positions of seeded random games from `start`.
    pub fn of<G: Game>(start: &G) -> Self {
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
