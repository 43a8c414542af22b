//! What the games of a self-play add up to.

use std::path::Path;

use super::episode::Episode;
use super::plan::SelfPlayPlan;
use crate::Result;
use crate::lab::series::{Extent, Plan, Repeats, read_shards};

/// The totals of a self-play, including the games that its file already had.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Totals {
    /// The games that have ended.
    pub games: u64,
    /// The number of distinct games. A game is a repeat if its moves after the opening are the same
    /// as an earlier game's.
    pub distinct: u64,
    /// The positions that were searched, over all the games.
    pub positions: u64,
    /// The games won by the first side, and by the second.
    pub wins: [u64; 2],
    /// The games that were drawn.
    pub draws: u64,
    /// The searches whose statistics were [full](crate::search::Report::full).
    pub full: u64,
}

impl Totals {
    pub(super) fn add(&mut self, episode: &Episode, earlier: &mut Repeats) {
        self.distinct += u64::from(!episode.is_repeat(earlier));
        self.games += 1;
        self.full = self.full.saturating_add(episode.full);
        self.positions += episode.positions.len() as u64;
        match episode.winner() {
            Some(side) => self.wins[side.index()] += 1,
            None => self.draws += 1,
        }
    }

    /// Adds up the files of a self-play's shards.
    ///
    /// # Errors
    /// If a file is damaged or from another experiment, or if games are missing or repeated. The
    /// error names them.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Self> {
        Self::merge_to(Extent::Whole, paths)
    }

    pub(crate) fn merge_to(extent: Extent, paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut totals = Self::default();
        let mut seen = Repeats::default();
        let mut numbers = Vec::new();
        let (_, plan) = read_shards::<SelfPlayPlan>(paths, |episode| {
            numbers.push(episode.number);
            totals.add(&episode, &mut seen);
        })?;
        extent.check(&numbers, plan.games, SelfPlayPlan::KIND.entry)?;
        Ok(totals)
    }
}
