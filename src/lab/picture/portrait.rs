//! One position, as the page shows it beside the tree.

use serde::Serialize;

use crate::fitness::{Evaluator, Term};
use crate::rules::{Board, Notation, Outcome, Payoffs, Seat, View};
use crate::text::units::show_payoffs;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Portrait {
    board: Option<Board>,
    /// The game's drawing in text, if it has no board.
    text: String,
    /// The cells of the move that led here.
    last: Vec<usize>,
    pub(super) hash: String,
    /// Who is to move, or how the game has ended.
    status: String,
    seats: Vec<&'static str>,
    /// Each criterion's name, weight and value, for the player to move.
    criteria: Vec<(String, f64, f64)>,
}

/// Who moves at a node, as a textbook's figure marks it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    /// The player that scores are for.
    Max,
    Min,
    Chance,
    End,
}

impl Role {
    pub(super) fn of<G: Notation>(state: &G, viewer: Seat) -> Self {
        match () {
            () if state.outcome().is_some() => Self::End,
            () if state.is_chance() => Self::Chance,
            () if state.seat() == viewer => Self::Max,
            () => Self::Min,
        }
    }
}

impl Portrait {
    /// `from` is the position before `state`, and the move between them.
    pub(crate) fn new<G: Notation>(
        state: &G,
        from: Option<(&G, G::Move)>,
        evaluator: &dyn Evaluator<G>,
    ) -> Self {
        let board = state.board();
        let view = View { last_move: from.map(|(_, mv)| mv), ..View::default() };
        let criterion = |term: Term| (term.name, term.weight, term.value.to_f64());
        Self {
            text: if board.is_none() { state.draw(&view) } else { String::new() },
            board,
            last: from.map_or_else(Vec::new, |(parent, mv)| parent.move_cells(mv)),
            hash: format!("{:016x}", state.hash().0),
            status: status(state),
            seats: Seat::all(state.players().count()).map(|seat| state.seat_name(seat)).collect(),
            criteria: evaluator.explain(state).into_iter().map(criterion).collect(),
        }
    }

    /// The same portrait, of a position that has occurred for the third time.
    #[cfg(feature = "explore")]
    pub(crate) fn repeated(self) -> Self {
        Self { status: "Drawn by repetition".to_owned(), ..self }
    }
}

fn status<G: Notation>(state: &G) -> String {
    let Some((outcome, payoffs)) = state.outcome().zip(state.payoffs()) else {
        let mover = state.seat_name(state.seat());
        return if state.is_chance() {
            format!("{mover} to roll")
        } else {
            format!("{mover} to move")
        };
    };
    let result = result(state, outcome, payoffs);
    state.ending().map_or_else(|| result.clone(), |ending| format!("{result}: {ending}"))
}

fn result<G: Notation>(state: &G, outcome: Outcome, payoffs: Payoffs) -> String {
    if !state.has_sides() {
        return format!("Ends with {}", show_payoffs(&payoffs.map(f64::from)));
    }
    match (outcome.winner(), outcome.margin()) {
        (None, _) => "Drawn".to_owned(),
        (Some(side), 0) => format!("{} wins", state.side_name(side)),
        (Some(side), margin) => format!("{} wins by {margin}", state.side_name(side)),
    }
}
