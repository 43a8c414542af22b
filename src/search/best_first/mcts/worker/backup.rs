//! Backup: recording a simulation's result on its way back to the root.

use plytree::search::toolkit::Bounds;
use plytree::{Game, Side};

use super::super::fork_on_path::ForkOnPath;
use super::super::rewards::Reward;
use super::super::simulation::{Finding, PathEdge, Simulation};
use super::super::stats::{Proof, Tally, stats_of};
use super::super::step::MctsStep;
use super::Worker;
use super::sharing::catch_up;

impl<G: Game, S: MctsStep<G>> Worker<'_, G, S> {
    /// Ends the simulation with what it found for `side`, unless the limit allows no more.
    #[inline(never)]
    pub(super) fn end(&mut self, side: Side, finding: Finding) -> Option<Reward> {
        if !self.run.count_simulation() {
            return None;
        }
        self.back_up(side, finding);
        Some(finding.reward)
    }

    pub(super) fn back_up(&mut self, side: Side, mut finding: Finding) {
        self.steps.learn(Simulation::new(&self.path.moves, side, finding.reward));
        for ply in (0..self.path.edges.len()).rev() {
            finding = self.record(ply, finding);
        }
        // A cycle may lead back to the root, and then the simulation needs the root's mean.
        if self.search.graph.is_some() {
            let root = &self.search.root.stats.common;
            root.start();
            root.finish(Tally::of(finding.reward));
        }
    }

    /// Records the finding below the edge at `ply`, and returns the finding for the node above that
    /// edge.
    #[inline(always)]
    fn record(&mut self, ply: usize, below: Finding) -> Finding {
        let search = self.search;
        let path_edge = &self.path.edges[ply];
        let stats = stats_of(path_edge.link);

        let mut reward = match path_edge.shared {
            Some(shared) => catch_up(path_edge, shared, below.reward),
            None => path_edge.turned(below.reward),
        };
        if let Some(fork) = ForkOnPath::before(search, &self.path.edges[..=ply]) {
            let given = reward.share();
            let wanted =
                self.steps.back_up(fork, fork.edge(path_edge.place, path_edge.link), given);
            if wanted != given {
                reward = search.reward_from_step("back_up", wanted);
            }
        }
        match self.owed.get_mut(ply) {
            Some(owed) => *owed = owed.plus(Tally::of(reward)),
            None => stats.finish(Tally::of(reward)),
        }

        let tighten =
            |proof: Proof| stats.tighten(Proof { bounds: path_edge.turned(proof.bounds), ..proof });
        let has_news = below.proof.is_some_and(tighten);
        if has_news {
            self.idle_laps = 0;
            path_edge.from.stats.common.note_proof_below();
        }
        if !path_edge.from.stats.common.has_proofs_below() {
            return Finding::sampled(reward);
        }
        let is_chance = path_edge.mover.is_none();
        // In a graph, another path may have tightened bounds that have not yet reached the move
        // above.
        let has_news = has_news || search.graph.is_some();
        Finding {
            reward: if is_chance {
                self.among_outcomes(path_edge, reward)
            } else {
                self.floored(ply, reward)
            },
            proof: has_news.then(|| search.proof(ply, path_edge.from, is_chance)),
        }
    }

    /// Returns the node's proven lower bound in place of `reward` if that bound beats the move's
    /// mean, since the player would not choose the move.
    fn floored(&self, ply: usize, reward: Reward) -> Reward {
        let search = self.search;
        let path_edge = &self.path.edges[ply];
        let choices = search.choices(ply, path_edge.from).map(|(_, link)| stats_of(link).bounds());
        let floor = search.rewards.of_expected_score(Bounds::best_of(choices).lower);
        if floor.share() > stats_of(path_edge.link).mean() { floor } else { reward }
    }

    /// The reward of a chance node. The outcome that was drawn stands for all the open outcomes,
    /// and each proven outcome adds its exact share.
    fn among_outcomes(&self, path_edge: &PathEdge<G::Move, S::Stats>, drawn: Reward) -> Reward {
        let outcomes = path_edge.from.children().iter().map(stats_of).enumerate();
        Reward::average(outcomes.map(|(place, stats)| {
            let bounds = stats.bounds();
            let is_open = place == path_edge.place || bounds.is_open();
            (
                stats.odds(),
                if is_open { drawn } else { self.search.rewards.of_expected_score(bounds.lower) },
            )
        }))
    }
}
