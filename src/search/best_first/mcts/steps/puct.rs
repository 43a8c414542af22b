//! PUCT (Rosin 2011), as AlphaZero has it (Silver and others 2018).
//!
//! A move's bonus is in proportion to its prior, so a search can leave an unlikely move untried.

use plytree::rules::Rng;
use plytree::{Game, Node};

use super::super::{Choice, Fork, MctsStep};

#[derive(Clone)]
pub struct Puct {
    pub exploration: f32,
}

impl<G: Game> MctsStep<G> for Puct {
    type Stats = ();

    fn select(&mut self, _: &Node<G>, fork: impl Fork<G, ()>, _: &mut Rng) -> Option<Choice> {
        let root_total = ((fork.visits() + 1) as f32).sqrt();
        fork.most_urgent(|edge| {
            let bonus = edge.prior() * root_total / (1.0 + edge.visits() as f32);
            edge.mean() + self.exploration * bonus
        })
    }
}
