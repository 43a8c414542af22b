//! UCT (Kocsis and Szepesvári 2006): each node is a bandit, played by UCB1.
//!
//! A move's urgency is its mean reward, plus a bonus that shrinks as the move is tried and grows
//! slowly as the others are. So no move is ever abandoned, and the best is tried ever more often.

use plytree::rules::Rng;
use plytree::{Game, Node};

use super::super::{Choice, Fork, MctsStep};

#[derive(Clone)]
pub struct Uct {
    pub exploration: f32,
}

impl<G: Game> MctsStep<G> for Uct {
    type Stats = ();

    fn steers_rollouts(&self) -> bool {
        false
    }

    #[inline(always)]
    fn select(&mut self, _: &Node<G>, fork: impl Fork<G, ()>, _: &mut Rng) -> Option<Choice> {
        let log_total = ln(fork.visits() + 1);
        fork.most_urgent(|edge| match edge.visits() {
            0 => f32::INFINITY,
            visits => edge.mean() + self.exploration * (log_total / visits as f32).sqrt(),
        })
    }
}

/// A natural logarithm, linear between powers of two. `f32::ln` may differ between machines.
#[inline]
pub fn ln(number: u64) -> f32 {
    let whole = number.ilog2();
    (whole as f32 + number as f32 / (1_u64 << whole) as f32 - 1.0) * std::f32::consts::LN_2
}
