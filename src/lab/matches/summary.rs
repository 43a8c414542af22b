//! What a match's games add up to.

use std::fmt;

use super::effort::Spending;
use super::pair::Pair;
use super::standings::Standings;
use crate::lab::series::Repeats;
use crate::sort;

/// A sequential test gives up after this many repeats in a row, or after as many as there are
/// distinct pairs if that is more.
const MOST_REPEATS: u64 = 100;
/// An interval's ends are shown if its middle differs from the estimate by more than this share of
/// the error.
const MOST_SKEW: f64 = 0.1;

/// The result of a match, or of part of one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The pairs that count, in order of number.
    pub pairs: Vec<Pair>,
    /// Their totals.
    pub standings: Standings,
    /// The two hypotheses of the sequential test, in normalised Elo, if there is one.
    pub sprt: Option<(f64, f64)>,
    /// What the first and the second entrant spent on their moves.
    pub spending: [Spending; 2],
    seen: Repeats,
    repeats_in_a_row: u64,
    forfeits: usize,
}

impl Summary {
    /// Adds up pairs in order of number, stopping at the pair that ends the sequential test. The
    /// result then does not depend on which boards or shards were quickest.
    pub(in crate::lab) fn new(mut pairs: Vec<Pair>, sprt: Option<(f64, f64)>) -> Self {
        sort::by_key(&mut pairs, |pair| pair.number);
        let mut summary = Self {
            pairs: Vec::new(),
            standings: Standings::default(),
            sprt,
            spending: Default::default(),
            seen: Repeats::default(),
            repeats_in_a_row: 0,
            forfeits: 0,
        };
        for pair in pairs {
            summary.add(pair);
        }
        summary
    }

    /// Counts the next pair, unless the test has ended.
    pub(in crate::lab) fn add(&mut self, pair: Pair) {
        if self.has_ended() {
            return;
        }
        let is_repeat = pair.is_repeat(&mut self.seen);
        self.repeats_in_a_row = if is_repeat { self.repeats_in_a_row + 1 } else { 0 };
        self.forfeits += pair.games.iter().filter(|it| it.reason.starts_with("forfeit")).count();
        self.standings.add(pair.halves(), is_repeat);
        for (entrant, spending) in self.spending.iter_mut().enumerate() {
            pair.efforts(entrant).for_each(|effort| spending.add(effort));
        }
        self.pairs.push(pair);
    }

    /// Whether the sequential test has reached its verdict, or never will because the pairs only
    /// repeat.
    pub(super) fn has_ended(&self) -> bool {
        let is_stale = self.repeats_in_a_row >= MOST_REPEATS.max(self.standings.distinct());
        self.sprt.is_some() && self.is_whole() && (is_stale || self.verdict().is_some())
    }

    /// Whether the summary has every pair up to its last. A shard's summary has gaps.
    fn is_whole(&self) -> bool {
        self.pairs.last().is_some_and(|last| last.number == self.pairs.len() as u64)
    }

    /// The sequential test's log-likelihood ratio, if the match has such a test.
    pub fn llr(&self) -> Option<f64> {
        self.sprt.map(|(low, high)| self.standings.llr(low, high))
    }

    /// Whether the sequential test accepted the higher hypothesis. `None` until the test ends, and
    /// for a shard, which has only some of the pairs.
    pub fn verdict(&self) -> Option<bool> {
        let llr = self.llr().filter(|_| self.is_whole())?;
        (llr.abs() >= Standings::LLR_BOUND).then_some(llr > 0.0)
    }

    /// How many games were forfeited.
    pub fn forfeits(&self) -> usize {
        self.forfeits
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        let standings = &self.standings;
        let estimate = standings.estimate();
        let mut json = serde_json::json!({
            "wins": standings.wins,
            "draws": standings.draws,
            "losses": standings.losses,
            "pentanomial": standings.pentanomial,
            "distinct": standings.distinct(),
            "elo": estimate.map(|it| it.elo),
            "elo_error": estimate.map(|it| it.error),
            "elo_low": estimate.map(|it| it.low),
            "elo_high": estimate.map(|it| it.high),
            "llr": self.llr(),
            "forfeits": self.forfeits(),
        });
        let [first, second] = self.spending.map(|it| it.fields());
        for ((key, first), (_, second)) in first.into_iter().zip(second) {
            json[key] = serde_json::json!([first, second]);
        }
        json.to_string()
    }

    /// What a move cost each entrant, if the games record that.
    pub fn describe_spending(&self) -> Option<String> {
        let [first, second] = &self.spending;
        first.seconds().or(second.seconds())?;
        let nodes = format!("{} and {} nodes", first.show_nodes(), second.show_nodes());
        let times = format!("{} and {} ms", first.show_milliseconds(), second.show_milliseconds());
        let mut text = format!("A move took {nodes}, and {times}.");
        for (spending, name) in [(first, "the first strategy"), (second, "the second strategy")] {
            text.extend(spending.describe_full(name).map(|sentence| format!(" {sentence}")));
        }
        Some(text)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standings { wins, draws, losses, pentanomial, .. } = self.standings;
        write!(f, "+{wins} ={draws} -{losses}")?;
        if let Some(score) = self.standings.score() {
            write!(f, " ({:.1}%), pairs {pentanomial:?}", 100.0 * score)?;
        }
        match self.standings.estimate() {
            None => {}
            Some(it) if !self.standings.is_sweep() => {
                write!(f, ", Elo {:+.0} ± {:.0}", it.elo, it.error)?;
                let middle = (it.low + it.high) / 2.0;
                if (middle - it.elo).abs() > it.error * MOST_SKEW {
                    write!(f, " ({:+.0} to {:+.0})", it.low, it.high)?;
                }
            }
            Some(it) if it.elo > 0.0 => write!(f, ", Elo at least {:+.0}", it.low)?,
            Some(it) => write!(f, ", Elo at most {:+.0}", it.high)?,
        }
        if self.standings.distinct() < self.standings.pairs() {
            write!(f, " from {} distinct", self.standings.distinct())?;
        }
        if let Some((llr, (low, high))) = self.llr().zip(self.sprt) {
            write!(f, ", LLR {llr:.2} of ±{:.2}", Standings::LLR_BOUND)?;
            match self.verdict() {
                Some(higher) => write!(f, ": {} accepted", if higher { high } else { low })?,
                None => f.write_str(": undecided")?,
            }
        }
        match self.forfeits() {
            0 => Ok(()),
            count => write!(f, ", {count} forfeited"),
        }
    }
}
