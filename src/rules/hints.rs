//! Which hints a game gives. A technique that leans on a missing one would prune blindly.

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
    /// [`noisy_moves`](crate::Game::noisy_moves). Without them a quiet move may swing the fitness, or win.
    pub noisy_moves: bool,
    /// [`exchange_value`](crate::Game::exchange_value). Without it every move seems to gain nothing.
    pub exchange_values: bool,
    /// [`in_check`](crate::Game::in_check). Without it a side that looks far ahead may be about to lose.
    pub checks: bool,
    /// [`null_move`](crate::Game::null_move).
    pub null_moves: bool,
    /// [`threats`](crate::Game::threats).
    pub threats: bool,
}
