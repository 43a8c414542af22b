//! Scores and sort keys that Python code gives.

use plytree::Score;
use pyo3::prelude::*;

use crate::failure::refuse;

/// A score that a result rests on. Rounding would flatten one that is meant to be from -1 to 1.
pub fn read_whole(value: &Bound<PyAny>) -> PyResult<Score> {
    let number: f64 = value.extract()?;
    if number.is_finite() && number.fract() != 0.0 {
        refuse!("a score is an integer, and a fitness runs to ±100,000: scale and round {number}");
    }
    read(value)
}

/// Any number but NaN, rounded. Infinity is the bound of the full window.
pub fn read(value: &Bound<PyAny>) -> PyResult<Score> {
    let number: f64 = value.extract()?;
    if number.is_nan() {
        refuse!("a score cannot be NaN");
    }
    let score = Score::ZERO.offset(number.round() as i32);
    Ok(if score.is_proven() { score } else { Score::new(score.get()) })
}

/// An integer that sorts as `number` does. The bits of a float that is not negative are in order.
pub fn sort_key(number: f64) -> i64 {
    let size = number.abs().to_bits() as i64;
    if number < 0.0 { -size } else { size }
}
