//! PUCT (Rosin 2011), as AlphaZero has it (Silver and others 2018).
//!
//! A move's bonus is in proportion to its prior, so a search can leave an unlikely move untried.
//! Such a move has no mean, and its *first-play urgency* stands in for one.

use plytree::rules::Rng;
use plytree::{Game, Node};

use super::super::{Choice, Fork, MctsStep};

/// AlphaZero's c_base: the visits over which the weight of the bonus grows by ln 2.
const GROWTH_VISITS: f32 = 19_652.0;

#[derive(Clone)]
pub struct Puct {
    pub exploration: f32,
    /// How much worse than its node an untried move is presumed to be. With `None`, the move counts
    /// as even.
    pub reduction: Option<f32>,
}

impl Puct {
    /// As in Leela and KataGo: the more of the prior has been tried, the lower the untried moves
    /// are rated.
    fn first_play_urgency<G: Game>(&self, fork: impl Fork<G, ()>) -> f32 {
        let Some(reduction) = self.reduction else { return 0.5 };
        let tried: f32 = fork.edges().filter(|it| it.visits() > 0).map(|it| it.prior()).sum();
        fork.mean() - reduction * tried.sqrt()
    }
}

impl<G: Game> MctsStep<G> for Puct {
    type Stats = ();

    fn steers_rollouts(&self) -> bool {
        false
    }

    #[inline(never)]
    fn select(&mut self, _: &Node<G>, fork: impl Fork<G, ()>, _: &mut Rng) -> Option<Choice> {
        let total = (fork.visits() + 1) as f32;
        let exploration = self.exploration + libm::logf(1.0 + total / GROWTH_VISITS);
        let root_total = total.sqrt();
        let untried = self.first_play_urgency(fork);
        fork.most_urgent(|edge| {
            let mean = if edge.visits() > 0 { edge.mean() } else { untried };
            let bonus = edge.prior() * root_total / (1.0 + edge.visits() as f32);
            mean + exploration * bonus
        })
    }
}
