//! Expectimax (Michie 1966), with Star1 pruning (Ballard 1983).
//!
//! A chance node is worth the average of its children, weighted by their odds. Utilities are
//! bounded, so after some children the average is known to lie in a range. Once that range is
//! outside the window, the rest are never made.

use plytree::search::toolkit::{
    Bounds, ExpectedScore, Schedule, UtilityScale, certain_verdict, turned,
};
use plytree::search::{Cutoff, Depth, Line, Promise, Run, Strategy};
use plytree::{Game, Node, Result, Score, Spec, Window};

/// Minimax for games of chance. A chance move is a ply.
///
/// In such a game every score is a utility, so none reads as a proven win: a win is worth its
/// margin in display units, or with no margin the scale's limit. In a game without chance it
/// returns minimax's score.
///
/// ```
/// use plytree::search::{Expectimax, Request, Strategy};
/// use plytree::{Tree, games::Pig};
///
/// let report = Expectimax::new().search(&Tree::new(Pig::default()), &Request::new().depth(4))?;
/// assert!(report.best().is_some() && !report.score.is_proven());
/// # Ok::<(), plytree::Error>(())
/// ```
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

    /// Reads the key `star1`.
    ///
    /// # Errors
    /// If it is neither on nor off.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        let star1 = spec.switch("star1", self.star1)?;
        Ok(Self { star1 })
    }
}

impl<G: Game> Strategy<G> for Expectimax {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let root = run.root();
        let utility_scale = UtilityScale::new(root, true);
        let search = Search { run, utility_scale, star1: self.star1 };
        let presumes_draws = !utility_scale.has_chance() && run.has_live_history();
        let schedule = Schedule::FULL_WIDTH.iterative(false).presuming_draws(presumes_draws);
        run.deepen_by(schedule, |depth, _| {
            run.count_pass();
            let mut moves = Vec::new();
            let expected_score = search.value(root, depth, Bounds::FULL, &mut moves);
            if !utility_scale.can_report(expected_score) {
                run.mark_inexact();
            }
            (!run.stopped()).then(|| Line::new(search.score(expected_score), moves))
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
    utility_scale: UtilityScale,
    star1: bool,
}

impl<G: Game> Search<'_, G> {
    /// The node's expected score. `line` gets the best moves from the node, up to the first chance
    /// node.
    fn value(
        &self,
        node: &Node<G>,
        depth: Depth,
        window: Bounds,
        line: &mut Vec<G::Move>,
    ) -> ExpectedScore {
        let window = if self.star1 { window } else { Bounds::FULL };
        let shown = Window { alpha: self.score(window.lower), beta: self.score(window.upper) };
        let mut expected_score = ExpectedScore::ZERO;
        self.run.visit(node, shown, || {
            let leaf = self.leaf(node, depth);
            if leaf.is_none() {
                self.run.note_depth(depth);
            }
            expected_score = match leaf {
                Some(expected_score) => expected_score,
                None if node.state().is_chance() => {
                    // A report needs a legal move, though here it is not the player's to choose.
                    let allowed = |&mv: &G::Move| self.run.allows_move(mv);
                    if node.ply() == 0 {
                        line.extend(node.moves().iter().copied().find(allowed));
                    }
                    self.average(node, depth, window)
                }
                None => self.best(node, depth, window, line),
            };
            self.score(expected_score)
        });
        expected_score
    }

    fn leaf(&self, node: &Node<G>, depth: Depth) -> Option<ExpectedScore> {
        if let Some(expected_score) = self.verdict(node) {
            return Some(expected_score);
        }
        if depth > Depth::ZERO {
            return None;
        }
        let fitness = self.run.guess(node);
        Some(if self.utility_scale.has_chance() {
            self.utility_scale.expected_score(fitness)
        } else {
            ExpectedScore::of(fitness)
        })
    }

    /// Without chance a win keeps its distance, as in minimax.
    fn verdict(&self, node: &Node<G>) -> Option<ExpectedScore> {
        if !self.utility_scale.has_chance() {
            return self.run.verdict(node).map(ExpectedScore::of);
        }
        let score = certain_verdict(node)?;
        self.run.count_leaf();
        Some(self.utility_scale.expected_score(score))
    }

    fn score(&self, expected_score: ExpectedScore) -> Score {
        let is_finite = expected_score.max(-expected_score) < ExpectedScore::INFINITY;
        if self.utility_scale.has_chance() && is_finite {
            expected_score.utility()
        } else {
            expected_score.score()
        }
    }

    fn best(
        &self,
        node: &Node<G>,
        depth: Depth,
        mut window: Bounds,
        line: &mut Vec<G::Move>,
    ) -> ExpectedScore {
        let mut best = -ExpectedScore::INFINITY;
        for (child, tried) in node.children().filter(|child| self.run.allows(child)).zip(1..) {
            let mut rest = Vec::new();
            let expected_score = self.value(&child, depth - 1, turned(&child, window), &mut rest);
            let expected_score = turned(&child, expected_score);
            best = best.max(expected_score);
            if let Some(mv) = child.last_move().filter(|_| expected_score >= window.upper) {
                self.run.cutoff(node, Cutoff::Move(mv), tried);
                break;
            }
            if expected_score > window.lower {
                window.lower = expected_score;
                *line = child.last_move().into_iter().chain(rest).collect();
            }
        }
        best
    }

    fn average(&self, node: &Node<G>, depth: Depth, window: Bounds) -> ExpectedScore {
        let state = node.state();
        let odds = |mv| i128::from(state.odds(mv).max(1));
        let total: i128 = node.legal_moves().iter().map(|&mv| odds(mv)).sum();
        let top = wide(self.utility_scale.top());
        let bounded =
            |steps: i128| ExpectedScore::from_steps(steps.clamp(-top - 1, top + 1) as i64);

        // The sums are of expected scores times odds, so that nothing is rounded until the end.
        let (alpha, beta) = (wide(window.lower) * total, wide(window.upper) * total);
        let mut sum = 0;
        let mut unseen = total;
        for (child, tried) in node.children().zip(1..) {
            let weight = child.last_move().map_or(1, odds);
            unseen -= weight;

            // The child's expected scores at which the average leaves the window, whatever the
            // other children score.
            let swing = unseen * top;
            let low = bounded((alpha - sum - swing).div_euclid(weight));
            let high = bounded(-(sum - swing - beta).div_euclid(weight));
            let window =
                Bounds { lower: low.min(ExpectedScore::from_steps(high.steps() - 1)), upper: high };

            let seen = self.value(&child, depth - 1, turned(&child, window), &mut Vec::new());
            let seen = turned(&child, seen);
            sum += weight * wide(seen);
            if seen <= low || seen >= high {
                self.run.cutoff(node, Cutoff::Bounds, tried);
                let bound = if seen <= low { sum + swing } else { sum - swing };
                return bounded(bound / total);
            }
        }
        bounded(sum / total.max(1))
    }
}

fn wide(expected_score: ExpectedScore) -> i128 {
    expected_score.steps().into()
}
