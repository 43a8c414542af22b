//! Priors from a function of the position and the move.

use std::sync::Arc;

use plytree::{Game, Node};

use super::super::MctsStep;

type Weigh<G> = dyn Fn(&G, <G as Game>::Move, usize) -> f32 + Send + Sync;

#[derive(Clone)]
pub struct Priors<G: Game>(pub Arc<Weigh<G>>);

impl<G: Game> MctsStep<G> for Priors<G> {
    type Stats = ();

    fn steers_rollouts(&self) -> bool {
        false
    }

    fn prior(&self, node: &Node<G>, mv: G::Move, place: usize, weight: f32) -> f32 {
        weight * (self.0)(node.state(), mv, place)
    }
}
