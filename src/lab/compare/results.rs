//! The searches of a comparison, taken together.

use super::row::Row;
use crate::book::Formats;
use crate::rules::Game;

/// The rows of a [`Comparison`](super::Comparison), by position, then depth, then contender.
pub struct Results<G: Game> {
    pub(super) rows: Vec<Row<G>>,
}

impl<G: Formats> Results<G> {
    /// Every row.
    pub fn rows(&self) -> &[Row<G>] {
        &self.rows
    }

    /// A sentence for each exact strategy whose score differs from an earlier one's.
    pub fn disagreements(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for rows in self.rows.chunk_by(|a, b| (a.case_number, a.depth) == (b.case_number, b.depth))
        {
            for (at, row) in rows.iter().enumerate() {
                let differs = |it: &&Row<G>| it.is_peer(row) && it.report.score != row.report.score;
                sentences.extend(rows[..at].iter().find(differs).map(|other| {
                    let [a, b] = [other, row]
                        .map(|it| format!("{} scores {}", it.strategy, it.report.score));
                    format!("{}, depth {}: {a}, but {b}", row.label(), row.report.depth)
                }));
            }
        }
        sentences
    }

    /// The rows of each depth and contender.
    pub(super) fn groups(&self) -> Vec<Vec<&Row<G>>> {
        let key = |row: &Row<G>| (row.depth, row.contender_number);
        let mut rows: Vec<&Row<G>> = self.rows.iter().collect();
        rows.sort_by_key(|row| key(row));
        rows.chunk_by(|a, b| key(a) == key(b)).map(<[_]>::to_vec).collect()
    }
}
