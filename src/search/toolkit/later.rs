//! A value that is computed only if a step asks for it.

use std::cell::Cell;

/// Like `OnceCell`, which takes filling for a rare event and makes a call of it.
pub(super) struct Later<T>(Cell<Option<T>>);

impl<T: Copy> Later<T> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(Cell::new(None))
    }

    #[inline(always)]
    pub(super) fn get_or_init(&self, compute: impl FnOnce() -> T) -> T {
        if let Some(value) = self.0.get() {
            return value;
        }
        let value = compute();
        self.0.set(Some(value));
        value
    }
}
