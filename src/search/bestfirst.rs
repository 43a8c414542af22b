//! Unbounded best-first minimax (Korf and Chickering 1996), with completion (Cohen-Solal 2020).
//!
//! Each pass follows the best line to its end, expands that leaf, and backs up the new minimax
//! values. A subtree whose value is certain is closed and never entered again, so given time the
//! search solves the game.

use super::{Annex, Branch, Depth, Line, Room, Run, Stop, Strategy};
use crate::Result;
use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::tree::Node;

/// Always deepens the line that now looks best. It stops when its annex is full.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct BestFirst;

impl BestFirst {
    /// The strategy, which has no settings.
    pub fn new() -> Self {
        Self
    }
}

#[derive(Clone, Copy, Default)]
struct Stats {
    /// For the side that moves into this node.
    score: Score,
    /// Nothing more is to be learned below it.
    closed: bool,
}

impl<G: Game> Strategy<G> for BestFirst {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let mut annex = Annex::<G::Move, Stats>::new(run.table_bytes());
        let (root, room) = annex.split();
        let horizon = run.limits().depth.unwrap_or(Depth::MAX).max(Depth(1));
        let search = Search { run, room, horizon };
        while !root.stats.closed && run.next_pass() {
            search.descend(run.root(), root);
        }
        let lines = root.children().iter().map(|(mv, child)| {
            let rest = child.best_line(|stats| Some((stats.score, stats.closed)));
            (child.stats.closed, Line::new(child.stats.score, [vec![*mv], rest].concat()))
        });
        let mut lines: Vec<_> = lines.collect();
        lines.sort_by_key(|(closed, line)| (-line.score, !closed));
        let depth = lines.first().map_or(0, |(_, line)| line.moves.len() as u32);
        let proven = lines.first().is_some_and(|(_, line)| line.score.is_proven());
        let certain = proven || run.limits().depth.is_none();
        run.halt(if certain { Stop::Solved } else { Stop::Depth });
        run.publish(Depth::saturating(depth), lines.into_iter().map(|(_, line)| line).collect());
        Ok(())
    }
}

struct Search<'a, G: Game> {
    run: &'a Run<'a, G>,
    room: &'a Room,
    horizon: Depth,
}

impl<G: Game> Search<'_, G> {
    /// Expands one leaf below an open node, and gives the node's new score.
    fn descend(&self, node: &Node<G>, branch: &mut Branch<G::Move, Stats>) -> Score {
        self.run.visit(node, Window::FULL, || {
            let open = branch.children_mut().iter_mut().rev().filter(|(_, it)| !it.stats.closed);
            match open.max_by_key(|(_, it)| it.stats.score) {
                None => self.expand(node, branch),
                Some((mv, below)) => {
                    let Some(child) = node.child(*mv) else { return Score::ZERO };
                    let score = child.to_parent(self.descend(&child, below));
                    if !self.run.stopped() {
                        below.stats.score = score;
                    }
                }
            }
            let children = || branch.children().iter().map(|(_, child)| child.stats);
            let best = children().map(|stats| stats.score).max().unwrap_or_default();
            let won = best > Score::MAX_HEURISTIC;
            branch.stats.closed = !self.run.stopped() && (won || children().all(|it| it.closed));
            best
        })
    }

    fn expand(&self, node: &Node<G>, branch: &Branch<G::Move, Stats>) {
        let run = self.run;
        let scored = node.children().filter(|child| run.allows(child)).filter_map(|child| {
            let score = child.to_parent(run.visit(&child, Window::FULL, || run.leaf(&child)));
            let closed = child.ply() >= self.horizon.plies() || child.verdict().is_some();
            Some((child.last_move()?, Stats { score, closed }))
        });
        let scored: Vec<_> = scored.collect();
        if !run.stopped() && branch.grow(self.room, || scored).is_none() {
            run.mark_full();
            run.halt(Stop::Memory);
        }
    }
}
