//! The keys of `strong` that do nothing, for want of a technique or of a hint.

use plytree::search::IdleKeys;
use plytree::search::toolkit::Hints;
use plytree::{Game, Tree};

use super::constants::Constants;
use super::technique::{Technique, Techniques};

/// Each technique, the keys that need it, and its own key.
const DEPENDANTS: [(Technique, &[&str], &str); 12] = [
    (Technique::Aspiration, &["aspiration-*"], "aspiration"),
    (Technique::Quiescence, &["delta", "delta-margin"], "quiescence"),
    (Technique::See, &["see-*", "delta", "delta-margin"], "see"),
    (Technique::Delta, &["delta-margin"], "delta"),
    (Technique::InternalIterativeReduction, &["iir-*"], "iir"),
    (Technique::Futility, &["futility-*", "rfp-*"], "futility"),
    (Technique::NullMove, &["null-*"], "null"),
    (Technique::History, &["history-*", "continuations", "lmr-history"], "history"),
    (Technique::LateMoves, &["lmp-*"], "lmp"),
    (Technique::Checks, &["checks-plies"], "checks"),
    (Technique::Singular, &["singular-*"], "singular"),
    (Technique::Reductions, &["lmr-*"], "lmr"),
];

const NEED_MOVE_CODES: &[&str] =
    &["counters", "history", "history-*", "continuations", "lmr-history"];

/// The keys that have no effect because some constant is 0.
fn beside_zeros(constants: Constants) -> IdleKeys {
    let Constants { reverse_futility, futility, exchanges, iir, null_move, .. } = constants;
    let rfp_margins = &["rfp-base", "rfp-per-ply", "rfp-improving"];
    let futility_margins = &["futility-base", "futility-per-ply"];
    IdleKeys::new()
        .unless(reverse_futility.greatest_depth > 0, rfp_margins, "rfp-depth above 0")
        .unless(futility.greatest_depth > 0, futility_margins, "futility-depth above 0")
        .unless(exchanges.greatest_depth > 0, &["see-per-ply"], "see-depth above 0")
        .unless(iir.plies > 0, &["iir-depth"], "iir-plies above 0")
        .unless(null_move.most_for_lead > 0, &["null-lead"], "null-lead-plies above 0")
        .unless(
            constants.verification.longest > 0,
            &["verify-period", "verify-divisor", "verify-far-divisor"],
            "verify-plies above 0",
        )
}

pub(super) fn idle_keys<G: Game>(
    techniques: Techniques,
    constants: Constants,
    tree: &Tree<G>,
) -> IdleKeys {
    let hints = Hints::of(tree.state());
    let Hints { noisy_moves, exchange_values, checks, null_moves, .. } = hints;
    let mut idle = beside_zeros(constants)
        .unless(null_moves, &["null", "null-*"], "a game that gives null_move")
        .unless(checks, &["checks", "checks-plies", "rfp-*"], "a game that gives in_check")
        .unless(noisy_moves, &["lmp", "lmp-*", "futility-*"], "a game that gives noisy_moves")
        .unless(noisy_moves || checks, &["futility"], "a game that gives noisy_moves or in_check")
        .unless(
            exchange_values,
            &["see-*", "delta", "delta-margin"],
            "a game that gives exchange_value",
        )
        .unless(exchange_values || checks, &["see"], "a game that gives exchange_value")
        .unless(tree.state().move_codes() > 0, NEED_MOVE_CODES, "a game that gives move codes");

    let techniques = techniques.under(tree.order());
    for (technique, keys, switch) in DEPENDANTS {
        idle = idle.unless(techniques.has(technique), keys, &format!("{switch}=on"));
    }
    let prunes_by_estimate = (techniques.has(Technique::NullMove) && null_moves)
        || (techniques.has(Technique::Futility) && checks);
    idle.unless(prunes_by_estimate, &["hindsight"], "null moves, or futility in a game with checks")
        .unless(noisy_moves || checks, &["quiescence"], "a game that gives noisy_moves")
}
