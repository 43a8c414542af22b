//! An evaluator's promise that equal hashes have equal fitnesses.

/// Whether a tree may file an evaluator's results by [hash](crate::Game::hash), so that no position is
/// evaluated twice.
///
/// Any but `Never` promises that the fitness depends on nothing that the hash leaves out, such as a
/// move clock or the last move. [`check_caching`](crate::lab::check_caching) tests that. They differ
/// only in the size of the cache on a tree that was not [given one](crate::Tree::with_cache).
///
/// # The cache
///
/// An entry takes 13 bytes and holds the whole 64-bit hash. Five entries share a bucket, where the
/// newest replaces the oldest. Each bucket is a sequence lock, so no thread waits and none reads a
/// torn entry. Memory is taken as it is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Caching {
    /// It makes no promise, so it is never cached.
    #[default]
    Never,
    /// No cache: for a fitness that is cheaper than a look in one.
    OnRequest,
    /// 256 KiB, which stays near the processor: for a fitness that takes about as long as a read of
    /// main memory, some 100 ns.
    Small,
    /// 16 MiB: for a fitness that takes a microsecond or more.
    Large,
}

impl Caching {
    /// The bytes for a tree's cache, given those that its user asked for.
    pub(crate) fn budget(self, requested: Option<usize>) -> usize {
        match self {
            Self::Never => 0,
            Self::OnRequest => requested.unwrap_or(0),
            Self::Small => requested.unwrap_or(256 << 10),
            Self::Large => requested.unwrap_or(16 << 20),
        }
    }

    /// For a fitness that is made of two.
    pub(super) fn joined(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::Large, _) | (_, Self::Large) => Self::Large,
            (Self::Small, _) | (_, Self::Small) => Self::Small,
            (Self::OnRequest, Self::OnRequest) => Self::OnRequest,
        }
    }
}
