//! A result for people and programs, in any format: tables, plots, and how to reproduce it.

mod escape;
mod format;
mod plot;
mod provenance;
mod records;
mod sheet;
mod table;

pub(super) use self::escape::html as escape;
pub use self::format::Format;
pub(super) use self::plot::{Logarithmic, Plot, Point, Series};
pub(super) use self::provenance::Provenance;
pub(super) use self::records::to_csv;
pub(super) use self::sheet::Sheet;
pub(crate) use self::table::Table;
