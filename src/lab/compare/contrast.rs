//! Each strategy against the first, paired by position.
//!
//! One position can cost a thousand times another, and costs every strategy more alike. So the
//! statistic is the ratio at each position. Ratios multiply, so their logarithms are averaged.

use std::collections::HashSet;

use super::results::Results;
use super::row::{Row, geometric_mean};
use crate::book::Formats;
use crate::lab::statistics::{interval_of_mean, interval_of_share, mean};
use crate::search::Depth;

/// One strategy at one depth, against the first, by the comparison's
/// [measure](super::Comparison::measure). A position that is given twice counts once.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Contrast {
    /// The contender's name.
    pub strategy: String,
    /// The depth asked for.
    pub depth: Option<Depth>,
    /// The geometric mean of its own measure, where that is not zero.
    pub mean: f64,
    /// The positions that have a ratio: those where neither strategy's measure is zero.
    pub positions: usize,
    /// The geometric mean of its measure over the first's, if any position has a ratio.
    pub ratio: Option<f64>,
    /// The 95% interval of that ratio, for all the positions that these were drawn from. It is
    /// Student's, on the logarithms, and takes two positions.
    pub interval: Option<(f64, f64)>,
    pub(super) solved: Option<Share>,
    pub(super) contender_number: usize,
}

/// So many of so many.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Share {
    pub(super) count: usize,
    pub(super) of: usize,
}

impl Share {
    pub(super) fn value(self) -> f64 {
        self.count as f64 / self.of as f64
    }

    pub(super) fn interval(self) -> (f64, f64) {
        interval_of_share(self.count, self.of)
    }
}

impl<G: Formats> Results<G> {
    /// Each contender against the first, that one included, by depth and then by contender.
    pub fn contrasts(&self) -> Vec<Contrast> {
        let groups: Vec<_> = self.groups().into_iter().map(without_repeats).collect();
        let mut contrasts = Vec::new();
        for at_a_depth in groups.chunk_by(|a, b| a[0].depth == b[0].depth) {
            contrasts.extend(at_a_depth.iter().map(|rows| self.contrast(rows, &at_a_depth[0])));
        }
        contrasts
    }

    /// How many of the positions are not an earlier one again.
    pub(super) fn distinct_cases(&self) -> usize {
        self.groups().into_iter().next().map_or(0, |rows| without_repeats(rows).len())
    }

    fn contrast(&self, rows: &[&Row<G>], first: &[&Row<G>]) -> Contrast {
        let measure = |row: &Row<G>| self.measure.of(&row.report);
        let ratios = rows.iter().zip(first).map(|(own, first)| measure(own) / measure(first));
        let logarithms: Vec<f64> = ratios.map(f64::ln).filter(|it| it.is_finite()).collect();

        let count = rows.iter().filter(|row| row.solved == Some(true)).count();
        let of = rows.iter().filter(|row| row.solved.is_some()).count();
        Contrast {
            strategy: rows[0].strategy.clone(),
            depth: rows[0].depth,
            mean: geometric_mean(rows, |row| Some(measure(row))).unwrap_or(0.0),
            positions: logarithms.len(),
            ratio: mean(&logarithms).map(f64::exp),
            interval: interval_of_mean(&logarithms).map(|(low, high)| (low.exp(), high.exp())),
            solved: (of > 0).then_some(Share { count, of }),
            contender_number: rows[0].contender_number,
        }
    }
}

/// Searching a position again says nothing new of other positions.
fn without_repeats<G: Formats>(mut rows: Vec<&Row<G>>) -> Vec<&Row<G>> {
    let mut seen = HashSet::new();
    rows.retain(|row| seen.insert(row.case.record.end().hash()));
    rows
}
