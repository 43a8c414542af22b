//! Finding every position, breadth first.
//!
//! In each round, threads play the moves of some positions while one thread numbers the positions
//! that the last round reached. It numbers them in order, so the numbers never depend on the
//! threads.

use std::collections::VecDeque;
use std::thread;

use super::aside::Aside;

use super::batch::{Arrival, Batch, ExpandedBatch, Expansion, Positions, key_of};
use super::budget::{Budget, Size};
use super::graph::{End, Graph, Link, Links};
use super::index::Index;
use super::{Progress, Stage, expand, forecast};
use crate::rules::Game;
use crate::tablebase::keying::Keying;
use crate::text::units::show_count;
use crate::{Result, headroom};

/// A batch has about this many moves: few enough to stay in the processor's cache.
const BATCH_MOVES: usize = 4096;
/// Enough batches that a thread is worth starting, and that no thread waits long for the last one
/// to finish.
const BATCHES_A_THREAD: usize = 8;
/// A forecast costs about as much as finding this many positions, so none is made sooner.
const FORECAST_AFTER: usize = 1 << 20;

pub(super) struct Explorer<'a, G: Game> {
    root: &'a G,
    keying: Keying,
    budget: Budget,
    index: Index,
    /// The positions whose moves are yet to be played, in the order of their places.
    waiting: VecDeque<Positions>,
    bytes_a_position: usize,
    batch_length: usize,
    moves: Links,
    odds: Vec<u32>,
    ends: Vec<End>,
}

impl<'a, G: Game> Explorer<'a, G> {
    /// `first` holds the root, perhaps under a smaller type than `G`.
    pub(super) fn new(root: &'a G, first: Positions, keying: Keying, budget: Budget) -> Self {
        Self {
            root,
            keying,
            budget,
            index: Index::new(),
            bytes_a_position: first.0.bytes_a_position(),
            waiting: VecDeque::from([first]),
            batch_length: 1,
            moves: Links::new(),
            odds: Vec::new(),
            ends: Vec::new(),
        }
    }

    pub(super) fn explore(
        self,
        threads: usize,
        tell: &dyn Fn(Progress) -> Result<()>,
    ) -> Result<Graph> {
        let Self { root, keying, .. } = self;
        let most = self.budget.most_positions();
        let is_too_large = || forecast::shows_more_than(most, root, keying);
        thread::scope(|scope| {
            let start_forecast = || Aside::start(scope, threads > 1, &is_too_large);
            self.find_all(threads, tell, &start_forecast)
        })
    }

    fn find_all<'scope>(
        mut self,
        threads: usize,
        tell: &dyn Fn(Progress) -> Result<()>,
        start_forecast: &dyn Fn() -> Aside<'scope, bool>,
    ) -> Result<Graph> {
        let keying = self.keying;
        self.index.place(key_of(self.root, keying)?);
        // Each thread has batches of two rounds at once.
        let bytes_a_move = size_of::<Arrival>() + self.bytes_a_position;
        let bytes_a_thread = 2 * BATCHES_A_THREAD * BATCH_MOVES * bytes_a_move;
        let threads = self.budget.threads(threads, bytes_a_thread);
        let mut last_round = Vec::new();
        let mut most_waiting = 0;
        let mut has_forecast = false;
        let mut forecast = None;
        while self.moves.places() < self.index.len() {
            let count = self.waiting.len().min(threads * BATCHES_A_THREAD);
            let batches = self.waiting.drain(..count).collect();
            let is_worth_sharing = threads > 1 && count > 1 && headroom::allows_thread();
            let helpers = if is_worth_sharing { threads.min(count) - 1 } else { 0 };
            let record = || last_round.into_iter().for_each(|expanded| self.record(expanded));
            let this_round = expand::gather(batches, keying, helpers, record)?;

            let coming: usize = this_round.iter().map(|expanded| expanded.keys.len()).sum();
            most_waiting = most_waiting.max(self.index.len() - self.moves.places() + 2 * coming);
            self.budget.check(self.size(coming, most_waiting))?;
            last_round = this_round;

            if !has_forecast && self.index.len() >= FORECAST_AFTER {
                forecast = Some(start_forecast());
                has_forecast = true;
            }
            if forecast.take_if(|it| it.is_finished()).is_some_and(Aside::finish) {
                let most = show_count(self.budget.most_positions() as u64);
                return Err(self
                    .budget
                    .refusal(&format!("random play shows over {most} positions")));
            }
            let done = self.moves.places() as u64;
            tell(Progress { stage: Stage::Finding, done, positions: self.index.len() as u64 })?;
        }
        let spare_bytes = self.budget.spare(self.size(0, most_waiting));
        let Self { index, moves, odds, ends, .. } = self;
        Ok(Graph { keys: index.into_keys(), moves, odds, ends, spare_bytes })
    }

    /// Adds a batch's links to the graph.
    fn record(&mut self, expanded: ExpandedBatch) {
        let ExpandedBatch { expansions, arrivals, positions, keys } = expanded;
        self.batch_length =
            (BATCH_MOVES * expansions.len() / keys.len().max(1)).clamp(1, BATCH_MOVES);
        let has_chance = self.root.has_chance();
        let mut newcomers = Vec::new();
        let mut arrivals = arrivals.into_iter().enumerate();
        for expansion in expansions {
            match expansion {
                Expansion::End(rank) => self.ends.push(End::new(self.moves.places(), rank)),
                Expansion::Moves(count) => {
                    for (at, arrival) in arrivals.by_ref().take(count) {
                        self.index.expect(&keys[at..]);
                        let known = self.index.len();
                        let place = self.index.place(keys[at]);
                        if place == known {
                            newcomers.push(at);
                        }
                        self.moves.push(Link::new(place, arrival.keeps_turn));
                        if has_chance {
                            self.odds.push(arrival.odds);
                        }
                    }
                }
            }
            self.moves.close();
        }
        self.enqueue(&*positions.0, &newcomers);
    }

    /// Has the `positions` at some `places` join those that are waiting.
    fn enqueue(&mut self, positions: &dyn Batch, mut places: &[usize]) {
        if let Some(last) = self.waiting.back_mut() {
            places = last.0.fill(positions, places);
        }
        while !places.is_empty() {
            let mut batch = positions.sibling(self.batch_length);
            places = batch.0.fill(positions, places);
            self.waiting.push_back(batch);
        }
    }

    /// The size so far, where `coming` moves are yet to be recorded and at most `states` positions
    /// have been held at once.
    fn size(&self, coming: usize, states: usize) -> Size {
        Size {
            positions: self.index.len(),
            moves: self.moves.count(),
            ends: self.ends.len(),
            index: self.index.bytes_after(coming),
            states: states * self.bytes_a_position,
        }
    }
}
