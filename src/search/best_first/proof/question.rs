//! One proof-number search, which answers yes or no.

use std::cmp::Reverse;

use plytree::search::toolkit::{Stakes, certain_verdict};
use plytree::search::{Annex, Branch, Depth, Line, Room, Run};
use plytree::{Game, Node, Score, Side, Window};

use super::step::{NEVER, Numbers, ProofStep};

/// A win for `attacker`, by at least `margin`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) attacker: Side,
    pub(super) margin: u32,
}

impl Goal {
    /// The least score that meets it: the slowest win by its margin.
    fn least_score(self) -> Score {
        Score::win(self.margin, u32::MAX)
    }
}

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

#[derive(Clone, Copy, Default)]
struct Stats {
    /// For the attacker's goal.
    numbers: Numbers,
    /// Once proved, the attacker's score.
    score: Score,
}

/// Whether the goal can be forced.
pub(super) fn ask<G: Game>(
    run: &Run<G>,
    steps: &impl ProofStep<G>,
    stakes: Stakes,
    goal: Goal,
) -> Answer<G::Move> {
    let mut annex = Annex::<G::Move, Stats>::new(run.table_bytes());
    let (root, room) = annex.split();
    let doubts = run.doubts();
    let search = Search { run, room, steps, stakes, goal, horizon: run.horizon() };
    run.count_pass();
    search.work(run.root(), root, Numbers::UNLIMITED);

    let verdict = match root.stats.numbers {
        Numbers { proof: 0, .. } => Verdict::Proved,
        Numbers { disproof: 0, .. } if run.doubts() == doubts => Verdict::Refuted,
        Numbers { disproof: 0, .. } => Verdict::OutOfReach,
        _ => Verdict::Stopped,
    };
    let is_attacking = goal.attacker == run.root().turn();
    // A solved branch has one child left, so only the root's choice matters.
    let mut moves = root.best_line(|it| Some(Reverse(it.numbers.for_mover(is_attacking).proof)));
    if verdict != Verdict::Proved {
        moves.truncate(1);
    }
    let score = if is_attacking { root.stats.score } else { -root.stats.score };
    Answer { verdict, line: Line::new(score, moves) }
}

struct Search<'a, G: Game, S> {
    run: &'a Run<'a, G>,
    room: &'a Room,
    steps: &'a S,
    stakes: Stakes,
    goal: Goal,
    horizon: Depth,
}

impl<G: Game, S: ProofStep<G>> Search<'_, G, S> {
    /// Works below an unsolved node until one of its numbers reaches its threshold.
    fn work(&self, node: &Node<G>, branch: &mut Branch<G::Move, Stats>, thresholds: Numbers) {
        let is_attacking = node.turn() == self.goal.attacker;
        let thresholds = thresholds.for_mover(is_attacking);
        self.run.visit(node, Window::FULL, || {
            if branch.children().is_empty() {
                branch.expand(self.run, node, self.room, |leaf| self.judge(leaf));
            }
            while !self.run.stopped() {
                // 1. Back up the children's numbers.
                let Survey { numbers, cheapest, runner_up } = self.survey(branch, is_attacking);
                branch.stats.numbers = numbers.for_mover(is_attacking);
                if numbers.proof == 0 || numbers.disproof == 0 {
                    self.close(branch, is_attacking, cheapest);
                }
                if numbers.proof >= thresholds.proof || numbers.disproof >= thresholds.disproof {
                    break;
                }

                // 2. Work on the cheapest child, until it is not, or this node would be left.
                let (mv, below) = &mut branch.children_mut()[cheapest];
                let own_share = below.stats.numbers.for_mover(is_attacking).disproof;
                let inner = Numbers {
                    proof: thresholds.proof.min(self.threshold(runner_up)),
                    disproof: (thresholds.disproof - numbers.disproof).saturating_add(own_share),
                };
                let Some(child) = node.child(*mv) else { break };
                self.work(&child, below, inner.for_mover(is_attacking));
            }
            if is_attacking { branch.stats.score } else { -branch.stats.score }
        });
    }

    fn threshold(&self, runner_up: u32) -> u32 {
        // A quarter more than the runner-up, or the search would thrash between the two.
        let usual = runner_up.saturating_add(runner_up / 4 + 1);
        self.steps.threshold(runner_up, usual).max(runner_up.saturating_add(1))
    }

    fn survey(&self, branch: &Branch<G::Move, Stats>, is_attacking: bool) -> Survey {
        let children = branch.children().iter();
        let children = children.map(|(_, child)| child.stats.numbers.for_mover(is_attacking));
        let mut survey = Survey::of(children.clone());
        let sum = survey.numbers.disproof;
        if 0 < sum && sum < NEVER {
            let unrefuted = children.map(|it| it.disproof).filter(|&disproof| disproof > 0);
            survey.numbers.disproof = undecided(self.steps.combine(unrefuted, sum));
        }
        survey
    }

    fn judge(&self, leaf: &Node<G>) -> Stats {
        let mut stats = Stats::default();
        self.run.visit(leaf, Window::FULL, || {
            self.run.count_leaf();
            let is_attacking = leaf.turn() == self.goal.attacker;
            let verdict = certain_verdict(leaf);
            let score = self.stakes.capped(verdict.unwrap_or_default());
            stats.score = if is_attacking { score } else { -score };
            if stats.score >= self.goal.least_score() {
                stats.numbers = Numbers::PROVED;
            } else if verdict.is_some() {
                stats.numbers = Numbers::REFUTED;
            } else if leaf.ply() >= self.horizon.plies() {
                self.run.doubt();
                stats.numbers = Numbers::REFUTED;
            } else {
                stats.numbers = self.estimate(leaf).for_mover(is_attacking);
            }
            score
        });
        stats
    }

    fn estimate(&self, leaf: &Node<G>) -> Numbers {
        let Numbers { proof, disproof } = self.steps.estimate(leaf, Numbers::default());
        Numbers { proof: undecided(proof), disproof: undecided(disproof) }
    }

    /// Scores a solved node, and frees all of it but the move that decides it.
    fn close(&self, branch: &mut Branch<G::Move, Stats>, is_attacking: bool, cheapest: usize) {
        let is_proved = branch.stats.numbers.proof == 0;
        let children = branch.children().iter();
        let proved = children.filter(|(_, child)| child.stats.numbers.proof == 0);
        let decisive = if !is_proved {
            branch.children().get(cheapest)
        } else if is_attacking {
            proved.max_by_key(|(_, child)| child.stats.score)
        } else {
            proved.min_by_key(|(_, child)| child.stats.score)
        };
        let mv = decisive.map(|(mv, _)| *mv);
        branch.stats.score = match decisive {
            Some((_, child)) if is_proved => child.stats.score,
            _ => Score::ZERO,
        };
        branch.prune(self.room, mv);
    }
}

/// Keeps a step's number from passing for a proof or a refutation.
fn undecided(number: u32) -> u32 {
    number.clamp(1, NEVER - 1)
}

/// What a node's children add up to, for the mover's own aim.
struct Survey {
    /// The mover needs one child to go its way, and its opponent needs them all.
    numbers: Numbers,
    /// The place of the child that is cheapest to prove, and the cost of the next.
    cheapest: usize,
    runner_up: u32,
}

impl Survey {
    fn of(children: impl Iterator<Item = Numbers>) -> Self {
        let mut survey = Self { numbers: Numbers::REFUTED, cheapest: 0, runner_up: NEVER };
        for (at, Numbers { proof, disproof }) in children.enumerate() {
            if proof < survey.numbers.proof {
                survey.runner_up = survey.numbers.proof;
                survey.numbers.proof = proof;
                survey.cheapest = at;
            } else {
                survey.runner_up = survey.runner_up.min(proof);
            }
            survey.numbers.disproof = survey.numbers.disproof.saturating_add(disproof);
        }
        survey
    }
}
