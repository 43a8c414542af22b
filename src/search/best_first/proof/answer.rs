//! Asking one question, and reading its answer.

use plytree::search::Line;
use plytree::search::toolkit::certain_verdict;
use plytree::{Game, Node};

use super::memory::Path;
use super::prover::Prover;
use super::question::Question;
use super::standing::Goal;
use super::step::{Numbers, ProofStep};
use super::survey::Choice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Proved,
    /// Refuted at any depth.
    Refuted,
    /// Refuted only within the horizon.
    OutOfReach,
    Stopped,
}

pub(super) struct Answer<M> {
    pub(super) verdict: Verdict,
    /// The proof's line, with its score; or else the most promising move, scored zero.
    pub(super) line: Line<M>,
}

impl<'a, G: Game, S: ProofStep<G>> Prover<'a, G, S> {
    /// Whether the goal can be forced.
    pub(super) fn ask(&mut self, goal: Goal) -> Answer<G::Move> {
        let root = self.run.root();
        self.run.count_pass();
        self.memory.turn_to(goal);
        let is_first =
            self.answered.is_empty() && goal == Goal { attacker: root.turn(), margin: 0 };
        let mut question = Question { prover: self, goal, opened: 0, is_first };
        let Choice { mv, standing } = question.work(root, Path::default(), Numbers::UNLIMITED);

        let verdict = if standing.is_proved() {
            Verdict::Proved
        } else if !standing.is_refuted() {
            Verdict::Stopped
        } else if standing.basis.is_timeless {
            Verdict::Refuted
        } else {
            Verdict::OutOfReach
        };
        let mut moves = Vec::from_iter(mv);
        if verdict == Verdict::Proved {
            self.follow_proof(root, Path::default(), &mut moves);
        }
        let score = if goal.attacker == root.turn() { standing.score } else { -standing.score };
        Answer { verdict, line: Line::new(score, moves) }
    }

    /// Extends a line whose last move is from `node`, as far as its proof is remembered.
    fn follow_proof(&self, node: &Node<G>, path: Path, line: &mut Vec<G::Move>) {
        let Some(child) = line.last().and_then(|&mv| node.child(mv)) else { return };
        let path = path.to(&child);
        if certain_verdict(&child).is_none()
            && let Some(found) = self.memory.recall(&child, path)
            && found.standing.is_proved()
            && let Some(mv) = found.mv
        {
            line.push(mv);
            self.follow_proof(&child, path, line);
        }
    }
}
