//! What tells one kind of series from another.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Result;

pub(in crate::lab) type Settings = BTreeMap<String, Value>;

#[derive(Clone, Copy, Default)]
pub(in crate::lab) struct Kind {
    /// The value of the key `format` in its files.
    pub(in crate::lab) format: &'static str,
    /// What messages call the series, and an entry.
    pub(in crate::lab) series: &'static str,
    pub(in crate::lab) entry: &'static str,
}

/// What a series is to play. Its fields go in the header of the series' file, and each line after
/// that is an entry.
pub(in crate::lab) trait Plan: Serialize + DeserializeOwned + 'static {
    type Entry: Serialize + DeserializeOwned + Send + 'static;

    const KIND: Kind;

    /// The entries that are to be played, over all shards.
    fn length(&self) -> u64;

    /// The plan's fields that must be equal in all files of one series.
    fn binding_settings(&self) -> Settings {
        Settings::new()
    }

    fn number(entry: &Self::Entry) -> u64;

    /// The indices of the players of an entry. By default, every entry has the same players.
    fn players_of(_entry: &Self::Entry) -> Vec<usize> {
        vec![0]
    }

    /// Fails if the entry cannot be one of this series.
    fn check(&self, entry: &Self::Entry) -> Result<()>;
}
