//! Planning with Gumbel (Danihelka and others 2022), which improves on a policy however few the
//! simulations are.
//!
//! The root takes the few moves with the greatest priors, and shares the simulations among them by
//! [sequential halving](super::halving). In self-play it samples those moves instead, by adding
//! Gumbel noise to their logits. Every node also has an *improved policy*: the prior, tilted by
//! each move's mean. An untried move has no mean, so it is *completed* with the node's own. Below
//! the root, visits are kept in proportion to the improved policy.

use plytree::rules::Rng;
use plytree::search::Run;
use plytree::{Error, Game, Node, Result};

use super::super::{Choice, Edge, Fork, MctsStep};
use super::halving::Halving;
use super::improved_policy::{ImprovedPolicy, Tilt};

/// More than any difference between two moves' scores.
const ONE_VISIT: f64 = 1e9;

/// What a search knows of a root move when it starts.
#[derive(Clone, Copy, Default)]
struct Entrant {
    noise: f32,
    earlier_visits: u64,
}

#[derive(Clone)]
pub struct Gumbel {
    /// The most root moves to consider.
    considered: usize,
    /// The paper's c_scale: how far means outweigh the prior.
    scale: f32,
    noise: f32,
    halving: Halving,
    /// By each root move's place.
    entrants: Vec<Entrant>,
    improved: ImprovedPolicy,
}

impl Gumbel {
    pub fn new(considered: usize, scale: f32, noise: f32) -> Self {
        Self {
            considered,
            scale,
            noise,
            halving: Halving::new(1, 0),
            entrants: Vec::new(),
            improved: ImprovedPolicy::default(),
        }
    }

    /// The visits that a root move has had in this search.
    fn dealt<G: Game>(&self, edge: Edge<G, ()>) -> u64 {
        edge.visits().saturating_sub(self.entrants[edge.place()].earlier_visits)
    }

    fn all_dealt<G: Game>(&self, root: impl Fork<G, ()>) -> u64 {
        root.edges().map(|edge| self.dealt(edge)).sum()
    }

    /// What root moves are ranked by.
    fn score<G: Game>(&self, tilt: Tilt, edge: Edge<G, ()>) -> f32 {
        self.entrants[edge.place()].noise + tilt.logit(edge)
    }

    /// The best of the moves that are due a visit. If the solver has settled them all, the moves
    /// with the nearest visit counts take their place.
    fn select_at_root<G: Game>(&self, root: impl Fork<G, ()>) -> Option<Choice> {
        let due = self.halving.round(self.all_dealt(root)).visits;
        let distance = |edge: Edge<G, ()>| match self.dealt(edge) {
            dealt if dealt <= due => due - dealt,
            dealt => dealt,
        };
        let least = root.open_edges().map(distance).min()?;
        let tilt = Tilt::of(root, self.scale);
        root.most_urgent(|edge| {
            if distance(edge) == least { self.score(tilt, edge) } else { f32::NEG_INFINITY }
        })
    }

    /// The move whose visits lag furthest behind the improved policy.
    fn select_below<G: Game>(&mut self, fork: impl Fork<G, ()>) -> Option<Choice> {
        self.improved.compute(fork, self.scale);
        fork.most_urgent(|edge| self.improved.lag(edge.place(), edge.visits()))
    }
}

impl<G: Game> MctsStep<G> for Gumbel {
    type Stats = ();

    fn steers_rollouts(&self) -> bool {
        false
    }

    fn start(&mut self, run: &Run<G>, root: impl Fork<G, ()>) -> Result<()> {
        let Some(simulations) = run.limits().simulations else {
            let advice = "select=gumbel plans its simulations: give it a limit on them";
            return Err(Error::unsupported(advice));
        };
        self.halving = Halving::new(self.considered.min(root.edges().count()), simulations);
        let mut rng = run.rng();
        for edge in root.edges() {
            let noise = -self.noise * libm::log(-libm::log(rng.fraction())) as f32;
            self.entrants.resize(edge.place(), Entrant::default());
            self.entrants.push(Entrant { noise, earlier_visits: edge.visits() });
        }
        Ok(())
    }

    #[inline(never)]
    fn select(&mut self, _: &Node<G>, fork: impl Fork<G, ()>, _: &mut Rng) -> Option<Choice> {
        if fork.ply() == 0 { self.select_at_root(fork) } else { self.select_below(fork) }
    }

    /// Half of the moves may drop out only once this thread's results are in.
    fn waits(&self, root: impl Fork<G, ()>) -> bool {
        self.halving.round(self.all_dealt(root)).follows_a_cut
    }

    /// Favours the best of the moves that survived every halving, even if one of them had an extra
    /// visit.
    fn favour(&self, root: impl Fork<G, ()>, edge: Edge<G, ()>, _: f64) -> f64 {
        let mut dealt: Vec<u64> = root.edges().map(|it| self.dealt(it)).collect();
        dealt.sort_unstable();
        let runner_up = dealt.iter().rev().nth(1).map_or(1, |&visits| visits.max(1));
        let standing = self.dealt(edge).min(runner_up);
        ONE_VISIT * standing as f64 + f64::from(self.score(Tilt::of(root, self.scale), edge))
    }

    fn policy(&self, root: impl Fork<G, ()>, edge: Edge<G, ()>, _: f64) -> f64 {
        let mut improved = ImprovedPolicy::default();
        improved.compute(root, self.scale);
        improved.share(edge.place()).into()
    }
}
