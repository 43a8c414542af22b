//! The first line of a match's file: the settings that its pairs were played under.

use serde::{Deserialize, Serialize};

use super::pair::Pair;
use crate::Result;
use crate::error::bail;
use crate::lab::series::{Header, Settings, Shard};

#[derive(Serialize, Deserialize, Clone)]
pub(super) struct MatchHeader {
    format: String,
    version: u32,
    shard: (u64, u64),
    pub(super) pairs: u64,
    pub(super) sprt: Option<(f64, f64)>,
    /// Whether its test counts a repeated pair once, as release 1's did not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) distinct: bool,
    settings: Settings,
}

impl MatchHeader {
    pub(super) fn new(
        shard: Shard,
        pairs: u64,
        sprt: Option<(f64, f64)>,
        settings: Settings,
    ) -> Self {
        Self {
            format: Self::FORMAT.to_owned(),
            version: Self::VERSION,
            shard: (shard.index, shard.count),
            pairs,
            sprt,
            distinct: sprt.is_some(),
            settings,
        }
    }
}

impl Header for MatchHeader {
    type Entry = Pair;

    const FORMAT: &str = "plytree-match";
    const VERSION: u32 = 1;
    const SERIES: &str = "match";
    const ENTRY: &str = "pair";

    fn shard(&self) -> (u64, u64) {
        self.shard
    }

    fn length(&self) -> u64 {
        self.pairs
    }

    fn binding_settings(&self) -> Settings {
        let mut all = self.settings.clone();
        all.insert("sprt".into(), serde_json::json!(self.sprt));
        all
    }

    fn number(pair: &Pair) -> u64 {
        pair.number
    }

    fn check(&self, pair: &Pair) -> Result<()> {
        let has_bad_number = !(1..=self.pairs).contains(&pair.number);
        let has_bad_score = pair.halves().iter().any(|&halves| halves > 2);
        if has_bad_number || has_bad_score {
            bail!("the pair's number or score is out of range");
        }
        Ok(())
    }
}
