//! An evaluator's promise that equal hashes have equal fitnesses.

/// Whether a tree may cache an evaluator's results by [hash](crate::Game::hash), so that no
/// position is evaluated twice.
///
/// Every variant but `Never` promises that the fitness depends on nothing that the hash leaves out,
/// such as a move clock or the last move. [`check_caching`](crate::lab::check_caching) tests that.
/// Those variants differ only in the size of the default cache, which a tree has unless it is
/// [given one](crate::Tree::with_cache).
///
/// # The cache
///
/// An entry takes 13 bytes and holds the whole 64-bit hash. Five entries share a bucket, where the
/// newest replaces the oldest. Each bucket is a sequence lock, so no thread waits and none reads a
/// torn entry. Memory is taken as it is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Caching {
    /// The evaluator makes no promise, so its results are never cached.
    #[default]
    Never,
    /// No cache unless one is asked for: for a fitness that is cheaper than a cache lookup.
    OnRequest,
    /// 256 KiB, which fits in the processor's cache: for a fitness that takes about as long as a
    /// read of main memory, some 100 ns.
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

    /// The caching of a fitness that combines two others.
    pub(super) fn joined(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::Large, _) | (_, Self::Large) => Self::Large,
            (Self::Small, _) | (_, Self::Small) => Self::Small,
            (Self::OnRequest, Self::OnRequest) => Self::OnRequest,
        }
    }
}
