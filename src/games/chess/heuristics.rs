//! The fitnesses and static orders that chess offers by name.

use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::exchange::{MvvLva, See};
use super::preset::{PRESETS, text_of};
use super::{Chess, Network};
use crate::Result;
use crate::fitness::WeightedMean;
use crate::text::{file, unknown};
use crate::tree::{Fitness, Heuristics, Order, Unsorted};

impl Heuristics for Chess {
    fn criteria(&self) -> WeightedMean<Self> {
        static STANDARD: Lazy<WeightedMean<Chess>> =
            Lazy::new(|| Chess::criteria_from_toml(PRESETS[0].1).expect("our own preset is valid"));
        STANDARD.clone()
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        vec![("mvv-lva", Arc::new(MvvLva)), ("see", Arc::new(See)), ("none", Arc::new(Unsorted))]
    }

    fn presets(&self) -> Vec<&'static str> {
        PRESETS.iter().map(|(name, _)| *name).chain(["network"]).collect()
    }

    fn preferences(&self, strategy: &str) -> (Option<&'static str>, Option<&'static str>) {
        match strategy {
            "bishbosh" => (Some("bishbosh"), None),
            "strong" => (Some("network"), Some("see")),
            _ => (None, None),
        }
    }

    /// A preset, `network` for the built-in network, or the path of a TOML or network file.
    fn fitness(&self, name: &str) -> Result<Fitness<Self>> {
        let path = Path::new(name);
        Ok(match text_of(name) {
            Ok(toml) => Fitness::Mean(Self::criteria_from_toml(toml)?),
            Err(_) if name == "network" => Fitness::Other(Arc::new(Network::builtin())),
            Err(_) if !path.exists() && !name.contains(['.', '/']) => {
                return Err(unknown("fitness", name, &self.presets()));
            }
            Err(_) if Network::is_at(path) => Fitness::Other(Arc::new(Network::load(path)?)),
            Err(_) => Fitness::Mean(file::parse(path, Self::criteria_from_toml)?),
        })
    }
}
