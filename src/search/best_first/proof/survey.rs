//! What a node's children add up to.

use super::step::{NEVER, Numbers};

/// Keeps a number from passing for a proof or a refutation.
pub(super) fn undecided(number: u32) -> u32 {
    number.clamp(1, NEVER - 1)
}

/// Its numbers are for the mover's own aim.
pub(super) struct Survey {
    /// The mover needs one child to go its way, and its opponent needs them all.
    pub(super) numbers: Numbers,
    /// The place of the child that is cheapest to prove, and the cost of the next.
    pub(super) cheapest: usize,
    pub(super) runner_up: u32,
}

impl Survey {
    pub(super) fn of(children: impl Iterator<Item = Numbers>) -> Self {
        let mut survey = Self { numbers: Numbers::REFUTED, cheapest: 0, runner_up: NEVER };
        for (at, Numbers { proof, disproof }) in children.enumerate() {
            if proof < survey.numbers.proof {
                survey.runner_up = survey.numbers.proof;
                survey.numbers.proof = proof;
                survey.cheapest = at;
            } else {
                survey.runner_up = survey.runner_up.min(proof);
            }
            survey.numbers.disproof = survey.numbers.disproof.saturating_add(disproof);
        }
        survey
    }
}
