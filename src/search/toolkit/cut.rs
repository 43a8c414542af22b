//! A step's reason to search a node no further.

use std::convert::Infallible;

use crate::fitness::Score;
use crate::search::Cutoff;

/// A score that stands in for a search.
///
/// ```
/// use plytree::{Score, search::toolkit::Cut};
///
/// assert!(Cut::sound(Score::win(0, 3)).score().is_proven());
/// assert!(!Cut::guess(Score::win(0, 3)).score().is_proven());
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Cut {
    score: Score,
    pub(super) is_guess: bool,
    why: Cutoff<Infallible>,
}

impl Cut {
    /// A score that the search would probably have found. It proves nothing: a win or loss is
    /// taken as the best or worst heuristic score, and no result that rests on it is called solved.
    #[inline]
    pub fn guess(score: Score) -> Self {
        Self { score: Score::new(score.get()), is_guess: true, why: Cutoff::Step }
    }

    /// A score that the search would certainly have found, or a true bound outside the window.
    #[inline]
    pub fn sound(score: Score) -> Self {
        Self { score, is_guess: false, why: Cutoff::Step }
    }

    /// The same, with the reason that counters and pictures give.
    #[inline]
    #[must_use]
    pub fn because(self, why: Cutoff<Infallible>) -> Self {
        Self { why, ..self }
    }

    /// The score.
    #[inline]
    pub fn score(self) -> Score {
        self.score
    }

    #[inline]
    pub(super) fn reason<M>(self) -> Cutoff<M> {
        match self.why {
            Cutoff::Table => Cutoff::Table,
            Cutoff::Fitness => Cutoff::Fitness,
            Cutoff::NullMove => Cutoff::NullMove,
            Cutoff::Bounds => Cutoff::Bounds,
            Cutoff::Step => Cutoff::Step,
        }
    }
}
