//! Depth-first proof-number search (Allis 1994; Nagai 2002).
//!
//! A node's proof number is the fewest leaves that must be won to prove it won, and its disproof
//! number the fewest to refute that. The search always works on the leaf that counts toward both.
//! Thresholds let it stay in a subtree until another has become the cheaper one.
//!
//! One search answers yes or no, so a margin takes several: can the winner win by more?

use std::cmp::Reverse;

use crate::fitness::{Score, Window};
use crate::rules::{Game, Side};
use crate::search::toolkit::draws::certain_verdict;
use crate::search::toolkit::stakes::Stakes;
use crate::search::{Annex, Branch, Depth, Line, Room, Run, Stop, Strategy};
use crate::tree::Node;
use crate::{Result, Spec};

/// Proves a win within the depth limit, or else a loss; failing both, the score is zero.
///
/// It uses no fitness. The distance is that of the proof it found, which need not be the shortest.
/// It stops when its annex is full, and gives one line only.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ProofNumber {
    margin: bool,
}

impl Default for ProofNumber {
    fn default() -> Self {
        Self::new()
    }
}

impl ProofNumber {
    /// The strategy, playing for the widest margin.
    pub fn new() -> Self {
        Self { margin: true }
    }

    /// Whether the margin matters. Off, it asks only who wins, and reports no margin.
    #[must_use]
    pub fn margin(self, on: bool) -> Self {
        Self { margin: on }
    }

    pub(in crate::search) fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(self.margin(spec.switch("margin", true)?))
    }
}

const NEVER: u32 = u32::MAX;

/// The fewest leaves that would prove the attacker's goal, and that would refute it.
#[derive(Clone, Copy)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    const PROVED: Self = Self { proof: 0, disproof: NEVER };
    const REFUTED: Self = Self { proof: NEVER, disproof: 0 };
    const UNLIMITED: Self = Self { proof: NEVER, disproof: NEVER };

    /// The numbers for the mover's own aim, and back: a defender's is to refute.
    fn for_mover(self, is_attacking: bool) -> Self {
        if is_attacking { self } else { Self { proof: self.disproof, disproof: self.proof } }
    }
}

#[derive(Clone, Copy)]
struct Stats {
    numbers: Numbers,
    /// Once proved, the attacker's score.
    score: Score,
}

impl Default for Stats {
    fn default() -> Self {
        Self { numbers: Numbers { proof: 1, disproof: 1 }, score: Score::ZERO }
    }
}

impl<G: Game> Strategy<G> for ProofNumber {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let stakes = Stakes::new(run.root(), self.margin);
        let Conclusion { line: Line { score, moves }, is_certain } = conclude(run, stakes);
        let is_solved = is_certain && !run.stopped();
        let depth = if score.is_proven() || run.stopped() {
            Depth::saturating(moves.len() as u32)
        } else {
            run.horizon()
        };
        run.halt(if is_solved { Stop::Solved } else { Stop::Depth });
        run.vouch_for_margin(is_solved && self.margin);
        let score = if is_solved { score } else { stakes.hedged(score) };
        run.publish(depth, vec![Line::new(score, moves)]);
        Ok(())
    }
}

/// A win for `attacker`, by at least `margin`.
#[derive(Clone, Copy)]
struct Goal {
    attacker: Side,
    margin: u32,
}

impl Goal {
    /// The least score that meets it: the slowest win by its margin.
    fn least_score(self) -> Score {
        Score::win(self.margin, u32::MAX)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Proved,
    /// At any depth.
    Refuted,
    /// Only within the horizon.
    OutOfReach,
    Stopped,
}

struct Answer<M> {
    verdict: Verdict,
    /// The proof's line, with its score; or else the most promising move, scored zero.
    line: Line<M>,
}

struct Conclusion<M> {
    line: Line<M>,
    /// Whether the line's score is the game's value.
    is_certain: bool,
}

/// Asks whether the mover wins, then whether it loses, and then by how much.
fn conclude<G: Game>(run: &Run<G>, stakes: Stakes) -> Conclusion<G::Move> {
    let mover = run.root().turn();
    let win = ask(run, stakes, Goal { attacker: mover, margin: 0 });
    match win.verdict {
        Verdict::Proved => return widen(run, stakes, mover, win.line),
        Verdict::Stopped => return Conclusion { line: win.line, is_certain: false },
        Verdict::Refuted | Verdict::OutOfReach => {}
    }
    let loss = ask(run, stakes, Goal { attacker: !mover, margin: 0 });
    if loss.verdict == Verdict::Proved {
        return widen(run, stakes, !mover, loss.line);
    }
    let is_drawn = win.verdict == Verdict::Refuted && loss.verdict == Verdict::Refuted;
    Conclusion { line: loss.line, is_certain: is_drawn }
}

/// Finds the margin of a proven `line`, by asking for more in steps that double while they succeed.
fn widen<G: Game>(
    run: &Run<G>,
    stakes: Stakes,
    attacker: Side,
    mut line: Line<G::Move>,
) -> Conclusion<G::Move> {
    let margin_of = |line: &Line<G::Move>| line.score.margin().map_or(0, i32::unsigned_abs);
    let mut most = stakes.widest_margin;
    let mut step = 1;
    let mut is_certain = true;
    let mut defence = None;
    while margin_of(&line) < most && !run.stopped() {
        let margin = most.min(margin_of(&line) + step);
        let answer = ask(run, stakes, Goal { attacker, margin });
        match answer.verdict {
            Verdict::Proved => {
                line = answer.line;
                step *= 2;
            }
            Verdict::Refuted | Verdict::OutOfReach => {
                most = margin - 1;
                step = 1;
                is_certain = answer.verdict == Verdict::Refuted;
                defence = Some(answer.line.moves);
            }
            Verdict::Stopped => return Conclusion { line, is_certain: false },
        }
    }
    // A proof shows the winner's best move. The loser's is the one that refutes a wider margin.
    let is_losing = attacker != run.root().turn();
    if let Some(moves) = defence.filter(|it| is_losing && !line.moves.starts_with(it)) {
        line.moves = moves;
    }
    Conclusion { line, is_certain }
}

/// One proof-number search.
fn ask<G: Game>(run: &Run<G>, stakes: Stakes, goal: Goal) -> Answer<G::Move> {
    let mut annex = Annex::<G::Move, Stats>::new(run.table_bytes());
    let (root, room) = annex.split();
    let guesses = run.guesses();
    let search = Search { run, room, stakes, goal, horizon: run.horizon() };
    run.count_pass();
    search.work(run.root(), root, Numbers::UNLIMITED);

    let verdict = match root.stats.numbers {
        Numbers { proof: 0, .. } => Verdict::Proved,
        Numbers { disproof: 0, .. } if run.guesses() == guesses => Verdict::Refuted,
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

struct Search<'a, G: Game> {
    run: &'a Run<'a, G>,
    room: &'a Room,
    stakes: Stakes,
    goal: Goal,
    horizon: Depth,
}

impl<G: Game> Search<'_, G> {
    /// Works below an unsolved node until one of its numbers reaches its threshold.
    fn work(&self, node: &Node<G>, branch: &mut Branch<G::Move, Stats>, thresholds: Numbers) {
        let is_attacking = node.turn() == self.goal.attacker;
        let thresholds = thresholds.for_mover(is_attacking);
        self.run.visit(node, Window::FULL, || {
            if branch.children().is_empty() {
                self.run.expand(node, branch, self.room, |leaf| self.judge(leaf));
            }
            while !self.run.stopped() {
                let Survey { numbers, cheapest, runner_up } =
                    survey(branch.children(), is_attacking);
                branch.stats.numbers = numbers.for_mover(is_attacking);
                if numbers.proof == 0 || numbers.disproof == 0 {
                    self.close(branch, is_attacking, cheapest);
                }
                if numbers.proof >= thresholds.proof || numbers.disproof >= thresholds.disproof {
                    break;
                }
                let (mv, below) = &mut branch.children_mut()[cheapest];
                let own_share = below.stats.numbers.for_mover(is_attacking).disproof;
                let inner = Numbers {
                    // A quarter more than the runner-up, or the search would thrash between the two.
                    proof: thresholds.proof.min(runner_up.saturating_add(runner_up / 4 + 1)),
                    disproof: (thresholds.disproof - numbers.disproof).saturating_add(own_share),
                };
                let Some(child) = node.child(*mv) else { break };
                self.work(&child, below, inner.for_mover(is_attacking));
            }
            if is_attacking { branch.stats.score } else { -branch.stats.score }
        });
    }

    fn judge(&self, leaf: &Node<G>) -> Stats {
        let mut stats = Stats::default();
        self.run.visit(leaf, Window::FULL, || {
            self.run.count_leaf();
            let verdict = certain_verdict(leaf);
            let score = self.stakes.capped(verdict.unwrap_or_default());
            stats.score = if leaf.turn() == self.goal.attacker { score } else { -score };
            if stats.score >= self.goal.least_score() {
                stats.numbers = Numbers::PROVED;
            } else if verdict.is_some() {
                stats.numbers = Numbers::REFUTED;
            } else if leaf.ply() >= self.horizon.plies() {
                self.run.doubt();
                stats.numbers = Numbers::REFUTED;
            }
            score
        });
        stats
    }

    /// Scores a solved node, and frees all of it but the move that decides it.
    fn close(&self, branch: &mut Branch<G::Move, Stats>, attacking: bool, cheapest: usize) {
        let children = branch.children().iter();
        let proved = children.filter(|(_, child)| child.stats.numbers.proof == 0);
        let decisive = match (branch.stats.numbers.proof == 0, attacking) {
            (true, true) => proved.max_by_key(|(_, child)| child.stats.score),
            (true, false) => proved.min_by_key(|(_, child)| child.stats.score),
            (false, _) => branch.children().get(cheapest),
        };
        let (mv, score) = decisive.map(|(mv, child)| (*mv, child.stats.score)).unzip();
        branch.stats.score = score.filter(|_| branch.stats.numbers.proof == 0).unwrap_or_default();
        branch.prune(self.room, mv);
    }
}

/// What a node's children add up to, for the mover's own aim.
struct Survey {
    /// The mover needs one child to go its way, and its opponent needs them all.
    numbers: Numbers,
    /// The place of the child that is cheapest to prove, and the cost of the next.
    cheapest: usize,
    runner_up: u32,
}

fn survey<M>(children: &[(M, Branch<M, Stats>)], is_attacking: bool) -> Survey {
    let mut survey = Survey { numbers: Numbers::REFUTED, cheapest: 0, runner_up: NEVER };
    for (at, (_, child)) in children.iter().enumerate() {
        let Numbers { proof, disproof } = child.stats.numbers.for_mover(is_attacking);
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
