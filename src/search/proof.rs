//! Depth-first proof-number search (Allis 1994; Nagai 2002).
//!
//! A node's proof number is the fewest leaves that must be won to prove it won, and its disproof
//! number the fewest to refute that. The search always works on the leaf that counts toward both.
//! Thresholds let it stay in a subtree until another has become the cheaper one.
//!
//! One search answers yes or no, so a margin takes several: can the winner win by more?

use super::worth::{Stakes, certain_verdict};
use super::{Annex, Branch, Depth, Line, Room, Run, Stop, Strategy};
use crate::fitness::{Score, Window};
use crate::rules::{Game, Side};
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

    pub(super) fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(self.margin(spec.switch("margin", true)?))
    }
}

const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Stats {
    /// The proof and disproof numbers for the attacker's win.
    numbers: [u32; 2],
    /// Once proved, the attacker's score.
    score: Score,
}

impl Default for Stats {
    fn default() -> Self {
        Self { numbers: [1, 1], score: Score::ZERO }
    }
}

impl<G: Game> Strategy<G> for ProofNumber {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let stakes = Stakes::new(run.root(), self.margin);
        let mover = run.root().turn();
        let mut found = ask(run, stakes, Goal { attacker: mover, margin: 0 });
        if found.is_refuted {
            let loss = ask(run, stakes, Goal { attacker: !mover, margin: 0 });
            // A draw is certain only if both refutations are.
            found = Answer { is_certain: loss.is_certain && found.is_certain, ..loss };
        }
        if found.line.score.is_proven() {
            found = widen(run, stakes, found.line);
        }
        let is_solved = found.is_certain && !run.stopped();
        let Line { score, moves } = found.line;
        let depth = if score.is_proven() || run.stopped() {
            Depth::saturating(moves.len() as u32)
        } else {
            horizon(run)
        };
        run.halt(if is_solved { Stop::Solved } else { Stop::Depth });
        run.vouch_for_margin(is_solved && self.margin);
        let score = if is_solved { score } else { stakes.hedged(score) };
        run.publish(depth, vec![Line::new(score, moves)]);
        Ok(())
    }
}

fn horizon<G: Game>(run: &Run<G>) -> Depth {
    run.limits().depth.unwrap_or(Depth::MAX).max(Depth(1))
}

/// A win for `attacker`, by at least `margin`.
#[derive(Clone, Copy)]
struct Goal {
    attacker: Side,
    margin: u32,
}

struct Answer<M> {
    /// The proof's line, with a proven score; or else the most promising move, scored zero.
    line: Line<M>,
    is_refuted: bool,
    /// Whether it is a refutation that met no horizon, and so holds at any depth.
    is_certain: bool,
}

/// One proof-number search.
fn ask<G: Game>(run: &Run<G>, stakes: Stakes, goal: Goal) -> Answer<G::Move> {
    let mut annex = Annex::<G::Move, Stats>::new(run.table_bytes());
    let (root, room) = annex.split();
    let guesses = run.guesses();
    run.count_pass();
    Search { run, room, stakes, goal, horizon: horizon(run) }.work(run.root(), root, [NEVER; 2]);

    let is_attacking = goal.attacker == run.root().turn();
    let wanted = usize::from(!is_attacking);
    // A solved branch has one child left, so only the root's choice matters.
    let mut moves = root.best_line(|stats| Some(std::cmp::Reverse(stats.numbers[wanted])));
    let [is_proved, is_refuted] = root.stats.numbers.map(|number| number == 0);
    if !is_proved {
        moves.truncate(1);
    }
    let score = if is_attacking { root.stats.score } else { -root.stats.score };
    let is_certain = is_refuted && run.guesses() == guesses;
    Answer { line: Line::new(score, moves), is_refuted, is_certain }
}

/// Finds the margin of a proven `line`, by asking for more in steps that double while they succeed.
fn widen<G: Game>(run: &Run<G>, stakes: Stakes, mut line: Line<G::Move>) -> Answer<G::Move> {
    let is_winning = line.score > Score::ZERO;
    let attacker = if is_winning { run.root().turn() } else { !run.root().turn() };
    let margin_of = |line: &Line<G::Move>| line.score.margin().map_or(0, i32::unsigned_abs);
    let mut most = stakes.widest_margin;
    let mut step = 1;
    let mut is_certain = true;
    let mut defence = None;
    while margin_of(&line) < most && !run.stopped() {
        let margin = most.min(margin_of(&line) + step);
        let answer = ask(run, stakes, Goal { attacker, margin });
        if answer.is_refuted {
            most = margin - 1;
            step = 1;
            is_certain = answer.is_certain;
            defence = Some(answer.line.moves);
        } else if answer.line.score.is_proven() {
            step *= 2;
            line = answer.line;
        } else {
            is_certain = false;
            break;
        }
    }
    // A proof shows the winner's best move. The loser's is the one that refutes a wider margin.
    if let Some(moves) = defence.filter(|it| !is_winning && !line.moves.starts_with(it)) {
        line.moves = moves;
    }
    Answer { line, is_refuted: false, is_certain }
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
    fn work(&self, node: &Node<G>, branch: &mut Branch<G::Move, Stats>, limits: [u32; 2]) {
        // The mover needs one child to go its way, and its opponent needs them all.
        let one = usize::from(node.turn() != self.goal.attacker);
        let all = 1 - one;
        self.run.visit(node, Window::FULL, || {
            if branch.children().is_empty() {
                self.expand(node, branch);
            }
            while !self.run.stopped() {
                let (best, least, second, sum) = summarise(branch.children(), one);
                (branch.stats.numbers[one], branch.stats.numbers[all]) = (least, sum);
                if least == 0 || sum == 0 {
                    self.conclude(branch, one == 0, best);
                }
                if least >= limits[one] || sum >= limits[all] {
                    break;
                }
                let (mv, below) = &mut branch.children_mut()[best];
                let mut inner = [0; 2];
                // A quarter more than the runner-up, or the search would thrash between the two.
                inner[one] = limits[one].min(second.saturating_add(second / 4 + 1));
                inner[all] = (limits[all] - sum).saturating_add(below.stats.numbers[all]);
                let Some(child) = node.child(*mv) else { break };
                self.work(&child, below, inner);
            }
            if one == 0 { branch.stats.score } else { -branch.stats.score }
        });
    }

    fn expand(&self, node: &Node<G>, branch: &Branch<G::Move, Stats>) {
        let run = self.run;
        let children = node.children().filter(|child| run.allows(child));
        let judged: Vec<_> =
            children.filter_map(|child| Some((child.last_move()?, self.judge(&child)))).collect();
        if !run.stopped() && branch.grow(self.room, || judged).is_none() {
            run.mark_full();
            run.halt(Stop::Memory);
        }
    }

    fn judge(&self, leaf: &Node<G>) -> Stats {
        let mut stats = Stats::default();
        self.run.visit(leaf, Window::FULL, || {
            self.run.count_leaf();
            let verdict = certain_verdict(leaf);
            let score = self.stakes.capped(verdict.unwrap_or_default());
            stats.score = if leaf.turn() == self.goal.attacker { score } else { -score };
            if stats.score >= Score::win(self.goal.margin, u32::MAX) {
                stats.numbers = [0, NEVER];
            } else if verdict.is_some() {
                stats.numbers = [NEVER, 0];
            } else if leaf.ply() >= self.horizon.plies() {
                self.run.doubt();
                stats.numbers = [NEVER, 0];
            }
            score
        });
        stats
    }

    /// Scores a solved node, and frees all of it but the move that decides it.
    fn conclude(&self, branch: &mut Branch<G::Move, Stats>, attacking: bool, cheapest: usize) {
        let children = branch.children().iter();
        let proved = children.filter(|(_, child)| child.stats.numbers[0] == 0);
        let decisive = match (branch.stats.numbers[0] == 0, attacking) {
            (true, true) => proved.max_by_key(|(_, child)| child.stats.score),
            (true, false) => proved.min_by_key(|(_, child)| child.stats.score),
            (false, _) => branch.children().get(cheapest),
        };
        let (mv, score) = decisive.map(|(mv, child)| (*mv, child.stats.score)).unzip();
        branch.stats.score = score.filter(|_| branch.stats.numbers[0] == 0).unwrap_or_default();
        branch.prune(self.room, mv);
    }
}

/// The child with the least number `one`, that number, the next least, and the sum of the others.
fn summarise<M>(children: &[(M, Branch<M, Stats>)], one: usize) -> (usize, u32, u32, u32) {
    let (mut best, mut least, mut second, mut sum) = (0, NEVER, NEVER, 0_u32);
    for (at, (_, child)) in children.iter().enumerate() {
        let number = child.stats.numbers[one];
        if number < least {
            (best, least, second) = (at, number, least);
        } else {
            second = second.min(number);
        }
        sum = sum.saturating_add(child.stats.numbers[1 - one]);
    }
    (best, least, second, sum)
}
