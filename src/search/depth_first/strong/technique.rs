//! The switches of `strong`.

use plytree::tree::Order;
use plytree::{Game, Result, Spec};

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
    /// Search late quiet moves less deeply, and again at full depth if they beat alpha.
    Reductions,
    /// Near the horizon, trust a fitness that is far outside the window.
    Futility,
    /// Near the horizon, skip the last quiet moves.
    LateMoves,
    /// Search a ply deeper after a check.
    Checks,
    /// The killer heuristic: try early the quiet moves that last caused a cut-off at the same ply.
    Killers,
    /// Try early the quiet move that last refuted the opponent's move.
    Counters,
    /// The history heuristic: sort quiet moves by how often they have caused cut-offs.
    History,
    /// Start each iteration with a narrow aspiration window.
    Aspiration,
    /// In quiescence, skip moves whose exchange cannot lift the fitness to alpha.
    Delta,
    /// Search a ply less deeply where the transposition table has no move.
    InternalIterativeReduction,
    /// Prune by the transposition table's score, where its bound corrects the fitness.
    Hindsight,
    /// Search a ply deeper after a move that is far better than the rest.
    Singular,
    /// Also keep history scores for each move as a follow-up to each of the last two moves.
    Continuations,
}

const KEYS: [(&str, Technique); 16] = [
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
    ("iir", Technique::InternalIterativeReduction),
    ("hindsight", Technique::Hindsight),
    ("singular", Technique::Singular),
    ("continuations", Technique::Continuations),
];

/// The techniques of dynamic move ordering.
const DYNAMIC: [Technique; 3] = [Technique::Killers, Technique::Counters, Technique::History];

/// A set of techniques, a bit each.
#[derive(Clone, Copy)]
pub(super) struct Techniques {
    on: u32,
    /// The techniques that a caller has explicitly switched on or off.
    chosen: u32,
}

impl Techniques {
    pub(super) const ALL: Self = Self { on: u32::MAX, chosen: 0 };

    pub(super) fn has(self, technique: Technique) -> bool {
        self.on & bit(technique) != 0
    }

    pub(super) fn with(self, technique: Technique, on: bool) -> Self {
        let bit = bit(technique);
        Self { on: if on { self.on | bit } else { self.on & !bit }, chosen: self.chosen | bit }
    }

    /// Switches off dynamic move ordering if `order` wants none, except for techniques that a
    /// caller chose.
    pub(super) fn under<G: Game>(mut self, order: &dyn Order<G>) -> Self {
        for technique in DYNAMIC {
            if !order.wants_dynamic() && self.chosen & bit(technique) == 0 {
                self = self.with(technique, false);
            }
        }
        self
    }

    pub(super) fn configured(mut self, spec: &mut Spec) -> Result<Self> {
        for (key, technique) in KEYS {
            if let Some(on) = spec.switch_if_given(key, self.has(technique))? {
                self = self.with(technique, on);
            }
        }
        Ok(self)
    }
}

fn bit(technique: Technique) -> u32 {
    1 << technique as u32
}
