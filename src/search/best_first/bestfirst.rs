//! Unbounded best-first minimax (Korf and Chickering 1996), with completion (Cohen-Solal 2020).
//!
//! Each pass follows the best line to its end, expands that leaf, and backs up the new minimax
//! values. Beside those it backs up bounds that are certain. A subtree whose bounds show that it
//! cannot matter is never entered again, so given time the search solves the game.

use std::cell::Cell;
use std::cmp::Reverse;

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::toolkit::draws::certain_verdict;
use crate::search::toolkit::stakes::Stakes;
use crate::search::toolkit::worth::{Bounds, Worth, turned};
use crate::search::{Annex, Branch, Depth, Line, Room, Run, Stop, Strategy};
use crate::tree::Node;
use crate::{Result, Spec};

/// Always deepens the line that now looks best. It stops when its annex is full.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct BestFirst {
    margin: bool,
}

impl Default for BestFirst {
    fn default() -> Self {
        Self::new()
    }
}

impl BestFirst {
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

/// For the side that moves into a node.
#[derive(Clone, Copy, Default)]
struct Stats {
    /// The minimax value of the leaves so far.
    score: Score,
    /// On what that value can become.
    bounds: Bounds,
}

type Twig<G> = Branch<<G as Game>::Move, Stats>;

impl<G: Game> Strategy<G> for BestFirst {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let mut annex = Annex::new(run.table_bytes());
        let (root, room) = annex.split();
        let search = Search {
            run,
            room,
            stakes: Stakes::new(run.root(), self.margin),
            horizon: run.horizon(),
            met_horizon: Cell::new(false),
        };
        let mut open = Some(search.stakes.unknown());
        while let Some(window) = open
            && run.next_pass()
        {
            search.descend(run.root(), root, window);
            open = search.root_window(root);
        }
        let is_solved = !root.children().is_empty() && search.is_certain(summary::<G>(root).bounds);
        run.halt(if is_solved { Stop::Solved } else { Stop::Depth });
        run.vouch_for_margin(is_solved && self.margin);
        search.publish(root);
        Ok(())
    }
}

/// What a node's children add up to, for the side to move there.
fn summary<G: Game>(branch: &Twig<G>) -> Stats {
    let children = || branch.children().iter().map(|(_, child)| child.stats);
    Stats {
        score: children().map(|it| it.score).max().unwrap_or_default(),
        bounds: Bounds::best_of(children().map(|it| it.bounds)),
    }
}

struct Search<'a, G: Game> {
    run: &'a Run<'a, G>,
    room: &'a Room,
    stakes: Stakes,
    horizon: Depth,
    /// Whether a fitness at the horizon has had to stand for a result.
    met_horizon: Cell<bool>,
}

impl<G: Game> Search<'_, G> {
    /// The worths that still matter at the root, or `None` when the search is done.
    fn root_window(&self, root: &Twig<G>) -> Option<Bounds> {
        let window = self.run.root_window(summary::<G>(root).bounds, self.stakes);
        let matters = |child: &Twig<G>| child.stats.bounds.within(window).is_open();
        root.children().iter().any(|(_, child)| matters(child)).then_some(window)
    }

    /// Expands one leaf that matters within `window`, and gives the node's new summary.
    fn descend(&self, node: &Node<G>, branch: &mut Twig<G>, window: Bounds) -> Stats {
        let mut stats = Stats::default();
        self.run.visit(node, Window::FULL, || {
            let children = branch.children_mut().iter_mut().rev();
            let open = children.filter(|(_, it)| it.stats.bounds.within(window).is_open());
            match open.max_by_key(|(_, it)| it.stats.score) {
                Some((mv, below)) => self.step(node, *mv, below, window),
                None => self.run.expand(node, branch, self.room, |leaf| self.judge(leaf)),
            }
            stats = summary::<G>(branch);
            stats.score
        });
        stats
    }

    /// Descends by `mv`, and backs up what that finds.
    fn step(&self, node: &Node<G>, mv: G::Move, below: &mut Twig<G>, window: Bounds) {
        let Some(child) = node.child(mv) else { return };
        let window = turned(&child, below.stats.bounds.within(window));
        let Stats { score, bounds } = self.descend(&child, below, window);
        if !self.run.stopped() {
            below.stats = Stats { score: turned(&child, score), bounds: turned(&child, bounds) };
        }
    }

    fn judge(&self, leaf: &Node<G>) -> Stats {
        let score = self.run.visit(leaf, Window::FULL, || self.run.leaf(leaf));
        let score = self.stakes.capped(leaf.to_parent(score));
        let is_over = certain_verdict(leaf).is_some();
        if !is_over && leaf.ply() < self.horizon.plies() {
            return Stats { score, bounds: self.stakes.unknown() };
        }
        if !is_over {
            self.met_horizon.set(true);
        }
        Stats { score, bounds: Bounds::exactly(self.stakes.worth(score)) }
    }

    /// Whether `bounds` give the game's value. Only the widest win or loss holds past a horizon.
    fn is_certain(&self, bounds: Bounds) -> bool {
        let is_widest = bounds.lower.max(-bounds.upper) == self.stakes.top;
        is_widest || (!bounds.is_open() && !self.met_horizon.get())
    }

    /// Of two moves that look alike, the better is the one that is sure of more.
    fn merit(&self, stats: &Stats) -> (Worth, Worth, Score) {
        (self.stakes.worth(stats.score), stats.bounds.lower, stats.score)
    }

    fn publish(&self, root: &Twig<G>) {
        let mut edges: Vec<_> = root.children().iter().collect();
        edges.sort_by_key(|(_, child)| Reverse(self.merit(&child.stats)));
        let is_solved = self.run.is_solved();
        let line = |(mv, child): &(G::Move, Twig<G>)| {
            let Stats { score, bounds } = child.stats;
            let is_exact = is_solved && self.is_certain(bounds);
            let score = if is_exact { score } else { self.stakes.hedged(score) };
            let rest = child.best_line(|stats| Some(self.merit(stats)));
            Line::new(score, [vec![*mv], rest].concat())
        };
        let lines: Vec<_> = edges.into_iter().map(line).collect();
        let depth = lines.first().map_or(0, |line| line.moves.len() as u32);
        self.run.publish_ranked(Depth::saturating(depth), lines);
    }
}
