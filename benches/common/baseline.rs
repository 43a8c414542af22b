//! The best alpha-beta that we can write with no tree: the yardstick for the tree's cost.
//!
//! It visits exactly the nodes of `alphabeta:table=loose,history=off`, by the same rules, fitness,
//! order and hints. It has no limits, counters, atomics or principal variation.

use plytree::fitness::{Accumulators, Evaluator, WeightedMean};
use plytree::rules::Threat;
use plytree::tree::Order;
use plytree::{Game, Hash, MoveList, Score, Window};

use super::table::{Entry, Table};

/// The least depth at which a node is looked up.
const TABLE_DEPTH: u8 = 2;

pub struct Baseline<'a, G: Game> {
    fitness: &'a WeightedMean<G>,
    tallies: Option<Box<dyn Accumulators<G>>>,
    order: &'a dyn Order<G>,
    has_killers: bool,
    table: Table<G::Move>,
    killers: [[Option<G::Move>; 2]; 256],
    path: [Hash; 256],
    guesses: u64,
    pub nodes: u64,
}

/// A position whose children are being searched.
struct Frame<'s, G: Game> {
    state: &'s G,
    ply: u8,
    depth: u8,
    window: Window,
    best: Score,
    best_move: Option<G::Move>,
}

/// A move has reached beta.
struct Refuted;

impl<'a, G: Game> Baseline<'a, G> {
    pub fn new(fitness: &'a WeightedMean<G>, order: &'a dyn Order<G>, bytes: usize) -> Self {
        Self {
            fitness,
            tallies: fitness.accumulators(),
            order,
            has_killers: order.wants_dynamic(),
            table: Table::new(bytes),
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
            self.nodes += 1;
            score = self.expand(state, 0, iteration, Window::FULL);
        }
        score
    }

    /// The score of the child by `mv`, as the child sees it.
    #[inline(always)]
    fn visit(&mut self, frame: &Frame<G>, mv: G::Move) -> Score {
        self.nodes += 1;
        let ply = frame.ply + 1;
        let mut child = frame.state.clone();
        child.play(mv);
        if let Some(outcome) = child.outcome() {
            return Score::of(outcome, child.turn(), ply.into());
        }
        if self.repeats(&child, ply) {
            self.guesses += 1;
            return Score::ZERO;
        }
        if frame.depth == 1 {
            self.guesses += 1;
            return match &mut self.tallies {
                Some(tallies) => tallies.derive_fitness(ply.into(), frame.state, Some(mv), &child),
                None => self.fitness.fitness(&child),
            };
        }
        if let Some(tallies) = &mut self.tallies {
            tallies.derive(ply.into(), frame.state, Some(mv), &child);
        }
        self.expand(&child, ply, frame.depth - 1, -frame.window)
    }

    #[inline(always)]
    fn repeats(&self, state: &G, ply: u8) -> bool {
        let reach = state.reversible_plies().min(ply.into());
        if reach < G::SHORTEST_CYCLE {
            return false;
        }
        let hash = state.hash();
        let mut distances = (G::SHORTEST_CYCLE..=reach).step_by(2);
        distances.any(|back| self.path[usize::from(ply - back as u8)] == hash)
    }

    #[inline(never)]
    fn expand(&mut self, state: &G, ply: u8, depth: u8, window: Window) -> Score {
        let mut hint = None;
        let hash = (depth >= TABLE_DEPTH).then(|| state.hash());
        if let Some(hash) = hash {
            self.path[usize::from(ply)] = hash;
            if let Some(entry) = self.table.probe(hash) {
                if ply > 0
                    && let Some(score) = entry.answer(hash, ply, depth, window)
                {
                    self.guesses += u64::from(!entry.is_complete());
                    return score;
                }
                hint = entry.mv;
            }
        }

        let mut only_move = None;
        if ply > 0 && depth >= 2 {
            let mut safe = MoveList::new();
            let certain = match (state.threats(&mut safe), &*safe) {
                (Threat::Wins(mv), _) => {
                    only_move = Some(mv);
                    Some(Score::win(0, u32::from(ply) + 1))
                }
                (Threat::None, []) => Some(-Score::win(0, u32::from(ply) + 2)),
                (Threat::None, &[mv]) => {
                    only_move = Some(mv);
                    None
                }
                _ => None,
            };
            if let Some(score) = certain.filter(|&score| !window.contains(score)) {
                return score;
            }
        }

        let guesses_before = self.guesses;
        let mut frame =
            Frame { state, ply, depth, window, best: -Score::INFINITY, best_move: hint };
        if let Err(Refuted) = self.try_moves(&mut frame, only_move) {
            self.add_killer(&frame);
        }
        let for_line = || window.contains(frame.best).then(|| state.hash());
        if let Some(hash) = hash.or_else(for_line) {
            let entry = Entry::new(frame.best, frame.best_move, ply, depth, window);
            self.table.store(hash, entry, self.guesses == guesses_before);
        }
        frame.best
    }

    #[inline(always)]
    fn try_moves(&mut self, frame: &mut Frame<G>, only: Option<G::Move>) -> Result<(), Refuted> {
        let state = frame.state;
        let first = only.or(frame.best_move);
        if let Some(mv) = first.filter(|&mv| state.is_legal(mv)) {
            self.prefetch(frame, mv);
            self.try_move(frame, mv)?;
        }
        if only.is_some() {
            return Ok(());
        }

        let mut moves = MoveList::new();
        state.noisy_moves(&mut moves);
        let noisy = moves.len();
        if noisy > 1 {
            self.order.sort_noisy(state, &mut moves);
        }
        self.try_each(frame, &moves, |mv| Some(mv) != first)?;

        let killers = self.killers[usize::from(frame.ply)];
        for mv in killers.into_iter().flatten() {
            if Some(mv) != first && state.is_legal(mv) && !state.is_noisy(mv) {
                self.prefetch(frame, mv);
                self.try_move(frame, mv)?;
            }
        }

        state.quiet_moves(&mut moves);
        self.order.sort_quiet(state, &mut moves[noisy..]);
        let is_new = |mv| Some(mv) != first && Some(mv) != killers[0] && Some(mv) != killers[1];
        self.try_each(frame, &moves[noisy..], is_new)
    }

    #[inline(always)]
    fn try_each(
        &mut self,
        frame: &mut Frame<G>,
        moves: &[G::Move],
        is_new: impl Fn(G::Move) -> bool,
    ) -> Result<(), Refuted> {
        for (at, &mv) in moves.iter().enumerate() {
            if !is_new(mv) {
                continue;
            }
            if at == 0 {
                self.prefetch(frame, mv);
            }
            if let Some(&next) = moves.get(at + 1) {
                self.prefetch(frame, next);
            }
            self.try_move(frame, mv)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn prefetch(&self, frame: &Frame<G>, mv: G::Move) {
        if frame.depth > TABLE_DEPTH
            && let Some(hash) = frame.state.hash_after(mv)
        {
            self.table.prefetch(hash);
        }
    }

    #[inline(always)]
    fn try_move(&mut self, frame: &mut Frame<G>, mv: G::Move) -> Result<(), Refuted> {
        let score = -self.visit(frame, mv);
        frame.best = frame.best.max(score);
        if score > frame.window.alpha {
            frame.window.alpha = score;
            frame.best_move = Some(mv);
            if score >= frame.window.beta {
                return Err(Refuted);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_killer(&mut self, frame: &Frame<G>) {
        let killers = &mut self.killers[usize::from(frame.ply)];
        let is_quiet = || frame.best_move.is_some_and(|mv| !frame.state.is_noisy(mv));
        if self.has_killers && frame.best_move != killers[0] && is_quiet() {
            *killers = [frame.best_move, killers[0]];
        }
    }
}
