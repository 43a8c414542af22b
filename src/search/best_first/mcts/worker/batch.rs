//! With a network, simulations wait at their leaves until there are enough to ask about together.
//!
//! A waiting simulation keeps its visits, which count as virtual losses, so the next simulation
//! goes another way. If the next reaches the same leaf anyway, that is a *collision*. The colliding
//! simulation holds its virtual loss until the batch is answered, and is then undone, since it
//! would add nothing.

use plytree::search::toolkit::Bounds;
use plytree::{Game, Node, Result, Score, Side};

use super::super::network_cache::{NetworkCache, Questions, Slot};
use super::super::rewards::Reward;
use super::super::simulation::{Finding, Path, PathEdge};
use super::super::stats::{Common, StatsNode};
use super::super::step::MctsStep;
use super::{Arrival, Worker};

/// A batch is sent, full or not, after this many passes for each place in it.
const PASSES_A_PLACE: usize = 3;

/// A position counts as even after this many chance moves in a row.
const MOST_ROLLS: usize = 300;

pub(super) struct Batch<'a, G: Game, T> {
    questions: Questions<G>,
    waiting: Vec<Waiting<'a, G::Move, T>>,
    passes: usize,
}

impl<G: Game, T> Batch<'_, G, T> {
    pub(super) fn new() -> Self {
        Self { questions: Questions::new(), waiting: Vec::new(), passes: 0 }
    }
}

struct Waiting<'a, M, T> {
    path: Path<'a, M, T>,
    leaf: Leaf<'a, M>,
    is_simulation: bool,
}

/// A leaf, and the answer that will value it.
struct Leaf<'a, M> {
    stats: &'a Common,
    side: Side,
    slot: Slot<M>,
    /// The side whose view the answer takes, which differs if luck has moved.
    answer_side: Side,
}

impl<M> Leaf<'_, M> {
    fn reward(&self) -> Result<Reward> {
        let reward = self.slot.wait().as_ref().map_err(Clone::clone)?.reward;
        let reward = if self.side == self.answer_side { reward } else { -reward };
        self.stats.note_as_leaf(reward);
        Ok(reward)
    }
}

impl<'a, G: Game, S: MctsStep<G>> Worker<'a, G, S> {
    /// Gives the root its moves, with the network's priors.
    pub(super) fn open_root_by(&mut self, network: &NetworkCache<G>) -> Result<()> {
        let root = self.run.root();
        let stats_node = self.search.root;
        let slot = network.slot(root.state(), &mut self.batch.questions);
        self.ask(network);
        let answer = slot.wait().as_ref().map_err(Clone::clone)?;
        stats_node.stats.common.note_as_leaf(answer.reward);
        self.grow(root, stats_node, Some(answer));
        Ok(())
    }

    fn ask(&mut self, network: &NetworkCache<G>) {
        self.run.count_evaluations(self.batch.questions.count() as u64);
        network.ask(&mut self.batch.questions);
    }

    /// Expands `node` if it is ready and its priors are at hand, and otherwise values it.
    #[inline(never)]
    pub(super) fn consult(
        &mut self,
        network: &NetworkCache<G>,
        node: &Node<G>,
        stats_node: &'a StatsNode<G::Move, S::Stats>,
        window: Bounds,
    ) -> Arrival {
        let is_ready = self.is_ready(node, stats_node, window);
        let is_chance = node.state().is_chance();
        if is_ready && is_chance && self.grow(node, stats_node, None) {
            return Arrival::Grown;
        }
        let mut priors = None;
        if is_ready && !is_chance {
            let slot = priors.insert(network.slot(node.state(), &mut self.batch.questions));
            if let Some(Ok(answer)) = slot.get()
                && self.grow(node, stats_node, Some(answer))
            {
                return Arrival::Grown;
            }
        }

        // Any priors that have been requested will have arrived by a later visit.
        if let Some(reward) = self.judge(node) {
            return Arrival::Ended(self.end_at_leaf(node, stats_node, reward));
        }
        let side = node.turn();
        let Some(state) = self.after_luck(node.state()) else { return Arrival::Ended(None) };
        if is_chance && (state.is_chance() || state.outcome().is_some()) {
            let score = state.outcome().map_or(Score::ZERO, |it| Score::of(it, side, 0));
            let reward = self.search.rewards.of_score(score);
            return Arrival::Ended(self.end_at_leaf(node, stats_node, reward));
        }
        let slot = priors.unwrap_or_else(|| network.slot(&state, &mut self.batch.questions));
        let stats = &stats_node.stats.common;
        Arrival::Ended(self.wait(Leaf { stats, side, slot, answer_side: state.turn() }))
    }

    /// Plays chance moves until a player is to move, since a network is asked only about such
    /// positions. `None` if the run stops first.
    fn after_luck(&mut self, state: &G) -> Option<G> {
        let mut state = state.clone();
        for _ in 0..MOST_ROLLS {
            if !state.is_chance() || state.outcome().is_some() {
                break;
            }
            let Some(mv) = self.rng.legal_move(&state) else { break };
            if !self.run.count_position() {
                return None;
            }
            state.play(mv);
        }
        Some(state)
    }

    /// Ends the simulation now if its answer has arrived, and otherwise leaves it waiting. An
    /// observer is told that a waiting simulation is even.
    fn wait(&mut self, leaf: Leaf<'a, G::Move>) -> Option<Reward> {
        self.idle_laps = 0;
        if let Some(Ok(_)) = leaf.slot.get() {
            self.run.count_leaf();
            return self.end(leaf.side, Finding::sampled(leaf.reward().ok()?));
        }
        let is_collision = leaf.stats.visits() > leaf.stats.finished().count + 1;
        let is_simulation = !is_collision && self.run.count_simulation();
        if is_simulation {
            self.run.count_leaf();
        }
        self.batch.waiting.push(Waiting { path: self.path.clone(), leaf, is_simulation });
        Some(Reward::DRAW)
    }

    /// Counts a pass, and answers the batch if that is full or a step waits for it.
    #[inline(always)]
    pub(super) fn answer_if_due(&mut self) -> Result<()> {
        if self.batch.waiting.is_empty() && self.batch.questions.count() == 0 {
            return Ok(());
        }
        self.batch.passes += 1;
        let places = self.search.settings.batch;
        let is_due = self.batch.questions.count() >= places
            || (self.has_collided() && !self.search.settings.bears_collisions())
            || self.batch.passes >= PASSES_A_PLACE * places
            || (!self.search.luck_moves_first && self.steps.waits(self.search.root_fork()));
        if is_due {
            self.answer()?;
            self.run.check_time();
        }
        Ok(())
    }

    fn has_collided(&self) -> bool {
        self.batch.waiting.last().is_some_and(|it| !it.is_simulation)
    }

    /// Asks the network, and ends every waiting simulation. A thread fills its own slots before it
    /// waits for another thread's, so there is no deadlock.
    #[inline(never)]
    pub(super) fn answer(&mut self) -> Result<()> {
        let Some(network) = &self.search.settings.network else { return Ok(()) };
        self.ask(network);
        self.batch.passes = 0;

        let mut waiting = std::mem::take(&mut self.batch.waiting);
        for collision in waiting.extract_if(.., |it| !it.is_simulation) {
            collision.leaf.slot.wait();
            collision.path.edges.iter().for_each(PathEdge::abandon);
        }
        for Waiting { path, leaf, .. } in waiting {
            let reward = leaf.reward()?;
            let own_path = std::mem::replace(&mut self.path, path);
            self.back_up(leaf.side, Finding::sampled(reward));
            self.path = own_path;
        }
        Ok(())
    }
}
