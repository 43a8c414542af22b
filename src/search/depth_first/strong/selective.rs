//! Principal variation search, with the guesses of `pruning` at each step.

use super::pruning::{Outlook, Pruning};
use crate::fitness::{Score, Window};
use crate::rules::{Game, MoveList};
use crate::search::toolkit::kit::Kit;
use crate::search::{Cutoff, Depth};
use crate::tree::Node;

pub(super) fn search<G: Game>(
    kit: &mut Kit<G>,
    pruning: &Pruning,
    node: &Node<G>,
    depth: Depth,
    window: Window,
) -> Score {
    // Extensions could otherwise follow checks without end.
    let depth = match node.ply() {
        0 => depth,
        plies if plies >= Depth::MAX.plies() => Depth::ZERO,
        _ => depth + pruning.extension(node.state().in_check()),
    };
    kit.visit(node, depth, window, |kit, node, depth, window| {
        expand(kit, pruning, node, depth, window)
    })
}

fn expand<G: Game>(
    kit: &mut Kit<G>,
    pruning: &Pruning,
    node: &Node<G>,
    depth: Depth,
    window: Window,
) -> Score {
    let (run, state) = (kit.run, node.state());
    let principal = !window.is_null();

    // 1. A quicker end is already known than any that could come from here.
    let quickest = Score::win(state.widest_margin(), node.ply() + 1);
    if quickest <= window.alpha || -quickest >= window.beta {
        run.cutoff(node, Cutoff::Bounds, 0);
        return if quickest <= window.alpha { quickest } else { -quickest };
    }

    // 2. The table. It settles no principal node, where a repetition that it hides would cost most.
    let (mut frame, settled) = kit.open(node, if principal { Depth::MAX } else { depth }, window);
    if let Some(score) = settled {
        return score;
    }
    // What is pruned from here on is unknown, so no result may pass for complete.
    run.doubt();
    let depth = if node.ply() > 0 { depth - pruning.unhinted(depth, frame.hint()) } else { depth };

    // 3. Cut off without trying a move, if the position is good enough as it stands.
    let outlook = outlook(node, depth, principal);
    let fitness = outlook.fitness.map(|fitness| pruning.in_hindsight(fitness, frame.entry));
    if let Some(score) = stand(kit, pruning, node, Outlook { fitness, ..outlook }, window.beta) {
        return score;
    }

    let mut failed_quiet_moves = MoveList::new();
    let mut children = kit.children(node, &frame);
    while let Some(child) = &kit.next(&mut children, &frame) {
        let Some(mv) = child.last_move().filter(|_| run.allows(child)) else { continue };
        let quiet = !state.is_noisy(mv);

        // 4. Skip hopeless moves, once one is known not to lose.
        if node.ply() > 0 && frame.best >= -Score::MAX_HEURISTIC && outlook.fitness.is_some() {
            let idle = pruning.is_too_late(outlook, frame.tried)
                || pruning.is_futile(outlook, frame.window.alpha);
            if quiet && idle {
                children.skip_quiet();
                continue;
            }
            if pruning.loses_too_much(state, mv, depth) {
                continue;
            }
        }

        // 5. Scout a later move with a null window, less deeply if it is quiet. Whatever beats
        //    alpha is searched again, at full depth and then with the full window.
        let reduction = if quiet && !child.state().in_check() {
            pruning.reduction(outlook, frame.tried, kit.ordering.history(frame.side, mv))
        } else {
            0
        };
        let mut look = |depth, window| {
            child.negamax(window, |window| search(kit, pruning, child, depth, window))
        };
        let scout = Window::above(frame.window.alpha);
        let first = if frame.tried == 0 { frame.window } else { scout };
        let mut score = look(depth - 1 - reduction, first);
        if reduction > 0 && score > scout.alpha {
            score = look(depth - 1, scout);
        }
        if first != frame.window && frame.window.contains(score) {
            score = look(depth - 1, frame.window);
        }

        if !kit.improve(&mut frame, child, score) {
            // 6. The quiet moves tried before a quiet refutation were bad advice.
            if quiet && kit.switches.history && !run.stopped() {
                for &failed in failed_quiet_moves.iter() {
                    kit.ordering.add_history(frame.side, failed, depth, false);
                }
            }
            break;
        }
        failed_quiet_moves.extend(quiet.then_some(mv));
    }
    kit.close(node, depth, &frame)
}

fn outlook<G: Game>(node: &Node<G>, depth: Depth, principal: bool) -> Outlook {
    let calm_fitness = |node: &Node<G>| (!node.state().in_check()).then(|| node.fitness());
    let fitness = calm_fitness(node);
    let last_turn = node.parent().and_then(Node::parent).filter(|it| it.turn() == node.turn());
    let improving = fitness > last_turn.and_then(calm_fitness);
    Outlook { depth, fitness, improving, principal }
}

/// A score of at least `beta`, if the fitness or a null move promises one.
fn stand<G: Game>(
    kit: &mut Kit<G>,
    pruning: &Pruning,
    node: &Node<G>,
    outlook: Outlook,
    beta: Score,
) -> Option<Score> {
    let fitness = outlook.fitness.filter(|_| !outlook.principal && !beta.is_proven())?;
    if pruning.is_safely_ahead(outlook, fitness, beta) {
        kit.run.count_leaf();
        kit.run.cutoff(node, Cutoff::Fitness, 0);
        return Some(fitness);
    }
    // Two null moves in a row would only lose depth.
    node.last_move()?;
    let depth = pruning.null_depth(outlook.depth, fitness, beta)?;
    let child = node.null_child()?;
    let window = Window::at_least(beta);
    let score = child.negamax(window, |window| search(kit, pruning, &child, depth, window));
    // A win that needs an illegal move proves nothing.
    let score = if score.is_proven() { score.min(beta) } else { score };
    (score >= beta).then(|| (kit.run.cutoff(node, Cutoff::NullMove, 0), score).1)
}
