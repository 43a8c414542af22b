//! Numbers for moves that are any hashable Python values.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

/// Moves are numbered as they are first met.
pub struct MoveTable {
    /// OpenSpiel's moves are their own numbers.
    are_numbers: bool,
    /// For each type, the numbers of its values. Two named tuples may be equal, and yet be different
    /// kinds of move.
    numbers_by_type: Py<PyDict>,
    values: Py<PyList>,
}

impl MoveTable {
    pub(super) fn new(py: Python<'_>, are_numbers: bool) -> Self {
        let numbers_by_type = PyDict::new(py).unbind();
        Self { are_numbers, numbers_by_type, values: PyList::empty(py).unbind() }
    }

    pub(super) fn number(&self, value: &Bound<PyAny>) -> PyResult<u32> {
        if self.are_numbers {
            return value.extract();
        }
        let numbers = self.numbers_for(value)?;
        if let Some(number) = numbers.get_item(value)? {
            return number.extract();
        }
        let values = self.values.bind(value.py());
        let number = values.len() as u32;
        values.append(value)?;
        numbers.set_item(value, number)?;
        Ok(number)
    }

    fn numbers_for<'py>(&self, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
        let (by_type, kind) = (self.numbers_by_type.bind(value.py()), value.get_type());
        if let Some(numbers) = by_type.get_item(&kind)? {
            return Ok(numbers.cast_into()?);
        }
        if kind.getattr("__hash__")?.is_none() {
            let advice = format!("a move must be hashable, and {value:?} is not");
            return Err(PyTypeError::new_err(advice));
        }
        let numbers = PyDict::new(value.py());
        by_type.set_item(kind, &numbers)?;
        Ok(numbers)
    }

    pub fn value<'py>(&self, py: Python<'py>, number: u32) -> PyResult<Bound<'py, PyAny>> {
        if self.are_numbers {
            return number.into_bound_py_any(py);
        }
        self.values.bind(py).get_item(number as usize)
    }

    pub(super) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.numbers_by_type)?;
        visit.call(&self.values)
    }
}
