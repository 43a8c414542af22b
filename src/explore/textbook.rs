//! Alpha-beta as a student works it by hand.

use crate::Result;
use crate::fitness::{Score, Window};
use crate::games::{AnyGame, AnyMove};
use crate::search::toolkit::Schedule;
use crate::search::{Cutoff, Depth, Line, Run, Strategy};
use crate::tree::Node;

pub(super) const NAME: &str = "by-hand";
pub(super) const SUMMARY: &str =
    "alpha-beta as in a textbook: left to right, with no table or deepening";

/// The shipped `alphabeta` prunes more than a student would, since it knows the range of the
/// payoffs. It also prefers the quicker of two equal payoffs, where a figure shows a tie.
pub(super) struct Textbook;

impl Strategy<AnyGame> for Textbook {
    fn traverse(&mut self, run: &Run<AnyGame>) -> Result<()> {
        run.deepen_by(Schedule::FULL_WIDTH.iterative(false), |depth, _| {
            run.count_pass();
            let best = visit(run, run.root(), depth, Window::FULL);
            (!run.stopped()).then_some(best)
        });
        Ok(())
    }
}

type Best = Line<AnyMove>;

fn visit(run: &Run<AnyGame>, node: &Node<AnyGame>, depth: Depth, window: Window) -> Best {
    let mut moves = Vec::new();
    let score = run.visit(node, window, || {
        if depth == Depth::ZERO {
            return run.leaf(node);
        }
        // A search takes a position's second occurrence for a draw, but a figure goes on.
        let verdict = node.outcome().and_then(|_| run.verdict(node));
        verdict.unwrap_or_else(|| {
            let best = expand(run, node, depth, window);
            moves = best.moves;
            best.score
        })
    });
    Line::new(score, moves)
}

fn expand(run: &Run<AnyGame>, node: &Node<AnyGame>, depth: Depth, mut window: Window) -> Best {
    let mut best = Line::new(-Score::INFINITY, Vec::new());
    for (child, tried) in node.children().filter(|child| run.allows(child)).zip(1..) {
        let below = if child.keeps_turn() { window } else { -window };
        let Line { score, mut moves, .. } = visit(run, &child, depth - 1, below);
        let score = child.to_parent(score);
        let Some(mv) = child.last_move().filter(|_| !run.stopped()) else { break };
        if as_shown(score) > as_shown(best.score) {
            moves.insert(0, mv);
            best = Line::new(score, moves);
        }
        if as_shown(score) >= as_shown(window.beta) {
            run.cutoff(node, Cutoff::Move(mv), tried);
            break;
        }
        window.alpha = window.alpha.max(score);
    }
    best
}

/// A payoff without its distance from the root.
fn as_shown(score: Score) -> Score {
    match score.margin() {
        _ if score.max(-score) == Score::INFINITY => score,
        Some(margin) if margin > 0 => Score::win(margin.unsigned_abs(), 0),
        Some(margin) if margin < 0 => -Score::win(margin.unsigned_abs(), 0),
        _ => score,
    }
}
