//! Quiescence search (Shannon 1950).
//!
//! A fitness taken in the middle of an exchange misleads. So past the horizon the side to move may
//! stand pat on its fitness or try its noisy moves, until the position is quiet.

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::Cutoff;
use crate::search::toolkit::kit::Kit;
use crate::tree::Node;

/// Guards the stack against a game whose noisy moves never run out.
const DEEPEST_PLY: u32 = 400;
/// What a move may gain beyond its exchange, in hundredths of a unit.
const DELTA: i32 = 120;

/// The score of a visited node that has no verdict.
pub(in crate::search) fn search<G: Game>(
    kit: &Kit<G>,
    node: &Node<G>,
    mut window: Window,
) -> Score {
    let (run, within_reach) = (kit.run, node.ply() < DEEPEST_PLY);
    let evading = kit.switches.evasions && within_reach && node.state().in_check();
    let stand = (!evading).then(|| run.guess(node));
    let mut best = stand.unwrap_or(-Score::INFINITY);
    if best >= window.beta || !within_reach {
        return best;
    }
    let mut children = if evading { node.children() } else { node.children().noisy_only() };
    let mut tried = 0;
    while let Some(child) = &children.next() {
        let Some(mv) = child.last_move() else { continue };
        // Once a side is known to survive, only a move that wins its exchange is likely to do better.
        if kit.switches.see && !best.is_proven() {
            let exchange = node.state().exchange_value(mv);
            if exchange < 0 || (evading && !node.state().is_noisy(mv)) {
                continue;
            }
            let hope = stand.zip(kit.switches.delta);
            let hope = hope.map(|(stand, scale)| stand.offset(scale.points(exchange + DELTA)));
            if let Some(hope) = hope.filter(|&hope| hope <= window.alpha) {
                best = best.max(hope);
                continue;
            }
        }
        window.alpha = window.alpha.max(best);
        best = best.max(child.negamax(window, |window| {
            run.visit(child, window, || {
                kit.verdict(child).unwrap_or_else(|| search(kit, child, window))
            })
        }));
        tried += 1;
        if run.stopped() {
            break;
        }
        if best >= window.beta {
            run.cutoff(node, Cutoff::Move(mv), tried);
            break;
        }
    }
    if best == -Score::INFINITY { run.guess(node) } else { best }
}
