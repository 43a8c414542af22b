//! Rank values, piece-square tables and weights, from TOML.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Chess;
use super::criteria::{self, PieceValues};
use super::pieces::NAMES;
use crate::Result;
use crate::error::bail;
use crate::fitness::WeightedMean;
use crate::text::{file, unknown};

const VERSION: u32 = 1;

/// The preset that every other builds on.
pub(super) const STANDARD: &str = include_str!("presets/standard.toml");

const PRESETS: [(&str, &str); 4] = [
    ("standard", STANDARD),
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

pub(super) fn names() -> Vec<&'static str> {
    PRESETS.iter().map(|&(name, _)| name).collect()
}

pub(super) fn text_of(name: &str) -> Result<&'static str> {
    match PRESETS.iter().find(|(known, _)| *known == name) {
        Some((_, text)) => Ok(text),
        None => Err(unknown("preset", name, &names())),
    }
}

impl Preset {
    fn read(text: &str) -> Result<Self> {
        let own: Self = file::from_toml(text)?;
        if let Some(version) = &own.version {
            file::check_written_version(version, VERSION)?;
        }
        own.check()?;
        if text == STANDARD {
            return Ok(own);
        }

        let base_text = match &own.base {
            Some(name) => text_of(name)?,
            None => STANDARD,
        };
        let mut base = Self::read(base_text)?;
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
        check_tables("[opening]", &self.opening)?;
        check_tables("[endgame]", &self.endgame)
    }

    /// A piece's opening and endgame values on a square of White's.
    fn entries(&self, piece: usize, square: usize) -> [f64; 2] {
        let name = NAMES[piece];
        [entry(&self.opening[name], square), entry(&self.endgame[name], square)]
    }
}

fn check_tables(phase: &str, tables: &BTreeMap<String, Vec<f64>>) -> Result<()> {
    for (name, table) in tables {
        if !NAMES.contains(&name.as_str()) {
            return Err(unknown("piece", name, &NAMES).within(phase));
        }
        if ![32, 64].contains(&table.len()) {
            bail!("{phase}: {name} has {} entries, not 64 or a half board's 32", table.len());
        }
        if let Some(entry) = table.iter().find(|entry| !(0.0..=1.0).contains(*entry)) {
            bail!("{phase}: {name} holds {entry}, and entries lie from 0 to 1");
        }
    }
    Ok(())
}

/// A square's entry. A table reads as a diagram does, from a8. A table of half the size covers
/// files a to d, and is mirrored.
fn entry(table: &[f64], square: usize) -> f64 {
    let (row, file) = (7 - square / 8, square % 8);
    if table.len() == 64 { table[8 * row + file] } else { table[4 * row + file.min(7 - file)] }
}

impl Chess {
    /// The ten criteria, with the piece values (`ranks`), piece-square tables and weights in
    /// `toml`. Whatever `toml` leaves out comes from its `base` preset, or else from the standard
    /// preset.
    ///
    /// ```
    /// let mean = plytree::games::Chess::criteria_from_toml("weights = { mobility = 1 }")?;
    /// assert_eq!(mean.weights().filter(|&(_, weight)| weight > 0.0).count(), 1);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the TOML is not a valid preset. The error names the line or the key at fault.
    pub fn criteria_from_toml(toml: &str) -> Result<WeightedMean<Self>> {
        let preset = Preset::read(toml)?;
        let ranks = std::array::from_fn(|piece| preset.ranks[NAMES[piece]]);
        let worth = PieceValues::new(ranks, |piece, square| preset.entries(piece, square));
        let weights: Vec<_> = preset.weights.into_iter().flatten().collect();
        criteria::all(worth).with_grain(preset.grain.unwrap_or(1)).with_weights(&weights)
    }
}
