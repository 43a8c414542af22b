//! Joining the files of a match's shards.

use std::collections::HashMap;
use std::path::Path;

use super::pair::Pair;
use super::plan::MatchPlan;
use super::standings::Standings;
use super::summary::Summary;
use crate::Result;
use crate::lab::series::{Extent, Plan, read_shards};

/// The pair at which the sequential test would end if repeated pairs counted. Release 1 counted
/// them, so a file of that release may stop there and still be complete.
fn ended_by_repeats(pairs: &[Pair], sprt: Option<(f64, f64)>) -> Option<u64> {
    let (low, high) = sprt?;
    let by_number: HashMap<u64, &Pair> = pairs.iter().map(|pair| (pair.number, pair)).collect();
    let mut standings = Standings::default();
    for number in 1.. {
        standings.add(by_number.get(&number)?.halves(), false);
        if standings.llr(low, high).abs() >= Standings::LLR_BOUND {
            break;
        }
    }
    Some(standings.pairs())
}

/// Joins the files of a match's shards, giving the same summary as an unsharded match.
///
/// # Errors
/// If a file is damaged or from other settings, or if pairs are missing or repeated. The error
/// names them.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Summary> {
    merge_to(Extent::Whole, paths)
}

pub(crate) fn merge_to(extent: Extent, paths: &[impl AsRef<Path>]) -> Result<Summary> {
    let mut pairs = Vec::new();
    let (_, plan) = read_shards::<MatchPlan>(paths, |pair| pairs.push(pair))?;
    let numbers: Vec<u64> = pairs.iter().map(|pair| pair.number).collect();
    let was_stopped = ended_by_repeats(&pairs, plan.sprt.filter(|_| !plan.distinct));
    let summary = Summary::new(pairs, plan.sprt);

    // A test that has ended needs no later pairs.
    let last = summary.pairs.last().map_or(0, |pair| pair.number);
    let needed = if summary.has_ended() { last } else { was_stopped.unwrap_or(plan.pairs) };
    extent.check(&numbers, needed, MatchPlan::KIND.entry)?;
    Ok(summary)
}
