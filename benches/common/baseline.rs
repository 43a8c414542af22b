//! The best alpha-beta that we can write with no tree: the yardstick for the tree's cost.
//!
//! It visits exactly the nodes of `alphabeta:table=loose,history=off`, by the same rules, fitness
//! and order. It has no limits, counters, atomics or principal variation, and plays moves in place.

use plytree::fitness::{Accumulators, Evaluator, WeightedMean};
use plytree::tree::Order;
use plytree::{Game, Hash, MoveList, Score};

const AT_LEAST: u8 = 1;
const AT_MOST: u8 = 2;
/// The search met no horizon.
const COMPLETE: u8 = 4;

#[derive(Clone, Copy)]
struct Entry<M> {
    check: u32,
    score: Score,
    mv: Option<M>,
    depth: u8,
    flags: u8,
    /// The hash's low half.
    rest: u32,
}

pub struct Baseline<'a, G: Game> {
    fitness: &'a WeightedMean<G>,
    tallies: Option<Box<dyn Accumulators<G>>>,
    order: &'a dyn Order<G>,
    table: Vec<[Entry<G::Move>; 2]>,
    killers: [[Option<G::Move>; 2]; 256],
    path: [Hash; 256],
    guesses: u64,
    pub nodes: u64,
}

impl<'a, G: Game> Baseline<'a, G> {
    pub fn new(fitness: &'a WeightedMean<G>, order: &'a dyn Order<G>, bytes: usize) -> Self {
        let empty = Entry { check: 0, score: Score::ZERO, mv: None, depth: 0, flags: 0, rest: 0 };
        Self {
            fitness,
            tallies: fitness.accumulators(),
            order,
            table: vec![[empty; 2]; bytes / 32],
            killers: [[None; 2]; 256],
            path: [Hash(0); 256],
            guesses: 0,
            nodes: 0,
        }
    }

    pub fn deepen(&mut self, state: &G, depth: u8) -> Score {
        if let Some(tallies) = &mut self.tallies {
            tallies.start(state);
        }
        let mut score = Score::ZERO;
        for iteration in 1..=depth {
            score = self.visit(state, 0, iteration, -Score::INFINITY, Score::INFINITY);
        }
        score
    }

    #[inline(always)]
    fn visit(&mut self, state: &G, ply: u8, depth: u8, alpha: Score, beta: Score) -> Score {
        self.nodes += 1;
        if let Some(outcome) = state.outcome() {
            return Score::of(outcome, state.turn(), ply.into());
        }
        let reach = state.reversible_plies().min(ply.into());
        if reach >= G::SHORTEST_CYCLE {
            let hash = state.hash();
            let mut distances = (G::SHORTEST_CYCLE..=reach).step_by(2);
            if distances.any(|back| self.path[usize::from(ply - back as u8)] == hash) {
                return Score::ZERO;
            }
        }
        if depth == 0 {
            self.guesses += 1;
            return match &self.tallies {
                Some(tallies) => tallies.fitness(ply.into(), state),
                None => self.fitness.fitness(state),
            };
        }
        self.expand(state, ply, depth, alpha, beta)
    }

    #[inline(never)]
    fn expand(&mut self, state: &G, ply: u8, depth: u8, floor: Score, beta: Score) -> Score {
        let hash = state.hash();
        self.path[usize::from(ply)] = hash;
        let (check, rest) = ((hash.0 >> 32) as u32, hash.0 as u32);
        let mixed = hash.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bucket = ((u128::from(mixed) * self.table.len() as u128) >> 64) as usize;
        let bound = |score| {
            if score >= beta {
                AT_LEAST
            } else if score <= floor {
                AT_MOST
            } else {
                AT_LEAST | AT_MOST
            }
        };
        let mut hint = None;
        if let Some(entry) = self.table[bucket].iter().find(|it| it.check == check && it.flags != 0)
        {
            let score = entry.score.delayed(ply.into());
            let complete = entry.flags & COMPLETE != 0;
            let answers = entry.flags & bound(score) == bound(score) && entry.rest == rest;
            if ply > 0 && (entry.depth >= depth || complete) && answers {
                self.guesses += u64::from(!complete);
                return score;
            }
            hint = entry.mv;
        }

        let guesses_before = self.guesses;
        let mut alpha = floor;
        let mut best = -Score::INFINITY;
        let mut best_move = hint;
        let killers = self.killers[usize::from(ply)];
        'moves: {
            macro_rules! try_move {
                ($mv:expr) => {
                    let mut child = state.clone();
                    child.play($mv);
                    if let Some(tallies) = &mut self.tallies {
                        tallies.derive(usize::from(ply) + 1, state, Some($mv), &child);
                    }
                    let score = -self.visit(&child, ply + 1, depth - 1, -beta, -alpha);
                    best = best.max(score);
                    if best > alpha {
                        alpha = best;
                        best_move = Some($mv);
                        if best >= beta {
                            break 'moves;
                        }
                    }
                };
            }
            if let Some(mv) = hint.filter(|&mv| state.is_legal(mv)) {
                try_move!(mv);
            }
            let mut moves = MoveList::new();
            state.noisy_moves(&mut moves);
            let noisy = moves.len();
            if noisy > 1 {
                self.order.sort_noisy(state, &mut moves);
            }
            for &mv in moves.iter().filter(|&&mv| Some(mv) != hint) {
                try_move!(mv);
            }
            for mv in killers.into_iter().flatten() {
                if Some(mv) != hint && state.is_legal(mv) && !state.is_noisy(mv) {
                    try_move!(mv);
                }
            }
            state.quiet_moves(&mut moves);
            self.order.sort_quiet(state, &mut moves[noisy..]);
            for &mv in &moves[noisy..] {
                if Some(mv) != hint && Some(mv) != killers[0] && Some(mv) != killers[1] {
                    try_move!(mv);
                }
            }
        }

        if best >= beta
            && best_move != killers[0]
            && best_move.is_some_and(|mv| !state.is_noisy(mv))
        {
            self.killers[usize::from(ply)] = [best_move, killers[0]];
        }
        let score = best.delayed(-i32::from(ply));
        let mut flags = bound(best);
        if self.guesses == guesses_before {
            flags |= COMPLETE;
        }
        let [deep, recent] = &mut self.table[bucket];
        let slot = if deep.check == check || deep.depth <= depth { deep } else { recent };
        *slot = Entry { check, score, mv: best_move, depth, flags, rest };
        best
    }
}
