//! A tree's evaluation cache.

use once_cell::sync::OnceCell;

use crate::Result;
use crate::error::bail;
use crate::fitness::{Cache, Caching, NoMemory};

/// One family's cache, which is made when it is first wanted.
pub(super) struct Fitnesses {
    /// 0 if the cache is off.
    pub(super) budget: usize,
    is_requested: bool,
    cache: OnceCell<Result<Cache, NoMemory>>,
}

impl Fitnesses {
    pub(super) fn new(caching: Caching, requested: Option<usize>) -> Self {
        let budget = caching.budget(requested);
        Self { budget, is_requested: requested.is_some(), cache: OnceCell::new() }
    }

    /// The cache, unless it is off or the machine has no room for it.
    pub(super) fn cache(&self) -> Option<&Cache> {
        if self.budget == 0 {
            return None;
        }
        self.cache.get_or_init(|| Cache::new(self.budget, 1)).as_ref().ok()
    }

    /// Fails if a cache was asked for and cannot be had. If only a default cache cannot be had, the
    /// tree runs without it.
    pub(super) fn check(&self) -> Result<()> {
        if self.is_requested && self.budget > 0 && self.cache().is_none() {
            bail!("no memory for a cache of {} bytes: ask for a smaller one", self.budget);
        }
        Ok(())
    }
}
