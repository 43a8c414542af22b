//! Detecting games that have been played before, and so show nothing new.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A digest of each game, or pair of games, that has been met.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::lab) struct Repeats(HashSet<u64>);

impl Repeats {
    /// Remembers `game`, and returns whether it had been met before.
    pub(in crate::lab) fn meet(&mut self, game: impl Hash) -> bool {
        !self.0.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(game))
    }
}
