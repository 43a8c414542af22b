//! Tuning a strategy's numbers by self-play.

mod dial;
mod parameter;
mod plan;
mod spsa;
mod stored;
mod tuned;
mod tuning;

pub use self::parameter::Parameter;
pub use self::tuned::Tuned;
pub use self::tuning::Tuning;
