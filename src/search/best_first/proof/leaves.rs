//! The frontier of a proof: which children a node is given, and their initial proof numbers.

use plytree::rules::Threat;
use plytree::search::Cutoff;
use plytree::search::toolkit::certain_verdict;
use plytree::{Game, MoveList, Node, Score, Window};

use super::memory::Path;
use super::prover::Prover;
use super::question::Question;
use super::standing::{Basis, Standing};
use super::step::{Numbers, ProofStep};
use super::survey::undecided;

impl<G: Game, S: ProofStep<G>> Question<'_, '_, G, S> {
    /// The moves that need to be tried from `node`, or `None` if all do.
    pub(super) fn moves_worth_trying(&self, node: &Node<G>) -> Option<MoveList<G::Move>> {
        let Prover { run, answered, heeds_threats, .. } = &*self.prover;
        let state = node.state();
        if node.ply() == 0 {
            let is_wanted = |mv: &G::Move| run.allows_move(*mv) && !answered.contains(mv);
            return Some(node.legal_moves().iter().copied().filter(is_wanted).collect());
        }
        // The hint looks two plies ahead, and knows nothing of repetitions or of a view.
        let is_reliable = node.ply() + 2 <= run.horizon().plies()
            && state.reversible_plies() == 0
            && !node.tree().is_view();
        if !heeds_threats || !is_reliable {
            return None;
        }
        let mut moves = MoveList::new();
        match state.threats(&mut moves) {
            Threat::Wins(mv) => return Some(MoveList::from_iter([mv])),
            // Where every move loses at once, any one stands for them all.
            Threat::None if moves.is_empty() => {
                moves.extend(node.children().next().and_then(|child| child.last_move()));
            }
            Threat::None => {}
            _ => return None,
        }
        Some(moves)
    }

    pub(super) fn judge(&self, leaf: &Node<G>, path: Path) -> Standing {
        let Prover { run, memory, .. } = &*self.prover;
        let mut standing = Standing::default();
        run.visit(leaf, Window::FULL, || {
            let verdict =
                certain_verdict(leaf).map(|score| self.prover.utility_scale.capped(score));
            if verdict.is_none()
                && let Some(found) = memory.recall(leaf, path)
            {
                run.cutoff(leaf, Cutoff::Table, 0);
                standing = found.standing;
                return self.for_mover(leaf, standing.score);
            }
            run.count_leaf();
            standing = match verdict {
                Some(score) => self.by_verdict(leaf, self.for_mover(leaf, score)),
                None if leaf.ply() >= run.horizon().plies() => Standing::refuted(Basis::HORIZON),
                None => Standing::open(self.estimate(leaf)),
            };
            verdict.unwrap_or_default()
        });
        if !standing.basis.is_timeless {
            run.mark_inexact();
        }
        standing
    }

    /// `score` is the attacker's.
    fn by_verdict(&self, leaf: &Node<G>, score: Score) -> Standing {
        if score >= self.goal.least_score() {
            // A tablebase's win ends further on than its node.
            let end = score.win_in().map_or(0, i32::unsigned_abs);
            return Standing::proved(score, end.saturating_sub(leaf.ply()) as u16);
        }
        Standing::refuted(self.basis_of(leaf, score))
    }

    /// What a verdict depends on, besides the position.
    fn basis_of(&self, leaf: &Node<G>, score: Score) -> Basis {
        // At the horizon a view's verdict may be only a fitness. The view would go on if the
        // position came at a smaller ply.
        let is_at_horizon = leaf.ply() >= self.prover.run.horizon().plies();
        if is_at_horizon && leaf.tree().is_view() && leaf.outcome().is_none() {
            return Basis::HORIZON;
        }
        if score != Score::ZERO {
            return Basis::RULES;
        }
        // Any move of the path may have run the clock down.
        if leaf.state().plies_to_draw() == Some(0) {
            return Basis::path_from(0);
        }
        // A position that occurred twice before the root is a draw by every path.
        let mut ancestors = std::iter::successors(leaf.parent(), |it| it.parent());
        let repeated = ancestors.find(|it| it.hash() == leaf.hash());
        repeated.map_or(Basis::RULES, |it| Basis::path_from(it.ply()))
    }

    fn estimate(&self, leaf: &Node<G>) -> Numbers {
        let Numbers { proof, disproof } = self.prover.steps.estimate(leaf, Numbers::default());
        let numbers = Numbers { proof: undecided(proof), disproof: undecided(disproof) };
        numbers.for_mover(self.is_attacking(leaf))
    }
}
