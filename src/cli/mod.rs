//! The command line, as a library, so that your own game or strategy gets it too.

mod app;
mod archive;
mod args;
mod bench;
mod book;
mod common;
mod compare;
mod conditions;
mod config;
mod context;
mod destination;
mod eval;
mod formats;
mod idle_flags;
mod invocation;
mod list;
mod matches;
mod merge;
mod openings;
mod output;
mod perft;
mod play;
mod progress;
mod rotations;
mod search;
mod selfplay;
mod shipped;
mod solve;
mod tablebase;
mod tournament;
mod tree;
mod tune;
mod uci;

pub use self::app::App;
pub use self::conditions::read_clock;
pub use crate::text::units::{read_bytes, read_count, read_time};
