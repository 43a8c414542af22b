//! What a tournament's games add up to.

use std::collections::BTreeMap;
use std::path::Path;

use super::model::{Meeting, Scored};
use super::plan::{Fixture, TournamentPlan};
use super::ratings::{self, Rating};
use super::schedule::Schedule;
use crate::Result;
use crate::lab::document::Provenance;
use crate::lab::matches::{Pair, Spending, Standings, Summary};
use crate::lab::series::{Extent, Header, Plan, Repeats, read_shards};
use crate::sort;

/// The result of a [`Tournament`](super::Tournament), or of part of one. An entrant is identified
/// by its index in the list of entrants, from 0.
#[derive(Debug, Clone)]
pub struct Crosstable {
    pub(super) schedule: Schedule,
    pub(super) provenance: Provenance,
    /// Its shard, from 1, and the number of shards.
    pub(super) shard: (u64, u64),
    /// Each match, under the indices of its two entrants, the lower first.
    matches: BTreeMap<[usize; 2], Summary>,
}

impl Crosstable {
    pub(super) fn new(header: &Header, schedule: Schedule) -> Result<Self> {
        let provenance = header.made_by()?.clone();
        Ok(Self { schedule, provenance, shard: header.shard, matches: BTreeMap::new() })
    }

    /// Joins the files of a tournament's shards, giving the same table as an unsharded tournament.
    ///
    /// # Errors
    /// If a file is damaged or from other settings, or if pairs are missing or repeated. The error
    /// names them.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Self> {
        Self::merge_to(Extent::Whole, paths)
    }

    pub(crate) fn merge_to(extent: Extent, paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut fixtures = Vec::new();
        let (header, plan) = read_shards::<TournamentPlan>(paths, |it| fixtures.push(it))?;
        let numbers: Vec<u64> = fixtures.iter().map(TournamentPlan::number).collect();
        let length = plan.length();
        extent.check(&numbers, length, TournamentPlan::KIND.entry)?;

        let mut table = Self::new(&header, plan.schedule)?;
        if paths.len() as u64 >= table.shard.1 || numbers.len() as u64 == length {
            table.shard = (1, 1);
        }
        for fixture in fixtures {
            table.add(fixture);
        }
        Ok(table)
    }

    pub(super) fn add(&mut self, Fixture { entrants, pair }: Fixture) {
        self.matches.entry(entrants).or_insert_with(|| Summary::new(Vec::new(), None)).add(pair);
    }

    pub(super) fn is_shard(&self) -> bool {
        self.shard.1 > 1
    }

    /// The entrants' names.
    pub fn entrants(&self) -> &[String] {
        &self.schedule.entrants
    }

    /// The results of `one` against `other`.
    pub fn between(&self, one: usize, other: usize) -> Standings {
        let of = |entrants| {
            self.matches.get(&entrants).map_or_else(Standings::default, |it| it.standings)
        };
        if one < other { of([one, other]) } else { of([other, one]).reversed() }
    }

    /// Each entrant's Elo relative to the first entrant, or `None` if no chain of games links the
    /// two. A repeated pair counts once. A shard has no ratings, since it may lack all the games
    /// between two entrants.
    pub fn ratings(&self) -> Vec<Option<Rating>> {
        if self.is_shard() {
            return vec![None; self.entrants().len()];
        }
        let meetings: Vec<_> =
            self.matches.iter().map(|(&entrants, it)| self.meeting(entrants, it)).collect();
        ratings::fit(self.entrants().len(), &meetings)
    }

    /// The distinct pairs of two entrants. Of several identical pairs, the one with the lowest
    /// number counts, whichever finished first.
    fn meeting(&self, entrants: [usize; 2], summary: &Summary) -> Meeting {
        let mut pairs: Vec<&Pair> = summary.pairs.iter().collect();
        sort::by_key(&mut pairs, |pair| pair.number);
        let mut seen = Repeats::default();
        pairs.retain(|pair| !pair.is_repeat(&mut seen));

        let scored =
            |pair: &Pair| Scored { round: self.schedule.round(pair.number), score: pair.score() };
        Meeting { entrants, pairs: pairs.into_iter().map(scored).collect() }
    }

    /// What an entrant spent on its moves.
    pub fn spending(&self, entrant: usize) -> Spending {
        let mut spending = Spending::default();
        for (entrants, pair) in self.pairs() {
            if let Some(place) = entrants.iter().position(|&it| it == entrant) {
                pair.efforts(place).for_each(|effort| spending.add(effort));
            }
        }
        spending
    }

    /// An entrant's results against all the others.
    pub(super) fn of(&self, entrant: usize) -> Standings {
        let each = (0..self.entrants().len()).map(|other| self.between(entrant, other));
        each.fold(Standings::default(), Standings::with)
    }

    /// The standings of all meetings added together, which give the counts of pairs.
    pub fn totals(&self) -> Standings {
        self.matches.values().map(|it| it.standings).fold(Standings::default(), Standings::with)
    }

    /// How many of an entrant's games either side forfeited.
    pub(super) fn forfeits(&self, entrant: usize) -> usize {
        let own = self.matches.iter().filter(|(entrants, _)| entrants.contains(&entrant));
        own.map(|(_, summary)| summary.forfeits()).sum()
    }

    /// Every pair with its entrants, in order of number.
    pub(super) fn pairs(&self) -> Vec<([usize; 2], &Pair)> {
        let mut pairs = Vec::new();
        for (&entrants, summary) in &self.matches {
            pairs.extend(summary.pairs.iter().map(|pair| (entrants, pair)));
        }
        sort::by_key(&mut pairs, |(_, pair)| pair.number);
        pairs
    }
}
