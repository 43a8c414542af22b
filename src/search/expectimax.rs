//! Expectimax (Michie 1966), with Star1 pruning (Ballard 1983).
//!
//! A chance node is worth the average of its children, weighted by their odds and rounded toward
//! zero. Utilities are bounded, so after some children the average is known to lie in a range. Once
//! that range is outside the window, the rest are never made.

use super::deepening::Schedule;
use super::{Cutoff, Depth, Line, Promise, Run, Strategy};
use crate::fitness::{Scale, Score, Window};
use crate::rules::Game;
use crate::tree::Node;
use crate::{Result, Spec};

/// Minimax for games of chance. A chance move is a ply.
///
/// In such a game every score is a [utility](Scale::utility), so none reads as a proven win. In a
/// game without chance it returns minimax's score.
#[derive(Debug, Clone)]
pub struct Expectimax {
    star1: bool,
}

impl Default for Expectimax {
    fn default() -> Self {
        Self::new()
    }
}

impl Expectimax {
    /// With Star1 pruning.
    pub fn new() -> Self {
        Self { star1: true }
    }

    /// Whether to prune. The score is the same either way.
    #[must_use]
    pub fn star1(self, on: bool) -> Self {
        Self { star1: on }
    }

    pub(super) fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(self.star1(spec.switch("star1", true)?))
    }
}

impl<G: Game> Strategy<G> for Expectimax {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let root = run.root();
        let scale = root.tree().evaluator().scale();
        let search = Search { run, scale, star1: self.star1, bounded: root.state().has_chance() };
        let presumes_draws = run.has_live_history();
        let schedule = Schedule { iterative: false, exhaustive: true, presumes_draws };
        run.deepen_by(schedule, |depth, _| {
            run.count_pass();
            let mut moves = Vec::new();
            let score = search.value(root, depth, Window::FULL, &mut moves);
            (!run.stopped()).then(|| Line::new(score, moves))
        });
        Ok(())
    }

    fn handles_chance(&self) -> bool {
        true
    }

    fn promise(&self) -> Option<Promise> {
        Some(Promise::MINIMAX)
    }
}

struct Search<'a, G: Game> {
    run: &'a Run<'a, G>,
    scale: Scale,
    star1: bool,
    bounded: bool,
}

impl<G: Game> Search<'_, G> {
    /// The node's score. `line` gets the best moves from it, up to the first chance node.
    fn value(
        &self,
        node: &Node<G>,
        depth: Depth,
        window: Window,
        line: &mut Vec<G::Move>,
    ) -> Score {
        let window = if self.star1 { window } else { Window::FULL };
        self.run.visit(node, window, || {
            let leaf = match depth {
                Depth::ZERO => Some(self.run.leaf(node)),
                _ => self.run.verdict(node),
            };
            match leaf {
                Some(score) if self.bounded => self.scale.utility(score),
                Some(score) => score,
                None if node.state().is_chance() => {
                    // A report needs a legal move, though here it is not the player's to choose.
                    let allowed = |&mv: &G::Move| self.run.allows_move(mv);
                    if node.ply() == 0 {
                        line.extend(node.moves().iter().copied().find(allowed));
                    }
                    self.average(node, depth, window)
                }
                None => self.best(node, depth, window, line),
            }
        })
    }

    fn best(&self, node: &Node<G>, depth: Depth, window: Window, line: &mut Vec<G::Move>) -> Score {
        let mut best = -Score::INFINITY;
        for (child, tried) in node.children().filter(|child| self.run.allows(child)).zip(1..) {
            let (mut rest, window) =
                (Vec::new(), Window { alpha: window.alpha.max(best), ..window });
            let score = child.negamax(window, |it| self.value(&child, depth - 1, it, &mut rest));
            if score > best && window.contains(score) {
                *line = child.last_move().into_iter().chain(rest).collect();
            }
            best = best.max(score);
            if let Some(mv) = child.last_move().filter(|_| best >= window.beta) {
                self.run.cutoff(node, Cutoff::Move(mv), tried);
                break;
            }
        }
        best
    }

    fn average(&self, node: &Node<G>, depth: Depth, window: Window) -> Score {
        let state = node.state();
        let odds = |mv| i128::from(state.odds(mv).max(1));
        let total: i128 = state.legal_moves().iter().map(|&mv| odds(mv)).sum();
        let limit = i128::from(self.scale.limit());
        let [alpha, beta] = [window.alpha, window.beta].map(|it| i128::from(it.get()) * total);
        let bound = |points: i128| Score::new(points.clamp(-limit - 1, limit + 1) as i32);
        let (mut sum, mut unseen) = (0, total);
        for (child, tried) in node.children().zip(1..) {
            let weight = child.last_move().map_or(1, odds);
            unseen -= weight;
            // The child's scores at which the average leaves the window, whatever the rest are.
            let doubt = unseen * limit;
            let low = bound((alpha - sum - doubt).div_euclid(weight));
            let high = bound(-(sum - doubt - beta).div_euclid(weight));
            let window = Window { alpha: low.min(high.offset(-1)), beta: high };
            let seen = child.negamax(window, |it| self.value(&child, depth - 1, it, &mut vec![]));
            sum += weight * i128::from(seen.get());
            if seen <= low || seen >= high {
                self.run.cutoff(node, Cutoff::Bounds, tried);
                return bound((if seen <= low { sum + doubt } else { sum - doubt }) / total);
            }
        }
        bound(sum / total.max(1))
    }
}
