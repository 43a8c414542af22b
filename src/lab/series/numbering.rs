//! Sharing numbers among shards, and naming those that are missing or repeated.

use std::collections::HashSet;

use crate::Result;
use crate::error::bail;

const MOST_LISTED: usize = 30;

/// Every `count`th number, from `index`.
#[derive(Clone, Copy)]
pub(in crate::lab) struct Shard {
    pub(in crate::lab) index: u64,
    pub(in crate::lab) count: u64,
}

impl Shard {
    pub(in crate::lab) const WHOLE: Self = Self { index: 1, count: 1 };

    /// This shard's numbers in a series of `length` entries.
    pub(in crate::lab) fn numbers(self, length: u64) -> impl Iterator<Item = u64> {
        (self.index..=length).step_by(self.count.max(1) as usize)
    }

    /// How many entries this shard has in a series of `length`.
    pub(in crate::lab) fn share(self, length: u64) -> u64 {
        length.checked_sub(self.index).map_or(0, |later| later / self.count.max(1) + 1)
    }

    pub(in crate::lab) fn check(self) -> Result<()> {
        let Self { index, count } = self;
        if !(1..=count).contains(&index) {
            bail!("there is no shard {index}/{count}: shards count from 1");
        }
        Ok(())
    }
}

/// Lists the first few numbers.
fn some_of(numbers: impl Iterator<Item = u64>) -> Option<String> {
    let mut numbers: Vec<String> =
        numbers.take(MOST_LISTED + 1).map(|number| number.to_string()).collect();
    if numbers.is_empty() {
        return None;
    }
    let more = if numbers.len() > MOST_LISTED { " and more" } else { "" };
    numbers.truncate(MOST_LISTED);
    Some(numbers.join(", ") + more)
}

/// Fails if a number is repeated. `noun` is the message's word for the numbered things.
pub(super) fn check_repeats(numbers: &[u64], noun: &str) -> Result<()> {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let repeated = sorted.chunk_by(u64::eq).filter(|alike| alike.len() > 1);
    if let Some(numbers) = some_of(repeated.map(|alike| alike[0])) {
        bail!("repeated {noun}s: {numbers}");
    }
    Ok(())
}

/// How much of a series its files must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Partial,
}

impl Extent {
    /// Fails if `numbers` has one twice, or for a whole series lacks any from 1 to `needed`.
    pub(in crate::lab) fn check(self, numbers: &[u64], needed: u64, noun: &str) -> Result<()> {
        check_complete(numbers, if self == Self::Whole { needed } else { 0 }, noun)
    }
}

/// Fails unless `numbers` has each from 1 to `needed`, and none twice.
fn check_complete(numbers: &[u64], needed: u64, noun: &str) -> Result<()> {
    let present: HashSet<u64> = numbers.iter().copied().collect();
    let missing = some_of((1..=needed).filter(|number| !present.contains(number)));

    let mut faults = Vec::new();
    faults.extend(missing.map(|numbers| format!("missing {noun}s: {numbers}")));
    faults.extend(check_repeats(numbers, noun).err().map(|it| it.to_string()));
    if !faults.is_empty() {
        bail!("{}", faults.join("; "));
    }
    Ok(())
}
