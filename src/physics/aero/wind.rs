//! The wind, by height and time.

use super::Noise;
use crate::Vec3;

/// Gusts across and along the ground are about twice as strong as vertical ones.
const GUST_SHAPE: Vec3 = Vec3::new(1.0, 1.0, 0.5);

/// A steady wind with a power-law profile, and gusts that are the same everywhere.
#[derive(Debug, Clone, PartialEq)]
pub struct Wind {
    /// m/s at `height`.
    pub steady: Vec3,
    /// m
    pub height: f64,
    /// The exponent of the profile; 0 is the same wind at every height.
    pub shear: f64,
    /// The standard deviation of each horizontal part, m/s.
    pub gust: f64,
    /// The course of the gusts.
    pub noise: Noise,
}

impl Wind {
    /// The wind `z` metres up, without its gusts.
    pub fn mean(&self, z: f64) -> Vec3 {
        self.steady * self.profile(z)
    }

    /// The wind `z` metres up at time `t`.
    pub fn at(&self, z: f64, t: f64) -> Vec3 {
        if self.gust == 0.0 {
            return self.mean(z);
        }
        (self.steady + self.noise.at(t).component_mul(&GUST_SHAPE) * self.gust) * self.profile(z)
    }

    fn profile(&self, z: f64) -> f64 {
        if self.shear == 0.0 {
            1.0
        } else {
            (z.max(0.0) / self.height).powf(self.shear)
        }
    }
}

/// A calm.
impl Default for Wind {
    fn default() -> Self {
        Self {
            steady: Vec3::zeros(),
            height: 2.0,
            shear: 0.0,
            gust: 0.0,
            noise: Noise::default(),
        }
    }
}
