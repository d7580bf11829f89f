//! Endless ground.

use parry3d_f64::math::{Pose, Vector};

use super::{Bounds, Collider, Facet, Geometry, Ridges, Shape};
use crate::Vec3;

/// All that is below a level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HalfSpace {
    /// m
    pub level: f64,
}

impl Shape {
    /// All that is below z = `level`.
    pub fn half_space(level: f64) -> Self {
        Self::of([HalfSpace { level }])
    }
}

impl Geometry for HalfSpace {
    fn is_valid(&self) -> bool {
        self.level.is_finite()
    }

    fn bounds(&self) -> Bounds {
        let mut bounds = Bounds::around(Vec3::zeros(), f64::INFINITY);
        bounds.high.z = self.level;
        bounds
    }

    #[inline]
    fn distance(&self, point: Vec3) -> (f64, Vec3) {
        (point.z - self.level, Vec3::z())
    }

    fn is_flat_within(&self, _: Vec3, _: f64) -> bool {
        true
    }

    fn ridges(&self, _: &mut Ridges) {}

    fn collider(&self, take: Collider) {
        let half_space = parry3d_f64::shape::HalfSpace::new(Vector::Z);
        take(&half_space, Pose::from_translation(Vector::Z * self.level));
    }

    fn facets(&self, _: &mut Vec<Facet>) {}
}
