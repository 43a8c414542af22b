//! Playing a stored game again. A change to a player may show only in a whole game.

use crate::Result;

/// What came of playing an entry of a file again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lab) enum Replay {
    Same,
    Different,
    /// Its play depends on the clock, on threads or on an outside engine.
    Unrepeatable,
}

impl Replay {
    /// Plays the stored game again. If the result differs, the game is played once more. If the two
    /// new games differ as well, the players are random beyond their seed, and the replay shows
    /// nothing.
    pub(in crate::lab) fn of<Game>(
        stored: &Game,
        mut play: impl FnMut() -> Result<Game>,
        is_same: impl Fn(&Game, &Game) -> bool,
    ) -> Result<Self> {
        let again = play()?;
        Ok(if is_same(stored, &again) {
            Self::Same
        } else if is_same(&again, &play()?) {
            Self::Different
        } else {
            Self::Unrepeatable
        })
    }
}
