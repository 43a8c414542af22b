//! One proof-number search, which answers yes or no.

use plytree::search::Stop;
use plytree::{Game, Node, Score, Window};

use super::memory::Path;
use super::prover::Prover;
use super::standing::{Goal, Standing};
use super::step::{NEVER, Numbers, ProofStep};
use super::survey::{Child, Choice, Survey, decide, undecided};

pub(super) struct Question<'q, 'a, G: Game, S> {
    pub(super) prover: &'q mut Prover<'a, G, S>,
    pub(super) goal: Goal,
    pub(super) opened: u64,
    /// Whether this is the search's first question: does the side to move at the root win?
    pub(super) is_first: bool,
}

impl<G: Game, S: ProofStep<G>> Question<'_, '_, G, S> {
    /// Works below an unsolved node until one of its numbers reaches its threshold.
    pub(super) fn work(
        &mut self,
        node: &Node<G>,
        path: Path,
        thresholds: Numbers,
    ) -> Choice<G::Move> {
        let run = self.prover.run;
        let opened_before = self.opened;
        let mut choice = Choice { mv: None, standing: Standing::default() };
        run.visit(node, Window::FULL, || {
            let mut children = self.open(node, path);
            // A stopped run may have left children unjudged, and those must not be mistaken for
            // absent ones.
            if !run.stopped() {
                choice = self.work_on(node, path, &mut children, thresholds);
            }
            self.for_mover(node, choice.standing.score)
        });
        if choice.mv.is_some() {
            self.annotate(node, choice.standing);
        }
        // The root is not stored, since it may have been searched with only some of its moves.
        if node.ply() > 0 && !run.stopped() {
            let work = self.opened - opened_before;
            self.prover.memory.keep(node, path, choice.standing, choice.mv, work);
        }
        choice
    }

    fn work_on(
        &mut self,
        node: &Node<G>,
        path: Path,
        children: &mut [Child<G::Move>],
        thresholds: Numbers,
    ) -> Choice<G::Move> {
        let is_attacking = self.is_attacking(node);
        let thresholds = thresholds.for_mover(is_attacking);
        loop {
            // 1. Back up the children's numbers.
            let Survey { numbers, cheapest, runner_up } = self.survey(children, is_attacking);
            if numbers.proof == 0 || numbers.disproof == 0 {
                return decide(node, children, is_attacking);
            }
            let (mv, standing) = &mut children[cheapest];
            let is_spent =
                numbers.proof >= thresholds.proof || numbers.disproof >= thresholds.disproof;
            if is_spent || self.prover.run.stopped() {
                let standing = Standing::open(numbers.for_mover(is_attacking));
                return Choice { mv: Some(*mv), standing };
            }

            // 2. Work on the cheapest child, until another is cheaper or this node reaches a
            //    threshold.
            let own_share = standing.numbers.for_mover(is_attacking).disproof;
            let slack = if thresholds.disproof == NEVER {
                NEVER
            } else {
                thresholds.disproof - numbers.disproof
            };
            let inner = Numbers {
                proof: thresholds.proof.min(self.threshold(runner_up)),
                disproof: own_share.saturating_add(slack),
            };
            let Some(child) = node.child(*mv) else {
                assert!(node.state().error().is_some(), "a child's move is no longer legal");
                self.prover.run.halt(Stop::Cancelled);
                continue;
            };
            let found = self.work(&child, path.to(&child), inner.for_mover(is_attacking));
            if !self.prover.run.stopped() {
                *standing = found.standing;
            }
        }
    }

    /// Records a visit in the search's tree. Only one question's numbers go there.
    #[inline]
    fn annotate(&self, node: &Node<G>, standing: Standing) {
        self.prover.run.annotate(node, |statistics| {
            statistics.visits += 1;
            if self.is_first {
                statistics.proof = Some(standing.numbers.proof);
                statistics.disproof = Some(standing.numbers.disproof);
            }
            if standing.is_proved() {
                statistics.score = Some(self.for_mover(node, standing.score));
            }
        });
    }

    fn threshold(&self, runner_up: u32) -> u32 {
        // A quarter more than the runner-up, or the search would thrash between the two.
        let usual = runner_up.saturating_add(runner_up / 4 + 1);
        self.prover.steps.threshold(runner_up, usual).max(runner_up.saturating_add(1))
    }

    fn survey(&self, children: &[Child<G::Move>], is_attacking: bool) -> Survey {
        let children = children.iter().map(|(_, child)| child.numbers.for_mover(is_attacking));
        let mut survey = Survey::of(children.clone());
        let Numbers { proof, disproof: sum } = survey.numbers;
        if proof > 0 && sum > 0 {
            let unrefuted = children.map(|it| it.disproof).filter(|&disproof| disproof > 0);
            survey.numbers.disproof = undecided(self.prover.steps.combine(unrefuted, sum));
        }
        survey
    }

    /// Judges a node's children.
    fn open(&mut self, node: &Node<G>, path: Path) -> Vec<Child<G::Move>> {
        let run = self.prover.run;
        self.opened += 1;
        if self.prover.memory.is_worn_out() {
            run.mark_full();
            run.halt(Stop::Memory);
        }
        let worth_trying = self.moves_worth_trying(node);
        let mut children = Vec::new();
        for child in node.children() {
            let Some(mv) = child.last_move() else { continue };
            if worth_trying.as_ref().is_none_or(|moves| moves.contains(&mv)) {
                let standing = self.judge(&child, path.to(&child));
                if !run.stopped() {
                    self.annotate(&child, standing);
                }
                children.push((mv, standing));
            }
        }
        children
    }

    pub(super) fn is_attacking(&self, node: &Node<G>) -> bool {
        node.turn() == self.goal.attacker
    }

    /// Turns the attacker's score into that of a node's mover, or back.
    pub(super) fn for_mover(&self, node: &Node<G>, score: Score) -> Score {
        if self.is_attacking(node) { score } else { -score }
    }
}
