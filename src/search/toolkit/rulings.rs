//! Calling a step, and telling an observer what it has done.
//!
//! A step does not say what it does, so its frame or move is compared with how it was last seen.
//! Where a step changes nothing, the comparison compiles to nothing.

use super::candidate::{Candidate, Fate, MoveState};
use super::cut::Cut;
use super::frame::{Frame, NodeState};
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
    let is_confined = frame.only_move.is_some();
    let now = NodeState { depth: frame.depth(), is_confined, is_cut: cut.is_some() };
    let before = std::mem::replace(&mut frame.last_seen, now);
    if now != before && search.parts.is_watched {
        tell_of_node(search.run(), frame.node(), step.name(), before, now);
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
    let now = MoveState {
        reduction: candidate.reduction(),
        extension: candidate.extension(),
        is_decided: candidate.is_decided(),
    };
    let before = std::mem::replace(&mut candidate.last_seen, now);
    if now != before && search.parts.is_watched {
        tell_of_move(search.run(), candidate.child(), step.name(), before, now, candidate.fate);
    }
}

#[cold]
#[inline(never)]
fn tell_of_node<G: Game>(
    run: &Run<G>,
    node: &Node<G>,
    step: &str,
    before: NodeState,
    now: NodeState,
) {
    let ruling = if now.is_cut {
        Ruling::Cut
    } else if now.depth < before.depth {
        Ruling::Reduced(before.depth.0 - now.depth.0)
    } else if now.depth > before.depth {
        Ruling::Extended(now.depth.0 - before.depth.0)
    } else {
        Ruling::Confined
    };
    run.show_ruling(node, step, ruling);
}

#[cold]
#[inline(never)]
fn tell_of_move<G: Game>(
    run: &Run<G>,
    child: &Node<G>,
    step: &str,
    before: MoveState,
    now: MoveState,
    fate: Fate,
) {
    let tell = |ruling| run.show_ruling(child, step, ruling);
    if now.reduction > before.reduction {
        tell(Ruling::Reduced(now.reduction - before.reduction));
    } else if now.reduction < before.reduction {
        tell(Ruling::ReducedLess(before.reduction - now.reduction));
    }
    if now.extension > before.extension {
        tell(Ruling::Extended(now.extension - before.extension));
    }
    match fate {
        Fate::Searched => {}
        Fate::Skipped => tell(Ruling::Skipped),
        Fate::SkippedWithQuietMoves => tell(Ruling::SkippedWithQuietMoves),
        Fate::Settled(_) => tell(Ruling::Settled),
    }
}
