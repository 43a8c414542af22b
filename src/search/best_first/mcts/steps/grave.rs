//! GRAVE (Cazenave 2015): RAVE, with the [AMAF](super::amaf) averages of the nearest node on the
//! path that has had enough visits to be trusted.
//!
//! That node may have another player to move, and other legal moves. So each node keeps an average
//! for every move that any player has played below it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use once_cell::race::OnceBox;
use plytree::rules::Rng;
use plytree::search::Room;
use plytree::search::toolkit::ByMove;
use plytree::{Game, Node, Seat};

use super::super::{Choice, Edge, Fork, MctsStep, Played, Simulation};
use super::amaf::{Average, Blend, LatestSimulation};
use super::uct::ln;

/// A node's list of averages grows by this many entries at a time.
const GROWTH: usize = 16;

struct MoveAverage<M> {
    seat: Seat,
    mv: M,
    average: Average,
}

/// One node's averages. They are boxed, since every search has this field in each of its nodes.
// The alignment gives them the same size on a 32-bit machine.
#[repr(align(8))]
pub struct Averages<M>(OnceBox<Mutex<Vec<MoveAverage<M>>>>);

impl<M> Default for Averages<M> {
    fn default() -> Self {
        Self(OnceBox::new())
    }
}

impl<M> Averages<M> {
    /// What a [`GROWTH`] takes of the budget, with an allowance for the box.
    const GROWTH_BYTES: usize = GROWTH * size_of::<MoveAverage<M>>() + 32;

    fn lock(&self) -> MutexGuard<'_, Vec<MoveAverage<M>>> {
        self.0.get_or_init(Box::default).lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What they have taken of the budget.
    pub fn bytes(&self) -> usize {
        self.0.get().map_or(0, |_| self.lock().len().div_ceil(GROWTH) * Self::GROWTH_BYTES)
    }

    /// Whether `averages` can take one more.
    fn make_room(averages: &mut Vec<MoveAverage<M>>, room: &Room) -> bool {
        if !averages.len().is_multiple_of(GROWTH) {
            return true;
        }
        let has_room = !room.is_full() && room.take(Self::GROWTH_BYTES);
        if has_room {
            averages.reserve_exact(GROWTH);
        }
        has_room
    }
}

#[derive(Clone)]
pub struct Grave<G: Game> {
    blend: Blend,
    /// The visits that a node needs to be trusted.
    trusted: u64,
    latest: LatestSimulation<G>,
    latest_moves: Vec<Played<G::Move>>,
    /// The trusted node's averages, by move. They are blank between selections.
    borrowed: ByMove<G, Average>,
    /// The number of the last backup that counted each move, so that none is counted twice in one.
    counted: ByMove<G, u64>,
    backups: u64,
}

impl<G: Game> Grave<G> {
    pub fn new(blend: Blend, trusted: u64, players: usize) -> Self {
        Self {
            blend,
            trusted,
            latest: LatestSimulation::new(players),
            latest_moves: Vec::new(),
            borrowed: ByMove::new(players, Average::default()),
            counted: ByMove::new(players, 0),
            backups: 0,
        }
    }

    /// The nearest trusted node at or above `fork`, or else the root.
    fn lender<F: Fork<G, Averages<G::Move>>>(&self, mut fork: F) -> F {
        while fork.visits() < self.trusted
            && let Some(parent) = fork.parent()
        {
            fork = parent;
        }
        fork
    }
}

impl<G: Game> MctsStep<G> for Grave<G> {
    type Stats = Averages<G::Move>;

    fn steers_rollouts(&self) -> bool {
        false
    }

    #[inline(never)]
    fn select(
        &mut self,
        _: &Node<G>,
        fork: impl Fork<G, Self::Stats>,
        _: &mut Rng,
    ) -> Option<Choice> {
        let lender = self.lender(fork);
        let averages = lender.stats().lock();
        for it in averages.iter() {
            *self.borrowed.get_mut(it.seat, it.mv) = it.average;
        }
        let log_total = ln(fork.visits() + 1);
        let choice = fork.most_urgent(|edge| {
            self.blend.urgency(edge, self.borrowed.get(fork.seat(), edge.mv()), log_total)
        });
        for it in averages.iter() {
            *self.borrowed.get_mut(it.seat, it.mv) = Average::default();
        }
        choice
    }

    #[inline(never)]
    fn learn(&mut self, simulation: Simulation<G::Move>) {
        self.latest.replace(simulation);
        simulation.moves().clone_into(&mut self.latest_moves);
    }

    #[inline(never)]
    fn back_up(
        &mut self,
        fork: impl Fork<G, Self::Stats>,
        _: Edge<G, Self::Stats>,
        reward: f32,
    ) -> f32 {
        self.backups += 1;
        let mut averages = fork.stats().lock();
        for it in averages.iter_mut() {
            if self.latest.has(it.seat, it.mv, fork.ply()) {
                it.average.add(self.latest.reward(it.seat));
                *self.counted.get_mut(it.seat, it.mv) = self.backups;
            }
        }

        // The simulation's remaining moves are new to this node.
        for &Played { seat, mv, .. } in &self.latest_moves[fork.ply()..] {
            if let Some(seat) = seat
                && self.counted.get(seat, mv) != self.backups
                && Averages::make_room(&mut averages, fork.room())
            {
                let average = Average { mean: self.latest.reward(seat), count: 1.0 };
                averages.push(MoveAverage { seat, mv, average });
                *self.counted.get_mut(seat, mv) = self.backups;
            }
        }
        reward
    }
}
