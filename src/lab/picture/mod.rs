//! Pictures of what laziness and pruning did.

mod figure;
mod painter;
mod recorder;
mod render;
mod svg;
mod trace;

pub use self::trace::Trace;
