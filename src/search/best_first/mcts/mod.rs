//! Monte Carlo tree search: UCT (Kocsis and Szepesvári 2006) with proven results (Winands 2008).
//!
//! Each simulation goes down by the child whose mean reward, plus a bonus for being little tried,
//! is highest. At a new node it plays at random to the end, or takes the fitness, and adds that
//! reward to every node on the path. Results that are certain are backed up as bounds (Cazenave and
//! Saffidine 2010), and a child whose bounds show that it cannot matter is left alone.

mod choice;
mod rewards;
mod simulation;
mod stats;

use std::sync::Arc;

use self::rewards::Rewards;
use self::simulation::Search;
use self::stats::Stats;
use crate::rules::Game;
use crate::search::toolkit::stakes::Stakes;
use crate::search::{Annex, Request, Run, Strategy};
use crate::tree::{History, Tree};
use crate::{Result, Spec};

/// How [`Mcts`] values a new node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playout {
    /// By one game of random moves.
    Rollout,
    /// By its fitness.
    Fitness,
}

type Priors<G> = Arc<dyn Fn(&G, <G as Game>::Move, usize) -> f32 + Send + Sync>;

/// Monte Carlo tree search. Its threads share one annex, and it keeps what lies below the moves
/// played between searches. When the annex is full it goes on without growing.
///
/// A depth limit ends it when its best line is that long, the game is solved or the annex is full.
pub struct Mcts<G: Game> {
    exploration: f32,
    playout: Playout,
    priors: Option<Priors<G>>,
    margin: bool,
    threads: Option<usize>,
    kept: Option<Kept<G>>,
}

struct Kept<G: Game> {
    annex: Annex<G::Move, Stats>,
    history: History<G>,
    /// The tree's family and the annex's budget.
    settings: (u64, usize),
}

impl<G: Game> Kept<G> {
    /// The part of the annex that lies below the run's root, if this game led there.
    fn rerooted(mut self, run: &Run<G>, stakes: Stakes) -> Option<Annex<G::Move, Stats>> {
        let played = run.root().tree().history().moves_since(&self.history)?;
        self.annex.reroot(&played);
        // A return to a position that has now been played is no longer a certain draw.
        if !played.is_empty() && run.has_live_history() && !stakes.has_chance {
            stats::forget_draws(self.annex.split().0, stakes.unknown());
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
        Self {
            exploration: 1.0,
            playout: Playout::Rollout,
            priors: None,
            margin: true,
            threads: None,
            kept: None,
        }
    }

    /// The weight of the bonus for being little tried, against rewards from 0 to 1.
    #[must_use]
    pub fn exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// How to value a new node.
    #[must_use]
    pub fn playout(self, playout: Playout) -> Self {
        Self { playout, kept: None, ..self }
    }

    /// Explores each move in proportion to a positive weight (PUCT). `prior` gets the position,
    /// the move and its place in the static order, from 0.
    #[must_use]
    pub fn priors(self, prior: impl Fn(&G, G::Move, usize) -> f32 + Send + Sync + 'static) -> Self {
        Self { priors: Some(Arc::new(prior)), kept: None, ..self }
    }

    /// Whether the margin matters. Off, it asks only who wins, and reports no margin.
    #[must_use]
    pub fn margin(self, on: bool) -> Self {
        Self { margin: on, kept: None, ..self }
    }

    /// Uses this many threads, whatever the request says, as a match between counts needs. 0 leaves
    /// it to the request.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.min(256)).filter(|&count| count > 0), ..self }
    }

    pub(in crate::search) fn configured(self, spec: &mut Spec) -> Result<Self> {
        let playouts = [("rollout", Playout::Rollout), ("fitness", Playout::Fitness)];
        let mcts = self.playout(spec.choice("playout", Playout::Rollout, &playouts)?);
        let mcts = mcts.exploration(spec.number("exploration", 1.0, 0.0..=100.0)?);
        let mcts = mcts.threads(spec.number("threads", 0, 0..=256)?);
        let mcts = mcts.margin(spec.switch("margin", true)?);
        let by_order = spec.choice("priors", false, &[("none", false), ("order", true)])?;
        Ok(if by_order { mcts.priors(|_, _, place| 1.0 / (2 + place) as f32) } else { mcts })
    }
}

impl<G: Game> Strategy<G> for Mcts<G> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let tree = run.root().tree();
        let settings = (tree.family(), run.table_bytes());
        let stakes = Stakes::new(run.root(), self.margin);
        let kept = self.kept.take().filter(|kept| kept.settings == settings);
        let kept = kept.and_then(|kept| kept.rerooted(run, stakes));
        let mut annex = kept.unwrap_or_else(|| Annex::new(run.table_bytes()));
        let (root, room) = annex.split();
        let search = Search { mcts: self, root, room, stakes, rewards: Rewards::new(stakes) };
        run.with_helpers(
            self.threads.unwrap_or(run.threads()),
            |run, number| search.simulate(run, number),
            || search.simulate(run, 0),
        );
        if room.is_full() {
            run.mark_full();
        }
        search.publish(run);
        self.kept = Some(Kept { annex, history: tree.history().clone(), settings });
        Ok(())
    }

    /// An annex grows as it is needed, and a trial search would cost it what it has kept.
    fn prepare(&mut self, _tree: &Tree<G>, _request: &Request<G>) -> Result<()> {
        Ok(())
    }

    fn reset(&mut self) {
        self.kept = None;
    }

    fn handles_chance(&self) -> bool {
        true
    }
}
