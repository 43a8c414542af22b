//! What is needed to reproduce a result.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::lab) struct Provenance {
    pub(in crate::lab) command: Option<String>,
    /// The version of plytree.
    version: String,
    seed: u64,
}

impl Provenance {
    pub(in crate::lab) fn new(seed: u64) -> Self {
        Self { command: None, version: env!("CARGO_PKG_VERSION").to_owned(), seed }
    }

    /// Adds the command, the version and the seed to a JSON object.
    pub(in crate::lab) fn sign(&self, object: &mut Value) {
        object["command"] = self.command.clone().into();
        object["version"] = self.version.clone().into();
        object["seed"] = self.seed.into();
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Made by plytree {}, with seed {}", self.version, self.seed)?;
        match &self.command {
            Some(command) => write!(f, ": {command}"),
            None => Ok(()),
        }
    }
}
