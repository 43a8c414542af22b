//! The final choice, and the lines that a search reports.

use std::cmp::Reverse;

use plytree::fitness::Score;
use plytree::rules::Game;
use plytree::search::toolkit::{Bounds, Worth};
use plytree::search::{Depth, Line, Run};

use super::simulation::{Edge, Edges, Search, Twig, back_up, choices, stats_of};
use super::stats::Stats;

/// How good a move is. Its fields are in order of importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    certain: Worth,
    /// Higher for a quicker win, and for a slower loss.
    haste: i64,
    visits: u64,
}

impl Merit {
    fn new(certain: Worth, stats: &Stats) -> Self {
        let haste = -certain.steps().signum() * i64::from(stats.plies());
        Self { certain, haste, visits: stats.visits() }
    }
}

impl<G: Game> Search<'_, G> {
    /// The bound that shows a win or a loss, if either does.
    fn decision(&self, bounds: Bounds) -> Option<Worth> {
        let win = self.stakes.worth(Score::win(0, 0));
        if bounds.lower >= win {
            Some(bounds.lower)
        } else {
            (bounds.upper <= -win).then_some(bounds.upper)
        }
    }

    /// Proven wins first, proven losses last, and the rest by visits.
    fn merit(&self, stats: &Stats) -> Merit {
        Merit::new(self.decision(stats.bounds()).unwrap_or(Worth::ZERO), stats)
    }

    /// The mean reward, as far as the bounds allow it.
    fn expectation(&self, mean: f32, bounds: Bounds) -> f32 {
        mean.max(self.rewards.share(bounds.lower)).min(self.rewards.share(bounds.upper))
    }

    /// The edge of greatest merit, unless another is sure of more than that one promises.
    fn best<'e>(&self, edges: impl Edges<'e, G>) -> Option<&'e Edge<G>> {
        let backward = edges.rev();
        let favourite = backward.clone().max_by_key(|(_, it)| self.merit(&it.stats))?;
        let surest =
            backward.max_by_key(|(_, it)| Merit::new(it.stats.bounds().lower, &it.stats))?;
        let floor = stats_of(surest).bounds().lower;
        let stats = stats_of(favourite);
        let is_better = floor >= stats.bounds().upper
            || self.rewards.share(floor) > self.expectation(stats.mean(), stats.bounds());
        Some(if is_better { surest } else { favourite })
    }

    /// The best moves from `branch`, as far as simulations have gone.
    pub(super) fn line(&self, mut branch: &Twig<G>) -> Vec<G::Move> {
        let mut line = Vec::new();
        while let Some((mv, below)) = self.best(branch.children().iter())
            && below.stats.visits() > 0
        {
            line.push(*mv);
            branch = below;
        }
        line
    }

    /// The score of a line with these `bounds`, whose proof ends `plies` from the root.
    fn score(&self, mean: f32, bounds: Bounds, plies: u32) -> Score {
        if !bounds.is_open() {
            return self.stakes.score(bounds.lower, plies);
        }
        let decided = self.decision(bounds).map(|worth| self.stakes.score(worth, plies));
        // A margin that is only a bound is not reported.
        let marginless = decided.filter(|score| score.margin() == Some(0));
        marginless.unwrap_or_else(|| self.rewards.score(self.expectation(mean, bounds)))
    }

    /// The score of a root where luck moves.
    fn average_score(&self, run: &Run<G>) -> Score {
        let mut sum = 0.0;
        let mut total = 0.0;
        for (mv, below) in self.root.children() {
            let odds = run.root().state().odds(*mv).max(1) as f32;
            sum += odds * self.expectation(below.stats.mean(), below.stats.bounds());
            total += odds;
        }
        let proof = back_up(run, run.root(), self.root);
        self.score(sum / total, proof.bounds, proof.plies)
    }

    /// Whether the root's moves have had their first look. Priors and dice may pass some over.
    pub(super) fn has_a_ply(&self, run: &Run<G>) -> bool {
        let mut looks = choices(run, run.root(), self.root).map(|(_, it)| it.stats.visits() > 0);
        if self.policy.priors.is_some() || run.root().state().is_chance() {
            return looks.any(|was_tried| was_tried);
        }
        looks.all(|was_tried| was_tried) || self.decision(self.root_bounds(run)).is_some()
    }

    pub(super) fn publish(&self, run: &Run<G>) {
        let mut edges: Vec<_> = choices(run, run.root(), self.root).collect();
        let Some((best, _)) = self.best(edges.iter().copied()) else { return };
        // Visits rank the moves only until the worth of each is known.
        if edges.iter().any(|(_, it)| it.stats.bounds().is_open()) {
            edges.sort_by_cached_key(|(mv, it)| Reverse((mv == best, self.merit(&it.stats))));
        } else {
            edges.sort_by_cached_key(|(mv, it)| Reverse((mv == best, it.stats.bounds().lower)));
        }
        let line = |(mv, below): &Edge<G>| {
            let stats = &below.stats;
            let score = self.score(stats.mean(), stats.bounds(), stats.plies() + 1);
            Line::new(score, [vec![*mv], self.line(below)].concat())
        };
        let mut lines: Vec<_> = edges.into_iter().map(line).collect();
        let is_solved = self.is_solved(run);
        if run.root().state().is_chance() {
            // A report needs a legal move, though here it is not the player's to choose.
            lines.truncate(1);
            lines[0].score = self.average_score(run);
        } else if self.root_bounds(run).is_open() {
            // The move's margin may be exact, but the position's is not yet.
            lines[0].score = self.stakes.hedged(lines[0].score);
        }
        run.set_provisional(!self.has_a_ply(run));
        run.vouch_for_margin(is_solved && self.policy.margin);
        run.publish_ranked(Depth::saturating(lines[0].moves.len() as u32), lines);
    }
}
