//! Pictures of what laziness and pruning did.

mod difference;
mod figure;
mod notes;
mod page;
mod painter;
mod portrait;
mod recorder;
mod records;
mod render;
mod searches;
mod svg;
mod trace;

pub use self::records::tree_to_jsonl;
pub use self::trace::Trace;
#[cfg(feature = "cli")]
pub(crate) use self::{
    page::{VIEWER, page_files},
    recorder::Scope,
};
#[cfg(feature = "explore")]
pub(crate) use self::{
    painter::{Painter, show_ruling},
    portrait::{Portrait, Role},
};
