//! How a search explores, and values what it finds.

use std::sync::Arc;

use plytree::Game;

/// How [`Mcts`](super::Mcts) values a new node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playout {
    /// By one game of random moves.
    Rollout,
    /// By its fitness.
    Fitness,
}

pub(super) type Priors<G> = Arc<dyn Fn(&G, <G as Game>::Move, usize) -> f32 + Send + Sync>;

pub(super) struct Policy<G: Game> {
    pub(super) exploration: f32,
    pub(super) playout: Playout,
    pub(super) priors: Option<Priors<G>>,
    /// Whether the margin matters.
    pub(super) margin: bool,
}
