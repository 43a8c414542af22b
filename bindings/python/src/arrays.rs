//! Positions and numbers as NumPy arrays.

use plytree::Notation;
use plytree::games::AnyGame;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::refuse;
use crate::game::{plain, scripted};

/// An array of `float32` that its user may change.
pub fn floats<'py>(
    py: Python<'py>,
    values: &[f32],
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyByteArray::new_with(py, size_of_val(values), |bytes| {
        for (place, value) in bytes.chunks_exact_mut(size_of::<f32>()).zip(values) {
            place.copy_from_slice(&value.to_ne_bytes());
        }
        Ok(())
    })?;
    let flat = py.import("numpy")?.call_method1("frombuffer", (bytes, "float32"))?;
    flat.call_method1("reshape", (shape,))
}

/// The observation of each of `states`, along a first axis.
pub fn observations<'a, 'py>(
    py: Python<'py>,
    states: impl IntoIterator<Item = &'a AnyGame>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut objects = Vec::new();
    let mut values = Vec::new();
    let mut shape = [0; 4];
    for state in states {
        py.check_signals()?;
        if let Some(object) = scripted(state).and_then(|state| state.observation()) {
            objects.push(object);
        } else if let Some(planes) = plain(state).planes() {
            values.extend_from_slice(planes.values());
            shape[0] += 1;
            shape[1..].copy_from_slice(&planes.shape());
        } else {
            refuse!("{} describes no board: a network needs observation()", state.name());
        }
    }
    if objects.is_empty() {
        return floats(py, &values, &shape);
    }
    py.import("numpy")?.call_method1("array", (objects, "float32"))
}

/// The place in a policy of each legal move.
pub fn policy_indices(state: &AnyGame) -> PyResult<Vec<usize>> {
    use plytree::Game;

    let numbering = plain(state);
    if numbering.policy_size() == 0 {
        refuse!("{} does not number its moves: a network needs move_count", state.name());
    }
    Ok(state.legal_moves().iter().map(|&mv| numbering.policy_index(mv)).collect())
}
