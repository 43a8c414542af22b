//! Calling a step, and telling an observer what it has done.
//!
//! In a watched search, a frame or a move is marked whenever a step changes it. The mark is tested
//! after each step, so the observer learns which step that was. In any other search nothing is
//! marked.

use super::candidate::{Candidate, Fate};
use super::cut::Cut;
use super::frame::Frame;
use super::search::Search;
use super::step::Step;
use crate::rules::Game;
use crate::search::{Ruling, Run};
use crate::tree::Node;

#[inline(always)]
pub(super) fn enter<G: Game>(
    step: &impl Step<G>,
    search: &Search<G>,
    frame: &mut Frame<G>,
) -> Option<Cut> {
    let cut = step.enter(search, frame);
    if step.is_list() {
        return cut;
    }
    if cut.is_some() {
        frame.note(Ruling::Cut);
    }
    if let Some(ruling) = frame.untold {
        frame.untold = None;
        // A step that wraps this one returns the same cut, which must not be reported twice.
        frame.is_watched = cut.is_none();
        tell(search.run(), frame.node(), step.name(), &[Some(ruling)]);
    }
    cut
}

#[inline(always)]
pub(super) fn before_move<G: Game>(
    step: &impl Step<G>,
    search: &Search<G>,
    frame: &Frame<G>,
    candidate: &mut Candidate<G>,
) {
    step.before_move(search, frame, candidate);
    if !step.is_list() && candidate.has_news {
        let now = (candidate.reduction(), candidate.extension());
        tell_of_move(
            search.run(),
            candidate.child(),
            step.name(),
            candidate.told,
            now,
            candidate.fate,
        );
        candidate.told = now;
        candidate.has_news = false;
    }
}

#[cold]
#[inline(never)]
fn tell<G: Game>(run: &Run<G>, node: &Node<G>, step: &str, rulings: &[Option<Ruling>]) {
    for &ruling in rulings.iter().flatten() {
        run.show_ruling(node, step, ruling);
    }
}

/// Each pair is a reduction and an extension: from before the step, and from after it.
#[cold]
#[inline(never)]
fn tell_of_move<G: Game>(
    run: &Run<G>,
    child: &Node<G>,
    step: &str,
    (old_reduction, old_extension): (u8, u8),
    (reduction, extension): (u8, u8),
    fate: Fate,
) {
    let gain = |before: u8, after: u8| (after > before).then(|| after - before);
    let fate = match fate {
        Fate::Searched => None,
        Fate::Skipped => Some(Ruling::Skipped),
        Fate::SkippedWithQuietMoves => Some(Ruling::SkippedWithQuietMoves),
        Fate::Settled(_) => Some(Ruling::Settled),
    };
    let rulings = [
        gain(old_reduction, reduction).map(Ruling::Reduced),
        gain(reduction, old_reduction).map(Ruling::ReducedLess),
        gain(old_extension, extension).map(Ruling::Extended),
        fate,
    ];
    tell(run, child, step, &rulings);
}
