//! Scores that Python code gives.

use plytree::Score;
use pyo3::prelude::*;

use crate::failure::refuse;

/// Any number but NaN. Infinity is the bound of the full window.
pub fn read(value: &Bound<PyAny>) -> PyResult<Score> {
    let number: f64 = value.extract()?;
    if number.is_nan() {
        refuse!("a score cannot be NaN");
    }
    let score = Score::ZERO.offset(number.round() as i32);
    Ok(if score.is_proven() { score } else { Score::new(score.get()) })
}
