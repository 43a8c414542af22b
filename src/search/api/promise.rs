//! What an exact strategy promises of its score.

/// The variant of minimax whose score an exact strategy returns. Strategies that make the same
/// promise under the same fitness must return the same score.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Promise {
    /// Whether noisy moves are followed past the horizon.
    pub quiescence: bool,
    /// Whether a line ends at a position's second occurrence, rather than its third.
    pub repetition: bool,
}

impl Promise {
    /// Plain minimax, whose leaves are worth [`Node::score`](crate::Node::score).
    pub const MINIMAX: Self = Self { quiescence: false, repetition: true };
}
