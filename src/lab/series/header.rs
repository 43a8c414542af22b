//! The first line of a series' file: the settings that its games were played under.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::identity::Identity;
use super::numbering::Shard;
use super::plan::{Kind, Plan, Settings};
use crate::error::bail;
use crate::lab::document::Provenance;
use crate::rules::Notation;
use crate::search::Request;
use crate::text::{file, with_sorted_keys};
use crate::{Error, Result};

/// Version 1 has no digests.
const VERSION: u32 = 2;

/// The settings that every series has.
pub(in crate::lab) fn settings_of<G: Notation>(game: &G, request: &Request<G>) -> Settings {
    let limits = request.limits();
    let always = [
        ("game", json!(game.name())),
        ("start", json!(game.write_position())),
        ("depth", json!(limits.depth.map(|depth| depth.0))),
        ("nodes", json!(limits.nodes)),
        ("time", json!(limits.time.map(|time| format!("{time:?}")))),
        ("seed", json!(request.seed)),
        ("table", json!(request.table)),
        ("threads", json!(request.threads)),
    ];
    let mut settings = Settings::new();
    add_settings(&mut settings, &always);
    if let Some(simulations) = limits.simulations {
        settings.insert("simulations".to_owned(), json!(simulations));
    }
    settings
}

pub(in crate::lab) fn add_settings(settings: &mut Settings, more: &[(&str, Value)]) {
    for (key, value) in more {
        settings.insert((*key).to_owned(), value.clone());
    }
}

/// A setting in a form that does not depend on the order of its keys.
fn comparable(key: &str, value: &Value) -> Value {
    match (key, value) {
        ("strategy" | "entrants", Value::String(spec)) => with_sorted_keys(spec).into(),
        ("entrants", Value::Array(specs)) => specs.iter().map(|it| comparable(key, it)).collect(),
        ("weights", Value::String(text)) => {
            let weights: Vec<(String, f64)> = serde_json::from_str(text).unwrap_or_default();
            // Objects are equal whatever the order of their keys.
            if weights.is_empty() { value.clone() } else { weights.into_iter().collect() }
        }
        _ => value.clone(),
    }
}

#[derive(Serialize, Deserialize, Clone)]
pub(in crate::lab) struct Header {
    format: String,
    version: u32,
    /// The file's shard, from 1, and the number of shards. Older files of tunings lack this field.
    #[serde(default = "whole")]
    pub(in crate::lab) shard: (u64, u64),
    #[serde(flatten)]
    plan: Map<String, Value>,
    pub(in crate::lab) settings: Settings,
    /// `None` in a file of version 1.
    #[serde(default)]
    pub(in crate::lab) digests: Option<Identity>,
    /// The earliest files have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    made_by: Option<Provenance>,
    #[serde(skip)]
    outline: Outline,
}

fn whole() -> (u64, u64) {
    (1, 1)
}

/// What a header needs to know of its plan.
#[derive(Clone, Default)]
struct Outline {
    kind: Kind,
    length: u64,
    binding_settings: Settings,
}

impl Outline {
    fn of<P: Plan>(plan: &P) -> Self {
        Self { kind: P::KIND, length: plan.length(), binding_settings: plan.binding_settings() }
    }
}

impl Header {
    pub(super) fn new<P: Plan>(
        plan: &P,
        shard: Shard,
        settings: Settings,
        made_by: Provenance,
    ) -> Self {
        Self {
            format: P::KIND.format.to_owned(),
            version: VERSION,
            shard: (shard.index, shard.count),
            plan: json!(plan).as_object().cloned().unwrap_or_default(),
            settings,
            digests: None,
            made_by: Some(made_by),
            outline: Outline::of(plan),
        }
    }

    pub(super) fn read<P: Plan>(line: &str) -> Result<(Self, P)> {
        let mut header = Self::read_as(P::KIND, line)?;
        let plan: P = serde_json::from_value(header.plan.clone().into()).map_err(Error::new)?;
        header.outline = Outline::of(&plan);
        Ok((header, plan))
    }

    fn read_as(kind: Kind, line: &str) -> Result<Self> {
        let json = serde_json::from_str::<Value>(line).ok();
        let Some(json) = json.filter(|json| json["format"] == kind.format) else {
            bail!("this is not a plytree {} file", kind.series);
        };
        if let Some(version) = json["version"].as_u64() {
            file::check_version(version.try_into().unwrap_or(0), VERSION)?;
        }
        serde_json::from_value(json).map_err(Error::new)
    }

    pub(super) fn kind(&self) -> Kind {
        self.outline.kind
    }

    pub(super) fn length(&self) -> u64 {
        self.outline.length
    }

    /// # Errors
    /// For one of the earliest files, which have no `made_by`.
    pub(in crate::lab) fn made_by(&self) -> Result<&Provenance> {
        self.made_by.as_ref().ok_or_else(|| Error::new("missing field `made_by`"))
    }

    /// The settings that must be equal in all files of one series.
    fn binding_settings(&self) -> Settings {
        let mut all = self.settings.clone();
        all.extend(self.outline.binding_settings.clone());
        all
    }

    /// The names of its players, in the order of their digests.
    fn players(&self) -> Vec<String> {
        let settings = self.binding_settings();
        let names = settings.get("entrants").and_then(Value::as_array).into_iter().flatten();
        let names = names.chain(settings.get("strategy"));
        names.filter_map(Value::as_str).map(str::to_owned).collect()
    }

    pub(super) fn check_continues(&self, earlier: &Self) -> Result<()> {
        self.agree(earlier)?;
        let (index, count) = earlier.shard;
        if (index, count) != self.shard {
            bail!("it is from other settings: its shard is {index}/{count}");
        }
        if earlier.length() > self.length() {
            bail!(
                "it is a {} of {} {}s, which can be raised, but not lowered to {}",
                self.kind().series,
                earlier.length(),
                self.kind().entry,
                self.length()
            );
        }
        Ok(())
    }

    /// This header, adjusted to replace `earlier`. If the series and its length are unchanged, the
    /// header keeps the command and the version that began the series.
    pub(super) fn replacing(&self, earlier: &Self) -> Self {
        let mut header = self.clone();
        if self.length() == earlier.length() && self.check_continues(earlier).is_ok() {
            header.made_by = earlier.made_by.clone();
        }
        header
    }

    /// Fails on the first setting or digest that differs. The shard and the length may differ.
    pub(super) fn agree(&self, other: &Self) -> Result<()> {
        let own = self.binding_settings();
        let theirs = other.binding_settings();
        for key in own.keys().chain(theirs.keys()) {
            let found = theirs.get(key).unwrap_or(&Value::Null);
            let wanted = own.get(key).unwrap_or(&Value::Null);
            if comparable(key, found) != comparable(key, wanted) {
                bail!("it is from other settings: {key} is {found}, not {wanted}");
            }
        }
        match self.digests.as_ref().zip(other.digests.as_ref()) {
            Some((own, theirs)) => own.agree(theirs, &self.players()),
            None => Ok(()),
        }
    }
}
