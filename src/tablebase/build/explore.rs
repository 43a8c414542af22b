//! Finding every position, breadth first.
//!
//! Each thread plays the moves of a batch of positions, and looks up where they lead. One thread
//! then numbers whatever is new, in the batches' order, so the numbers never depend on the threads.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::panic::resume_unwind;
use std::thread::{self, ScopedJoinHandle};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::budget::{Budget, Size};
use super::graph::{End, Graph, Link, Links, Place};
use super::{Progress, Stage, forecast};
use crate::error::bail;
use crate::rules::Game;
use crate::tablebase::keying::{Keying, end_of};
use crate::tablebase::values::Rank;
use crate::text::units::show_count;
use crate::{Result, headroom};

/// Enough positions to be worth starting a thread for.
const BATCH: usize = 4096;
/// A forecast costs about as much as finding this many positions, so none is made sooner.
const FORECAST_AFTER: usize = 1 << 20;

pub(super) struct Explorer<'a, G: Game> {
    root: &'a G,
    keying: Keying,
    budget: Budget,
    graph: Graph,
    /// Each place, under its key.
    index: HashTable<u32>,
    /// The positions that have a place and no links yet, in order.
    waiting: VecDeque<Vec<G>>,
}

/// What the moves of a batch of positions led to.
struct Harvest<G> {
    positions: Vec<Expansion>,
    /// Those of each position in turn.
    moves: Vec<Arrival>,
    /// The position of each move that has no place.
    strangers: Vec<(u64, G)>,
}

enum Expansion {
    End(Rank),
    Moves(u32),
}

struct Arrival {
    place: Option<u32>,
    keeps_turn: bool,
    odds: u32,
}

fn scatter(key: u64) -> u64 {
    FixedState::default().hash_one(key)
}

impl<'a, G: Game> Explorer<'a, G> {
    pub(super) fn new(root: &'a G, keying: Keying, budget: Budget) -> Self {
        let graph =
            Graph { keys: Vec::new(), moves: Links::new(), odds: Vec::new(), ends: Vec::new() };
        Self { root, keying, budget, graph, index: HashTable::new(), waiting: VecDeque::new() }
    }

    pub(super) fn explore(mut self, threads: usize, tell: &dyn Fn(Progress)) -> Result<Graph> {
        self.admit(self.key(self.root)?, self.root.clone());
        let mut has_forecast = false;
        while !self.waiting.is_empty() {
            let batches: Vec<_> = self.waiting.drain(..threads.min(self.waiting.len())).collect();
            for harvest in self.expand_all(&batches) {
                self.record(harvest?);
                self.budget.check(self.size())?;
            }

            let positions = self.graph.keys.len();
            if !has_forecast && positions >= FORECAST_AFTER {
                self.forecast()?;
                has_forecast = true;
            }
            let done = self.graph.moves.places() as u64;
            tell(Progress { stage: Stage::Finding, done, positions: positions as u64 });
        }
        Ok(self.graph)
    }

    /// This thread takes the first batch, and any for which no other can be started.
    fn expand_all(&self, batches: &[Vec<G>]) -> Vec<Result<Harvest<G>>> {
        if let [only] = batches {
            return vec![self.expand(only)];
        }
        thread::scope(|scope| {
            let mut helpers = vec![None];
            for batch in &batches[1..] {
                let start = || thread::Builder::new().spawn_scoped(scope, || self.expand(batch));
                helpers.push(headroom::allows_thread().then(start).and_then(Result::ok));
            }
            let finish = |(batch, helper): (&Vec<G>, Option<ScopedJoinHandle<_>>)| match helper {
                Some(helper) => helper.join().unwrap_or_else(|panic| resume_unwind(panic)),
                None => self.expand(batch),
            };
            batches.iter().zip(helpers).map(finish).collect()
        })
    }

    fn expand(&self, batch: &[G]) -> Result<Harvest<G>> {
        let mut harvest =
            Harvest { positions: Vec::new(), moves: Vec::new(), strangers: Vec::new() };
        for state in batch {
            let expansion = match end_of(state) {
                Some(outcome) => Expansion::End(Rank::of(outcome, state.turn())),
                None => self.play_moves(state, &mut harvest)?,
            };
            harvest.positions.push(expansion);
        }
        Ok(harvest)
    }

    fn play_moves(&self, state: &G, harvest: &mut Harvest<G>) -> Result<Expansion> {
        let moves = state.legal_moves();
        if moves.is_empty() {
            bail!("a position has no move and no outcome: lab::check_game can say which");
        }
        for &mv in moves.iter() {
            let next = state.after(mv);
            let key = self.key(&next)?;
            let place = self.find(key);
            let odds = if state.is_chance() { state.odds(mv).max(1) } else { 0 };
            harvest.moves.push(Arrival { place, keeps_turn: next.turn() == state.turn(), odds });
            if place.is_none() {
                harvest.strangers.push((key, next));
            }
        }
        Ok(Expansion::Moves(moves.len() as u32))
    }

    fn key(&self, state: &G) -> Result<u64> {
        let Some(key) = self.keying.key(state) else {
            bail!("the root has a compact_key, and a later position has none");
        };
        Ok(key)
    }

    #[inline]
    fn find(&self, key: u64) -> Option<u32> {
        self.index.find(scatter(key), |&place| self.graph.keys[place as Place] == key).copied()
    }

    /// Adds a batch's links to the graph.
    fn record(&mut self, harvest: Harvest<G>) {
        let has_chance = self.root.has_chance();
        let newcomers: Vec<u32> =
            harvest.strangers.into_iter().map(|(key, state)| self.admit(key, state)).collect();
        let mut newcomers = newcomers.into_iter();
        let mut arrivals = harvest.moves.into_iter();

        let Graph { moves, odds, ends, .. } = &mut self.graph;
        for expansion in harvest.positions {
            match expansion {
                Expansion::End(rank) => ends.push(End::new(moves.places(), rank)),
                Expansion::Moves(count) => {
                    for arrival in arrivals.by_ref().take(count as usize) {
                        let place = arrival.place.or_else(|| newcomers.next());
                        let place = place.expect("each move without a place has a stranger");
                        moves.push(Link::new(place as Place, arrival.keeps_turn));
                        odds.extend(has_chance.then_some(arrival.odds));
                    }
                }
            }
            moves.close();
        }
    }

    /// A position's place. It is a new one, unless the position has come since it was looked up.
    fn admit(&mut self, key: u64, state: G) -> u32 {
        if let Some(place) = self.find(key) {
            return place;
        }
        if self.index.len() == self.index.capacity() {
            self.grow_index();
        }
        let keys = &mut self.graph.keys;
        let place = keys.len() as u32;
        keys.push(key);
        self.index.insert_unique(scatter(key), place, |&place| scatter(keys[place as Place]));
        match self.waiting.back_mut() {
            Some(batch) if batch.len() < BATCH => batch.push(state),
            _ => self.waiting.push_back(vec![state]),
        }
        place
    }

    /// Made again from the keys, it reads them in order and need not keep the old index meanwhile.
    #[cold]
    fn grow_index(&mut self) {
        let keys = &self.graph.keys;
        self.index = HashTable::new();
        self.index = HashTable::with_capacity(keys.len() + 1);
        for (&key, place) in keys.iter().zip(0..) {
            self.index.insert_unique(scatter(key), place, |&place| scatter(keys[place as Place]));
        }
    }

    fn size(&self) -> Size {
        let Graph { keys, moves, ends, .. } = &self.graph;
        let waiting = (keys.len() - moves.places()) * size_of::<G>();
        let scaffolding = self.index.allocation_size() + waiting;
        Size { positions: keys.len(), moves: moves.count(), ends: ends.len(), scaffolding }
    }

    fn forecast(&self) -> Result<()> {
        let most = self.budget.most_positions();
        if forecast::shows_more_than(most, self.root, self.keying) {
            let most = show_count(most as u64);
            return Err(self.budget.refusal(&format!("random play shows over {most} positions")));
        }
        Ok(())
    }
}
