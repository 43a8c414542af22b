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
/// # Errors
/// If a result is out of range, or no criterion predicts anything.
pub fn fit_weights<G: Game>(
    mean: &WeightedMean<G>,
    samples: impl IntoIterator<Item = (G, f64)>,
) -> Result<Fit<G>> {
    let criteria = mean.criteria();
    let mut columns = vec![Vec::new(); criteria.len()];
    let mut results = Vec::new();
    for (state, result) in samples {
        if !(0.0..=1.0).contains(&result) {
            bail!("sample {}: a result lies from 0 to 1, not {result}", results.len() + 1);
        }
        results.push(result);
        for (column, named) in columns.iter_mut().zip(criteria) {
            column.push(named.criterion.value(&state).to_f64());
        }
    }
    let (weights, error) = regress(&columns, &results);
    let named: Vec<_> = criteria.iter().map(|named| &named.name).zip(weights).collect();
    let fitted = mean.clone().with_weights(&named);
    Ok(Fit { mean: fitted.map_err(|error| error.within("the samples teach nothing"))?, error })
}

/// Coordinate descent. The logistic curve's slope is at most 1/4, so no step overshoots.
fn regress(columns: &[Vec<f64>], results: &[f64]) -> (Vec<f64>, f64) {
    let mut weights = vec![0.0; columns.len()];
    let mut logits = vec![0.0; results.len()];
    let miss = |logit: &f64, result: &f64| result - 1.0 / (1.0 + (-logit).exp());
    for _ in 0..500 {
        let mut largest_step: f64 = 0.0;
        for (weight, column) in weights.iter_mut().zip(columns) {
            let curvature = column.iter().map(|value| value * value / 4.0).sum::<f64>();
            let misses = logits.iter().zip(results).map(|(logit, result)| miss(logit, result));
            let slope: f64 = misses.zip(column).map(|(miss, value)| miss * value).sum();
            let step = (slope / curvature.max(f64::MIN_POSITIVE)).max(-*weight);
            *weight += step;
            logits.iter_mut().zip(column).for_each(|(logit, value)| *logit += step * value);
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < 1e-4 {
            break;
        }
    }
    let squares: f64 = logits.iter().zip(results).map(|(l, r)| miss(l, r).powi(2)).sum();
    (weights, (squares / results.len() as f64).sqrt())
}
