//! Tuning a strategy's numbers by self-play.

mod parameter;
mod plan;
mod spsa;
mod stored;
mod tuned;
mod tuned_key;
mod tuning;

pub use self::parameter::Parameter;
pub use self::tuned::Tuned;
pub use self::tuning::Tuning;
