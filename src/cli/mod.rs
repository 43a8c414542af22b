//! The command line, as a library, so that your own game or strategy gets it too.

mod any;
mod app;
mod archive;
mod args;
mod bench;
mod book;
mod common;
mod compare;
mod config;
mod context;
mod destination;
mod eval;
mod list;
mod matches;
mod openings;
mod output;
mod perft;
mod play;
mod search;
mod selfplay;
mod shipped;
mod solve;
mod tree;
mod uci;

pub use self::app::App;
