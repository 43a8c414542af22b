//! Games of a strategy against itself, kept as examples to train a network on.
//!
//! A game depends only on the seed and the game's number. So games can be played in any order, on
//! any number of boards or machines. With one thread and no clock, the games always come out the
//! same.

mod episode;
mod game;
mod plan;
mod settings;
mod totals;

pub use self::episode::{Episode, Sample};
pub use self::plan::read_episodes;
pub use self::settings::SelfPlay;
pub use self::totals::Totals;
