//! What a match is to play.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::pair::Pair;
use crate::Result;
use crate::lab::series::{Kind, Plan, Settings};

#[derive(Serialize, Deserialize)]
pub(super) struct MatchPlan {
    pub(super) pairs: u64,
    pub(super) sprt: Option<(f64, f64)>,
    /// Whether the sequential test counts a repeated pair only once. In release 1's files it does
    /// not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) distinct: bool,
}

impl Plan for MatchPlan {
    type Entry = Pair;

    const KIND: Kind = Kind { format: "plytree-match", series: "match", entry: "pair" };

    fn length(&self) -> u64 {
        self.pairs
    }

    fn binding_settings(&self) -> Settings {
        Settings::from([("sprt".to_owned(), json!(self.sprt))])
    }

    fn number(pair: &Pair) -> u64 {
        pair.number
    }

    fn check(&self, pair: &Pair) -> Result<()> {
        pair.check(self.pairs)
    }
}
