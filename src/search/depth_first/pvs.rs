//! Principal variation search (Marsland and Campbell 1982), with aspiration windows.
//!
//! If moves are well ordered, the first is best. So each later one is only asked whether it beats
//! alpha, with a null window, and is searched properly only if it does. The root makes a like bet,
//! on a narrow window round the last iteration's score.

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::Depth;
use crate::search::toolkit::kit::Kit;
use crate::tree::Node;

/// The first aspiration window's reach either way, in hundredths of a unit.
const ASPIRATION: i32 = 25;

pub(in crate::search) fn root<G: Game>(kit: &mut Kit<G>, depth: Depth, guess: Score) {
    aspire(kit, depth, guess, |kit, window| kit.visit(kit.run.root(), depth, window, expand));
}

/// Runs `pass` with a window round `guess`, widening it until the score falls inside.
pub(in crate::search) fn aspire<G: Game>(
    kit: &mut Kit<G>,
    depth: Depth,
    guess: Score,
    mut pass: impl FnMut(&mut Kit<G>, Window) -> Score,
) {
    let scale = kit.run.root().tree().evaluator().scale();
    let mut reach = scale.points(ASPIRATION).max(scale.grain());
    let mut window = Window::FULL;
    if kit.switches.aspiration && kit.switches.deepening && depth > Depth(3) && !guess.is_proven() {
        window = Window { alpha: guess.offset(-reach), beta: guess.offset(reach) };
    }
    loop {
        kit.run.count_pass();
        let score = pass(kit, window);
        if kit.run.stopped() || window.contains(score) {
            return;
        }
        reach = if score.is_proven() { i32::MAX } else { reach.saturating_mul(2) };
        if score <= window.alpha {
            window.alpha = score.offset(-reach);
        } else {
            window.beta = score.offset(reach);
        }
    }
}

#[inline(never)]
fn expand<G: Game>(kit: &mut Kit<G>, node: &Node<G>, depth: Depth, window: Window) -> Score {
    let (mut frame, settled) = kit.open(node, depth, window);
    if let Some(score) = settled {
        return score;
    }
    // A leaf's score is exact in any window, so there is nothing to bet on just above the horizon.
    let scouts = depth > Depth(1) || kit.switches.quiescence;
    let mut children = kit.children(node, &frame);
    while let Some(child) = &kit.next(&mut children, &frame) {
        if !kit.run.allows(child) {
            continue;
        }
        let scouting = scouts && frame.tried > 0;
        let mut window = if scouting { Window::above(frame.window.alpha) } else { frame.window };
        let score = loop {
            let score = child.negamax(window, |window| kit.visit(child, depth - 1, window, expand));
            if window == frame.window || !frame.window.contains(score) {
                break score;
            }
            window = frame.window;
        };
        if !kit.improve(&mut frame, child, score) {
            break;
        }
    }
    kit.close(node, depth, &frame)
}
