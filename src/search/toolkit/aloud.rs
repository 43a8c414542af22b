//! Asking steps one by one, and telling an observer what each has done.
//!
//! A list of steps acts as one, and a step does not say what it does. So a watched search looks at
//! the frame or the move before and after each. An unwatched one never comes here.

use super::candidate::{Candidate, Fate};
use super::cut::Cut;
use super::frame::Frame;
use super::search::Search;
use super::step::Step;
use crate::rules::Game;
use crate::search::Ruling;

/// No other crate can name this, and so none can call or replace the methods that take it.
#[derive(Clone, Copy)]
pub struct Aloud;

pub(super) fn enter<G: Game>(
    step: &(impl Step<G> + ?Sized),
    search: &Search<G>,
    frame: &mut Frame<G>,
) -> Option<Cut> {
    let depth = frame.depth().0;
    let only_move = frame.only_move;
    let cut = step.enter(search, frame);

    let ruling = match frame.depth().0 {
        _ if cut.is_some() => Ruling::Cut,
        now if now < depth => Ruling::Reduced(depth - now),
        now if now > depth => Ruling::Extended(now - depth),
        _ if frame.only_move != only_move => Ruling::Confined,
        _ => return None,
    };
    search.run().show_ruling(frame.node(), step.name(), ruling);
    cut
}

pub(super) fn before_move<G: Game>(
    step: &(impl Step<G> + ?Sized),
    search: &Search<G>,
    frame: &Frame<G>,
    candidate: &mut Candidate<G>,
) {
    let reduction = candidate.reduction();
    let extension = candidate.extension();
    step.before_move(search, frame, candidate);

    for ruling in rulings(candidate, reduction, extension).into_iter().flatten() {
        search.run().show_ruling(candidate.child(), step.name(), ruling);
    }
}

/// What has been done to a move that had this `reduction` and `extension`.
fn rulings<G: Game>(candidate: &Candidate<G>, reduction: u8, extension: u8) -> [Option<Ruling>; 4] {
    let gain = |before: u8, after: u8| (after > before).then(|| after - before);
    let fate = match candidate.fate {
        Fate::Searched => None,
        Fate::Skipped => Some(Ruling::Skipped),
        Fate::SkippedWithQuietMoves => Some(Ruling::SkippedWithQuietMoves),
        Fate::Settled(_) => Some(Ruling::Settled),
    };
    [
        gain(reduction, candidate.reduction()).map(Ruling::Reduced),
        gain(candidate.reduction(), reduction).map(Ruling::ReducedLess),
        gain(extension, candidate.extension()).map(Ruling::Extended),
        fate,
    ]
}
