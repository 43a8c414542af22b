//! What the game's hints and the transposition table say of a node's score, with no search.

use plytree::rules::Threat;
use plytree::search::toolkit::Entry;
use plytree::{Game, Node, Score, Window};

/// A bound on the node's score that lies outside the null `window`, if the hints give one. The game
/// ends within `left` plies.
#[inline(always)]
pub(super) fn hinted<G: Game>(
    node: &Node<G>,
    window: Window,
    left: u32,
    threat: Threat<G::Move>,
    safe_moves: &[G::Move],
) -> Option<Score> {
    let (mut worst, mut best) = possible_scores(node, left, threat, safe_moves);
    if let Some(leads) = node.state().lead_bounds(least_lead(window.beta)) {
        worst = worst.max(-best_score_with(leads.start().saturating_neg(), node.ply(), left));
        best = best.min(best_score_with(*leads.end(), node.ply(), left));
    }
    if worst >= window.beta { Some(worst) } else { (best <= window.alpha).then_some(best) }
}

/// A bound that lies outside the null `window`, if the node's `entry` gives one.
#[inline(always)]
pub(super) fn recalled(entry: Option<Entry>, window: Window) -> Option<Score> {
    entry.filter(|entry| entry.is_same_path())?.answer(window)
}

/// The worst and the best that a node can score, by its threats and the plies left.
#[inline(always)]
fn possible_scores<G: Game>(
    node: &Node<G>,
    left: u32,
    threat: Threat<G::Move>,
    safe_moves: &[G::Move],
) -> (Score, Score) {
    let margin = node.state().widest_margin();
    let win_in =
        |plies| if plies <= left { Score::win(margin, node.ply() + plies) } else { Score::ZERO };
    match threat {
        Threat::Wins(_) => (win_in(1), win_in(1)),
        Threat::None if safe_moves.is_empty() => (-win_in(2), -win_in(2)),
        Threat::None => (-win_in(4), win_in(3)),
        _ => (-win_in(1), win_in(1)),
    }
}

/// The least lead at the end of the game that could score `goal` or more.
#[inline(always)]
fn least_lead(goal: Score) -> i32 {
    match goal.margin() {
        Some(margin) if goal > Score::ZERO => margin.max(1),
        Some(margin) => margin.min(-1),
        None => i32::from(goal > Score::ZERO),
    }
}

/// The best score of a game that goes on from `ply` for at most `left` plies, and ends with at most
/// this `lead`: the quickest win, or the slowest loss.
#[inline]
fn best_score_with(lead: i32, ply: u32, left: u32) -> Score {
    match lead {
        1.. => Score::win(lead.unsigned_abs(), ply + 1),
        0 => Score::ZERO,
        -1 => -Score::win(0, ply.saturating_add(left)),
        _ => -Score::win(lead.unsigned_abs(), ply.saturating_add(left)),
    }
}
