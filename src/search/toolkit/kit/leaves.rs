//! A short cut at the last ply. Most nodes of a search are leaves, and making a node of one costs
//! about as much as a cheap fitness does.

use super::Kit;
use crate::fitness::Score;
use crate::rules::Game;
use crate::search::Depth;
use crate::search::toolkit::search::Reenter;
use crate::search::toolkit::{Frame, Step};
use crate::tree::{Children, LeafScore, LeafScorer};

impl<G: Game, S: Step<G>> Kit<'_, G, S> {
    /// One ply above the horizon, scores and records children as [`next`](Self::next),
    /// [`visit`](Self::visit) and [`record`](Self::record) would, but without making nodes of them.
    ///
    /// This changes no result and no count. It leaves to your loop any child that is needed as a
    /// node by a [step](Step::heeds_leaves), an observer, a view, a cache or a memo.
    #[inline(always)]
    pub fn take_leaves(&self, frame: &mut Frame<'_, G>, children: &mut Children<'_, G>) {
        let is_last_ply = frame.depth() == Depth(1) && !self.heeds_leaves;
        let allows_all = frame.node().ply() > 0 && frame.excluded.is_none();
        if is_last_ply && allows_all && children.are_fleeting() && !frame.is_refuted() {
            self.score_leaves(frame, children);
        }
    }

    #[inline(always)]
    fn score_leaves(&self, frame: &mut Frame<G>, children: &mut Children<G>) {
        loop {
            let first = children.next_move(
                #[inline(always)]
                |mv| self.steps.noisy_priority(&self.search(), frame, mv),
                #[inline(always)]
                |mv| self.steps.quiet_priority(&self.search(), frame, mv),
            );
            let Some(mut mv) = first else { return };
            let mut rest = children.rest_of_stage();
            let mut scorer = LeafScorer::of(frame.node());
            loop {
                let score = match self.score_leaf(&scorer, mv) {
                    Some(score) => score,
                    None => {
                        let Some(score) = self.visit_leaf(frame, mv) else { return };
                        scorer = LeafScorer::of(frame.node());
                        score
                    }
                };
                self.take_in(frame, mv, score);
                if score >= frame.window.beta {
                    return;
                }
                let Some(next) = rest.next() else { break };
                mv = next;
            }
        }
    }

    /// Counts a leaf and gives its score, unless it needs a proper visit.
    #[inline(always)]
    fn score_leaf(&self, scorer: &LeafScorer<G>, mv: G::Move) -> Option<Score> {
        let run = self.parts.run;
        if run.is_at_checkpoint() {
            return None;
        }
        let score = match scorer.at(mv) {
            LeafScore::Fitness(score) => {
                run.count_guess();
                score
            }
            LeafScore::End(score) => {
                run.count_leaf();
                score
            }
            LeafScore::Repetition => return None,
        };
        run.count_visit();
        Some(score)
    }

    /// The leaf's score, unless the run has stopped.
    #[cold]
    #[inline(never)]
    fn visit_leaf(&self, frame: &Frame<G>, mv: G::Move) -> Option<Score> {
        let child = frame.node().fleeting_child(mv);
        let visit = |window| Reenter::search(self, &child, Depth::ZERO, window);
        let score = child.negamax(frame.window(), visit);
        (!self.parts.run.stopped()).then_some(score)
    }
}
