//! Sharing a game's time among its moves.

use std::time::Duration;

/// With no count of moves to go, the time left is shared as if among this many.
const HORIZON: u32 = 28;

/// One side's clock.
///
/// ```
/// use std::time::Duration;
/// let clock = plytree::player::Clock::new(Duration::from_secs(60)).moves_to_go(1);
/// let [soft, hard] = clock.share(20);
/// assert!(soft <= hard && hard < Duration::from_secs(60));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    pub(crate) left: Duration,
    pub(crate) increment: Duration,
    pub(crate) moves_to_go: Option<u32>,
    overhead: Duration,
}

impl Clock {
    /// Sudden death, with an overhead of 10 ms a move.
    pub fn new(left: Duration) -> Self {
        Self {
            left,
            increment: Duration::ZERO,
            moves_to_go: None,
            overhead: Duration::from_millis(10),
        }
    }

    /// The time added after each move.
    #[must_use]
    pub fn increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// The moves until more time is added.
    #[must_use]
    pub fn moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: Some(moves).filter(|&moves| moves > 0), ..self }
    }

    /// The time lost between the end of a search and the stopping of the clock.
    #[must_use]
    pub fn overhead(self, overhead: Duration) -> Self {
        Self { overhead, ..self }
    }

    /// The clock for the first move. If there is no base time, that move gets one increment.
    #[cfg(feature = "lab")]
    pub(crate) fn at_the_start(self) -> Self {
        if self.left.is_zero() { Self { left: self.increment, ..self } } else { self }
    }

    /// This clock after a move that took `spent`. The last move of a period starts `period` anew,
    /// and what is left carries over.
    #[cfg(feature = "lab")]
    pub(crate) fn after_move(self, spent: Duration, period: Self) -> Self {
        let left = self.left.saturating_sub(spent).saturating_add(self.increment);
        match self.moves_to_go {
            Some(1) => Self { left: left.saturating_add(period.left), ..period },
            moves => Self { left, moves_to_go: moves.map(|moves| moves - 1), ..self },
        }
    }

    /// The soft and hard time limits for a position with `choices` legal moves. No new work should
    /// start after the soft limit, and the search must end by the hard one.
    pub fn share(self, choices: usize) -> [Duration; 2] {
        let moves = self.moves_to_go.map_or(HORIZON, |moves| moves.min(HORIZON));

        // Reserves a few moves' overhead in case the machine is busy, but always leaves some time
        // to search.
        let in_hand = self.overhead.saturating_mul(moves.min(6));
        let least = self.left.saturating_sub(self.overhead) / 4;
        let usable = self.left.saturating_sub(in_hand).max(least);

        let gained = self.increment.saturating_sub(self.overhead);
        let fair = (usable / moves).saturating_add(gained);
        let most_fifths = if moves == 1 { 4 } else { 2 };
        let hard = fair.saturating_mul(3).min(usable / 5 * most_fifths);
        // An iteration costs about as much as all before it, so one begun at the soft limit ends
        // near `fair`.
        let soft = if choices > 1 { (fair / 10 * 7).min(hard) } else { Duration::ZERO };
        [soft, hard]
    }
}
