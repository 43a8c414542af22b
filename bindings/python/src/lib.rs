//! `plytree._core`, the part of the Python package that calls the library.
//!
//! Three rules keep the interpreter safe.
//!
//! - An exception in a callback [unwinds](failure) through the library. So the tree remembers no
//!   answer that the callback did not give.
//! - One thread at a time uses a game that is written in Python, behind a [gate]. That thread keeps
//!   the GIL. A game in Rust has no gate, and its [jobs](job) release the GIL.
//! - Every Python object that the library's trees share has one [keeper], which shows it to the
//!   garbage collector.

#[cfg(panic = "abort")]
compile_error!("an exception would end the interpreter: build with --profile python");

mod arrays;
mod compare;
mod exit;
mod explore;
mod failure;
mod game;
mod gate;
mod job;
mod keeper;
mod network;
mod node;
mod options;
mod picture;
mod position;
mod run;
mod score;
mod script;
mod search;
mod selfplay;
mod series;
mod strategy;
mod tablebase;
mod task;
mod tree;
mod view;

use std::ffi::OsString;
use std::process::ExitCode;

use plytree::cli::App;
use pyo3::prelude::*;

/// Runs the command line, and says whether it succeeded.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> bool {
    py.detach(|| App::with_shipped_games().run_with(words) == ExitCode::SUCCESS)
}

/// The name of each shipped game, with a hint of its settings.
#[pyfunction]
fn games() -> Vec<String> {
    App::with_shipped_games().usages().into_iter().map(str::to_owned).collect()
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        command,
        compare::compare,
        exit::before_exit,
        explore::explore,
        games,
        node::{Children, Node},
        picture::draw,
        position::Position,
        run::{Run, Stopped},
        search::{search, strategies},
        selfplay::selfplay,
        series::{play_match, tournament, tune},
        tablebase::Tablebase,
        tree::Tree,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const CHANCE: i64 = super::script::CHANCE;
}
