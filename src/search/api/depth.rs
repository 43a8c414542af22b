//! A number of plies.

use std::fmt;
use std::ops::{Add, Sub};

/// A number of plies to search. Its arithmetic saturates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Depth(pub u8);

impl Depth {
    /// The horizon.
    pub const ZERO: Self = Self(0);
    /// The deepest that a search goes.
    pub const MAX: Self = Self(u8::MAX);

    /// A depth of `plies`, capped at [`MAX`](Self::MAX).
    pub fn saturating(plies: u32) -> Self {
        Self(plies.try_into().unwrap_or(u8::MAX))
    }

    /// The number of plies.
    #[inline]
    pub const fn plies(self) -> u32 {
        self.0 as u32
    }
}

impl From<u8> for Depth {
    fn from(plies: u8) -> Self {
        Self(plies)
    }
}

impl Add<u8> for Depth {
    type Output = Self;

    #[inline]
    fn add(self, plies: u8) -> Self {
        Self(self.0.saturating_add(plies))
    }
}

impl Sub<u8> for Depth {
    type Output = Self;

    #[inline]
    fn sub(self, plies: u8) -> Self {
        Self(self.0.saturating_sub(plies))
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
