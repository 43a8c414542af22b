//! The two sides, and how a game between them ends.

use std::ops::Not;

/// One of the two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Side {
    /// White in chess, X in tic-tac-toe.
    #[default]
    First,
    /// Black in chess, O in tic-tac-toe.
    Second,
}

impl Side {
    /// Both sides, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1, for indexing.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// The end of a game: who won, and by how much.
///
/// ```
/// use plytree::{Outcome, Side};
/// assert_eq!(Outcome::by_lead(-3), Outcome::win_by(Side::Second, 3));
/// assert_eq!(Outcome::by_lead(0), Outcome::DRAW);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Side>,
    margin: u16,
}

impl Outcome {
    /// Nobody won.
    pub const DRAW: Self = Self { winner: None, margin: 0 };
    /// Larger margins count as this one.
    pub const WIDEST_MARGIN: u32 = 32_767;

    /// A win with no margin, for a game that does not count points.
    #[inline]
    pub const fn win(winner: Side) -> Self {
        Self { winner: Some(winner), margin: 0 }
    }

    /// A win by `margin` points.
    #[inline]
    pub fn win_by(winner: Side, margin: u32) -> Self {
        Self { winner: Some(winner), margin: margin.min(Self::WIDEST_MARGIN) as u16 }
    }

    /// The outcome when the first side ends `lead` points ahead.
    #[inline]
    pub fn by_lead(lead: i32) -> Self {
        match lead {
            0 => Self::DRAW,
            1.. => Self::win_by(Side::First, lead.unsigned_abs()),
            _ => Self::win_by(Side::Second, lead.unsigned_abs()),
        }
    }

    /// Who won, if either did.
    #[inline]
    pub const fn winner(self) -> Option<Side> {
        self.winner
    }

    /// The winner's lead; 0 in a draw or a game that does not count points.
    #[inline]
    pub const fn margin(self) -> u32 {
        self.margin as u32
    }
}
