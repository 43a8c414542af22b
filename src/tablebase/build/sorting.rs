//! Putting a table's positions in the order of their keys.

use std::thread;

use super::aside::Aside;
use crate::{Result, headroom};

/// The further bytes for each position that sorting takes if it runs while the game is solved.
const ASIDE_BYTES: usize = 40;

/// The keys in order, and with them the values that `solve` gives in the order of places. If there
/// are enough `spare_bytes`, another thread sorts meanwhile.
pub(super) fn with_values<T: Copy>(
    keys: Vec<u64>,
    spare_bytes: usize,
    solve: impl FnOnce() -> Result<Vec<T>>,
) -> Result<(Vec<u64>, Vec<T>)> {
    let needed = keys.len().saturating_mul(ASIDE_BYTES);
    if needed > spare_bytes || !headroom::allows_budget(2 * needed) {
        return Ok(sorted(keys.into_iter().zip(solve()?).collect()));
    }

    let sort = || sorted(keys.iter().copied().zip(0_u32..).collect());
    thread::scope(|scope| {
        let sorting = Aside::start(scope, true, &sort);
        let values = solve()?;
        let (keys, places) = sorting.finish();
        Ok((keys, places.into_iter().map(|place| values[place as usize]).collect()))
    })
}

fn sorted<T>(mut pairs: Vec<(u64, T)>) -> (Vec<u64>, Vec<T>) {
    pairs.sort_unstable_by_key(|&(key, _)| key);
    pairs.into_iter().unzip()
}
