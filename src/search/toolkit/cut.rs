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
    pub(super) is_certain: bool,
    why: Cutoff<Infallible>,
}

impl Cut {
    /// A score that the search would probably have found. It proves nothing: a win or loss is
    /// taken as the best or worst heuristic score, and no result that rests on it is called solved.
    #[inline]
    pub fn guess(score: Score) -> Self {
        Self { score: Score::new(score.get()), is_certain: false, why: Cutoff::Step }
    }

    /// The score that a search to this depth would have found, or a true bound on it outside the
    /// window. A deeper search may find another.
    #[inline]
    pub fn sound(score: Score) -> Self {
        Self { is_certain: false, ..Self::certain(score) }
    }

    /// Like [`sound`](Self::sound), but true at any greater depth too, so that a position can be
    /// called solved by it. A score from [`Search::recall`](super::Search::recall) may be given
    /// here, since `recall` itself marks an inexact result.
    #[inline]
    pub fn certain(score: Score) -> Self {
        // No window could hold an infinite score.
        let most = Score::INFINITY.offset(-1);
        Self { score: score.clamp(-most, most), is_certain: true, why: Cutoff::Step }
    }

    /// The same cut, with the reason to show in counters and pictures.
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
