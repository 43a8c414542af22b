//! A tuning's file: its header, and its pairs.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::lab::document::Provenance;
use crate::lab::matches::Pair;
use crate::lab::series::{Header, Settings};

/// A pair, and the specs of its two players.
#[derive(Serialize, Deserialize)]
pub(super) struct Trial {
    pub(super) strategies: [String; 2],
    #[serde(flatten)]
    pub(super) pair: Pair,
}

impl Trial {
    /// The first player's wins less its losses.
    pub(super) fn lead(&self) -> f64 {
        4.0 * self.pair.score() - 2.0
    }
}

#[derive(Serialize, Deserialize, Clone)]
pub(super) struct TuningHeader {
    format: String,
    version: u32,
    pairs: u64,
    settings: Settings,
    made_by: Provenance,
}

impl TuningHeader {
    pub(super) fn new(pairs: u64, settings: Settings, made_by: Provenance) -> Self {
        Self { format: Self::FORMAT.to_owned(), version: Self::VERSION, pairs, settings, made_by }
    }
}

impl Header for TuningHeader {
    type Entry = Trial;

    const FORMAT: &str = "plytree-tuning";
    const VERSION: u32 = 1;
    const SERIES: &str = "tuning";
    const ENTRY: &str = "pair";

    /// Each batch needs the one before, so it has no shards.
    fn shard(&self) -> (u64, u64) {
        (1, 1)
    }

    fn length(&self) -> u64 {
        self.pairs
    }

    fn binding_settings(&self) -> Settings {
        self.settings.clone()
    }

    fn keep_provenance_of(&mut self, earlier: &Self) {
        self.made_by = earlier.made_by.clone();
    }

    fn number(trial: &Trial) -> u64 {
        trial.pair.number
    }

    fn check(&self, trial: &Trial) -> Result<()> {
        trial.pair.check(self.pairs)
    }
}
