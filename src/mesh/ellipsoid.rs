//! The ellipsoid that a ball's shape departs from.

use nalgebra::Matrix3;

use super::regression::outer_level_set;
use crate::error::bad_input;
use crate::{Result, Vec3};

/// The longest axis of a ball over its shortest. An American football has 1.7.
const MOST_ASPECT: f64 = 4.0;

#[derive(Debug, Clone)]
pub struct Ellipsoid {
    pub centre: Vec3,
    /// Its principal directions, as columns.
    pub axes: Matrix3<f64>,
    /// Its half length along each.
    pub radii: Vec3,
}

impl Ellipsoid {
    /// The one whose squared radii and axes are the eigenvalues and eigenvectors of `squares`.
    ///
    /// # Errors
    /// One that is too flat or too long for a ball.
    pub fn new(centre: Vec3, squares: Matrix3<f64>) -> Result<Self> {
        let is_plump = |squares: &Vec3| squares.min() * MOST_ASPECT.powi(2) > squares.max();
        match squares.try_symmetric_eigen(f64::EPSILON, 200) {
            Some(eigen) if is_plump(&eigen.eigenvalues) => Ok(Self {
                centre,
                axes: eigen.eigenvectors,
                radii: eigen.eigenvalues.map(f64::sqrt),
            }),
            _ => Err(bad_input!(
                "the mesh is no ball: it is flat or thin, over {MOST_ASPECT} times as long as it is thick; keep the ball alone in the file"
            )),
        }
    }

    /// The stretch from the unit sphere to it, to this `exponent`.
    pub fn power(&self, exponent: f64) -> Matrix3<f64> {
        let scales = self.radii.map(|radius| radius.powf(exponent));
        self.axes * Matrix3::from_diagonal(&scales) * self.axes.transpose()
    }

    /// The ellipsoid along the outside of `points`, which are given where this one is the unit sphere.
    pub fn refitted(&self, points: &[Vec3]) -> Result<Self> {
        let terms = |at: Vec3| {
            let [x, y, z] = at.into();
            [x * x, y * y, z * z, y * z, z * x, x * y, x, y, z]
        };
        let [xx, yy, zz, yz, zx, xy, x, y, z] = outer_level_set(points, terms);
        let [yz, zx, xy] = [yz, zx, xy].map(|twice| twice / 2.0);
        let form = Matrix3::new(xx, xy, zx, xy, yy, yz, zx, yz, zz);
        let inverse = form.try_inverse().unwrap_or_default();
        let shift = inverse * Vec3::new(x, y, z) / -2.0;
        let (stretch, level) = (self.power(1.0), 1.0 + shift.dot(&(form * shift)));
        Self::new(
            self.centre + stretch * shift,
            stretch * inverse * stretch * level,
        )
    }
}
