//! One search of a comparison, and measures of it.

use crate::book::{Case, Formats};
use crate::fitness::Scale;
use crate::rules::Game;
use crate::search::{Depth, Promise, Report, Stop};

/// One search of a [`Comparison`](super::Comparison).
#[derive(Clone)]
#[non_exhaustive]
pub struct Row<G: Game> {
    /// The position, and what was expected of it.
    pub case: Case<G>,
    /// The contender's name.
    pub strategy: String,
    /// The depth asked for.
    pub depth: Option<Depth>,
    /// What the search found.
    pub report: Report<G::Move>,
    /// Whether an earlier search had already grown the tree.
    pub warm: bool,
    /// Whether it met the case's expectation, if there is one.
    pub solved: Option<bool>,
    pub(super) scale: Scale,
    pub(super) case_number: usize,
    pub(super) contender_number: usize,
    /// What it promises, and the first contender that has its fitness.
    pub(super) peers: Option<(Promise, usize)>,
}

impl<G: Formats> Row<G> {
    /// The effective branching factor: the width of a uniform tree as deep, with as many leaves.
    pub fn branching(&self) -> Option<f64> {
        let depth = f64::from(self.report.depth.0);
        (depth > 0.0).then(|| (self.report.leaves as f64).powf(1.0 / depth))
    }

    /// Its leaves over the minimal tree's, where that is known.
    pub fn over_minimal(&self) -> Option<f64> {
        let minimal = self.case.record.end().minimal_leaves(self.report.depth.plies())?;
        Some(self.report.leaves as f64 / minimal as f64)
    }

    /// The position's `id`, or else the position as text.
    pub(super) fn label(&self) -> String {
        let record = &self.case.record;
        let label = record.tag("id").map_or_else(|| record.position(), str::to_owned);
        if label.is_empty() { "start".to_owned() } else { label }
    }

    /// Whether both rows claim minimax's score at one depth. A solved score holds at any greater.
    pub(super) fn is_peer(&self, other: &Self) -> bool {
        let holds_at = |row: &Self, depth| {
            row.report.depth == depth
                || (row.report.stop == Stop::Solved && row.report.depth < depth)
        };
        let depth = self.report.depth.max(other.report.depth);
        self.peers.is_some()
            && self.peers == other.peers
            && holds_at(self, depth)
            && holds_at(other, depth)
    }
}

/// The geometric mean of what `measure` gives. A zero would wipe out the rest, so zeros are left out.
pub(super) fn geometric_mean<G: Game>(
    rows: &[&Row<G>],
    measure: impl Fn(&Row<G>) -> Option<f64>,
) -> Option<f64> {
    let values: Vec<f64> = rows.iter().filter_map(|row| measure(row)).collect();
    let logs: Vec<f64> =
        values.iter().filter(|&&value| value > 0.0).map(|value| value.ln()).collect();
    let mean =
        || if logs.is_empty() { 0.0 } else { (logs.iter().sum::<f64>() / logs.len() as f64).exp() };
    (!values.is_empty()).then(mean)
}
