//! A match's games, and what they add up to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Standings;

/// One game of a pair.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// The first entrant's half points: 0, 1 or 2.
    pub halves: u8,
    /// How it ended. It starts with `forfeit` if the loser was at fault.
    pub reason: String,
    /// Where it started, in a game whose positions can be written.
    pub position: Option<String>,
    /// Every move, the opening's too, between spaces.
    pub moves: String,
}

/// Two games from one opening. The first entrant has the first side in the first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair {
    /// Its number in the match, from 1.
    #[serde(rename = "pair")]
    pub number: u64,
    /// The games.
    pub games: [Played; 2],
}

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
}

impl Summary {
    /// Adds up pairs in order of number, and no further than the one that ends the test, so that
    /// the result does not depend on which boards or shards were quickest.
    pub(super) fn new(mut pairs: Vec<Pair>, sprt: Option<(f64, f64)>) -> Self {
        pairs.sort_by_key(|pair| pair.number);
        let mut summary = Self { pairs: Vec::new(), standings: Standings::default(), sprt };
        pairs.into_iter().for_each(|pair| summary.add(pair));
        summary
    }

    /// Counts the next pair, unless the test has ended.
    pub(super) fn add(&mut self, pair: Pair) {
        if self.verdict().is_none() {
            self.standings.add([pair.games[0].halves, pair.games[1].halves]);
            self.pairs.push(pair);
        }
    }

    /// The test's log-likelihood ratio.
    pub fn llr(&self) -> Option<f64> {
        self.sprt.map(|(low, high)| self.standings.llr(low, high))
    }

    /// Once the test has ended, whether it accepted the higher hypothesis. A shard has only some of
    /// the pairs, so it ends no test.
    pub fn verdict(&self) -> Option<bool> {
        let whole = self.pairs.last().is_some_and(|last| last.number == self.pairs.len() as u64);
        self.llr().filter(|llr| whole && llr.abs() >= Standings::LLR_BOUND).map(|llr| llr > 0.0)
    }

    /// How many games were forfeited.
    pub fn forfeits(&self) -> usize {
        self.pairs
            .iter()
            .flat_map(|pair| &pair.games)
            .filter(|it| it.reason.starts_with("forfeit"))
            .count()
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        let standings = &self.standings;
        let json = serde_json::json!({
            "wins": standings.wins,
            "draws": standings.draws,
            "losses": standings.losses,
            "pentanomial": standings.pentanomial,
            "elo": standings.elo().map(|it| it.0),
            "elo_error": standings.elo().map(|it| it.1),
            "llr": self.llr(),
            "forfeits": self.forfeits(),
        });
        json.to_string()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standings { wins, draws, losses, pentanomial } = self.standings;
        write!(f, "+{wins} ={draws} -{losses}")?;
        if let Some(score) = self.standings.score() {
            write!(f, " ({:.1}%), pairs {pentanomial:?}", 100.0 * score)?;
        }
        if let Some((elo, error)) = self.standings.elo() {
            write!(f, ", Elo {elo:+.0}")?;
            // Pairs that all scored alike say nothing of the spread.
            if error > 0.0 {
                write!(f, " ± {error:.0}")?;
            }
        }
        if let Some((llr, (low, high))) = self.llr().zip(self.sprt) {
            write!(f, ", LLR {llr:.2} of ±{:.2}", Standings::LLR_BOUND)?;
            if let Some(higher) = self.verdict() {
                write!(f, ": {} accepted", if higher { high } else { low })?;
            }
        }
        match self.forfeits() {
            0 => Ok(()),
            count => write!(f, ", {count} forfeited"),
        }
    }
}
