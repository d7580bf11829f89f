//! A box.

use parry3d_f64::math::Pose;

use super::{Bounds, Collider, Facet, Geometry, Ridges, Shape, rounded, vector};
use crate::Vec3;

/// A box along the axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cuboid {
    /// Its least corner.
    pub low: Vec3,
    /// Its greatest.
    pub high: Vec3,
}

impl Shape {
    /// A box with these three edges.
    pub fn cuboid(size: Vec3) -> Self {
        let (high, squares) = (size / 2.0, size.component_mul(&size));
        let moments = (Vec3::repeat(squares.sum()) - squares) / 12.0;
        Self::uniform([Cuboid { low: -high, high }], moments)
    }
}

impl Geometry for Cuboid {
    fn is_valid(&self) -> bool {
        self.bounds().is_finite() && self.low < self.high
    }

    fn bounds(&self) -> Bounds {
        Bounds {
            low: self.low,
            high: self.high,
        }
    }

    #[inline(always)]
    fn distance(&self, point: Vec3) -> (f64, Vec3) {
        // A ball on a table asks this several times in every leg, and it needs no root.
        let is_within = |axis: usize| (self.low[axis]..=self.high[axis]).contains(&point[axis]);
        if point.z > self.high.z && is_within(0) && is_within(1) {
            return (point.z - self.high.z, Vec3::z());
        }
        let clamped = |x: f64, low: f64, high: f64| {
            if x < low {
                low
            } else if x > high {
                high
            } else {
                x
            }
        };
        let offset = point - point.zip_zip_map(&self.low, &self.high, clamped);
        if offset != Vec3::zeros() {
            return rounded(offset, 0.0);
        }
        let (below, above) = (self.low - point, point - self.high);
        let (axis, distance) = below.sup(&above).argmax();
        let outward = if above[axis] >= below[axis] {
            1.0
        } else {
            -1.0
        };
        (distance, Vec3::ith(axis, outward))
    }

    fn is_flat_within(&self, point: Vec3, reach: f64) -> bool {
        let room = (point - self.low).inf(&(self.high - point));
        room.iter().filter(|&&room| room > reach).count() >= 2
    }

    fn ridges(&self, ridges: &mut Ridges) {
        let bounds = self.bounds();
        for (corner, step) in (0..8).flat_map(|corner| [1, 2, 4].map(|step| (corner, step))) {
            if corner & step == 0 {
                ridges.line(bounds.corner(corner), bounds.corner(corner | step), 0.0);
            }
        }
    }

    fn collider(&self, take: Collider) {
        let cuboid = parry3d_f64::shape::Cuboid::new(vector(self.high - self.low) / 2.0);
        let middle = vector(self.high + self.low) / 2.0;
        take(&cuboid, Pose::from_translation(middle));
    }

    fn facets(&self, facets: &mut Vec<Facet>) {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
            let [across, up] = [2 - side, 1 + side].map(|turn| 1 << ((axis + turn) % 3));
            let normal = Vec3::ith(axis, [-1.0, 1.0][side]);
            let [a, b, c, d] = [0, across, across | up, up]
                .map(|corner| [self.bounds().corner(corner | side << axis), normal]);
            facets.extend([[a, b, c], [a, c, d]]);
        }
    }
}
