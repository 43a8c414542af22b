//! Keyword arguments, which come as text and are read as the command reads its flags.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use plytree::cli::{read_bytes, read_count, read_time};
use plytree::games::AnyGame;
use plytree::search::{Depth, Limits, Request};
use pyo3::exceptions::{PyRuntimeWarning, PyTypeError};
use pyo3::prelude::*;

use crate::failure::{exception, refuse};
use crate::game::Game;

/// The limit on a move of a game, if none is given.
pub const USUAL_NODES: u64 = 10_000;

#[derive(FromPyObject)]
#[pyo3(transparent)]
pub struct Options(HashMap<String, String>);

impl Options {
    pub fn text(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    pub fn read<T>(
        &mut self,
        name: &str,
        read: fn(&str) -> plytree::Result<T>,
    ) -> PyResult<Option<T>> {
        let value = self.text(name).map(|text| read(&text)).transpose();
        value.map_err(|error| exception(error.within(name)))
    }

    pub fn count(&mut self, name: &str) -> PyResult<Option<u64>> {
        self.read(name, read_count)
    }

    pub fn bytes(&mut self, name: &str) -> PyResult<Option<usize>> {
        self.read(name, read_bytes)
    }

    pub fn number<T>(&mut self, name: &str, range: RangeInclusive<T>) -> PyResult<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                refuse!("{name} is a number from {} to {}, not {text}", range.start(), range.end())
            }
        }
    }

    pub fn switch(&mut self, name: &str) -> bool {
        self.text(name).is_some_and(|text| text == "on")
    }

    /// A number of threads. A game in Python gets one, since more would only wait for the GIL.
    pub fn threads(&mut self, py: Python<'_>, name: &str, game: &Game) -> PyResult<usize> {
        let threads = self.number(name, 1..=256)?.unwrap_or(1);
        if threads == 1 || game.script.is_none() {
            return Ok(threads);
        }
        let warning = format!("{name} does nothing for a game in Python, which runs on one thread");
        let category = py.get_type::<PyRuntimeWarning>();
        py.import("warnings")?.call_method1("warn", (warning, category, 2))?;
        Ok(1)
    }

    /// The limits, table, threads and seed. It has no limits if none was given.
    pub fn request(&mut self, py: Python<'_>, game: &Game) -> PyResult<Request<AnyGame>> {
        let mut limits = Limits::default();
        limits.depth = self.number("depth", 0..=u8::MAX)?.map(Depth);
        limits.nodes = self.count("nodes")?;
        limits.time = self.read("time", read_time)?;
        limits.simulations = self.count("simulations")?;
        let request = Request::new()
            .within(limits)
            .threads(self.threads(py, "threads", game)?)
            .seed(self.number("seed", 0..=u64::MAX)?.unwrap_or(0));
        Ok(given(request, self.bytes("table")?, Request::table))
    }

    /// Fails if a keyword has not been read.
    pub fn finish(&self) -> PyResult<()> {
        match self.0.keys().min() {
            Some(name) => {
                Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
            }
            None => Ok(()),
        }
    }
}

/// A number of plies, which is at most 255.
pub fn plies(name: &str, number: i64) -> PyResult<u8> {
    let Ok(plies) = number.try_into() else { refuse!("{name} is from 0 to 255, not {number}") };
    Ok(plies)
}

/// Applies a builder's method, if there is a value for it.
pub fn given<B, T>(builder: B, value: Option<T>, set: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}

/// `request`, or if that has no limits, what `usual` makes of it.
pub fn limited(
    request: Request<AnyGame>,
    usual: impl FnOnce(Request<AnyGame>) -> Request<AnyGame>,
) -> Request<AnyGame> {
    if request.limits() == Limits::default() { usual(request) } else { request }
}
