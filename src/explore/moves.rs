//! A node's moves, as the page lists them.

use serde::Serialize;
use web_time::Instant;

use super::conventions::move_label;
use crate::games::{AnyGame, AnyMove};
use crate::rules::{Game, Notation};
use crate::tablebase::{PositionValue, Tablebase};
use crate::tree::Tree;

/// What a listed move takes besides its texts. It is not measured, so that all machines fold alike.
const FIXED_BYTES: usize = 100;

#[derive(Serialize)]
pub(super) struct ListedMove {
    /// As programs write it.
    text: String,
    label: String,
    truth: Option<Truth>,
}

impl ListedMove {
    /// About the bytes that it takes.
    pub(super) fn bytes(&self) -> usize {
        FIXED_BYTES + self.text.len() + self.label.len()
    }
}

/// What a tablebase says of a move, for the side that makes it.
#[derive(Serialize)]
struct Truth {
    result: &'static str,
    text: String,
    is_best: bool,
}

/// A tablebase, and when to give up on a value that takes a search.
#[derive(Clone, Copy)]
pub(super) struct Oracle<'a> {
    pub(super) table: &'a Tablebase<AnyGame>,
    pub(super) deadline: Instant,
}

impl Oracle<'_> {
    pub(super) fn values(self, tree: &Tree<AnyGame>) -> Vec<(AnyMove, PositionValue)> {
        self.table.moves_in_time(tree, &|| Instant::now() > self.deadline).unwrap_or_default()
    }
}

/// `values` has the best move first.
pub(super) fn listed(
    state: &AnyGame,
    moves: &[AnyMove],
    values: &[(AnyMove, PositionValue)],
) -> Vec<ListedMove> {
    let list = |&mv: &AnyMove| {
        let value = values.iter().find(|(known, _)| *known == mv);
        let truth = value.map(|&(_, value)| truth(state, value, values[0].1));
        ListedMove { text: state.write_move(mv), label: move_label(state, mv), truth }
    };
    moves.iter().map(list).collect()
}

fn truth(state: &AnyGame, value: PositionValue, best: PositionValue) -> Truth {
    let result = match value.value {
        0.0 => "draw",
        0.0.. => "win",
        _ => "loss",
    };
    let text = match value.outcome.map(|outcome| outcome.margin()).zip(value.plies) {
        _ if value.outcome.is_none() => format!("{:+.3}", value.value),
        None => result.to_owned(),
        Some((0, plies)) => format!("{result} in {plies}"),
        Some((margin, _)) => format!("{result} by {margin}"),
    };
    let is_a_race = value.outcome.is_some_and(|it| it.winner().is_some() && it.margin() == 0);
    let is_as_quick = !is_a_race || value.plies == best.plies;
    // Nobody chooses how dice fall.
    let is_best = !state.is_chance() && value.is_as_good_as(best, 1e-6) && is_as_quick;
    Truth { result, text, is_best }
}
