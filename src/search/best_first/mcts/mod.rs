//! Monte Carlo tree search: UCT (Kocsis and Szepesvári 2006) with proven results (Winands 2008).
//!
//! Each simulation goes down by the child whose mean reward, plus a bonus for being little tried,
//! is highest. At a new node it plays at random to the end, or takes the fitness, and adds that
//! reward to every node on the path. Results that are certain are backed up as bounds (Cazenave and
//! Saffidine 2010), and a child whose bounds show that it cannot matter is left alone.

mod choice;
mod policy;
mod rewards;
mod simulation;
mod stats;

use std::sync::Arc;

use plytree::rules::Game;
use plytree::search::toolkit::Stakes;
use plytree::search::{Annex, Request, Run, Strategy};
use plytree::tree::{History, Tree};
use plytree::{Result, Spec};

pub use self::policy::Playout;
use self::policy::Policy;
use self::rewards::Rewards;
use self::simulation::Search;
use self::stats::Stats;

/// Monte Carlo tree search. Its threads share one annex, and it keeps what lies below the moves
/// played between searches. When the annex is full it goes on without growing.
///
/// A depth limit ends it when its best line is that long, the game is solved or the annex is full.
pub struct Mcts<G: Game> {
    policy: Policy<G>,
    /// 0 leaves it to the request.
    threads: usize,
    kept: Option<Kept<G>>,
}

struct Kept<G: Game> {
    annex: Annex<G::Move, Stats>,
    history: History<G>,
    family: u64,
    budget: usize,
}

impl<G: Game> Kept<G> {
    /// The part of the annex that lies below the run's root, if this game led there.
    fn rerooted(mut self, run: &Run<G>, stakes: Stakes) -> Option<Annex<G::Move, Stats>> {
        let tree = run.root().tree();
        if self.family != tree.family() || self.budget != run.table_bytes() {
            return None;
        }
        let played = tree.history().moves_since(&self.history)?;
        self.annex.reroot(&played);
        // A return to a position that has now been played is no longer a certain draw.
        if !played.is_empty() && run.has_live_history() && !stakes.has_chance() {
            let (root, _) = self.annex.split();
            stats::forget_draws(root, stakes.unknown());
        }
        Some(self.annex)
    }
}

impl<G: Game> Default for Mcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Mcts<G> {
    /// Plain UCT, by rollouts, with an exploration constant of 1.
    pub fn new() -> Self {
        let policy =
            Policy { exploration: 1.0, playout: Playout::Rollout, priors: None, margin: true };
        Self { policy, threads: 0, kept: None }
    }

    /// The weight of the bonus for being little tried, against rewards from 0 to 1.
    #[must_use]
    pub fn exploration(self, exploration: f32) -> Self {
        Self { policy: Policy { exploration, ..self.policy }, ..self }
    }

    /// How to value a new node.
    #[must_use]
    pub fn playout(self, playout: Playout) -> Self {
        Self { policy: Policy { playout, ..self.policy }, kept: None, ..self }
    }

    /// Explores each move in proportion to a positive weight (PUCT). `prior` gets the position,
    /// the move and its place in the static order, from 0.
    #[must_use]
    pub fn priors(self, prior: impl Fn(&G, G::Move, usize) -> f32 + Send + Sync + 'static) -> Self {
        Self { policy: Policy { priors: Some(Arc::new(prior)), ..self.policy }, kept: None, ..self }
    }

    /// Whether the margin matters. Off, it asks only who wins, and reports no margin.
    #[must_use]
    pub fn margin(self, on: bool) -> Self {
        Self { policy: Policy { margin: on, ..self.policy }, kept: None, ..self }
    }

    /// Uses this many threads, whatever the request says, as a match between counts needs. 0 leaves
    /// it to the request.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(256), ..self }
    }

    /// Reads the keys of `mcts`, with the present settings as their defaults.
    ///
    /// # Errors
    /// If a value is not one that its key takes.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        let playouts = [("rollout", Playout::Rollout), ("fitness", Playout::Fitness)];
        let playout = spec.choice("playout", self.policy.playout, &playouts)?;
        let exploration = spec.number("exploration", self.policy.exploration, 0.0..=100.0)?;
        let threads = spec.number("threads", self.threads, 0..=256)?;
        let margin = spec.switch("margin", self.policy.margin)?;
        let by_order = spec.choice("priors", false, &[("none", false), ("order", true)])?;
        let mcts = self.playout(playout).exploration(exploration).threads(threads).margin(margin);
        Ok(if by_order { mcts.priors(|_, _, place| 1.0 / (2 + place) as f32) } else { mcts })
    }
}

impl<G: Game> Strategy<G> for Mcts<G> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let tree = run.root().tree();
        let stakes = Stakes::new(run.root(), self.policy.margin);
        let kept = self.kept.take();
        let kept = kept.and_then(|kept| kept.rerooted(run, stakes));
        let mut annex = kept.unwrap_or_else(|| Annex::new(run.table_bytes()));
        let (root, room) = annex.split();
        let search =
            Search { policy: &self.policy, root, room, stakes, rewards: Rewards::new(stakes) };
        run.with_helpers(
            if self.threads > 0 { self.threads } else { run.threads() },
            |run, number| search.simulate(run, number),
            || search.simulate(run, 0),
        );
        if room.is_full() {
            run.mark_full();
        }
        search.publish(run);
        self.kept = Some(Kept {
            annex,
            history: tree.history().clone(),
            family: tree.family(),
            budget: run.table_bytes(),
        });
        Ok(())
    }

    /// An annex grows as it is needed, and a trial search would cost it what it has kept.
    fn prepare(&mut self, _tree: &Tree<G>, _request: &Request<G>) -> Result<()> {
        Ok(())
    }

    fn reset(&mut self) {
        self.kept = None;
    }

    fn simulates(&self) -> bool {
        true
    }

    fn handles_chance(&self) -> bool {
        true
    }
}
