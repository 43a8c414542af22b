//! Prefetching memory into the processor's cache.

/// Starts to bring `place` into the processor's cache. Only x86-64 has a safe way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(_place: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_place);
}
