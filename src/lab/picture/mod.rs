//! Pictures of what laziness and pruning did.

mod difference;
mod figure;
mod notes;
mod painter;
mod recorder;
mod render;
mod searches;
mod svg;
mod trace;

#[cfg(feature = "cli")]
pub(crate) use self::recorder::Scope;
pub use self::trace::Trace;
