//! Several strategies on the same positions.

mod accuracy;
mod achievement;
mod comparison;
mod contrast;
mod details;
mod json;
mod measure;
mod plots;
mod results;
mod row;
mod sample;
mod summary;
mod sweep;
mod truth;

pub use self::accuracy::Accuracy;
pub use self::achievement::Achievement;
pub use self::comparison::Comparison;
pub use self::contrast::Contrast;
pub use self::json::report_json;
pub use self::results::Results;
pub use self::row::Row;
pub(super) use self::sweep::Grid;
pub use self::sweep::Sweep;
pub use self::truth::{Grade, Truth};
