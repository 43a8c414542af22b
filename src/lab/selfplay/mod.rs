//! Games of a strategy against itself, kept as examples to train a network on.
//!
//! A game depends only on the seed and its number. So games can be played in any order, on any number
//! of boards or machines, and with one thread and no clock they are the same.

mod episode;
mod file;
mod game;
mod plan;

pub use self::episode::{Episode, Sample};
pub use self::file::read_episodes;
pub use self::plan::{SelfPlay, Totals};
