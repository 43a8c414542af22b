//! The switches of `strong`.

use plytree::{Result, Spec};

/// A part of [`Strong`](super::Strong) that can be switched off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// Follow noisy moves past the horizon.
    Quiescence,
    /// Skip moves that lose their exchange, in quiescence and near the horizon.
    See,
    /// Cut off where even handing over the turn reaches beta.
    NullMove,
    /// Search late quiet moves less deeply, unless they then surprise.
    Reductions,
    /// Near the horizon, trust a fitness that is far outside the window.
    Futility,
    /// Near the horizon, skip the last quiet moves.
    LateMoves,
    /// Search a ply deeper after a check.
    Checks,
    /// Try early the quiet moves that last refuted at the same ply.
    Killers,
    /// Try early the quiet move that last refuted the opponent's move.
    Counters,
    /// Sort quiet moves by how often they have refuted.
    History,
    /// Start each iteration with a narrow window.
    Aspiration,
    /// In quiescence, skip moves whose exchange cannot lift the fitness to alpha.
    Delta,
    /// Search a ply less deeply where the table has no move.
    Unhinted,
    /// Prune by the table's score, where its bound corrects the fitness.
    Hindsight,
}

const KEYS: [(&str, Technique); 14] = [
    ("quiescence", Technique::Quiescence),
    ("see", Technique::See),
    ("null", Technique::NullMove),
    ("lmr", Technique::Reductions),
    ("futility", Technique::Futility),
    ("lmp", Technique::LateMoves),
    ("checks", Technique::Checks),
    ("killers", Technique::Killers),
    ("counters", Technique::Counters),
    ("history", Technique::History),
    ("aspiration", Technique::Aspiration),
    ("delta", Technique::Delta),
    ("iir", Technique::Unhinted),
    ("hindsight", Technique::Hindsight),
];

/// A set of techniques.
#[derive(Clone, Copy)]
pub(super) struct Techniques(u32);

impl Techniques {
    pub(super) const ALL: Self = Self(u32::MAX);

    pub(super) fn has(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }

    pub(super) fn with(self, technique: Technique, on: bool) -> Self {
        let bit = 1 << technique as u32;
        Self(if on { self.0 | bit } else { self.0 & !bit })
    }

    pub(super) fn configured(mut self, spec: &mut Spec) -> Result<Self> {
        for (key, technique) in KEYS {
            let on = spec.switch(key, self.has(technique))?;
            self = self.with(technique, on);
        }
        Ok(self)
    }
}
