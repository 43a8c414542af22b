//! The first line of a match's file: the settings that its pairs were played under.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::bail;
use crate::text::file;
use crate::{Error, Result};

const FORMAT: &str = "plytree-match";

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize, Clone)]
pub(in crate::lab) struct Header {
    format: String,
    version: u32,
    /// This file's shard, from 1, and the number of shards.
    shard: (u64, u64),
    pub(in crate::lab) pairs: u64,
    pub(in crate::lab) sprt: Option<(f64, f64)>,
    /// Whether its test counts a repeated pair once, as release 1's did not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(in crate::lab) distinct: bool,
    settings: BTreeMap<String, Value>,
}

impl Header {
    pub(in crate::lab) fn new(
        shard: (u64, u64),
        pairs: u64,
        sprt: Option<(f64, f64)>,
        settings: BTreeMap<String, Value>,
    ) -> Self {
        let distinct = sprt.is_some();
        Self { format: FORMAT.to_owned(), version: VERSION, shard, pairs, sprt, distinct, settings }
    }

    pub(in crate::lab) fn check_continues(&self, earlier: &Self) -> Result<()> {
        self.agree(earlier)?;
        let Self { shard: (index, count), pairs, .. } = *earlier;
        if (index, count) != self.shard {
            bail!("it is from other settings: its shard is {index}/{count}");
        }
        if pairs > self.pairs {
            bail!(
                "it is a match of {pairs} pairs, which can be raised, but not lowered to {}",
                self.pairs
            );
        }
        Ok(())
    }

    /// Fails on the first setting that differs, but for the shard and the number of pairs.
    pub(in crate::lab) fn agree(&self, other: &Self) -> Result<()> {
        let own = self.binding_settings();
        let theirs = other.binding_settings();
        for key in own.keys().chain(theirs.keys()) {
            let found = theirs.get(key).unwrap_or(&Value::Null);
            let wanted = own.get(key).unwrap_or(&Value::Null);
            if found != wanted {
                bail!("it is from other settings: {key} is {found}, not {wanted}");
            }
        }
        Ok(())
    }

    fn binding_settings(&self) -> BTreeMap<String, Value> {
        let mut all = self.settings.clone();
        all.insert("sprt".into(), serde_json::json!(self.sprt));
        all
    }
}

pub(in crate::lab) fn read_header(line: &str) -> Result<Header> {
    let json = serde_json::from_str::<Value>(line).ok().filter(|json| json["format"] == FORMAT);
    let Some(json) = json else { bail!("this is not a plytree match file") };
    if let Some(version) = json["version"].as_u64() {
        file::check_version(version.try_into().unwrap_or(0), VERSION)?;
    }
    serde_json::from_value(json).map_err(Error::new)
}
