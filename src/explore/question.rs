//! What the page asks, and how a refusal goes back.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The moves to a node as programs write them, with `None` for a null move.
pub(super) type WrittenLine = Vec<Option<String>>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Question {
    Hello,
    Describe(Setup),
    Open { setup: Setup, lines: Vec<WrittenLine> },
    Inspect { setup: Setup, line: WrittenLine, seed: u64 },
    Search(SearchOrder),
    Poll(u64),
    Stop(u64),
}

/// The root of a tree. Every question brings its own, so the page outlives anything forgotten here.
#[derive(Deserialize, Clone, PartialEq)]
pub(super) struct Setup {
    pub(super) rules: Rules,
    pub(super) moves: String,
    /// The spec whose fitness, order and views the tree has, if any.
    pub(super) strategy: Option<String>,
    /// Tells apart the pages that show the same tree, so that each has its own counters.
    pub(super) page: String,
}

#[derive(Deserialize, Clone, PartialEq)]
pub(super) struct Rules {
    pub(super) game: String,
    /// A typed tree, which takes the place of the game.
    pub(super) graph: Option<String>,
    pub(super) position: String,
    /// The moves after which to build a tablebase, if any.
    pub(super) solve: Option<String>,
}

/// A search to run.
#[derive(Deserialize)]
pub(super) struct SearchOrder {
    pub(super) setup: Setup,
    pub(super) strategy: String,
    pub(super) fields: Fields,
    /// The level of skill, if the search is for a move in a game.
    pub(super) level: Option<u8>,
}

/// A search's settings as they were typed. An empty one was not given.
#[derive(Serialize, Deserialize, Clone, Default)]
#[serde(default)]
pub(super) struct Fields {
    pub(super) depth: String,
    pub(super) nodes: String,
    pub(super) time: String,
    pub(super) simulations: String,
    pub(super) lines: String,
    pub(super) seed: String,
}

/// A message, and the field that it belongs beside.
#[derive(Serialize, Clone)]
pub(super) struct Refusal {
    field: &'static str,
    message: String,
}

pub(super) type Reply<T> = Result<T, Refusal>;

/// Blames a field for an error.
pub(super) fn at(field: &'static str) -> impl Fn(Error) -> Refusal {
    move |error| Refusal { field, message: error.to_string() }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an answer has only text for keys")
}

pub(super) fn refusal_json(refusal: &Refusal) -> String {
    format!("{{\"error\":{}}}", json(refusal))
}
