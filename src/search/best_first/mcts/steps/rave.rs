//! RAVE (Gelly and Silver 2011), and its generalisation GRAVE (Cazenave 2015).
//!
//! In some games a move is about as good played later as played now. So each move also keeps the
//! mean of every simulation in which its side played it at any time: *all moves as first*. That
//! estimate comes quickly but is biased, so its weight fades as the move's own visits grow. GRAVE
//! takes it from the nearest node above that has had enough visits to trust.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plytree::rules::Rng;
use plytree::{Game, Node, Side};

use super::super::{Choice, Edge, Fork, MctsStep, Simulation};
use super::by_move::ByMove;
use super::uct::ln;

/// A running mean of rewards.
#[derive(Clone, Copy, Default)]
struct Average {
    mean: f32,
    count: f32,
}

/// An [`Average`] in one word. Threads that race lose a sample, and nothing worse.
#[derive(Default)]
pub struct AllMovesAsFirst(AtomicU64);

impl AllMovesAsFirst {
    #[inline]
    fn get(&self) -> Average {
        let bits = self.0.load(Relaxed);
        Average { mean: f32::from_bits((bits >> 32) as u32), count: f32::from_bits(bits as u32) }
    }

    #[inline]
    fn add(&self, reward: f32) {
        let Average { mean, count } = self.get();
        let count = count + 1.0;
        let mean = mean + (reward - mean) / count;
        self.0.store(u64::from(mean.to_bits()) << 32 | u64::from(count.to_bits()), Relaxed);
    }
}

#[derive(Clone)]
pub struct Rave<G: Game> {
    exploration: f32,
    /// The larger it is, the sooner a move's own mean takes over.
    bias: f32,
    /// GRAVE's: the visits that a node needs to be trusted. With 0 it is RAVE.
    trusted: u64,
    /// When each move was last played, by a clock that runs on through all the simulations.
    last_played: ByMove<G, u64>,
    /// That clock at the start of the present simulation, and at its end.
    began: u64,
    ended: u64,
    /// What it came to for each side. The reward that is backed up may be a correction instead.
    rewards: [f32; 2],
    /// The averages of the trusted node. They are blank between selections.
    borrowed: ByMove<G, Average>,
}

impl<G: Game> Rave<G> {
    pub fn new(exploration: f32, bias: f32, trusted: u64) -> Self {
        let last_played = ByMove::new(0);
        let borrowed = ByMove::new(Average::default());
        Self {
            exploration,
            bias,
            trusted,
            last_played,
            began: 0,
            ended: 0,
            rewards: [0.0; 2],
            borrowed,
        }
    }

    /// The node to borrow from, unless `fork` is best left to itself. Only one with the same side
    /// to move has averages for these moves.
    fn lender<F: Fork<G, AllMovesAsFirst>>(&self, fork: F) -> Option<F> {
        let mut lender = None;
        let mut nearest = fork;
        for above in std::iter::successors(fork.parent(), F::parent) {
            if nearest.visits() >= self.trusted {
                break;
            }
            if above.side() == fork.side() {
                nearest = above;
                lender = Some(above);
            }
        }
        lender
    }

    #[inline]
    fn urgency(&self, edge: Edge<G, AllMovesAsFirst>, quick: Average, log_total: f32) -> f32 {
        let visits = edge.visits() as f32;
        if visits + quick.count == 0.0 {
            return f32::INFINITY;
        }
        let beta = quick.count / (quick.count + visits + self.bias * quick.count * visits);
        let blend = (1.0 - beta) * edge.mean() + beta * quick.mean;
        blend + self.exploration * (log_total / (visits + 1.0)).sqrt()
    }
}

impl<G: Game> MctsStep<G> for Rave<G> {
    type Stats = AllMovesAsFirst;

    #[inline(never)]
    fn select(
        &mut self,
        _: &Node<G>,
        fork: impl Fork<G, Self::Stats>,
        _: &mut Rng,
    ) -> Option<Choice> {
        let side = fork.side();
        let log_total = ln(fork.visits() + 1);
        let Some(lender) = self.lender(fork) else {
            return fork.most_urgent(|edge| self.urgency(edge, edge.stats().get(), log_total));
        };

        for edge in lender.edges() {
            *self.borrowed.get_mut(side, edge.mv()) = edge.stats().get();
        }
        let choice = fork.most_urgent(|edge| {
            let borrowed = self.borrowed.get(side, edge.mv());
            // A move that was not legal there has only its own.
            let quick = if borrowed.count > 0.0 { borrowed } else { edge.stats().get() };
            self.urgency(edge, quick, log_total)
        });
        for edge in lender.edges() {
            *self.borrowed.get_mut(side, edge.mv()) = Average::default();
        }
        choice
    }

    #[inline(never)]
    fn learn(&mut self, simulation: Simulation<G::Move>) {
        self.rewards = Side::BOTH.map(|side| simulation.reward(side));
        self.began = self.ended;
        for played in simulation.moves() {
            self.ended += 1;
            if let Some(side) = played.side {
                *self.last_played.get_mut(side, played.mv) = self.ended;
            }
        }
    }

    #[inline(never)]
    fn back_up(
        &mut self,
        fork: impl Fork<G, Self::Stats>,
        _: Edge<G, Self::Stats>,
        reward: f32,
    ) -> f32 {
        let now = self.began + fork.ply() as u64;
        for edge in fork.edges() {
            if self.last_played.get(fork.side(), edge.mv()) > now {
                edge.stats().add(self.rewards[fork.side().index()]);
            }
        }
        reward
    }
}
