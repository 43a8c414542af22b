//! A number to tune, completed from its strategy's declaration of the key.

use serde::{Deserialize, Serialize};

use super::parameter::Parameter;
use crate::Result;
use crate::error::bail;
use crate::search::WEIGHT_PREFIX;
use crate::text::{Declaration, quoted, unknown};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct TunedKey {
    pub(super) key: String,
    pub(super) start: f64,
    pub(super) step: f64,
    low: f64,
    high: f64,
    #[serde(rename = "whole")]
    is_whole: bool,
}

impl TunedKey {
    /// Completes `parameter`, one of `all` that are tuned together. `keys` are the keys that the
    /// strategy declares.
    pub(super) fn new(
        parameter: &Parameter,
        all: &[Parameter],
        keys: &[Declaration],
    ) -> Result<Self> {
        let key = &parameter.key;
        let Some(declared) = keys.iter().find(|it| it.key == *key) else {
            let numeric = keys.iter().filter(|it| it.range.is_some());
            return Err(unknown(
                "numeric key",
                key,
                &numeric.map(|it| &it.key).collect::<Vec<_>>(),
            ));
        };
        let (Some(bounds), Some(start)) = (declared.bounds(), value_of(declared)) else {
            bail!("{} is not a number to tune: try its values in a tournament", quoted(key));
        };

        let (least, most) = bounds.into_inner();
        let mut low = parameter.low.map_or(least, |low| low.max(least));
        let mut high = parameter.high.map_or(most, |high| high.min(most));
        if declared.is_whole {
            (low, high) = (low.ceil(), high.floor());
        }
        if low >= high {
            bail!("{key} has no room to move within {low} to {high}");
        }
        if !(low..=high).contains(&start) {
            bail!("{key} starts at {start}, outside {low} to {high}: set it in the strategy");
        }

        let usual_step = usual_step(declared, keys, start, high - low);
        let step = parameter.step.unwrap_or(usual_step);
        if step > high - low {
            bail!("{key} has a step of {step}, which is more than its range of {low} to {high}");
        }
        if key.starts_with(WEIGHT_PREFIX) && !has_a_fixed_weight(all, keys) {
            // Every weight could otherwise reach zero at once, which is not allowed.
            low = low.max(step / 100.0).min(high);
        }
        Ok(Self { key: key.clone(), start, step, low, high, is_whole: declared.is_whole })
    }

    /// Whether a tuned key that was read from a file is valid.
    pub(super) fn is_sound(&self) -> bool {
        self.step > 0.0 && (self.low..=self.high).contains(&self.start)
    }

    pub(super) fn within_range(&self, value: f64) -> f64 {
        value.clamp(self.low, self.high)
    }

    /// The setting of the key for `value`. A whole-number key is rounded up with a chance equal to
    /// the fraction, given `luck` uniform from 0 to 1. Small changes then have an effect on
    /// average.
    pub(super) fn setting(&self, value: f64, luck: f64) -> f64 {
        if self.is_whole {
            // Adding zero turns -0.0 into 0.0.
            return self.within_range((value + luck).floor()) + 0.0;
        }
        // Round to a hundredth of a step or finer.
        let places = (2.0 - libm::log10(self.step).floor()) as usize;
        self.within_range(format!("{value:.places$}").parse().unwrap_or(value)) + 0.0
    }

    pub(super) fn nearest_setting(&self, value: f64) -> f64 {
        self.setting(value, 0.5)
    }
}

/// Whether a weight above zero is left out of the tuning.
fn has_a_fixed_weight(all: &[Parameter], keys: &[Declaration]) -> bool {
    let is_fixed = |declared: &&Declaration| all.iter().all(|it| it.key != declared.key);
    let weights = keys.iter().filter(|it| it.key.starts_with(WEIGHT_PREFIX));
    weights.filter(is_fixed).any(|weight| value_of(weight) > Some(0.0))
}

fn value_of(declared: &Declaration) -> Option<f64> {
    declared.given.as_ref().unwrap_or(&declared.default).parse().ok()
}

/// The default step. `room` is the width of the key's range.
fn usual_step(declared: &Declaration, keys: &[Declaration], start: f64, room: f64) -> f64 {
    let default: f64 = declared.default.parse().unwrap_or(0.0);
    let mut step = start.abs().max(default.abs()) / 5.0;
    if step == 0.0 && declared.key.starts_with(WEIGHT_PREFIX) {
        let weights = keys.iter().filter(|it| it.key.starts_with(WEIGHT_PREFIX));
        step = weights.filter_map(value_of).fold(0.0, f64::max) / 20.0;
    }
    if step == 0.0 {
        step = (room / 20.0).min(100.0);
    }
    let least = if declared.is_whole { 1.0 } else { 0.0 };
    step.min(room / 4.0).max(least)
}
