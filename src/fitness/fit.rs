//! Fits a weighted mean to data by logistic regression.

use super::WeightedMean;
use crate::Result;
use crate::error::bail;
use crate::rules::Game;

/// What [`fit_weights`] found.
#[derive(Clone)]
#[non_exhaustive]
pub struct Fit<G: Game> {
    /// The same criteria under the fitted weights, which are the regression's coefficients.
    pub mean: WeightedMean<G>,
    /// The root mean square difference between predicted and given results.
    pub error: f64,
}

/// Finds the weights under which `mean`'s criteria best predict results.
///
/// Each sample is a position and its expected result for the side to move, from 0 (lost) to 1
/// (won). Every criterion takes part, whatever its present weight. No weight goes below zero.
///
/// If `mean` is [memoized](WeightedMean::memoized), the values that a search or an earlier fit has
/// computed are reused, and the fitted mean shares that memo.
///
/// # Errors
/// If there is no sample, a result is out of range, or no criterion predicts anything.
pub fn fit_weights<G: Game>(
    mean: &WeightedMean<G>,
    samples: impl IntoIterator<Item = (G, f64)>,
) -> Result<Fit<G>> {
    let names = mean.names();
    let mut columns = vec![Vec::new(); names.len()];
    let mut results = Vec::new();
    for (state, result) in samples {
        if !(0.0..=1.0).contains(&result) {
            bail!("sample {}: a result lies from 0 to 1, not {result}", results.len() + 1);
        }
        results.push(result);
        mean.values(&state, &mut |place, value| columns[place].push(value.to_f64()));
    }
    if results.is_empty() {
        bail!("there are no samples to fit the weights to");
    }

    let Regression { weights, error } = regress(&columns, &results);
    let named_weights: Vec<_> = names.into_iter().zip(weights).collect();
    let mean = mean
        .clone()
        .with_weights(&named_weights)
        .map_err(|error| error.within("the samples teach nothing"))?;
    Ok(Fit { mean, error })
}

struct Regression {
    /// One for each column.
    weights: Vec<f64>,
    /// The root mean square of the residuals.
    error: f64,
}

/// Coordinate descent: each weight in turn takes a step, until none moves far.
fn regress(columns: &[Vec<f64>], results: &[f64]) -> Regression {
    let mut weights = vec![0.0; columns.len()];
    let mut logits = vec![0.0; results.len()];
    for _ in 0..500 {
        let mut largest_step: f64 = 0.0;
        for (weight, column) in weights.iter_mut().zip(columns) {
            // No weight goes below zero.
            let step = downhill_step(column, &logits, results).max(-*weight);
            *weight += step;
            for (logit, value) in logits.iter_mut().zip(column) {
                *logit += step * value;
            }
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < 1e-4 {
            break;
        }
    }

    let squares: f64 = misses(&logits, results).map(|miss| miss.powi(2)).sum();
    Regression { weights, error: (squares / results.len() as f64).sqrt() }
}

/// The change to one column's weight. The logistic curve's slope is at most 1/4, so the step never
/// overshoots.
fn downhill_step(column: &[f64], logits: &[f64], results: &[f64]) -> f64 {
    let curvature: f64 = column.iter().map(|value| value * value / 4.0).sum();
    let slope: f64 = misses(logits, results).zip(column).map(|(miss, value)| miss * value).sum();
    slope / curvature.max(f64::MIN_POSITIVE)
}

/// The residuals: each result minus its prediction.
fn misses(logits: &[f64], results: &[f64]) -> impl Iterator<Item = f64> {
    logits.iter().zip(results).map(|(logit, result)| result - 1.0 / (1.0 + (-logit).exp()))
}
