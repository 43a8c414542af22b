//! Sequential halving (Karnin, Koren and Somekh 2013): a budget is split evenly among phases, in
//! each of which the moves that are still in get equal shares, and then the worse half drops out.

#[derive(Clone, Copy)]
pub struct Halving {
    moves: u64,
    simulations: u64,
}

/// One visit to each move that is still in.
pub struct Round {
    /// The visits that each remaining move had before this round.
    pub visits: u64,
    /// Whether this simulation is the first since half of the moves dropped out.
    pub follows_a_cut: bool,
}

impl Halving {
    pub fn new(moves: usize, simulations: u64) -> Self {
        Self { moves: moves as u64, simulations }
    }

    /// The round of the next simulation, after `done` of them. Halving stops at the last two moves.
    pub fn round(self, mut done: u64) -> Round {
        let phases = u64::from(self.moves.next_power_of_two().ilog2());
        let mut moves = self.moves.max(1);
        let mut visits = 0;
        while moves > 2 {
            let rounds = (self.simulations / (phases * moves)).max(1);
            if done < rounds * moves {
                break;
            }
            done -= rounds * moves;
            visits += rounds;
            moves = (moves / 2).max(2);
        }
        Round { visits: visits + done / moves, follows_a_cut: visits > 0 && done == 0 }
    }
}
