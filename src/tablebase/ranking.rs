//! The moves of a position in a game, in order of their real values.

use std::cmp::Reverse;

use super::referee::{Referee, Situation};
use super::table::merit;
use super::{PositionValue, Tablebase};
use crate::rules::Game;
use crate::sort;

/// A move with its values, for the side that makes it.
#[derive(Clone, Copy)]
pub(super) struct RankedMove<M> {
    pub(super) mv: M,
    pub(super) stored: PositionValue,
    /// The value once repetition and the move clock are allowed for. `None` if it was not worked
    /// out.
    pub(super) real: Option<PositionValue>,
}

/// Moves, with the best first. A move whose real value was not worked out is no better than the
/// first, unless the ranking was cut short.
pub(super) struct Ranking<M> {
    pub(super) moves: Vec<RankedMove<M>>,
    pub(super) was_cut_short: bool,
}

/// Which moves need their real values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Only the best move. Showing that a slow win fails can take far longer than finding the best.
    Best,
}

impl<G: Game> Referee<'_, G> {
    /// Ranks `moves` by their real values. They come with their stored values, and sorted best
    /// first by those.
    pub(super) fn rank(
        &mut self,
        from: &Situation<G>,
        moves: Vec<(G::Move, PositionValue)>,
        wanted: Wanted,
    ) -> Ranking<G::Move> {
        let state = &from.state;
        // Moves that need no search are judged first, since their values may make a search
        // unnecessary.
        let mut moves: Vec<RankedMove<G::Move>> = moves
            .into_iter()
            .map(|(mv, stored)| RankedMove {
                mv,
                stored,
                real: self.judge(from, mv, stored, false),
            })
            .collect();
        let mut best = moves.iter().filter_map(|it| Some(merit(it.real?, state))).max();

        let mut was_cut_short = false;
        for it in moves.iter_mut().filter(|it| it.real.is_none()) {
            let at_best = merit(it.stored, state).max(merit(it.stored.drawn(), state));
            if wanted == Wanted::All || Some(at_best) > best {
                it.real = self.judge(from, it.mv, it.stored, true);
                was_cut_short |= it.real.is_none();
                best = best.max(it.real.map(|real| merit(real, state)));
            }
        }
        sort(&mut moves, state, was_cut_short);
        Ranking { moves, was_cut_short }
    }
}

/// The sorts are stable, so among moves of equal real value, the one with the better stored value
/// comes first.
fn sort<G: Game>(moves: &mut [RankedMove<G::Move>], state: &G, was_cut_short: bool) {
    if state.has_chance() {
        // The table's own order tells progress from going round in a circle.
        if moves.iter().any(|it| it.real != Some(it.stored)) {
            let value = |it: &RankedMove<G::Move>| it.real.unwrap_or(it.stored).value;
            sort::by(moves, |one, other| value(other).total_cmp(&value(one)));
        }
    } else if was_cut_short {
        // A win that is certain beats one that is only stored, and that beats a certain draw.
        sort::by_key(moves, |it| {
            let is_certain_win = it.real.is_some_and(|real| real.value > 0.0);
            Reverse((is_certain_win, merit(it.real.unwrap_or(it.stored), state)))
        });
    } else {
        sort::by_key(moves, |it| Reverse(it.real.map(|real| merit(real, state))));
    }
}

impl<G: Game> Tablebase<G> {
    /// Every move of a position that it holds, with its real value, and the best first.
    pub(super) fn real_moves(
        &self,
        state: &G,
        referee: &mut Referee<G>,
    ) -> Option<Vec<(G::Move, PositionValue)>> {
        let ranking = referee.rank(&referee.start(state), self.stored_moves(state)?, Wanted::All);
        ranking.moves.iter().map(|it| Some((it.mv, it.real?))).collect()
    }
}
