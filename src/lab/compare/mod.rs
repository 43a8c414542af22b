//! Several strategies on the same positions.

mod comparison;
mod output;
mod page;
mod results;
mod row;

pub use self::comparison::Comparison;
#[cfg(feature = "cli")]
pub(crate) use self::output::report_json;
pub use self::results::Results;
pub use self::row::Row;
