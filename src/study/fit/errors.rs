//! Standard errors, and what they say of whether the data can tell the parameters apart.

use nalgebra::{DMatrix, DVector};

use super::{Estimate, span};
use crate::scene::Variable;

/// Two parameters that are correlated by more than this cannot be told apart.
const MOST_CORRELATION: f64 = 0.995;
/// A parameter whose error is more than this share of its slider is not fixed by the data.
const MOST_ERROR: f64 = 0.5;
/// One that the data says nothing of gets an error of this many times its scale.
const UNKNOWN: f64 = 100.0;

/// Of parameters whose typical sizes are `scales`, for residuals of this `noise`.
pub fn covariance(jacobian: &DMatrix<f64>, noise: f64, scales: &[f64]) -> DMatrix<f64> {
    let scale = DMatrix::from_diagonal(&DVector::from_column_slice(scales));
    let parts = (jacobian * &scale / noise).svd(false, true);
    let directions = parts
        .v_t
        .unwrap_or_else(|| DMatrix::identity(scales.len(), scales.len()))
        * scale;
    let variances = parts
        .singular_values
        .map(|strength| 1.0 / (strength * strength + UNKNOWN.powi(-2)));
    directions.transpose() * DMatrix::from_diagonal(&variances) * directions
}

/// The limit that a key's value is at. Standing still, and going straight up or down, are launches
/// like any other.
pub fn limit_reached((variable, value): (&Variable, &f64)) -> Option<f64> {
    let is_reached = |limit: &f64| (variable.legal(*value) - limit).abs() < 1e-7 * span(variable);
    let limit = variable.limits.into_iter().find(is_reached)?;
    let is_natural =
        variable.key == "launch.elevation_deg" || (variable.key == "launch.speed" && limit == 0.0);
    (!is_natural).then_some(limit)
}

fn at_limit(key @ (variable, _): (&Variable, &f64)) -> Option<String> {
    Some(format!(
        "`{}` is at its limit of {}, and the data may ask for a value beyond it, which its error does not show; the scene or the data's units may be wrong",
        variable.key,
        limit_reached(key)?
    ))
}

/// The estimates, and warnings on those at a limit and those from the `first_freed` on.
pub fn judge(
    variables: &[Variable],
    values: &[f64],
    covariance: &DMatrix<f64>,
    first_freed: usize,
) -> (Vec<(String, Estimate)>, Vec<String>) {
    let sd = |index: usize| covariance[(index, index)].max(0.0).sqrt();
    let mut warnings = Vec::from_iter(variables.iter().zip(values).filter_map(at_limit));
    for (index, variable) in variables.iter().enumerate().skip(first_freed) {
        let (key, is_loose) = (&variable.key, sd(index) > MOST_ERROR * span(variable));
        let correlation =
            |other: usize| (covariance[(index, other)] / (sd(index) * sd(other))).abs();
        let twin = (0..index)
            .filter(|&other| correlation(other) > MOST_CORRELATION)
            .max_by(|&a, &b| correlation(a).total_cmp(&correlation(b)));
        // Two that move together are still told apart if the data pins both down.
        match twin.filter(|_| sd(index) > 0.02 * span(variable)) {
            Some(twin) => warnings.push(format!("the data cannot tell `{key}` and `{}` apart (correlation {:.4}); fix one of them, or measure more", variables[twin].key, correlation(twin).min(1.0))),
            None if is_loose => warnings.push(format!("the data does not determine `{key}`, or cannot tell it apart from the other keys; fix it, or measure more")),
            None => {}
        }
    }
    let estimate = |(index, variable): (usize, &Variable)| {
        (
            variable.key.clone(),
            Estimate {
                value: values[index],
                sd: sd(index),
            },
        )
    };
    (
        variables.iter().enumerate().map(estimate).collect(),
        warnings,
    )
}
