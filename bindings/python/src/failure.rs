//! Carrying a Python exception out through the library, and the library's errors into Python.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use plytree::ErrorKind;
use pyo3::exceptions::{PyRecursionError, PyValueError};
use pyo3::prelude::*;

use crate::exit;
use crate::gate::this_thread;

/// The stack that a call from Python must have left. Python's own limit on recursion counts only its
/// frames, which are far smaller than a search's.
const LEAST_STACK: usize = 256 << 10;

/// Gives the value, or else unwinds with the exception to the nearest [`unwinding`].
pub fn or_raise<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Runs `work`, and returns any exception that unwinds out of it.
pub fn unwinding<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match payload.downcast() {
        Ok(error) => Err(*error),
        Err(panic) => resume_unwind(panic),
    })
}

/// Like [`unwinding`], for a call from Python that may call Python again.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    exit::check(this_thread())?;
    if stacker::remaining_stack().is_some_and(|bytes| bytes < LEAST_STACK) {
        return Err(PyRecursionError::new_err("this thread has too little stack left for plytree"));
    }
    let _guest = exit::Guest::enter();
    unwinding(work)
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
