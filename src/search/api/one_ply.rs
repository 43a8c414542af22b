//! The one-ply search that supplies a move when a limit stops a strategy before it finishes a ply.

use std::time::Duration;

use web_time::Instant;

use crate::rules::{BySeat, Game};
use crate::search::toolkit::{ExpectedScore, UtilityScale};
use crate::search::{Depth, Line, Promise, Run};
use crate::sort;

/// Once time is up, the one-ply search gives up after two moves in a row that each took this long.
/// A single slow move may only mean that the thread lost its core.
const SLOW_MOVE: Duration = Duration::from_micros(200);

/// Scores each move by the position that it leads to, and publishes the result. These positions do
/// not count as visits, so the node limit still holds.
pub(in crate::search) fn publish<G: Game>(run: &Run<G>) {
    let promise = run.promise;
    let Some(mut lines) = lines(run) else { return };
    if !run.root().state().has_sides() {
        return publish_for_seats(run, lines);
    }
    let utility_scale = UtilityScale::new(run.root(), true);
    if utility_scale.has_chance() {
        for line in &mut lines {
            line.score = utility_scale.expected_score(line.score).utility();
        }
    }
    sort::by_key(&mut lines, |line| -line.score);
    if run.root().state().is_chance() {
        average(run.root().state(), &mut lines);
    } else if promise.is_none() {
        run.vouch_for_margin(false);
        for line in &mut lines {
            line.score = utility_scale.hedged(line.score);
        }
    }
    // This is plain minimax to one ply. It does not count as depth 1 for a strategy that promises
    // another kind of minimax.
    let is_an_iteration = promise.is_none_or(|promise| promise == Promise::MINIMAX);
    let depth = if is_an_iteration { Depth(1) } else { Depth::ZERO };
    publish_ranked(run, depth, lines);
}

fn publish_for_seats<G: Game>(run: &Run<G>, mut lines: Vec<Line<G::Move>>) {
    let state = run.root().state();
    let payoff = |line: &Line<G::Move>, seat| line.payoffs.map_or(0.0, |payoffs| payoffs[seat]);
    sort::by(&mut lines, |a, b| payoff(b, state.seat()).total_cmp(&payoff(a, state.seat())));
    if state.is_chance() && !lines.is_empty() {
        let odds = |line: &Line<G::Move>| f64::from(state.odds(line.moves[0]).max(1));
        let total: f64 = lines.iter().map(odds).sum();
        let mean = |seat| lines.iter().map(|it| odds(it) * payoff(it, seat)).sum::<f64>() / total;
        let payoffs = BySeat::from_fn(state.players().count(), mean);
        lines = vec![run.line_expecting(payoffs, lines.swap_remove(0).moves)];
    }
    publish_ranked(run, Depth(1), lines);
}

fn publish_ranked<G: Game>(run: &Run<G>, depth: Depth, lines: Vec<Line<G::Move>>) {
    if let Some(best) = lines.first().and_then(|line| line.moves.first()) {
        run.overrule_moves(*best);
    }
    run.publish_ranked(depth, lines);
}

/// For a root that is a chance node: keeps one line, and gives it the average score of all the
/// outcomes.
fn average<G: Game>(state: &G, lines: &mut Vec<Line<G::Move>>) {
    let odds = |line: &Line<G::Move>| state.odds(line.moves[0]).max(1);
    let outcomes = lines.iter().map(|line| (odds(line), ExpectedScore::of(line.score)));
    let score = ExpectedScore::average(outcomes).utility();
    lines.truncate(1);
    if let Some(line) = lines.first_mut() {
        line.score = score;
    }
}

fn lines<G: Game>(run: &Run<G>) -> Option<Vec<Line<G::Move>>> {
    let mut lines = Vec::new();
    let mut slow_moves = 0;
    for child in run.root().children().filter(|child| run.allows(child)) {
        let started = Instant::now();
        lines.push(if child.state().has_sides() {
            Line::new(child.to_parent(child.score()), child.line())
        } else {
            run.unsearched_line(&child, child.line())
        });
        slow_moves = if started.elapsed() >= SLOW_MOVE { slow_moves + 1 } else { 0 };
        if slow_moves >= 2 && run.is_out_of_time() {
            return None;
        }
    }
    Some(lines)
}
