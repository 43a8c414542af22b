//! Minimax, in negamax form (von Neumann 1928; Shannon 1950).
//!
//! A node is worth the best of its children, each seen from this side. Every node to the horizon
//! is visited. It defines the score that the other exact strategies reach with less work.

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::Depth;
use crate::search::toolkit::kit::Kit;
use crate::tree::Node;

pub(in crate::search) fn root<G: Game>(kit: &mut Kit<G>, depth: Depth, _guess: Score) {
    kit.run.count_pass();
    search(kit, kit.run.root(), depth);
}

fn search<G: Game>(kit: &mut Kit<G>, node: &Node<G>, depth: Depth) -> Score {
    let run = kit.run;
    run.visit(node, Window::FULL, || {
        if let Some(score) = kit.leaf(node, depth, Window::FULL) {
            return score;
        }
        let (mut frame, _) = kit.open(node, depth, Window::FULL);
        for child in node.children().filter(|child| run.allows(child)) {
            let score = child.to_parent(search(kit, &child, depth - 1));
            if !kit.improve(&mut frame, &child, score) {
                break;
            }
        }
        kit.close(node, depth, &frame)
    })
}
