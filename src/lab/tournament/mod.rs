//! Tournaments: matches among any number of entrants, and ratings that fit them all at once.

mod chains;
mod crosstable;
mod event;
mod header;
mod matrix;
mod model;
mod ratings;
mod schedule;
mod sheet;

pub use self::crosstable::{Crosstable, Fixture};
pub use self::event::Tournament;
pub use self::ratings::Rating;
