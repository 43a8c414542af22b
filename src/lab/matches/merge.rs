//! Joining the files of a match's shards.

use std::collections::BTreeMap;
use std::path::Path;

use super::header::Header;
use super::journal::Contents;
use super::numbering::{check_repeats, counts, some_of};
use super::pair::Pair;
use super::standings::Standings;
use super::summary::Summary;
use crate::error::bail;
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
    let (mut first, mut pairs): (Option<Header>, _) = (None, Vec::new());
    for path in paths {
        let mut read = || -> Result<()> {
            let found = Contents::read(file::open(path.as_ref())?)?;
            pairs.extend(found.pairs);
            let header = first.get_or_insert_with(|| found.header.clone());
            // A shard that was not extended with the rest lacks pairs, and is told so.
            header.pairs = header.pairs.max(found.header.pairs);
            header.agree(&found.header)
        };
        read().map_err(|error| error.in_file(path))?;
    }
    let Some(header) = first else { bail!("there are no files to merge") };
    let (present, repeats) = (counts(&pairs), check_repeats(&pairs).err());
    let was_stopped = ended_by_repeats(&pairs, header.sprt.filter(|_| !header.distinct));
    let summary = Summary::new(pairs, header.sprt);
    // A test that has ended needs no later pairs.
    let last = summary.pairs.last().map_or(0, |it| it.number);
    let needed = if summary.has_ended() { last } else { was_stopped.unwrap_or(header.pairs) };
    let missing = some_of((1..=needed).filter(|number| !present.contains_key(number)));
    let faults = missing.map(|it| format!("missing pairs: {it}")).into_iter();
    let faults: Vec<String> = faults.chain(repeats.map(|it| it.to_string())).collect();
    if faults.is_empty() { Ok(summary) } else { Err(Error::new(faults.join("; "))) }
}
