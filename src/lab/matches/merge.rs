//! Joining the files of a match's shards.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::header::MatchHeader;
use super::pair::Pair;
use super::standings::Standings;
use super::summary::Summary;
use crate::error::bail;
use crate::lab::series::{Header, Reader, check_repeats, some_of};
use crate::text::file;
use crate::{Error, Result};

/// The pair at which a test would end if repeats counted. Release 1 counted them, so its files may
/// stop there and lack nothing.
fn ended_by_repeats(pairs: &[Pair], sprt: Option<(f64, f64)>) -> Option<u64> {
    let (low, high) = sprt?;
    let by_number: BTreeMap<u64, &Pair> = pairs.iter().map(|pair| (pair.number, pair)).collect();
    let mut standings = Standings::default();
    for number in 1.. {
        standings.add(by_number.get(&number)?.halves(), false);
        if standings.llr(low, high).abs() >= Standings::LLR_BOUND {
            break;
        }
    }
    Some(standings.pairs())
}

/// Joins the files of a match's shards, to give what the match would have given whole.
///
/// # Errors
/// If a file is damaged or from other settings, or pairs are missing or repeated, naming them.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Summary> {
    let mut first = None;
    let mut pairs = Vec::new();
    for path in paths {
        let found = read_shard(path.as_ref(), &mut first).map_err(|error| error.in_file(path))?;
        pairs.extend(found);
    }
    let Some(header) = first else { bail!("there are no files to merge") };

    let present: BTreeSet<u64> = pairs.iter().map(|pair| pair.number).collect();
    let repeats = check_repeats(pairs.iter().map(|pair| pair.number), "pair");
    let was_stopped = ended_by_repeats(&pairs, header.sprt.filter(|_| !header.distinct));
    let summary = Summary::new(pairs, header.sprt);

    // A test that has ended needs no later pairs.
    let last = summary.pairs.last().map_or(0, |pair| pair.number);
    let needed = if summary.has_ended() { last } else { was_stopped.unwrap_or(header.pairs) };
    let missing = (1..=needed).filter(|number| !present.contains(number));

    let mut faults = Vec::new();
    if let Some(numbers) = some_of(missing) {
        faults.push(format!("missing pairs: {numbers}"));
    }
    if let Err(error) = repeats {
        faults.push(error.to_string());
    }
    if faults.is_empty() { Ok(summary) } else { Err(Error::new(faults.join("; "))) }
}

/// A file's pairs. Its header must agree with the `first`, or become it.
fn read_shard(path: &Path, first: &mut Option<MatchHeader>) -> Result<Vec<Pair>> {
    let mut found = Reader::<MatchHeader>::new(file::open(path)?)?;
    let pairs = found.by_ref().map(|read| Ok(read?.0)).collect::<Result<_>>()?;
    let header = first.get_or_insert_with(|| found.header.clone());
    // A shard that was not extended with the rest lacks pairs, and is told so.
    header.pairs = header.pairs.max(found.header.pairs);
    header.agree(&found.header)?;
    Ok(pairs)
}
