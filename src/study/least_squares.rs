//! Least squares by Levenberg-Marquardt, with derivatives by finite differences.

use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use rayon::prelude::*;

/// What a trial that cannot be run counts as, in each residual.
const FAILED: f64 = 1e6;

/// The residuals at some values, or `None` if those cannot be run.
pub type Residuals<'a> = &'a (dyn Fn(&[f64]) -> Option<Vec<f64>> + Sync);

/// A problem, and how hard to work at it.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub residuals: Residuals<'a>,
    /// How far each value is moved to find its derivatives.
    pub nudges: &'a [f64],
    /// It stops once the sum of squares falls by less than this share in a round.
    pub tolerance: f64,
    /// Or once no residual is larger than this.
    pub close_enough: f64,
    /// It stops after about this many trials, not counting those for the derivatives.
    pub most_rounds: usize,
    /// Whether a trial takes long enough to be worth a thread.
    pub is_slow: bool,
}

/// Values, and their residuals.
#[derive(Debug, Clone)]
pub struct Solution {
    pub values: Vec<f64>,
    pub residuals: Vec<f64>,
}

impl Solution {
    pub fn squares(&self) -> f64 {
        self.residuals
            .iter()
            .map(|residual| residual * residual)
            .sum()
    }
}

impl Search<'_> {
    /// The best that it finds from `start`. `None` if that cannot be run.
    pub fn from(self, start: &[f64]) -> Option<Solution> {
        let now = Solution {
            residuals: (self.residuals)(start)?,
            values: start.to_vec(),
        };
        let solver = LevenbergMarquardt::new()
            .with_ftol(self.tolerance)
            .with_xtol(1e-10)
            .with_patience(self.most_rounds.div_ceil(start.len() + 1).max(1));
        Some(
            solver
                .minimize(Problem {
                    search: self,
                    best: now.clone(),
                    now,
                })
                .0
                .best,
        )
    }

    /// A column of derivatives for each value, taken backward where forward does nothing.
    pub fn jacobian(&self, at: &Solution) -> DMatrix<f64> {
        let column = |index: usize| {
            let slope = |nudge: f64| {
                let mut values = at.values.clone();
                values[index] += nudge;
                let moved = (self.residuals)(&values).filter(|moved| *moved != at.residuals)?;
                Some(DVector::from_iterator(
                    moved.len(),
                    moved
                        .iter()
                        .zip(&at.residuals)
                        .map(|(moved, before)| (moved - before) / nudge),
                ))
            };
            slope(self.nudges[index])
                .or_else(|| slope(-self.nudges[index]))
                .unwrap_or_else(|| DVector::zeros(at.residuals.len()))
        };
        let indices = 0..at.values.len();
        DMatrix::from_columns(&if self.is_slow {
            indices.into_par_iter().map(column).collect()
        } else {
            indices.map(column).collect::<Vec<_>>()
        })
    }
}

struct Problem<'a> {
    search: Search<'a>,
    now: Solution,
    best: Solution,
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Problem<'_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, values: &DVector<f64>) {
        let residuals = (self.search.residuals)(values.as_slice())
            .unwrap_or_else(|| vec![FAILED; self.now.residuals.len()]);
        self.now = Solution {
            values: values.as_slice().to_vec(),
            residuals,
        };
        if self.now.squares() < self.best.squares() {
            self.best = self.now.clone();
        }
    }

    fn params(&self) -> DVector<f64> {
        DVector::from_column_slice(&self.now.values)
    }

    /// Giving none stops the solver.
    fn residuals(&self) -> Option<DVector<f64>> {
        let is_solved = self
            .now
            .residuals
            .iter()
            .all(|residual| residual.abs() <= self.search.close_enough);
        (!is_solved).then(|| DVector::from_column_slice(&self.now.residuals))
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        Some(self.search.jacobian(&self.now))
    }
}
