//! Depth-first proof-number search (Allis 1994; Nagai 2002).
//!
//! A node's proof number is the fewest leaves that must be won to prove it won, and its disproof
//! number the fewest to refute that. The search always works on the leaf that counts toward both.
//! Thresholds let it stay in a subtree until another has become the cheaper one.

use super::{Annex, Branch, Depth, Line, Room, Run, Stop, Strategy};
use crate::Result;
use crate::fitness::{Score, Window};
use crate::rules::{Game, Side};
use crate::tree::Node;

/// Proves a win within the depth limit, or else a loss; failing both, the score is zero.
///
/// It uses no fitness. The distance is that of the proof it found, which need not be the shortest.
/// It stops when its annex is full, and gives one line only.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct ProofNumber;

impl ProofNumber {
    /// The strategy, which has no settings.
    pub fn new() -> Self {
        Self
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
        let horizon = run.limits().depth.unwrap_or(Depth::MAX).max(Depth(1));
        let mover = run.root().turn();
        for attacker in [mover, !mover] {
            let mut annex = Annex::<G::Move, Stats>::new(run.table_bytes());
            let (root, room) = annex.split();
            run.count_pass();
            Search { run, room, attacker, horizon }.work(run.root(), root, [NEVER; 2]);
            let (proved, goal) = (root.stats.numbers[0] == 0, usize::from(attacker != mover));
            // A solved branch has one child left, so only the root's choice matters.
            let moves = root.best_line(|stats| Some(std::cmp::Reverse(stats.numbers[goal])));
            let (score, length) = match (proved, goal) {
                (false, _) => (Score::ZERO, 1),
                (true, 0) => (root.stats.score, moves.len()),
                (true, _) => (-root.stats.score, moves.len()),
            };
            let line = Line::new(score, moves.into_iter().take(length).collect());
            if proved {
                run.halt(Stop::Solved);
            }
            let depth = if run.stopped() { Depth::saturating(length as u32) } else { horizon };
            run.publish(depth, vec![line]);
            if run.stopped() {
                break;
            }
        }
        if run.limits().depth.is_none() && run.guesses() == 0 {
            run.halt(Stop::Solved);
        }
        Ok(())
    }
}

struct Search<'a, G: Game> {
    run: &'a Run<'a, G>,
    room: &'a Room,
    attacker: Side,
    horizon: Depth,
}

impl<G: Game> Search<'_, G> {
    /// Works below an unsolved node until one of its numbers reaches its threshold.
    fn work(&self, node: &Node<G>, branch: &mut Branch<G::Move, Stats>, limits: [u32; 2]) {
        // The mover needs one child to go its way, and its opponent needs them all.
        let one = usize::from(node.turn() != self.attacker);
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
        let judged = node.children().filter(|child| run.allows(child)).filter_map(|child| {
            let mut stats = Stats::default();
            run.visit(&child, Window::FULL, || {
                run.count_leaf();
                let verdict = child.verdict();
                let score = verdict.unwrap_or_default();
                stats.score = if child.turn() == self.attacker { score } else { -score };
                if stats.score > Score::ZERO {
                    stats.numbers = [0, NEVER];
                } else if verdict.is_some() || child.ply() >= self.horizon.plies() {
                    if verdict.is_none() {
                        run.doubt();
                    }
                    stats.numbers = [NEVER, 0];
                }
                score
            });
            Some((child.last_move()?, stats))
        });
        if branch.grow(self.room, || judged).is_none() {
            run.mark_full();
            run.halt(Stop::Memory);
        }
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
