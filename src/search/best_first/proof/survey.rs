//! What a node's children add up to.

use std::cmp::Reverse;

use plytree::{Game, Node};

use super::standing::{Basis, Standing};
use super::step::{NEVER, Numbers};

/// Clamps a number so that it cannot be mistaken for a proof or a refutation.
pub(super) fn undecided(number: u32) -> u32 {
    number.clamp(1, NEVER - 1)
}

/// A summary of a node's children. Its numbers are for the mover's own aim.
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

/// A node's standing, and the move that decides it or is the cheapest.
pub(super) struct Choice<M> {
    pub(super) mv: Option<M>,
    pub(super) standing: Standing,
}

/// A move, and the standing of the node that it leads to.
pub(super) type Child<M> = (M, Standing);

/// The standing of a node that its children have solved.
pub(super) fn decide<G: Game>(
    node: &Node<G>,
    children: &[Child<G::Move>],
    is_attacking: bool,
) -> Choice<G::Move> {
    let proved = children.iter().filter(|(_, child)| child.is_proved());
    let refuted = children.iter().filter(|(_, child)| child.is_refuted());
    let decisive = if is_attacking {
        proved.max_by_key(|(_, child)| child.score)
    } else {
        // The refutation with the fewest dependencies, or the first on a tie.
        let refutation = refuted.min_by_key(|(_, child)| Reverse(child.basis));
        refutation.or_else(|| proved.min_by_key(|(_, child)| child.score))
    };
    let Some(&(mv, mut standing)) = decisive.or(children.first()) else {
        return Choice { mv: None, standing: Standing::refuted(Basis::RULES) };
    };

    // If every move fails for the mover, the result depends on all of them.
    if standing.is_proved() != is_attacking {
        for (_, child) in children {
            standing.basis = standing.basis.and(child.basis);
            standing.length = standing.length.max(child.length);
        }
    }
    standing.basis = standing.basis.seen_from(node.ply());
    standing.length = standing.length.saturating_add(1);
    Choice { mv: Some(mv), standing }
}
