//! Fits a surface to the outer side of a cloud of points, by quantile regression.

use nalgebra::{DMatrix, DVector};

use crate::Vec3;

/// This share of the points ends up inside, so grooves drop out, and so do laces and a valve.
const QUANTILE: f64 = 0.75;
/// Points that are nearer than this share of the radius count as in least squares.
const SMOOTHING: f64 = 1e-3;
const ROUNDS: usize = 12;

/// The weights with which the `terms` of a point on the surface sum to 1; farther out they sum to
/// more. They are all 0 if the `points` do not settle them.
pub fn outer_level_set<const N: usize>(
    points: &[Vec3],
    terms: impl Fn(Vec3) -> [f64; N],
) -> [f64; N] {
    let rows = points.iter().flat_map(|&point| terms(point));
    let found = solve(&DMatrix::from_row_iterator(points.len(), N, rows));
    found.map_or([0.0; N], |found| std::array::from_fn(|term| found[term]))
}

/// Iteratively reweighted least squares.
fn solve(design: &DMatrix<f64>) -> Option<DVector<f64>> {
    let (mut weights, mut found) = (DVector::repeat(design.nrows(), 1.0), None);
    for _ in 0..ROUNDS {
        let weighted = design.map_with_location(|row, _, term| term * weights[row]);
        let normal = design.tr_mul(&weighted).cholesky()?;
        let next = normal.solve(&design.tr_mul(&weights));
        weights = (design * &next).map(|level| {
            let side = if level > 1.0 {
                QUANTILE
            } else {
                1.0 - QUANTILE
            };
            side / (level - 1.0).abs().max(SMOOTHING)
        });
        found = Some(next);
    }
    found
}
