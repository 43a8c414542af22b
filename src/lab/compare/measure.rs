//! The quantity that a comparison compares.

use crate::search::Report;
use crate::text::unknown;
use crate::{Result, sort};

/// A key of a search's JSON that is a count or a time, or the name of a strategy's own counter.
#[derive(Clone)]
pub(super) struct Measure(pub(super) String);

/// The prefix that tells a strategy's own counter from a built-in count of the same name.
const OWN: &str = "counters.";

fn quantities<M>(report: &Report<M>) -> impl Iterator<Item = (&str, f64)> {
    let counts = [
        ("leaves", report.leaves),
        ("nodes", report.nodes),
        ("evaluations", report.work.evaluations),
        ("expansions", report.work.expansions),
        ("reused", report.work.reused),
        ("cache_hits", report.work.cache_hits),
        ("cutoffs", report.cutoffs),
        ("first_move_cutoffs", report.first_move_cutoffs),
        ("table_hits", report.table_hits),
        ("passes", report.passes),
        ("simulations", report.simulations),
        ("tree_bytes", report.tree_bytes as u64),
        ("depth", report.depth.0.into()),
    ];
    let own = report.counters.iter().map(|(name, &count)| (name.as_str(), count));
    let counts = counts.into_iter().chain(own).map(|(name, count)| (name, count as f64));
    [(Measure::SECONDS, report.elapsed.as_secs_f64())].into_iter().chain(counts)
}

impl Measure {
    pub(super) const USUAL: &str = "leaves";
    const SECONDS: &str = "seconds";

    pub(super) fn is_time(&self) -> bool {
        self.0 == Self::SECONDS
    }

    /// The measure's value in `report`. A counter that the strategy lacks counts as zero.
    pub(super) fn of<M>(&self, report: &Report<M>) -> f64 {
        if let Some(counter) = self.0.strip_prefix(OWN) {
            return report.counters.get(counter).map_or(0.0, |&count| count as f64);
        }
        quantities(report).find(|&(name, _)| name == self.0).map_or(0.0, |(_, value)| value)
    }

    /// Fails unless one of the reports has this measure.
    pub(super) fn check<'a, M: 'a>(
        &self,
        reports: impl Iterator<Item = &'a Report<M>>,
    ) -> Result<()> {
        let mut names: Vec<&str> = reports.flat_map(quantities).map(|(name, _)| name).collect();
        sort::by(&mut names, Ord::cmp);
        names.dedup();
        if names.is_empty() || names.contains(&self.0.strip_prefix(OWN).unwrap_or(&self.0)) {
            return Ok(());
        }
        Err(unknown("measure", &self.0, &names))
    }
}
