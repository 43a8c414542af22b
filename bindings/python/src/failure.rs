//! Carrying a Python exception out through the library, and the library's errors into Python.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use plytree::ErrorKind;
use pyo3::exceptions::{PyRecursionError, PyValueError};
use pyo3::prelude::*;

use crate::exit;

/// How much of a thread's stack may go to calls that nest from Python to Rust and back. Python's own
/// limit counts only its frames, which are far smaller than a search's.
const MOST_STACK: usize = 1 << 20;

thread_local! {
    /// The address of this thread's outermost call of `catching`, or 0.
    static STACK_BASE: Cell<usize> = const { Cell::new(0) };
}

/// Gives the value, or else unwinds with the exception to the nearest [`catching`].
pub fn or_raise<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Runs `work`, and returns any exception that unwinds out of it.
pub fn catching<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    exit::check()?;
    let outer_base = STACK_BASE.get();
    let _guest = (outer_base == 0).then(exit::Guest::enter);
    let here = (&raw const outer_base).addr();
    if outer_base == 0 {
        STACK_BASE.set(here);
    } else if outer_base.abs_diff(here) > MOST_STACK {
        return Err(PyRecursionError::new_err("calls into plytree are nested too deeply"));
    }
    let result = catch_unwind(AssertUnwindSafe(work));
    STACK_BASE.set(outer_base);
    result.unwrap_or_else(|payload| match payload.downcast::<PyErr>() {
        Ok(error) => Err(*error),
        Err(panic) => resume_unwind(panic),
    })
}

/// An `OSError` of the right kind, or else a `ValueError`.
pub fn exception(error: plytree::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Returns a `ValueError` with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(pyo3::exceptions::PyValueError::new_err(format!($($message)*)))
    };
}
pub(crate) use refuse;
