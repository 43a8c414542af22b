//! How often a strategy chooses an optimal move, and what its mistakes cost.

use super::row::Row;
use super::truth::Grade;
use crate::lab::statistics::{interval_of_mean, interval_of_share, mean};
use crate::rules::Game;

/// One strategy's [grades](Grade) over the positions of a comparison.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// The positions where a side had a move to choose.
    pub positions: usize,
    /// The positions where the strategy's choice was optimal.
    pub optimal: usize,
    /// `optimal` divided by `positions`.
    pub share: f64,
    /// The 95% interval of `share`, taking the positions as a sample of a larger population.
    pub interval: (f64, f64),
    /// The mean cost of a choice, optimal or not.
    pub cost: f64,
    /// The 95% interval of `cost`. `None` unless there are two positions or more, and a mistake.
    pub cost_interval: Option<(f64, f64)>,
    /// The choices that changed the result. `None` in a game of chance.
    pub results_changed: Option<usize>,
    /// The positions that the side to move wins.
    pub won: usize,
    /// The won positions where the strategy's choice was optimal, and won as quickly as any move.
    pub quickest: usize,
    /// The mean plies by which an optimal choice delayed the win. `None` if the strategy made no
    /// optimal choice in a won position.
    pub plies_lost: Option<f64>,
}

impl Accuracy {
    /// The share of the won positions in which the strategy chose a quickest win. `None` if no
    /// position is won.
    pub fn quickest_share(&self) -> Option<f64> {
        (self.won > 0).then(|| self.quickest as f64 / self.won as f64)
    }

    /// `None` if no row is graded.
    pub(super) fn of<G: Game>(rows: &[&Row<G>]) -> Option<Self> {
        let grades: Vec<Grade> = rows.iter().filter_map(|row| row.grade).collect();
        let costs: Vec<f64> = grades.iter().map(|grade| grade.cost).collect();
        let cost = mean(&costs)?;
        let positions = grades.len();
        let optimal = grades.iter().filter(|grade| grade.optimal).count();
        let cost_interval = interval_of_mean(&costs).filter(|_| optimal < positions);
        let delays: Vec<f64> =
            grades.iter().filter_map(|it| it.plies_lost).map(f64::from).collect();
        Some(Self {
            won: grades.iter().filter(|grade| grade.is_won).count(),
            quickest: delays.iter().filter(|&&plies| plies == 0.0).count(),
            plies_lost: mean(&delays),
            positions,
            optimal,
            share: optimal as f64 / positions as f64,
            interval: interval_of_share(optimal, positions),
            cost,
            cost_interval: cost_interval.map(|(low, high)| (low.max(0.0), high)),
            results_changed: grades.iter().map(|it| it.changes_result.map(usize::from)).sum(),
        })
    }
}
