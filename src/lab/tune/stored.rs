//! The result of a tuning, from its file alone.

use std::path::Path;

use super::plan::{TuningPlan, setting};
use super::spsa::Spsa;
use super::tuned::Tuned;
use super::tuned_key::TunedKey;
use crate::Result;
use crate::error::bail;
use crate::lab::series::{Extent, Header, Plan, read_shards};
use crate::sort;

impl Tuned {
    /// Reads the file of a [`Tuning`](super::Tuning) that has ended. It plays no game.
    ///
    /// # Errors
    /// If the file is damaged, or if pairs are missing or repeated. The error names them.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_to(Extent::Whole, path.as_ref())
    }

    /// A partial result ends before the first batch that lacks a pair.
    pub(crate) fn read_to(extent: Extent, path: &Path) -> Result<Self> {
        let mut trials = Vec::new();
        let (header, plan) = read_shards::<TuningPlan>(&[path], |trial| trials.push(trial))?;
        sort::by_key(&mut trials, TuningPlan::number);
        let numbers: Vec<u64> = trials.iter().map(TuningPlan::number).collect();
        extent.check(&numbers, plan.pairs, TuningPlan::KIND.entry)?;
        let (mut tuned, mut spsa, batch) = start(&header).map_err(|error| error.in_file(path))?;

        for batch_of_trials in trials.chunks(batch) {
            let due = plan.pairs.min(tuned.pairs().saturating_add(batch as u64));
            let last = batch_of_trials.last().map(TuningPlan::number);
            if last != Some(due) || tuned.pairs() + batch_of_trials.len() as u64 != due {
                break;
            }
            for trial in batch_of_trials {
                spsa.learn(trial.pair.number, trial.lead());
                tuned.count(trial);
            }
            tuned.record(due, &spsa.values);
        }
        Ok(tuned)
    }
}

/// A tuning as it was before its first pair, and the number of pairs in a batch.
fn start(header: &Header) -> Result<(Tuned, Spsa, usize)> {
    let tuned_keys: Vec<TunedKey> = setting(header, "keys")?;
    let batch: usize = setting(header, "batch")?;
    if batch == 0 || !tuned_keys.iter().all(TunedKey::is_sound) {
        bail!("its batch, or a key's step or range, is damaged");
    }
    let spsa = Spsa::new(tuned_keys, setting(header, "rate")?, setting(header, "seed")?);
    let strategy: String = setting(header, "strategy")?;
    Ok((Tuned::new(&strategy, &spsa, header.made_by()?), spsa, batch))
}
