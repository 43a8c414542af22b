//! The simulations: selection, expansion, playout and backup.

use std::sync::atomic::Ordering::Relaxed;

use super::stats::{Stats, WIN};
use super::{Mcts, Playout};
use crate::fitness::{Scale, Score, Window};
use crate::rules::{Game, Rng};
use crate::search::{Branch, Depth, Line, Room, Run, Stop};
use crate::tree::Node;

/// A rollout that lasts this long is scored by its fitness.
const LONGEST_ROLLOUT: u32 = 300;

type Edge<G> = (<G as Game>::Move, Branch<<G as Game>::Move, Stats>);

pub(super) struct Search<'a, G: Game> {
    pub(super) mcts: &'a Mcts<G>,
    pub(super) root: &'a Branch<G::Move, Stats>,
    pub(super) room: &'a Room,
    pub(super) scale: Scale,
}

impl<G: Game> Search<'_, G> {
    pub(super) fn simulate(&self, run: &Run<G>, thread: usize) {
        let mut rng = Rng::new(run.rng().bits() ^ thread as u64);
        let limits = run.limits();
        let endless = limits.depth.is_some() && limits.nodes.is_none() && limits.time.is_none();
        let mut simulations = 0_u64;
        while run.next_pass() {
            let (_, proof) = self.descend(run, run.root(), self.root, &mut rng);
            simulations += 1;
            if proof.is_some() {
                run.halt(Stop::Solved);
            } else if limits.depth.is_some_and(|it| Self::line(self.root).len() >= it.0.into()) {
                run.halt(Stop::Depth);
            } else if endless && self.room.is_full() {
                run.halt(Stop::Memory);
            } else if simulations >= 1 << 14 && simulations.is_power_of_two() {
                self.publish(run);
            }
        }
    }

    /// One simulation from `node`: its mover's reward, and its score if that is now certain.
    fn descend(
        &self,
        run: &Run<G>,
        node: &Node<G>,
        branch: &Branch<G::Move, Stats>,
        rng: &mut Rng,
    ) -> (Score, Option<Score>) {
        let mut proof = None;
        let reward = run.visit(node, Window::FULL, || {
            proof = run.verdict(node);
            if let Some(score) = proof {
                return self.reward(score);
            }
            let is_new = node.ply() > 0 && branch.stats.visits.load(Relaxed) <= 1;
            let may_grow = !is_new && node.ply() < Depth::MAX.plies();
            let edges = may_grow.then(|| branch.grow(self.room, || self.edges(node))).flatten();
            let open = || {
                let allowed = |(mv, _): &&Edge<G>| node.ply() > 0 || run.allows_move(*mv);
                edges.unwrap_or_default().iter().filter(allowed)
            };
            let chosen = match node.state().is_chance() {
                true => {
                    edges.and_then(|all| rng.weighted(all, |it| node.state().odds(it.0).into()))
                }
                false => self.select(open()),
            };
            let Some((child, below)) = chosen.and_then(|it| Some((node.child(it.0)?, &it.1)))
            else {
                run.count_leaf();
                return self.play_out(node, rng);
            };
            let reward = self.step(run, &child, below, rng);
            if below.stats.proof().is_some() && !node.state().is_chance() {
                proof = back_up(open().map(|(_, it)| it.stats.proof()));
                proof = proof.map(|score| score.delayed(child.ply() as i32));
            }
            reward
        });
        (reward, proof)
    }

    /// Carries a simulation into `child`, and records it there. The reward is for the parent.
    fn step(
        &self,
        run: &Run<G>,
        child: &Node<G>,
        at: &Branch<G::Move, Stats>,
        rng: &mut Rng,
    ) -> Score {
        let stats = &at.stats;
        stats.visits.fetch_add(1, Relaxed);
        let reward = stats.proof().map(|score| self.reward(score)).unwrap_or_else(|| {
            let (reward, proof) = self.descend(run, child, at, rng);
            if let Some(score) = proof {
                let score = child.to_parent(score).delayed(-(child.ply() as i32));
                stats.proof.store(score.get(), Relaxed);
            }
            child.to_parent(reward)
        });
        if run.stopped() {
            stats.visits.fetch_sub(1, Relaxed);
            return reward;
        }
        stats.rewards.fetch_add((reward.get() + WIN) as u64, Relaxed);
        reward
    }

    fn edges(&self, node: &Node<G>) -> impl Iterator<Item = (G::Move, Stats)> + use<G> {
        let weigh = |(place, &mv): (usize, &G::Move)| {
            let prior = self.mcts.priors.as_ref().map_or(1.0, |it| it(node.state(), mv, place));
            (mv, prior.max(f32::MIN_POSITIVE))
        };
        let weights: Vec<_> = node.moves().iter().enumerate().map(weigh).collect();
        let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
        let stats = move |weight| Stats { prior: weight / total, ..Stats::default() };
        weights.into_iter().map(move |(mv, weight)| (mv, stats(weight)))
    }

    fn select<'e>(&self, edges: impl Iterator<Item = &'e Edge<G>> + Clone) -> Option<&'e Edge<G>> {
        let total: u64 = edges.clone().map(|(_, it)| it.stats.visits.load(Relaxed)).sum();
        let (log_total, root_total) = (ln(total + 1), ((total + 1) as f32).sqrt());
        let mut best = (f32::NEG_INFINITY, None);
        for edge in edges {
            let stats = &edge.1.stats;
            let visits = stats.visits.load(Relaxed) as f32;
            let (mean, bonus) = match (stats.proof(), self.mcts.priors.is_some()) {
                (Some(score), _) if score.is_proven() => (score.get() as f32, 0.0),
                // A certain draw keeps its bonus, or a node that has one would be undervalued.
                (Some(_), _) => (0.5, (log_total / visits.max(1.0)).sqrt()),
                (None, false) if visits == 0.0 => (2.0 + self.mcts.exploration * 1e3, 0.0),
                (None, false) => (stats.mean(), (log_total / visits).sqrt()),
                (None, true) => {
                    let mean = if visits == 0.0 { 0.5 } else { stats.mean() };
                    (mean, stats.prior * root_total / (1.0 + visits))
                }
            };
            let urgency = mean + self.mcts.exploration * bonus;
            if urgency > best.0 {
                best = (urgency, Some(edge));
            }
        }
        best.1
    }

    fn play_out(&self, node: &Node<G>, rng: &mut Rng) -> Score {
        if self.mcts.playout == Playout::Fitness {
            return self.reward(node.fitness());
        }
        // A rollout is never walked again, so it runs on the bare position.
        let (side, mut state) = (node.turn(), node.state().clone());
        for _ in 0..LONGEST_ROLLOUT {
            let Some(mv) = rng.legal_move(&state) else { break };
            state.play(mv);
            if let Some(outcome) = state.outcome() {
                return self.reward(Score::of(outcome, side, 0));
            }
        }
        let reward = self.reward(node.tree().evaluator().fitness(&state));
        if state.turn() == side { reward } else { -reward }
    }

    /// Squeezes a score into the range of rewards: two units ahead is half-way to a win.
    fn reward(&self, score: Score) -> Score {
        let (points, half) = (i64::from(score.get()), 2 * i64::from(self.scale.unit()));
        let share = i64::from(WIN) * points / (points.abs() + half);
        Score::new(if score.is_proven() { WIN * score.get().signum() } else { share as i32 })
    }

    fn line(branch: &Branch<G::Move, Stats>) -> Vec<G::Move> {
        branch.best_line(|stats| Some(stats.merit()).filter(|(_, visits)| *visits > 0))
    }

    pub(super) fn publish(&self, run: &Run<G>) {
        let mut edges: Vec<_> =
            self.root.children().iter().map(|it| (it.1.stats.merit(), it)).collect();
        edges.retain(|(_, (mv, _))| run.allows_move(*mv));
        edges.sort_by_key(|(merit, _)| std::cmp::Reverse(*merit));
        let lines = edges.iter().map(|(_, (mv, child))| {
            // The inverse of `reward`.
            let share = (2.0 * child.stats.mean() - 1.0).clamp(-0.99, 0.99);
            let points = 2.0 * self.scale.unit() as f32 * share / (1.0 - share.abs());
            let score = child.stats.proof().map_or(Score::new(points as i32), |it| it.delayed(1));
            Line::new(score, [vec![*mv], Self::line(child)].concat())
        });
        let mut lines: Vec<_> = lines.collect();
        // A certain draw is better than a line that looks worse, however often that was tried.
        let drawn = edges.iter().position(|(_, it)| it.1.stats.proof() == Some(Score::ZERO));
        if let Some(at) = drawn.filter(|_| lines[0].score < Score::ZERO) {
            lines[..=at].rotate_right(1);
        }
        let depth = lines.first().map_or(0, |line| line.moves.len() as u32);
        run.publish_ranked(Depth::saturating(depth), lines);
    }
}

/// A node's certain score from its children's: one win is enough, and otherwise it needs them all.
fn back_up(children: impl Iterator<Item = Option<Score>> + Clone) -> Option<Score> {
    let best = children.clone().flatten().max()?;
    (best > Score::ZERO || { children }.all(|proof| proof.is_some())).then_some(best)
}

/// A natural logarithm, linear between powers of two. `f32::ln` may differ between machines.
fn ln(number: u64) -> f32 {
    let whole = number.ilog2();
    (whole as f32 + number as f32 / (1_u64 << whole) as f32 - 1.0) * std::f32::consts::LN_2
}
