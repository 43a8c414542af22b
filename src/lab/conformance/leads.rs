//! Checks [`Game::lead_bounds`] against a search that takes no hints.

use super::require::require;
use crate::Result;
use crate::rules::{Game, Outcome, Side};

/// The most positions that the search for one true lead may visit.
const MOST_VISITS: u32 = 2000;
const WIDEST: i32 = Outcome::WIDEST_MARGIN as i32;

/// The true leads of a game's last `states`, as far back as they are quick to find. They are in the
/// order of the states. There are none if the game does not give the hint.
pub(super) fn true_leads<G: Game>(states: &[G]) -> Vec<i32> {
    let gives_hint = |state: &G| {
        state.outcome().is_none() && goals(state, 0).any(|it| state.lead_bounds(it).is_some())
    };
    if !states.iter().any(gives_hint) {
        return Vec::new();
    }
    let solve = |state: &G| {
        let mut visits = MOST_VISITS;
        let is_solvable = state.plies_left().is_some() && !state.has_chance();
        if is_solvable { search(state, -WIDEST, WIDEST, &mut visits) } else { None }
    };
    let mut leads: Vec<i32> = states.iter().rev().map_while(solve).collect();
    leads.reverse();
    leads
}

/// Checks the bounds of a position whose true `lead` is known.
pub(super) fn check_lead_bounds<G: Game>(state: &G, lead: i32) -> Result<()> {
    if state.outcome().is_some() {
        return Ok(());
    }
    for goal in goals(state, lead) {
        let Some(bounds) = state.lead_bounds(goal) else { continue };
        require!(
            bounds.contains(&lead),
            "lead_bounds({goal}) gives {bounds:?}, but best play ends with a lead of {lead}"
        );
    }
    Ok(())
}

fn goals<G: Game>(state: &G, lead: i32) -> impl Iterator<Item = i32> {
    let widest = state.widest_margin().min(Outcome::WIDEST_MARGIN) as i32;
    [-widest, 0, widest].into_iter().chain(lead - 2..=lead + 2)
}

/// Alpha-beta on the final lead of the side to move. It gives up when no `visits` are left.
fn search<G: Game>(state: &G, mut alpha: i32, beta: i32, visits: &mut u32) -> Option<i32> {
    *visits = visits.checked_sub(1)?;
    if let Some(outcome) = state.outcome() {
        return Some(lead_of(outcome, state.turn()));
    }
    for &mv in state.legal_moves().iter() {
        let next = state.after(mv);
        let lead = if next.turn() == state.turn() {
            search(&next, alpha, beta, visits)?
        } else {
            -search(&next, -beta, -alpha, visits)?
        };
        alpha = alpha.max(lead);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}

fn lead_of(outcome: Outcome, side: Side) -> i32 {
    let margin = outcome.margin().max(1) as i32;
    match outcome.winner() {
        None => 0,
        Some(winner) if winner == side => margin,
        Some(_) => -margin,
    }
}
