//! One proof-number search, which answers yes or no.

use plytree::rules::Threat;
use plytree::search::toolkit::{Stakes, certain_verdict};
use plytree::search::{Cutoff, Line, Run, Stop};
use plytree::{Game, MoveList, Node, Score, Window};

use super::memory::{Memory, Path};
use super::standing::{Basis, Goal, Standing};
use super::step::{NEVER, Numbers, ProofStep};
use super::survey::{Survey, undecided};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Proved,
    /// At any depth.
    Refuted,
    /// Only within the horizon.
    OutOfReach,
    Stopped,
}

pub(super) struct Answer<M> {
    pub(super) verdict: Verdict,
    /// The proof's line, with its score; or else the most promising move, scored zero.
    pub(super) line: Line<M>,
}

/// What the questions of one search share.
pub(super) struct Prover<'a, G: Game, S> {
    pub(super) run: &'a Run<'a, G>,
    pub(super) steps: &'a S,
    pub(super) stakes: Stakes,
    pub(super) heeds_threats: bool,
    pub(super) memory: Memory<G::Move>,
    /// The moves from the root that have their lines already.
    pub(super) answered: Vec<G::Move>,
}

impl<'a, G: Game, S: ProofStep<G>> Prover<'a, G, S> {
    /// Whether the goal can be forced.
    pub(super) fn ask(&mut self, goal: Goal) -> Answer<G::Move> {
        let root = self.run.root();
        self.run.count_pass();
        self.memory.turn_to(goal);
        let mut question = Question { prover: self, goal, opened: 0 };
        let Choice { mv, standing } = question.work(root, Path::default(), Numbers::UNLIMITED);

        let verdict = match standing {
            _ if standing.is_proved() => Verdict::Proved,
            _ if !standing.is_refuted() => Verdict::Stopped,
            _ if standing.basis.is_timeless => Verdict::Refuted,
            _ => Verdict::OutOfReach,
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
            && let Some(mv) = found.mv.filter(|_| found.standing.is_proved())
        {
            line.push(mv);
            self.follow_proof(&child, path, line);
        }
    }
}

/// A node's standing, and the move that decides it or is the cheapest.
struct Choice<M> {
    mv: Option<M>,
    standing: Standing,
}

/// A move, and the standing of the node that it leads to.
type Child<M> = (M, Standing);

struct Question<'q, 'a, G: Game, S> {
    prover: &'q mut Prover<'a, G, S>,
    goal: Goal,
    opened: u64,
}

impl<G: Game, S: ProofStep<G>> Question<'_, '_, G, S> {
    /// Works below an unsolved node until one of its numbers reaches its threshold.
    fn work(&mut self, node: &Node<G>, path: Path, thresholds: Numbers) -> Choice<G::Move> {
        let run = self.prover.run;
        let opened_before = self.opened;
        let mut choice = Choice { mv: None, standing: Standing::default() };
        run.visit(node, Window::FULL, || {
            let mut children = self.open(node, path);
            // A child that was not judged must not pass for one that is not there.
            if !run.stopped() {
                choice = self.work_on(node, path, &mut children, thresholds);
            }
            self.for_mover(node, choice.standing.score)
        });
        // The root may have only some of its moves.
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
            let Some(child) = node.child(*mv).filter(|_| !is_spent && !self.prover.run.stopped())
            else {
                return Choice {
                    mv: Some(*mv),
                    standing: Standing::open(numbers.for_mover(is_attacking)),
                };
            };

            // 2. Work on the cheapest child, until it is not, or this node would be left.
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
            let found = self.work(&child, path.to(&child), inner.for_mover(is_attacking));
            if !self.prover.run.stopped() {
                *standing = found.standing;
            }
        }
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
            let Some(mv) = child
                .last_move()
                .filter(|mv| worth_trying.as_ref().is_none_or(|it| it.contains(mv)))
            else {
                continue;
            };
            children.push((mv, self.judge(&child, path.to(&child))));
        }
        children
    }

    /// `None` if all of them are.
    fn moves_worth_trying(&self, node: &Node<G>) -> Option<MoveList<G::Move>> {
        let Prover { run, answered, heeds_threats, .. } = &*self.prover;
        let state = node.state();
        if node.ply() == 0 {
            let is_wanted = |mv: &G::Move| run.allows_move(*mv) && !answered.contains(mv);
            return Some(state.legal_moves().iter().copied().filter(is_wanted).collect());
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
            Threat::None if moves.is_empty() => moves.extend(state.legal_moves().first().copied()),
            Threat::None => {}
            _ => return None,
        }
        Some(moves)
    }

    fn judge(&self, leaf: &Node<G>, path: Path) -> Standing {
        let Prover { run, memory, .. } = &*self.prover;
        let mut standing = Standing::default();
        run.visit(leaf, Window::FULL, || {
            let verdict = certain_verdict(leaf).map(|score| self.prover.stakes.capped(score));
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
            run.doubt();
        }
        standing
    }

    /// `score` is the attacker's.
    fn by_verdict(&self, leaf: &Node<G>, score: Score) -> Standing {
        if score >= self.goal.least_score() {
            return Standing::proved(score);
        }
        let mut ancestors = std::iter::successors(leaf.parent(), |it| it.parent());
        let is_cut_off = leaf.tree().is_view() && leaf.ply() >= self.prover.run.horizon().plies();
        Standing::refuted(if is_cut_off && leaf.outcome().is_none() {
            Basis::HORIZON
        } else if score != Score::ZERO {
            Basis::RULES
        } else if leaf.state().plies_to_draw() == Some(0) {
            Basis::path_from(0)
        } else {
            let repeated = ancestors.find(|it| it.hash() == leaf.hash());
            repeated.map_or(Basis::RULES, |it| Basis::path_from(it.ply()))
        })
    }

    fn estimate(&self, leaf: &Node<G>) -> Numbers {
        let Numbers { proof, disproof } = self.prover.steps.estimate(leaf, Numbers::default());
        let numbers = Numbers { proof: undecided(proof), disproof: undecided(disproof) };
        numbers.for_mover(self.is_attacking(leaf))
    }

    fn is_attacking(&self, node: &Node<G>) -> bool {
        node.turn() == self.goal.attacker
    }

    /// Turns the attacker's score into that of a node's mover, or back.
    fn for_mover(&self, node: &Node<G>, score: Score) -> Score {
        if self.is_attacking(node) { score } else { -score }
    }
}

/// The standing of a node that its children have solved.
fn decide<G: Game>(
    node: &Node<G>,
    children: &[Child<G::Move>],
    is_attacking: bool,
) -> Choice<G::Move> {
    let proved = children.iter().filter(|(_, child)| child.is_proved());
    let refuted = children.iter().filter(|(_, child)| child.is_refuted());
    let decisive = if is_attacking {
        proved.max_by_key(|(_, child)| child.score)
    } else {
        let refutation = refuted.rev().max_by_key(|(_, child)| child.basis);
        refutation.or_else(|| proved.min_by_key(|(_, child)| child.score))
    };
    let (mv, mut standing) = match decisive {
        Some(&(mv, standing)) => (Some(mv), standing),
        // Every attack has failed, so this rests on all that they do.
        None => {
            let basis = children.iter().fold(Basis::RULES, |all, (_, child)| all.and(child.basis));
            (children.first().map(|&(mv, _)| mv), Standing::refuted(basis))
        }
    };
    standing.basis = standing.basis.seen_from(node.ply());
    Choice { mv, standing }
}
