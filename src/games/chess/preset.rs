//! Rank values, piece-square tables and weights, from TOML.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Chess;
use super::criteria::{self, Worth};
use super::pieces::NAMES;
use crate::Result;
use crate::error::bail;
use crate::fitness::WeightedMean;
use crate::text::{file, unknown};

const VERSION: u32 = 1;

/// The first is the one that every other builds on.
pub(super) const PRESETS: [(&str, &str); 4] = [
    ("standard", include_str!("presets/standard.toml")),
    ("bishbosh", include_str!("presets/bishbosh.toml")),
    ("material", include_str!("presets/material.toml")),
    ("fitted", include_str!("presets/fitted.toml")),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Preset {
    version: Option<toml::Value>,
    /// The preset that gives whatever this one leaves out.
    base: Option<String>,
    grain: Option<i32>,
    #[serde(default)]
    ranks: BTreeMap<String, f64>,
    weights: Option<BTreeMap<String, f64>>,
    #[serde(default)]
    opening: BTreeMap<String, Vec<f64>>,
    #[serde(default)]
    endgame: BTreeMap<String, Vec<f64>>,
}

pub(super) fn text_of(name: &str) -> Result<&'static str> {
    let preset = PRESETS.iter().find(|(known, _)| *known == name);
    preset.map(|(_, text)| *text).ok_or_else(|| unknown("preset", name, &PRESETS.map(|it| it.0)))
}

impl Preset {
    fn read(text: &str) -> Result<Self> {
        let own: Self = file::from_toml(text)?;
        own.version.iter().try_for_each(|it| file::check_written_version(it, VERSION))?;
        own.check()?;
        if text == PRESETS[0].1 {
            return Ok(own);
        }
        let mut base = Self::read(text_of(own.base.as_deref().unwrap_or(PRESETS[0].0))?)?;
        base.ranks.extend(own.ranks);
        base.opening.extend(own.opening);
        base.endgame.extend(own.endgame);
        Ok(Self { grain: own.grain.or(base.grain), weights: own.weights.or(base.weights), ..base })
    }

    fn check(&self) -> Result<()> {
        if let Some(grain) = self.grain.filter(|grain| !(1..=100_000).contains(grain)) {
            bail!("grain is from 1 to 100000, not {grain}");
        }
        for (name, value) in &self.ranks {
            if !NAMES[..5].contains(&name.as_str()) {
                return Err(unknown("piece", name, &NAMES[..5]).within("[ranks]"));
            }
            if !(1e-6..=1e9).contains(value) {
                bail!("[ranks]: {name} must be from 0.000001 to 1e9, not {value}");
            }
        }
        for (phase, tables) in [("[opening]", &self.opening), ("[endgame]", &self.endgame)] {
            for (name, table) in tables {
                if !NAMES.contains(&name.as_str()) {
                    return Err(unknown("piece", name, &NAMES).within(phase));
                }
                if ![32, 64].contains(&table.len()) {
                    bail!(
                        "{phase}: {name} has {} entries, not 64 or a half board's 32",
                        table.len()
                    );
                }
                if let Some(entry) = table.iter().find(|entry| !(0.0..=1.0).contains(*entry)) {
                    bail!("{phase}: {name} holds {entry}, and entries lie from 0 to 1");
                }
            }
        }
        Ok(())
    }
}

/// A table reads as a diagram does, from a8. Half a table is files a to d, and is mirrored.
fn entry(table: &[f64], square: usize) -> f64 {
    let (row, file) = (7 - square / 8, square % 8);
    if table.len() == 64 { table[8 * row + file] } else { table[4 * row + file.min(7 - file)] }
}

impl Chess {
    /// The ten criteria under the rank values, tables and weights in `toml`. What it leaves out
    /// comes from its `base` preset, or else the standard one.
    ///
    /// ```
    /// let mean = plytree::games::Chess::criteria_from_toml("weights = { mobility = 1 }")?;
    /// assert_eq!(mean.weights().filter(|&(_, weight)| weight > 0.0).count(), 1);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    ///
    /// # Errors
    /// Naming the line or the key at fault.
    pub fn criteria_from_toml(toml: &str) -> Result<WeightedMean<Self>> {
        let preset = Preset::read(toml)?;
        let ranks = std::array::from_fn(|piece| preset.ranks[NAMES[piece]]);
        let tables = [&preset.opening, &preset.endgame];
        let worth = Worth::new(ranks, |piece, at| tables.map(|it| entry(&it[NAMES[piece]], at)));
        let weights: Vec<_> = preset.weights.into_iter().flatten().collect();
        criteria::all(worth).with_grain(preset.grain.unwrap_or(1)).with_weights(&weights)
    }
}
