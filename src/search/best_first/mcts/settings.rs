//! How a search explores, and values what it finds.

use plytree::Game;

use super::steps::Priors;

/// How [`Mcts`](super::Mcts) values a new node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playout {
    /// By one game of random moves.
    Rollout,
    /// By its fitness.
    Fitness,
}

pub(super) struct Settings<G: Game> {
    pub(super) exploration: f32,
    pub(super) playout: Playout,
    pub(super) priors: Option<Priors<G>>,
    /// Whether the margin matters.
    pub(super) margin: bool,
    /// 0 leaves it to the request.
    pub(super) threads: usize,
    /// Whether a user has added steps.
    pub(super) has_steps: bool,
}

impl<G: Game> Settings<G> {
    pub(super) fn new() -> Self {
        Self {
            exploration: 1.0,
            playout: Playout::Rollout,
            priors: None,
            margin: true,
            threads: 0,
            has_steps: false,
        }
    }

    /// Whether it is sure to try each move of a node before any twice.
    pub(super) fn is_plain(&self) -> bool {
        self.priors.is_none() && !self.has_steps
    }
}
