//! Playing the moves of positions: the part of a build that threads share.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::batch::{ExpandedBatch, Positions};
use crate::tablebase::keying::Keying;
use crate::{Result, sort};

/// What each batch leads to, in order. The helpers start on them at once, and this thread joins in
/// when it has done `meanwhile`.
pub(super) fn gather(
    batches: Vec<Positions>,
    keying: Keying,
    helpers: usize,
    meanwhile: impl FnOnce(),
) -> Result<Vec<ExpandedBatch>> {
    let queue = Mutex::new(batches.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || -> Vec<_> {
        std::iter::from_fn(next).map(|(at, batch)| (at, batch.0.expand(keying))).collect()
    };
    let mut expanded_batches = thread::scope(|scope| {
        // A helper that cannot be started leaves its share to the others.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(start).collect();
        meanwhile();
        let mut expanded_batches = work();
        for helper in helpers {
            expanded_batches.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        expanded_batches
    });
    sort::by_key(&mut expanded_batches, |&(at, _)| at);
    expanded_batches.into_iter().map(|(_, expanded)| expanded).collect()
}
