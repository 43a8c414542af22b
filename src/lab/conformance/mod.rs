//! Checks that games and strategies keep their contracts.

mod game;
mod require;
mod strategy;

pub use self::game::check_game;
pub use self::strategy::check_strategy;
