//! Finding and naming pairs that are missing or repeated.

use std::collections::BTreeMap;

use crate::Result;
use crate::error::bail;
use crate::lab::Pair;

const MOST_LISTED: usize = 30;

/// Lists the first few numbers.
pub(in crate::lab) fn some_of(numbers: impl Iterator<Item = u64>) -> Option<String> {
    let mut numbers: Vec<String> =
        numbers.take(MOST_LISTED + 1).map(|number| number.to_string()).collect();
    if numbers.is_empty() {
        return None;
    }
    let more = if numbers.len() > MOST_LISTED { " and more" } else { "" };
    numbers.truncate(MOST_LISTED);
    Some(numbers.join(", ") + more)
}

pub(in crate::lab) fn counts(pairs: &[Pair]) -> BTreeMap<u64, u32> {
    let mut counts = BTreeMap::new();
    for pair in pairs {
        *counts.entry(pair.number).or_default() += 1;
    }
    counts
}

pub(in crate::lab) fn check_repeats(pairs: &[Pair]) -> Result<()> {
    let repeated = counts(pairs).into_iter().filter(|&(_, count)| count > 1);
    if let Some(numbers) = some_of(repeated.map(|(number, _)| number)) {
        bail!("repeated pairs: {numbers}");
    }
    Ok(())
}
