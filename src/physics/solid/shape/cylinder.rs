//! A cylinder with flat ends.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use parry3d_f64::math::{Pose, Rotation};

use super::{Bounds, Collider, Facet, Geometry, Ridges, Shape, bearing, revolve, rounded, vector};
use crate::Vec3;

/// A cylinder along z.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cylinder {
    /// Of its axis.
    pub middle: Vec3,
    /// m
    pub radius: f64,
    /// m
    pub half_length: f64,
}

impl Shape {
    /// A cylinder along z.
    pub fn cylinder(radius: f64, length: f64) -> Self {
        let cylinder = Cylinder {
            middle: Vec3::zeros(),
            radius,
            half_length: length / 2.0,
        };
        let across = radius * radius / 4.0 + length * length / 12.0;
        Self::uniform([cylinder], Vec3::new(across, across, radius * radius / 2.0))
    }
}

impl Geometry for Cylinder {
    fn is_valid(&self) -> bool {
        self.radius > 0.0 && self.half_length > 0.0 && self.bounds().is_finite()
    }

    fn bounds(&self) -> Bounds {
        let half = Vec3::new(self.radius, self.radius, self.half_length);
        Bounds {
            low: self.middle - half,
            high: self.middle + half,
        }
    }

    fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let offset = point - self.middle;
        let outward = (offset.xy().push(0.0).try_normalize(0.0)).unwrap_or(Vec3::x());
        let endward = Vec3::z() * offset.z.signum();
        let past_side = offset.dot(&outward) - self.radius;
        let past_end = offset.z.abs() - self.half_length;
        if past_side > 0.0 && past_end > 0.0 {
            rounded(outward * past_side + endward * past_end, 0.0)
        } else if past_side > past_end {
            (past_side, outward)
        } else {
            (past_end, endward)
        }
    }

    fn ridges(&self, ridges: &mut Ridges) {
        let ends = [-1.0, 1.0].map(|end| self.middle + Vec3::z() * (end * self.half_length));
        let toward = ridges.centre - self.middle;
        // Each rim starts on the far side, at a whole quarter, so its spheres seldom move.
        let angle = toward.y.atan2(toward.x);
        let first = (angle / FRAC_PI_2).round() * FRAC_PI_2 - PI;
        for end in ends {
            let nearest = (angle - first) * self.radius;
            ridges.curve(TAU * self.radius, nearest, 0.0, |share| {
                end + bearing(first + TAU * share) * self.radius
            });
        }
        if self.half_length > self.radius {
            let inset = Vec3::z() * self.radius;
            ridges.line(ends[0] + inset, ends[1] - inset, self.radius);
        }
    }

    fn collider(&self, take: Collider) {
        // The library's cylinder is along y.
        let pose = Pose::from_parts(vector(self.middle), Rotation::from_rotation_x(FRAC_PI_2));
        let cylinder = parry3d_f64::shape::Cylinder::new(self.half_length, self.radius);
        take(&cylinder, pose);
    }

    fn facets(&self, facets: &mut Vec<Facet>) {
        let (radius, top, first) = (self.radius, self.half_length, facets.len());
        let profile = [
            [0.0, -top, 0.0, -1.0],
            [radius, -top, 0.0, -1.0],
            [radius, -top, 1.0, 0.0],
            [radius, top, 1.0, 0.0],
            [radius, top, 0.0, 1.0],
            [0.0, top, 0.0, 1.0],
        ];
        revolve(&profile, [0.0, TAU], facets);
        (facets[first..].iter_mut().flatten()).for_each(|[point, _]| *point += self.middle);
    }
}
