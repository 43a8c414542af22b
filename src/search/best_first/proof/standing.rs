//! What is known of a goal at one node, and what that rests on.

use plytree::{Score, Side};

use super::step::Numbers;

/// A win for `attacker`, by at least `margin`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Goal {
    pub(super) attacker: Side,
    pub(super) margin: u32,
}

impl Goal {
    /// The least score that meets the goal: the slowest win by its margin.
    pub(super) fn least_score(self) -> Score {
        Score::win(self.margin, u32::MAX)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// For the attacker's goal.
    pub(super) numbers: Numbers,
    /// Once proved, the attacker's score.
    pub(super) score: Score,
    /// Once proved, the plies from here along the proof's longest line. The score's distance covers
    /// only the line with the narrowest margin.
    pub(super) length: u16,
    /// Once refuted, what the refutation depends on.
    pub(super) basis: Basis,
}

impl Standing {
    pub(super) fn open(numbers: Numbers) -> Self {
        Self { numbers, ..Self::default() }
    }

    pub(super) fn proved(score: Score, length: u16) -> Self {
        Self { score, length, ..Self::open(Numbers::PROVED) }
    }

    pub(super) fn refuted(basis: Basis) -> Self {
        Self { basis, ..Self::open(Numbers::REFUTED) }
    }

    pub(super) fn is_proved(self) -> bool {
        self.numbers.proof == 0
    }

    pub(super) fn is_refuted(self) -> bool {
        self.numbers.disproof == 0
    }
}

/// What a refutation depends on besides its position. A basis that depends on less compares as
/// greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Basis {
    /// Whether it would hold with no horizon.
    pub(super) is_timeless: bool,
    /// The ply of the highest node on the path that a line of the refutation repeats.
    highest_ply: u8,
}

impl Default for Basis {
    fn default() -> Self {
        Self::RULES
    }
}

impl Basis {
    pub(super) const RULES: Self = Self { is_timeless: true, highest_ply: u8::MAX };
    pub(super) const HORIZON: Self = Self { is_timeless: false, ..Self::RULES };

    /// A draw that depends on the path, from its node at `ply` down.
    pub(super) fn path_from(ply: u32) -> Self {
        Self { highest_ply: ply.try_into().unwrap_or(u8::MAX), ..Self::RULES }
    }

    /// The basis of two refutations that are both needed.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            is_timeless: self.is_timeless && other.is_timeless,
            highest_ply: self.highest_ply.min(other.highest_ply),
        }
    }

    /// This basis as seen from a node at `ply`. A repetition of that node, or of one below it,
    /// happens by any path, so it is no longer a dependence.
    pub(super) fn seen_from(self, ply: u32) -> Self {
        if u32::from(self.highest_ply) < ply { self } else { Self { highest_ply: u8::MAX, ..self } }
    }

    pub(super) fn needs_the_path(self) -> bool {
        self.highest_ply < u8::MAX
    }
}
