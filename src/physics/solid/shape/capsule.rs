//! A capsule, and the sphere that is one of no length.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use nalgebra::UnitQuaternion;
use parry3d_f64::math::Pose;

use super::{Bounds, Collider, Facet, Geometry, Ridges, Shape, arc, revolve, rounded, vector};
use crate::Vec3;
use crate::physics::nearest_share;

/// All that is within `radius` of a segment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capsule {
    /// One end of the axis.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// m
    pub radius: f64,
}

impl Shape {
    /// A sphere.
    pub fn sphere(radius: f64) -> Self {
        Self::capsule(radius, 0.0)
    }

    /// A capsule along z, with this `length` between the centres of its caps.
    pub fn capsule(radius: f64, length: f64) -> Self {
        let (to, square) = (Vec3::z() * (length / 2.0), radius * radius);
        let in_caps = radius / (radius + 0.75 * length);
        let mixed = |cylinder: f64, caps: f64| cylinder + (caps - cylinder) * in_caps;
        let across = mixed(
            square / 4.0 + length * length / 12.0,
            0.4 * square + length * (length / 4.0 + 0.375 * radius),
        );
        let from = -to;
        Self::uniform(
            [Capsule { from, to, radius }],
            Vec3::new(across, across, mixed(square / 2.0, 0.4 * square)),
        )
    }
}

impl Capsule {
    /// A sphere.
    pub fn sphere(centre: Vec3, radius: f64) -> Self {
        Self {
            from: centre,
            to: centre,
            radius,
        }
    }
}

impl Geometry for Capsule {
    fn is_valid(&self) -> bool {
        self.radius > 0.0 && ((self.from + self.to).sum() + self.radius).is_finite()
    }

    fn bounds(&self) -> Bounds {
        Bounds::of([self.from, self.to]).grown(self.radius)
    }

    #[inline]
    fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let share = nearest_share(self.from, self.to, point);
        rounded(point - self.from.lerp(&self.to, share), self.radius)
    }

    fn ridges(&self, ridges: &mut Ridges) {
        ridges.line(self.from, self.to, self.radius);
    }

    fn collider(&self, take: Collider) {
        use parry3d_f64::shape;
        let (from, to) = (vector(self.from), vector(self.to));
        if from == to {
            take(&shape::Ball::new(self.radius), Pose::from_translation(from));
        } else {
            take(&shape::Capsule::new(from, to, self.radius), Pose::IDENTITY);
        }
    }

    fn facets(&self, facets: &mut Vec<Facet>) {
        let (axis, first) = (self.to - self.from, facets.len());
        let profile: Vec<_> = arc([0.0; 2], self.radius, [-FRAC_PI_2, 0.0])
            .chain(arc([0.0, axis.norm()], self.radius, [0.0, FRAC_PI_2]))
            .collect();
        revolve(&profile, [0.0, TAU], facets);
        let turn = UnitQuaternion::rotation_between(&Vec3::z(), &axis)
            .unwrap_or_else(|| UnitQuaternion::new(Vec3::x() * PI));
        for [point, normal] in facets[first..].iter_mut().flatten() {
            (*point, *normal) = (self.from + turn * *point, turn * *normal);
        }
    }
}
