//! How the page names and scores things. A typed tree follows a textbook, and a game its own rules.

use crate::games::{AnyGame, AnyMove, Graph};
use crate::lab::Painter;
use crate::rules::{Game, Notation, Seat};
use crate::tree::Tree;

/// The player that scores are for whoever moves: Max, in a typed tree for two sides.
pub(super) fn fixed_viewer(root: &AnyGame) -> Option<Seat> {
    let is_typed = root.downcast_ref::<Graph>().is_some();
    (is_typed && root.has_sides()).then_some(Seat::FIRST)
}

/// The player that scores are for.
pub(super) fn viewer(root: &AnyGame) -> Seat {
    fixed_viewer(root).unwrap_or(root.seat())
}

pub(super) fn painter(tree: &Tree<AnyGame>) -> Painter<'_, AnyGame> {
    Painter::new(tree).seen_by(viewer(tree.state()))
}

pub(super) fn root_label(root: &AnyGame) -> String {
    let name = root.downcast_ref::<Graph>().and_then(Graph::write_position);
    name.unwrap_or_else(|| "root".to_owned())
}

/// A typed tree's second leaf of 3 is the move `3/2`, which would look like a fraction.
pub(super) fn move_label(state: &AnyGame, mv: AnyMove) -> String {
    match state.downcast_ref::<Graph>().zip(mv.to::<Graph>()) {
        Some((graph, mv)) => graph.move_label(mv).to_owned(),
        None => state.show_move(mv),
    }
}

/// A score for a sentence, which says whose win or loss it is.
pub(super) fn in_words(shown: &str, root: &AnyGame) -> String {
    let viewer = root.seat_name(viewer(root));
    let (bound, score) = match (shown.strip_prefix('≥'), shown.strip_prefix('≤')) {
        (Some(score), _) => ("at least ", score),
        (_, Some(score)) => ("at most ", score),
        _ => ("", shown),
    };
    match score.split_once(' ') {
        Some((result @ ("win" | "loss"), rest)) => format!("{bound}a {result} for {viewer} {rest}"),
        _ if score == "inf" => "+∞".to_owned(),
        _ if score == "-inf" => "-∞".to_owned(),
        _ => format!("{bound}{score}"),
    }
}
