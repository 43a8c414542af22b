//! Fail-soft alpha-beta (Knuth and Moore 1975; Fishburn 1981).
//!
//! The window holds what each side is already sure of. Once one child reaches beta, the opponent
//! will avoid this node, so its other children are never made. A score outside the window is a
//! bound on the true one.

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::Depth;
use crate::search::toolkit::kit::Kit;
use crate::tree::Node;

pub(in crate::search) fn root<G: Game>(kit: &mut Kit<G>, depth: Depth, _guess: Score) {
    pass(kit, depth, Window::FULL);
}

/// One search from the root.
pub(in crate::search) fn pass<G: Game>(kit: &mut Kit<G>, depth: Depth, window: Window) -> Score {
    kit.run.count_pass();
    kit.visit(kit.run.root(), depth, window, expand)
}

#[inline(never)]
fn expand<G: Game>(kit: &mut Kit<G>, node: &Node<G>, depth: Depth, window: Window) -> Score {
    let (mut frame, settled) = kit.open(node, depth, window);
    if let Some(score) = settled {
        return score;
    }
    let mut children = kit.children(node, &frame);
    while let Some(child) = &kit.next(&mut children, &frame) {
        if !kit.run.allows(child) {
            continue;
        }
        let score =
            child.negamax(frame.window, |window| kit.visit(child, depth - 1, window, expand));
        if !kit.improve(&mut frame, child, score) {
            break;
        }
    }
    kit.close(node, depth, &frame)
}
