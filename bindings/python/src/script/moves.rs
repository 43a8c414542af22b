//! Numbers for moves that are any hashable Python values.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

/// Moves are numbered as they are first met.
pub struct MoveTable {
    /// OpenSpiel's moves are their own numbers.
    are_numbers: bool,
    numbers: Py<PyDict>,
    values: Py<PyList>,
}

impl MoveTable {
    pub(super) fn new(py: Python<'_>, are_numbers: bool) -> Self {
        Self { are_numbers, numbers: PyDict::new(py).unbind(), values: PyList::empty(py).unbind() }
    }

    pub(super) fn number(&self, value: &Bound<PyAny>) -> PyResult<u32> {
        if let Some(number) = self.known_number(value)? {
            return Ok(number);
        }
        let values = self.values.bind(value.py());
        let number = values.len() as u32;
        values.append(value)?;
        self.numbers.bind(value.py()).set_item(value, number)?;
        Ok(number)
    }

    pub fn known_number(&self, value: &Bound<PyAny>) -> PyResult<Option<u32>> {
        if self.are_numbers {
            return Ok(value.extract().ok());
        }
        match self.numbers.bind(value.py()).get_item(value) {
            Ok(number) => number.map(|number| number.extract()).transpose(),
            Err(_) if value.get_type().getattr("__hash__")?.is_none() => {
                Err(PyTypeError::new_err(format!("a move must be hashable, and {value:?} is not")))
            }
            Err(error) => Err(error),
        }
    }

    pub fn value<'py>(&self, py: Python<'py>, number: u32) -> PyResult<Bound<'py, PyAny>> {
        if self.are_numbers {
            return number.into_bound_py_any(py);
        }
        self.values.bind(py).get_item(number as usize)
    }

    pub(super) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.numbers)?;
        visit.call(&self.values)
    }
}
