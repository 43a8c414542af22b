//! The searches of a comparison, taken together.

use std::collections::BTreeSet;

use super::measure::Measure;
use super::row::Row;
use super::sweep::Grid;
use crate::book::Formats;
use crate::lab::document::Provenance;
use crate::rules::Game;
use crate::sort;

/// The rows of a [`Comparison`](super::Comparison), by position, then depth, then contender.
pub struct Results<G: Game> {
    pub(super) rows: Vec<Row<G>>,
    pub(super) measure: Measure,
    pub(super) repeats: usize,
    pub(super) grid: Grid,
    pub(super) provenance: Provenance,
}

impl<G: Formats> Results<G> {
    /// Every row.
    pub fn rows(&self) -> &[Row<G>] {
        &self.rows
    }

    /// A sentence for each exact strategy whose score differs from an earlier exact strategy's.
    pub fn disagreements(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for rows in self.tasks() {
            for (at, row) in rows.iter().enumerate() {
                let differs = |it: &&Row<G>| it.is_peer(row) && it.report.score != row.report.score;
                if let Some(earlier) = rows[..at].iter().find(differs) {
                    sentences.push(disagreement(earlier, row));
                }
            }
        }
        sentences
    }

    /// The rows of each position and depth.
    pub(super) fn tasks(&self) -> impl Iterator<Item = &[Row<G>]> {
        self.rows
            .chunk_by(|a, b| a.case_number == b.case_number && a.common_depth == b.common_depth)
    }

    /// How many positions were searched.
    pub(super) fn cases(&self) -> usize {
        self.rows.last().map_or(0, |row| row.case_number + 1)
    }

    /// The names of the strategies' own counters.
    pub(super) fn counters(&self) -> BTreeSet<&str> {
        self.rows.iter().flat_map(|row| row.report.counters.keys().map(String::as_str)).collect()
    }

    /// The rows of each depth and contender.
    pub(super) fn groups(&self) -> Vec<Vec<&Row<G>>> {
        let key = |row: &Row<G>| (row.common_depth, row.contender_number);
        let mut rows: Vec<&Row<G>> = self.rows.iter().collect();
        sort::by_key(&mut rows, |row| key(row));
        rows.chunk_by(|a, b| key(a) == key(b)).map(<[_]>::to_vec).collect()
    }
}

fn disagreement<G: Formats>(earlier: &Row<G>, later: &Row<G>) -> String {
    let claim = |row: &Row<G>| format!("{} scores {}", row.strategy, row.report.score);
    let task = format!("{}, depth {}", later.label(), later.report.depth);
    format!("{task}: {}, but {}", claim(earlier), claim(later))
}
