//! The lowest eigenvalues of a sparse symmetric matrix, by Chebyshev-filtered subspace iteration (Zhou &
//! Saad 2006). A whole block of vectors converges at once, so repeated eigenvalues are all found.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use nalgebra::{DMatrix, DVector};

use super::specimen::scattered;
use super::stiffness::Rows;
use crate::Vec3;
use crate::physics::simd::run_kernel;
use crate::physics::simd::sixteen::{LANES, Packed, Wide, Wide3, splat};

/// A filter favours no vector over another by more than e to this power, which `f32` can still hold.
const MOST_GROWTH: f64 = 10.0;
const MOST_DEGREE: f64 = 2000.0;

/// A matrix of 3 × 3 blocks, plus the outer product of one dense vector.
pub struct Operator {
    rows: Vec<Vec<(u32, [[f32; 3]; 3])>>,
    dense: Vec<Vec3>,
    /// No eigenvalue is greater.
    bound: f64,
}

impl Operator {
    pub fn new(rows: &Rows, dense: Vec<Vec3>) -> Self {
        // Gershgorin's.
        let reach = |row: &Vec<_>| {
            let sums = row
                .iter()
                .map(|(_, block): &(usize, nalgebra::Matrix3<f64>)| block.abs().column_sum());
            sums.sum::<Vec3>().max()
        };
        let narrow = |row: &Vec<(usize, nalgebra::Matrix3<f64>)>| {
            let blocks = row.iter();
            Vec::from_iter(blocks.map(|(other, block)| (*other as u32, block.cast().into())))
        };
        Self {
            bound: rows.iter().map(reach).fold(0.0, f64::max)
                + dense.iter().map(Vec3::norm_squared).sum::<f64>(),
            rows: rows.iter().map(narrow).collect(),
            dense,
        }
    }

    /// Does `work` on the columns of `vectors`, a lane's worth at a time.
    fn in_lanes(
        &self,
        vectors: &DMatrix<f64>,
        work: impl Fn(Vec<Packed>) -> Vec<Packed>,
    ) -> DMatrix<f64> {
        let mut results = vectors.clone();
        for first in (0..vectors.ncols()).step_by(LANES) {
            let pack = |node| {
                Packed::from_fn(|lane| vectors.fixed_view::<3, 1>(3 * node, first + lane).into())
            };
            let done = work((0..self.rows.len()).map(pack).collect());
            for (node, packed) in done.iter().enumerate() {
                for lane in 0..LANES {
                    let mut place = results.fixed_view_mut::<3, 1>(3 * node, first + lane);
                    place.copy_from(&packed.lane(lane));
                }
            }
        }
        results
    }

    fn times(&self, vectors: &DMatrix<f64>) -> DMatrix<f64> {
        self.in_lanes(vectors, |now| {
            let mut product = vec![Packed::default(); now.len()];
            run_kernel!(recur(self, &now, &mut product, [1.0, 0.0]));
            product
        })
    }

    /// Applies the Chebyshev polynomial that stays within ±1 above `cut`, and grows fastest below it.
    fn filtered(&self, vectors: &DMatrix<f64>, cut: f64) -> DMatrix<f64> {
        let (middle, half) = ((self.bound + cut) / 2.0, (self.bound - cut) / 2.0);
        let degree = (MOST_GROWTH / (middle / half).acosh()).clamp(2.0, MOST_DEGREE);
        self.in_lanes(vectors, |mut now| {
            let mut other = vec![Packed::default(); now.len()];
            for order in 0..degree as usize {
                let scale = if order == 0 { 1.0 } else { 2.0 } / half;
                run_kernel!(recur(self, &now, &mut other, [scale, middle]));
                std::mem::swap(&mut now, &mut other);
            }
            now
        })
    }
}

/// Replaces `other` with `scale`·(A − `shift`)·`now` − `other`.
#[simd]
fn recur<S: Simd>(
    simd: S,
    operator: &Operator,
    now: &[Packed],
    other: &mut [Packed],
    weights: [f64; 2],
) {
    let (scale, shift) = (splat(simd, weights[0]), splat(simd, -weights[1]));
    let mut along = splat(simd, 0.0);
    for (vector, &dense) in now.iter().zip(&operator.dense) {
        along += vector.load(simd).dot(Wide3::splat(simd, dense));
    }
    for (node, row) in operator.rows.iter().enumerate() {
        let mut sum = Wide3::splat(simd, operator.dense[node]) * along;
        for (neighbour, columns) in row {
            let Wide3 { x, y, z } = now[*neighbour as usize].load(simd);
            for (column, part) in columns.iter().zip([x, y, z]) {
                sum.x = part.mul_add(Wide::splat(simd, column[0]), sum.x);
                sum.y = part.mul_add(Wide::splat(simd, column[1]), sum.y);
                sum.z = part.mul_add(Wide::splat(simd, column[2]), sum.z);
            }
        }
        let next = sum.add_scaled(now[node].load(simd), shift) * scale - other[node].load(simd);
        other[node].store(next);
    }
}

/// Estimates of an operator's lowest eigenvalues, and their vectors.
pub struct Subspace {
    /// Rising.
    pub values: DVector<f64>,
    /// Orthonormal columns.
    pub vectors: DMatrix<f64>,
}

impl Subspace {
    /// A first one, that can hold `count` eigenvectors and has some more to speed them up. Those in the
    /// orthonormal columns of `left_out` are not among them.
    pub fn new(operator: &Operator, left_out: &DMatrix<f64>, count: usize) -> Option<Self> {
        let width = (count + LANES.max(count / 2)).next_multiple_of(LANES);
        let parts = (0..operator.rows.len() * width).flat_map(|index| scattered(index).data.0[0]);
        let vectors = DMatrix::from_iterator(3 * operator.rows.len(), width, parts);
        Self::spanned_by(operator, left_out, vectors)
    }

    /// A better one. `None` if its vectors fall together, as they do round a negative eigenvalue.
    pub fn refined(&self, operator: &Operator, left_out: &DMatrix<f64>) -> Option<Self> {
        let vectors = operator.filtered(&self.vectors, self.values.max());
        Self::spanned_by(operator, left_out, vectors)
    }

    /// Rayleigh and Ritz's best estimates within the span of `vectors`.
    fn spanned_by(
        operator: &Operator,
        left_out: &DMatrix<f64>,
        mut vectors: DMatrix<f64>,
    ) -> Option<Self> {
        vectors -= left_out * (left_out.transpose() * &vectors);
        let basis = orthonormal(&vectors)?;
        let projected = (basis.transpose() * operator.times(&basis)).symmetric_part();
        let eigen = projected.try_symmetric_eigen(f64::EPSILON, 100_000)?;
        let mut order = Vec::from_iter(0..basis.ncols());
        order.sort_by(|&a, &b| eigen.eigenvalues[a].total_cmp(&eigen.eigenvalues[b]));
        Some(Self {
            values: eigen.eigenvalues.select_rows(&order),
            vectors: basis * eigen.eigenvectors.select_columns(&order),
        })
    }
}

/// Columns with the same span, by Cholesky's factor of their products.
pub fn orthonormal(vectors: &DMatrix<f64>) -> Option<DMatrix<f64>> {
    let factor = (vectors.transpose() * vectors).cholesky()?.l();
    let unit = DMatrix::identity(vectors.ncols(), vectors.ncols());
    Some(vectors * factor.solve_lower_triangular(&unit)?.transpose())
}
