//! Games of a strategy against itself, kept as examples to train a network on.
//!
//! A game depends only on the seed and its number. So games can be played in any order, on any number
//! of boards or machines, and with one thread and no clock they are the same.

mod episode;
mod game;
mod plan;
mod settings;
mod totals;

pub use self::episode::{Episode, Sample};
pub use self::plan::read_episodes;
pub use self::settings::SelfPlay;
pub use self::totals::Totals;
