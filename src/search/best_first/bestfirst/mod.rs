//! Unbounded best-first minimax (Korf and Chickering 1996), with completion (Cohen-Solal 2020).
//!
//! Each pass follows the best line to its end, expands that leaf, and backs up the new minimax
//! values. It also backs up proven bounds. A subtree whose bounds show that it cannot matter is
//! never entered again, so given time the search solves the game.

mod step;

use std::cell::Cell;
use std::cmp::Reverse;

use plytree::search::toolkit::{Bounds, ExpectedScore, UtilityScale, certain_verdict, turned};
use plytree::search::{Annex, Branch, Depth, IdleKeys, Line, Room, Run, Stop, Strategy};
use plytree::{Game, Node, Result, Score, Spec, Tree, Window};

pub use self::step::{BestFirstStep, NodeValue};

/// Best-first minimax: always deepens the line that now looks best. It stops when its annex is
/// full.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct BestFirst<S = ()> {
    margin: bool,
    steps: S,
}

impl Default for BestFirst {
    fn default() -> Self {
        Self::new()
    }
}

impl BestFirst {
    /// The strategy, playing for the widest margin.
    pub fn new() -> Self {
        Self { margin: true, steps: () }
    }
}

impl<S> BestFirst<S> {
    /// Adds a [`BestFirstStep`], after any steps added earlier.
    #[must_use]
    pub fn with<T>(self, step: T) -> BestFirst<(S, T)> {
        BestFirst { margin: self.margin, steps: (self.steps, step) }
    }

    /// Whether to play for the margin of a win. If off, the search asks only who wins, and reports
    /// no margin.
    #[must_use]
    pub fn margin(self, on: bool) -> Self {
        Self { margin: on, ..self }
    }

    /// Reads the key `margin`.
    ///
    /// # Errors
    /// If the value is neither on nor off.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        let margin = spec.switch("margin", self.margin)?;
        Ok(self.margin(margin))
    }
}

type StatsNode<G> = Branch<<G as Game>::Move, NodeValue>;

impl<G: Game, S: BestFirstStep<G> + Clone + Send> Strategy<G> for BestFirst<S> {
    fn idle_keys(&self, tree: &Tree<G>) -> IdleKeys {
        let keeps_count = tree.state().widest_margin() > 0;
        IdleKeys::new().unless(keeps_count, &["margin"], "a game that keeps count")
    }

    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let mut annex = Annex::new(run.table_bytes());
        let (root, room) = annex.split();
        let search = Search {
            run,
            room,
            steps: self.steps.clone(),
            utility_scale: UtilityScale::new(run.root(), self.margin),
            horizon: run.horizon(),
            met_horizon: Cell::new(false),
        };
        let mut open = Some(search.utility_scale.unknown());
        while let Some(window) = open
            && run.next_pass()
        {
            search.descend(run.root(), root, window);
            root.stats.visits = root.stats.visits.saturating_add(1);
            open = search.root_window(root);
        }

        let is_solved = !root.children().is_empty() && search.is_certain(bounds_of(root));
        run.halt(if is_solved { Stop::Solved } else { Stop::Depth });
        run.vouch_for_margin(is_solved && self.margin);
        search.publish(root);
        Ok(())
    }
}

fn child_values<M: Copy + Eq>(
    branch: &Branch<M, NodeValue>,
) -> impl Iterator<Item = NodeValue> + Clone {
    branch.children().iter().map(|(_, child)| child.stats)
}

/// The proven bounds of a node, for the side to move there.
fn bounds_of<M: Copy + Eq>(branch: &Branch<M, NodeValue>) -> Bounds {
    Bounds::best_of(child_values(branch).map(NodeValue::bounds))
}

/// What a pass brings back from a node, for the side to move there.
#[derive(Default)]
struct Summary {
    score: Score,
    bounds: Bounds,
}

/// How good a move is. Its fields are in order of importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The expected score of a proven win or loss, and otherwise zero.
    decision: ExpectedScore,
    favour: i64,
    expected_score: ExpectedScore,
    /// The proven lower bound, which breaks a tie between moves that otherwise look alike.
    floor: ExpectedScore,
    score: Score,
}

struct Search<'a, G: Game, S> {
    run: &'a Run<'a, G>,
    room: &'a Room,
    steps: S,
    utility_scale: UtilityScale,
    horizon: Depth,
    /// Whether a fitness at the horizon has had to stand for a result.
    met_horizon: Cell<bool>,
}

impl<G: Game, S: BestFirstStep<G>> Search<'_, G, S> {
    /// The window of expected scores that still matter at the root, or `None` when the search is
    /// done.
    fn root_window(&self, root: &StatsNode<G>) -> Option<Bounds> {
        let window = self.utility_scale.root_window(self.run, bounds_of(root));
        child_values(root).any(|it| it.bounds.within(window).is_open()).then_some(window)
    }

    /// Expands one leaf that matters within `window`, and gives the node's new summary.
    fn descend(&self, node: &Node<G>, branch: &mut StatsNode<G>, window: Bounds) -> Summary {
        let mut summary = Summary::default();
        self.run.visit(node, Window::FULL, || {
            if !branch.children().is_empty() {
                self.follow_best(node, branch, window);
            } else {
                branch.expand(self.run, node, self.room, |leaf| self.judge(leaf));
                if self.steps.goes_on(node) {
                    self.follow_best(node, branch, bounds_of(branch).within(window));
                }
            }
            summary = self.summarize(node, branch);
            summary.score
        });
        summary
    }

    /// Descends to the child with the most appeal, or the first on a tie, and records the result.
    fn follow_best(&self, node: &Node<G>, branch: &mut StatsNode<G>, window: Bounds) {
        let passes = branch.stats.visits;
        let children = branch.children_mut().iter_mut().rev();
        let open = children.filter(|(_, it)| it.stats.bounds.within(window).is_open());
        let best =
            open.max_by_key(|(_, it)| self.steps.appeal(node, passes, it.stats, it.stats.score));
        let Some((mv, below)) = best else { return };
        let Some(child) = node.child(*mv) else { return };

        let window = turned(&child, below.stats.bounds.within(window));
        let Summary { score, bounds } = self.descend(&child, below, window);
        if !self.run.stopped() {
            below.stats = NodeValue {
                score: turned(&child, score),
                bounds: turned(&child, bounds),
                visits: below.stats.visits.saturating_add(1),
            };
        }
    }

    fn summarize(&self, node: &Node<G>, branch: &StatsNode<G>) -> Summary {
        let bounds = bounds_of(branch);
        let best = child_values(branch).map(NodeValue::score).max().unwrap_or_default();
        if best.is_proven() || !bounds.is_open() {
            return Summary { score: best, bounds };
        }
        let wished = self.steps.back_up(node, child_values(branch), best);
        if wished == best {
            return Summary { score: best, bounds };
        }
        // A step may not contradict what is certain.
        let score =
            Score::new(wished.get()).max(bounds.lower.utility()).min(bounds.upper.utility());
        Summary { score, bounds }
    }

    fn judge(&self, leaf: &Node<G>) -> NodeValue {
        let score = self.run.visit(leaf, Window::FULL, || self.leaf_score(leaf));
        let score = self.utility_scale.capped(leaf.to_parent(score));
        let is_over = certain_verdict(leaf).is_some();
        if !is_over && leaf.ply() < self.horizon.plies() {
            return NodeValue { score, bounds: self.utility_scale.unknown(), visits: 0 };
        }
        if !is_over {
            self.met_horizon.set(true);
        }
        NodeValue {
            score,
            bounds: Bounds::exactly(self.utility_scale.expected_score(score)),
            visits: 0,
        }
    }

    fn leaf_score(&self, leaf: &Node<G>) -> Score {
        if let Some(score) = self.run.verdict(leaf) {
            return score;
        }
        let Some(score) = self.steps.judge(self.run, leaf) else { return self.run.guess(leaf) };
        self.run.count_leaf();
        Score::new(score.get())
    }

    /// Whether `bounds` give the game's value. Only the widest win or loss holds past a horizon.
    fn is_certain(&self, bounds: Bounds) -> bool {
        let is_widest = bounds.lower.max(-bounds.upper) == self.utility_scale.top();
        is_widest || (!bounds.is_open() && !self.met_horizon.get())
    }

    fn merit(&self, node_value: NodeValue) -> Merit {
        let expected_score = self.utility_scale.expected_score(node_value.score);
        let is_decided = node_value.score.is_proven();
        let is_free = !is_decided && !self.run.is_solved();
        Merit {
            decision: if is_decided { expected_score } else { ExpectedScore::ZERO },
            favour: if is_free { self.steps.favour(node_value, 0) } else { 0 },
            expected_score,
            floor: node_value.bounds.lower,
            score: node_value.score,
        }
    }

    fn line(&self, mv: G::Move, child: &StatsNode<G>) -> Line<G::Move> {
        let NodeValue { score, bounds, .. } = child.stats;
        let is_exact = self.run.is_solved() && self.is_certain(bounds);
        let score = if is_exact { score } else { self.utility_scale.hedged(score) };
        let mut moves = child.best_line(|&node_value| Some(self.merit(node_value)));
        moves.insert(0, mv);
        Line::new(score, moves)
    }

    fn publish(&self, root: &StatsNode<G>) {
        let mut edges: Vec<_> = root.children().iter().collect();
        edges.sort_by_cached_key(|(_, child)| Reverse(self.merit(child.stats)));
        let mut lines: Vec<_> =
            edges.into_iter().map(|(mv, child)| self.line(*mv, child)).collect();
        // The loser may hold out for longer by a move whose own margin is not settled.
        if let Some(best) = lines.first_mut().filter(|line| line.score.is_proven()) {
            let alike = child_values(root)
                .map(NodeValue::score)
                .filter(|it| it.margin() == best.score.margin());
            best.score = alike.max().unwrap_or(best.score);
        }
        let depth = lines.first().map_or(0, |line| line.moves.len() as u32);
        self.run.publish_ranked(Depth::saturating(depth), lines);
    }
}
