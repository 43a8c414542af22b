//! The final choice: which move is best, once the simulations are over.

use std::cmp::Reverse;

use plytree::Game;
use plytree::search::Depth;
use plytree::search::toolkit::ExpectedScore;

use super::search::Search;
use super::stats::{Common, Link, StatsNode, stats_of};

/// A move that could be chosen.
pub(super) struct Candidate<'a, M, T> {
    pub(super) link: &'a Link<M, T>,
    pub(super) place: usize,
    pub(super) favour: Favour,
}

impl<M, T> Clone for Candidate<'_, M, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, T> Copy for Candidate<'_, M, T> {}

impl<'a, M, T> Candidate<'a, M, T> {
    pub(super) fn stats(self) -> &'a Common {
        stats_of(self.link)
    }
}

/// An `f64` that can be ordered. The two zeros are equal, and NaN is below every number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Favour(i64);

impl Favour {
    pub(super) fn new(favour: f64) -> Self {
        let size = favour.abs().to_bits() as i64;
        Self(if favour >= 0.0 { size } else { -size })
    }
}

/// How good a move is. Its fields are in order of importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    certain: ExpectedScore,
    /// Higher for a quicker win, and for a slower loss.
    haste: i64,
    favour: Favour,
    /// Decides between equal visits, which are common when simulations are few.
    mean: Favour,
}

impl Merit {
    fn new<M, T>(certain: ExpectedScore, candidate: Candidate<M, T>) -> Self {
        let haste = -certain.steps().signum() * i64::from(candidate.stats().plies());
        let mean = Favour::new(candidate.stats().mean().into());
        Self { certain, haste, favour: candidate.favour, mean }
    }
}

impl<G: Game, T> Search<'_, G, T> {
    /// Proven wins first, proven losses last, and the rest by favour and then by mean.
    fn merit(&self, candidate: Candidate<G::Move, T>) -> Merit {
        Merit::new(
            self.decision(candidate.stats().bounds()).unwrap_or(ExpectedScore::ZERO),
            candidate,
        )
    }

    /// The move of greatest merit, unless another move's proven lower bound beats that move's
    /// estimate.
    fn best<'c>(
        &self,
        candidates: impl DoubleEndedIterator<Item = Candidate<'c, G::Move, T>> + Clone,
    ) -> Option<Candidate<'c, G::Move, T>> {
        let backward = candidates.rev();
        let favourite = backward.clone().max_by_key(|&it| self.merit(it))?;
        let surest = backward.max_by_key(|&it| Merit::new(it.stats().bounds().lower, it))?;
        let floor = surest.stats().bounds().lower;
        let stats = favourite.stats();
        let is_better = floor >= stats.bounds().upper
            || self.rewards.share(floor) > self.rewards.within(stats.mean(), stats.bounds());
        Some(if is_better { surest } else { favourite })
    }

    /// Puts the best move first, and the rest in order.
    pub(super) fn rank(&self, candidates: &mut [Candidate<G::Move, T>]) {
        let best = self.best(candidates.iter().copied()).map(|it| it.place);
        // Favour ranks the moves only until every move's expected score is proved.
        if candidates.iter().any(|it| it.stats().bounds().is_open()) {
            candidates.sort_by_cached_key(|&it| Reverse((Some(it.place) == best, self.merit(it))));
        } else {
            let expected_score = |it: &Candidate<_, _>| it.stats().bounds().lower;
            candidates
                .sort_by_cached_key(|it| Reverse((Some(it.place) == best, expected_score(it))));
        }
    }

    /// The line of best moves from `stats_node`, by visits. It ends where simulations have not
    /// gone, or where it repeats a position in a graph.
    pub(super) fn line<'t>(&'t self, mut stats_node: &'t StatsNode<G::Move, T>) -> Vec<G::Move> {
        let by_visits = |(place, link)| Candidate {
            link,
            place,
            favour: Favour::new(stats_of(link).visits() as f64),
        };
        let mut line = Vec::new();
        let mut passed = Vec::new();
        while line.len() < Depth::MAX.0.into()
            && !passed.contains(&std::ptr::from_ref(stats_node))
            && let Some(best) = self.best(stats_node.children().iter().enumerate().map(by_visits))
            && best.stats().visits() > 0
        {
            let (mv, _) = best.link;
            line.push(*mv);
            if self.graph.is_some() {
                passed.push(std::ptr::from_ref(stats_node));
            }
            stats_node = self.below(best.link);
        }
        line
    }
}
