//! What each side spent on a game, so that a reader can see that a contest was fair.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::turn::Reply;
use crate::text::units::show_count;

/// The score that stands for a proven win.
pub(super) const PROVEN_WIN: i64 = 100_000;

/// What one entrant did in one game. Equality ignores the time, which is never the same twice.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// The nodes of all the entrant's searches. `None` if an outside engine did not report them.
    pub nodes: Option<u64>,
    /// The time of all the entrant's searches, as the referee measured it.
    pub seconds: f64,
    /// The entrant's own score at each of its moves, in hundredths of a unit. A proven win is
    /// 100,000.
    pub scores: Vec<Option<i64>>,
    /// The number of moves at which the entrant's statistics were
    /// [full](crate::search::Report::full).
    pub full: u64,
}

impl PartialEq for Effort {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes && self.scores == other.scores && self.full == other.full
    }
}

impl Eq for Effort {}

impl Effort {
    pub(super) fn new() -> Self {
        Self { nodes: Some(0), seconds: 0.0, scores: Vec::new(), full: 0 }
    }

    pub(super) fn add<M>(&mut self, reply: &Reply<M>, time: Duration) {
        self.nodes = self.nodes.zip(reply.nodes).map(|(sum, more)| sum.saturating_add(more));
        // Whole microseconds keep the file short.
        self.seconds = ((self.seconds + time.as_secs_f64()) * 1e6).round() / 1e6;
        self.scores.push(reply.hundredths);
        self.full += u64::from(reply.is_full);
    }
}

/// One entrant's efforts over many games. A file of version 1 has none.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spending {
    nodes: Mean,
    seconds: Mean,
    score: Mean,
    full: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, sum: f64, count: u64) {
        self.sum += sum;
        self.count += count;
    }

    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

impl PartialEq for Spending {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes && self.score == other.score && self.full == other.full
    }
}

impl Spending {
    pub(in crate::lab) fn add(&mut self, effort: &Effort) {
        let moves = effort.scores.len() as u64;
        if let Some(nodes) = effort.nodes {
            self.nodes.add(nodes as f64, moves);
        }
        self.seconds.add(effort.seconds, moves);
        for &score in effort.scores.iter().flatten() {
            if score.unsigned_abs() < PROVEN_WIN.unsigned_abs() {
                self.score.add(score as f64, 1);
            }
        }
        self.full = self.full.saturating_add(effort.full);
    }

    /// The number of moves that the entrant chose.
    pub fn moves(&self) -> u64 {
        self.seconds.count
    }

    /// The mean nodes of a move.
    pub fn nodes(&self) -> Option<f64> {
        self.nodes.get()
    }

    /// The mean seconds of a move.
    pub fn seconds(&self) -> Option<f64> {
        self.seconds.get()
    }

    /// The mean of the entrant's scores, in hundredths of a unit, leaving out proven wins and
    /// losses.
    pub fn score(&self) -> Option<f64> {
        self.score.get()
    }

    /// The number of moves at which the entrant's statistics were full.
    pub fn full(&self) -> u64 {
        self.full
    }

    /// Its keys in JSON.
    pub(in crate::lab) fn fields(&self) -> [(&'static str, Value); 5] {
        [
            ("moves", json!(self.moves())),
            ("mean_nodes", json!(self.nodes())),
            ("mean_seconds", json!(self.seconds())),
            ("mean_score", json!(self.score())),
            ("full", json!(self.full)),
        ]
    }

    pub(in crate::lab) fn show_nodes(&self) -> String {
        self.nodes().map_or("-".to_owned(), |nodes| show_count(nodes.round() as u64))
    }

    pub(in crate::lab) fn show_milliseconds(&self) -> String {
        self.seconds().map_or("-".to_owned(), |seconds| format!("{:.2}", 1e3 * seconds))
    }

    /// A sentence on how often the statistics of `name` were full, if they ever were.
    pub(in crate::lab) fn describe_full(&self, name: &str) -> Option<String> {
        (self.full > 0).then(|| describe_full(name, self.full, self.moves()))
    }
}

pub(crate) fn describe_full(name: &str, full: u64, searches: u64) -> String {
    let [full, searches] = [full, searches].map(show_count);
    format!(
        "The statistics of {name} were full in {full} of {searches} searches, which weakens it: \
         raise --table."
    )
}
