//! Finding and naming pairs that are missing or repeated.

use std::collections::BTreeMap;

use super::pair::Pair;
use crate::{Error, Result};

/// Lists the first few numbers.
pub(super) fn some_of(numbers: impl Iterator<Item = u64>) -> Option<String> {
    let numbers: Vec<String> = numbers.take(31).map(|number| number.to_string()).collect();
    let more = if numbers.len() > 30 { " and more" } else { "" };
    (!numbers.is_empty()).then(|| numbers[..numbers.len().min(30)].join(", ") + more)
}

pub(super) fn counts(pairs: &[Pair]) -> BTreeMap<u64, u32> {
    let mut counts = BTreeMap::new();
    pairs.iter().for_each(|pair| *counts.entry(pair.number).or_default() += 1);
    counts
}

pub(super) fn check_repeats(pairs: &[Pair]) -> Result<()> {
    let repeated = counts(pairs).into_iter().filter(|&(_, count)| count > 1).map(|it| it.0);
    some_of(repeated)
        .map_or(Ok(()), |numbers| Err(Error::new(format!("repeated pairs: {numbers}"))))
}
