//! Tournaments: matches among any number of entrants, and ratings that fit them all at once.

mod chains;
mod crosstable;
mod event;
mod matrix;
mod model;
mod plan;
mod ratings;
mod rotations;
mod schedule;
mod sheet;
mod sweeps;

pub use self::crosstable::Crosstable;
pub use self::event::Tournament;
pub use self::plan::Fixture;
pub use self::ratings::Rating;
pub use self::rotations::{MeanPayoff, Rotations, Round, Scoreboard};
