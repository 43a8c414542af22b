//! What a tuning is to play.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::tuned_key::TunedKey;
use crate::lab::matches::Pair;
use crate::lab::series::{Header, Kind, Plan, Reader};
use crate::text::{file, with_sorted_keys};
use crate::{Error, Result};

/// A pair, and the specs of its two players.
#[derive(Serialize, Deserialize, Clone)]
pub(super) struct Trial {
    pub(super) strategies: [String; 2],
    #[serde(flatten)]
    pub(super) pair: Pair,
}

/// The tuned keys in a tuning's file, in order. The list is empty if there is no such file.
pub(super) fn stored_keys(path: &Path) -> Vec<String> {
    let source = path.is_file().then(|| file::open(path).ok()).flatten();
    let reader = source.and_then(|source| Reader::<TuningPlan>::new(source).ok());
    let tuned_keys =
        reader.and_then(|reader| setting::<Vec<TunedKey>>(&reader.header, "keys").ok());
    tuned_keys.into_iter().flatten().map(|tuned_key| tuned_key.key).collect()
}

impl Trial {
    /// Whether these two specs played the pair, whatever the order of their keys.
    pub(super) fn is_between(&self, strategies: &[String; 2]) -> bool {
        let sorted = |specs: &[String; 2]| specs.each_ref().map(|spec| with_sorted_keys(spec));
        sorted(&self.strategies) == sorted(strategies)
    }

    /// The first player's wins less its losses.
    pub(super) fn lead(&self) -> f64 {
        4.0 * self.pair.score() - 2.0
    }
}

pub(super) fn setting<T: DeserializeOwned>(header: &Header, key: &str) -> Result<T> {
    let value = header.settings.get(key).cloned().unwrap_or_default();
    serde_json::from_value(value).map_err(|error| Error::new(error).within(key))
}

/// Each batch depends on the one before, so a tuning has no shards.
#[derive(Serialize, Deserialize)]
pub(super) struct TuningPlan {
    pub(super) pairs: u64,
}

impl Plan for TuningPlan {
    type Entry = Trial;

    const KIND: Kind = Kind { format: "plytree-tuning", series: "tuning", entry: "pair" };

    fn length(&self) -> u64 {
        self.pairs
    }

    fn number(trial: &Trial) -> u64 {
        trial.pair.number
    }

    fn check(&self, trial: &Trial) -> Result<()> {
        trial.pair.check(self.pairs)
    }
}
