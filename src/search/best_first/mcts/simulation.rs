//! The simulations: selection, expansion, playout and backup.

use std::sync::atomic::Ordering::Relaxed;

use plytree::fitness::{Score, Window};
use plytree::rules::{Game, MoveList, Rng};
use plytree::search::toolkit::{Bounds, Stakes, Worth, certain_verdict, turned};
use plytree::search::{Branch, Depth, Room, Run, Stop};
use plytree::tree::Node;

use super::policy::{Playout, Policy};
use super::rewards::{Rewards, WIN};
use super::stats::{Proof, Stats};

/// A rollout that lasts this long is scored by its fitness.
const LONGEST_ROLLOUT: u32 = 300;

pub(super) type Twig<G> = Branch<<G as Game>::Move, Stats>;
pub(super) type Edge<G> = (<G as Game>::Move, Twig<G>);

pub(super) fn stats_of<M>((_, branch): &(M, Branch<M, Stats>)) -> &Stats {
    &branch.stats
}

/// Some of a node's edges, which can be gone through more than once.
pub(super) trait Edges<'e, G: Game>:
    DoubleEndedIterator<Item = &'e Edge<G>> + Clone
{
}

impl<'e, G: Game, I: DoubleEndedIterator<Item = &'e Edge<G>> + Clone> Edges<'e, G> for I {}

/// What all the threads of one search share.
pub(super) struct Search<'a, G: Game> {
    pub(super) policy: &'a Policy<G>,
    pub(super) root: &'a Twig<G>,
    pub(super) room: &'a Room,
    pub(super) stakes: Stakes,
    pub(super) rewards: Rewards,
}

/// What a simulation brings back from a node, for the side to move there.
struct Finding {
    reward: Score,
    /// What is certain of the node, if that may have changed.
    proof: Option<Proof>,
}

impl<G: Game> Search<'_, G> {
    /// Runs one thread's simulations until the search stops.
    pub(super) fn simulate(&self, run: &Run<G>, thread: usize) {
        let mut worker =
            Worker { search: self, run, rng: Rng::new(run.rng().bits() ^ thread as u64) };
        let depth = run.limits().depth;
        let is_meant_to_end = depth.is_some() || run.horizon() < Depth::MAX;
        let mut simulations = 0_u64;
        loop {
            let Some(window) = self.root_window(run) else {
                return run.halt(if self.is_solved(run) { Stop::Solved } else { Stop::Depth });
            };
            let is_deep = |depth: Depth| self.line(self.root).len() >= depth.0.into();
            if simulations > 0 && depth.is_some_and(is_deep) && self.has_a_ply(run) {
                run.halt(Stop::Depth);
            } else if is_meant_to_end && is_unbounded(run) && self.room.is_full() {
                run.halt(Stop::Memory);
            }
            if !run.next_pass() {
                return;
            }
            if simulations >= 1 << 14 && simulations.is_power_of_two() {
                self.publish(run);
            }
            worker.descend(run.root(), self.root, window);
            if !run.stopped() {
                run.count_simulation();
            }
            simulations += 1;
        }
    }

    /// The worths that still matter at the root, or `None` when nothing is left to learn.
    fn root_window(&self, run: &Run<G>) -> Option<Bounds> {
        if !self.root.stats.has_proofs_below() {
            return Some(self.stakes.unknown());
        }
        let bounds = self.root_bounds(run);
        if run.root().state().is_chance() {
            return bounds.is_open().then_some(self.stakes.unknown());
        }
        let window = self.stakes.root_window(run, bounds);
        let mut edges = choices(run, run.root(), self.root);
        edges.any(|(_, it)| it.stats.bounds().within(window).is_open()).then_some(window)
    }

    pub(super) fn root_bounds(&self, run: &Run<G>) -> Bounds {
        match self.root.children() {
            [] => self.stakes.unknown(),
            _ => back_up(run, run.root(), self.root).bounds,
        }
    }

    pub(super) fn is_solved(&self, run: &Run<G>) -> bool {
        let bounds = self.root_bounds(run);
        !bounds.is_open() && self.stakes.can_report(bounds.lower)
    }

    /// Whether the winner is known, so that only the margin is left to find.
    fn seeks_margin(&self, window: Bounds) -> bool {
        self.is_win(window.lower) || self.is_win(-window.upper)
    }

    /// Whether `worth` is a win in a game without chance.
    fn is_win(&self, worth: Worth) -> bool {
        !self.stakes.has_chance() && worth > Worth::of(Score::MAX_HEURISTIC)
    }

    fn new_edges(&self, node: &Node<G>) -> impl Iterator<Item = (G::Move, Stats)> + use<G> {
        let weigh = |(place, &mv): (usize, &G::Move)| {
            let prior = self.policy.priors.as_ref().map_or(1.0, |it| it(node.state(), mv, place));
            (mv, prior.max(f32::MIN_POSITIVE))
        };
        let weights: Vec<_> = node.moves().iter().enumerate().map(weigh).collect();
        let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
        let unknown = self.stakes.unknown();
        weights.into_iter().map(move |(mv, weight)| (mv, Stats::new(unknown, weight / total)))
    }

    /// The edge to follow among those that matter within `window`.
    fn select<'e>(
        &self,
        branch: &'e Twig<G>,
        edges: impl Edges<'e, G>,
        window: Bounds,
    ) -> Option<&'e Edge<G>> {
        let total: u64 = edges.clone().map(|(_, it)| it.stats.visits()).sum();
        if !branch.stats.has_proofs_below() && !self.seeks_margin(window) {
            return self.most_urgent(edges, total);
        }
        let open = edges.filter(|(_, it)| it.stats.bounds().within(window).is_open());
        let is_lost = |(_, it): &&Edge<G>| self.is_win(-it.stats.bounds().upper);
        let hopeful = open.clone().filter(|edge| !self.seeks_margin(window) && !is_lost(edge));
        // Rewards say nothing of margins. Finishing one child at a time is alpha-beta.
        self.most_urgent(hopeful, total)
            .or_else(|| open.rev().max_by_key(|(_, it)| it.stats.visits()))
    }

    /// By mean reward plus a bonus for being little tried, out of `total` visits.
    fn most_urgent<'e>(&self, edges: impl Edges<'e, G>, total: u64) -> Option<&'e Edge<G>> {
        let log_total = ln(total + 1);
        let root_total = ((total + 1) as f32).sqrt();
        let mut best = None;
        let mut greatest = f32::NEG_INFINITY;
        for edge in edges {
            let stats = stats_of(edge);
            let visits = stats.visits() as f32;
            let bonus = if self.policy.priors.is_some() {
                stats.prior * root_total / (1.0 + visits)
            } else if visits == 0.0 {
                return Some(edge);
            } else {
                (log_total / visits).sqrt()
            };
            let urgency = stats.mean() + self.policy.exploration * bonus;
            if urgency > greatest {
                best = Some(edge);
                greatest = urgency;
            }
        }
        best
    }
}

/// One thread's part in a search.
struct Worker<'a, G: Game> {
    search: &'a Search<'a, G>,
    run: &'a Run<'a, G>,
    rng: Rng,
}

impl<G: Game> Worker<'_, G> {
    /// One simulation from `node`.
    fn descend(&mut self, node: &Node<G>, branch: &Twig<G>, window: Bounds) -> Finding {
        let mut proof = None;
        let reward = self.run.visit(node, Window::FULL, || {
            let finding = self.examine(node, branch, window);
            proof = finding.proof;
            finding.reward
        });
        Finding { reward, proof }
    }

    fn examine(&mut self, node: &Node<G>, branch: &Twig<G>, window: Bounds) -> Finding {
        let search = self.search;
        if let Some(score) = certain_verdict(node) {
            self.run.count_leaf();
            let proof = Proof { bounds: Bounds::exactly(search.stakes.worth(score)), plies: 0 };
            return Finding { reward: search.rewards.of_score(score), proof: Some(proof) };
        }
        if !self.expand(node, branch, window) {
            self.run.count_leaf();
            return Finding { reward: self.play_out(node), proof: None };
        }
        if node.state().is_chance() {
            self.roll(node, branch)
        } else {
            self.choose(node, branch, window)
        }
    }

    /// Gives the node its children, unless it is new, too deep or out of room.
    fn expand(&self, node: &Node<G>, branch: &Twig<G>, window: Bounds) -> bool {
        if node.ply() >= Depth::MAX.plies() {
            // Nothing deeper can be proved, so a search that waits for a proof would never end.
            if is_unbounded(self.run) {
                self.run.halt(Stop::Depth);
            }
            return false;
        }
        let is_new = node.ply() > 0 && branch.stats.visits() <= 1;
        let wants_playout = is_new && !self.search.seeks_margin(window);
        !wants_playout && branch.grow(self.search.room, || self.search.new_edges(node)).is_some()
    }

    /// Goes on from a node where a player moves.
    fn choose(&mut self, node: &Node<G>, branch: &Twig<G>, window: Bounds) -> Finding {
        let search = self.search;
        let edges = choices(self.run, node, branch);
        let Some(edge) = search.select(branch, edges.clone(), window) else {
            return self.settled(node, branch);
        };
        let Step { mut reward, has_news } = self.step(node, branch, edge, window);
        if !branch.stats.has_proofs_below() {
            return Finding { reward, proof: None };
        }
        // A player who is sure of more than this move promises would not choose it.
        let floor = Bounds::best_of(edges.map(|(_, it)| it.stats.bounds())).lower;
        if search.rewards.share(floor) > stats_of(edge).mean() {
            reward = search.rewards.of_worth(floor);
        }
        Finding { reward, proof: has_news.then(|| back_up(self.run, node, branch)) }
    }

    /// Goes on from a chance node. Only outcomes that are still open are drawn, and those that are
    /// certain add their share exactly.
    fn roll(&mut self, node: &Node<G>, branch: &Twig<G>) -> Finding {
        let search = self.search;
        let odds = |(mv, _): &Edge<G>| node.state().odds(*mv).max(1);
        let is_open = |(_, it): &&Edge<G>| it.stats.bounds().is_open();
        let open: MoveList<_> = branch.children().iter().filter(is_open).collect();
        let certain: MoveList<_> = branch.children().iter().filter(|it| !is_open(it)).collect();
        let Some(edge) = self.rng.weighted(&open, |it| odds(it).into()) else {
            return self.settled(node, branch);
        };
        let Step { reward, has_news } = self.step(node, branch, edge, search.stakes.unknown());
        let reward_of = |(_, it): &Edge<G>| search.rewards.of_worth(it.stats.bounds().lower);
        let drawn = open.iter().map(|it| (odds(it), Worth::of(reward)));
        let known = certain.iter().map(|it| (odds(it), Worth::of(reward_of(it))));
        let reward = Worth::average(drawn.chain(known)).utility();
        Finding { reward, proof: has_news.then(|| back_up(self.run, node, branch)) }
    }

    /// For a node where no child matters any more, as when another thread has just settled it.
    fn settled(&self, node: &Node<G>, branch: &Twig<G>) -> Finding {
        let proof = back_up(self.run, node, branch);
        Finding { reward: self.search.rewards.of_worth(proof.bounds.lower), proof: Some(proof) }
    }

    /// Carries a simulation along `edge`, and records it there.
    fn step(&mut self, node: &Node<G>, branch: &Twig<G>, edge: &Edge<G>, window: Bounds) -> Step {
        let (mv, below) = edge;
        let Some(child) = node.child(*mv) else {
            return Step { reward: Score::ZERO, has_news: false };
        };
        let stats = &below.stats;
        stats.visits.fetch_add(1, Relaxed);
        let finding = self.descend(&child, below, turned(&child, stats.bounds().within(window)));
        let reward = child.to_parent(finding.reward);
        let has_news = match finding.proof {
            Some(proof) => stats.tighten(Proof { bounds: turned(&child, proof.bounds), ..proof }),
            None => false,
        };
        if has_news {
            branch.stats.note_proof_below();
        }
        if self.run.stopped() {
            stats.visits.fetch_sub(1, Relaxed);
        } else {
            stats.rewards.fetch_add((reward.get() + WIN) as u64, Relaxed);
        }
        Step { reward, has_news }
    }

    fn play_out(&mut self, node: &Node<G>) -> Score {
        let rewards = self.search.rewards;
        if self.search.policy.playout == Playout::Fitness {
            return rewards.of_score(node.fitness());
        }
        if node.tree().is_view() {
            return self.roll_out_in_view(node, LONGEST_ROLLOUT);
        }
        // A rollout is never walked again, so it runs on the bare position.
        let side = node.turn();
        let mut state = node.state().clone();
        for _ in 0..LONGEST_ROLLOUT {
            let Some(mv) = self.rng.legal_move(&state) else { break };
            state.play(mv);
            if let Some(outcome) = state.outcome() {
                return rewards.of_score(Score::of(outcome, side, 0));
            }
        }
        let reward = rewards.of_score(node.tree().evaluator().fitness(&state));
        if state.turn() == side { reward } else { -reward }
    }

    /// Only nodes know which moves a view shows.
    fn roll_out_in_view(&mut self, node: &Node<G>, plies_left: u32) -> Score {
        let state = node.state();
        let goes_on = plies_left > 0 && node.outcome().is_none();
        let children: Vec<_> = if goes_on { node.children().collect() } else { Vec::new() };
        let odds = |child: &Node<G>| match child.last_move() {
            Some(mv) if state.is_chance() => state.odds(mv).into(),
            _ => 1,
        };
        match self.rng.weighted(&children, odds) {
            Some(child) => child.to_parent(self.roll_out_in_view(child, plies_left - 1)),
            None => self.search.rewards.of_score(node.score()),
        }
    }
}

/// The end of a simulation along one edge.
struct Step {
    /// For the side that chose the edge.
    reward: Score,
    /// Whether the child's bounds have tightened.
    has_news: bool,
}

/// Whether neither nodes nor time will end the search.
fn is_unbounded<G: Game>(run: &Run<G>) -> bool {
    run.limits().nodes.is_none()
        && run.limits().time.is_none()
        && run.limits().simulations.is_none()
}

/// The edges of `branch` that the run lets a player choose.
pub(super) fn choices<'e, G: Game>(
    run: &Run<G>,
    node: &Node<G>,
    branch: &'e Twig<G>,
) -> impl Edges<'e, G> {
    let allows_all = node.ply() > 0 || run.allows_all();
    branch.children().iter().filter(move |(mv, _)| allows_all || run.allows_move(*mv))
}

/// What is certain of a node, from what is certain of its children.
pub(super) fn back_up<G: Game>(run: &Run<G>, node: &Node<G>, branch: &Twig<G>) -> Proof {
    if node.state().is_chance() {
        let edges = branch.children().iter();
        let outcomes =
            edges.clone().map(|(mv, it)| (node.state().odds(*mv).max(1), it.stats.bounds()));
        let bounds = Bounds {
            lower: Worth::average(outcomes.clone().map(|(odds, it)| (odds, it.lower))),
            upper: Worth::average(outcomes.map(|(odds, it)| (odds, it.upper))),
        };
        let plies = edges.map(|(_, it)| it.stats.plies() + 1).max();
        return Proof { bounds, plies: plies.unwrap_or(0) };
    }
    let children = choices(run, node, branch).map(|(_, it)| &it.stats);
    let bounds = Bounds::best_of(children.clone().map(Stats::bounds));
    // The winner hurries, and the loser resists.
    let plies = if bounds.lower > Worth::ZERO {
        children.filter(|it| it.bounds().lower == bounds.lower).map(Stats::plies).min()
    } else {
        children.filter(|it| it.bounds().upper == bounds.upper).map(Stats::plies).max()
    };
    Proof { bounds, plies: plies.map_or(0, |plies| plies + 1) }
}

/// A natural logarithm, linear between powers of two. `f32::ln` may differ between machines.
fn ln(number: u64) -> f32 {
    let whole = number.ilog2();
    (whole as f32 + number as f32 / (1_u64 << whole) as f32 - 1.0) * std::f32::consts::LN_2
}
