//! A ring, cut into sectors so short that each is as good as convex.

use std::f64::consts::{PI, TAU};

use super::{
    Bounds, Capsule, Collider, Facet, Geometry, Ridges, Shape, arc, bearing, revolve, rounded,
};
use crate::Vec3;

/// How far a sector may bow from its chord, m. Balls meet the true ring, and solids the chords.
const MOST_BOW: f64 = 3e-4;
/// The fewest sectors, and the most.
const SECTORS: [f64; 2] = [16.0, 2000.0];

/// A part of a torus round z.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RingSector {
    /// The ends of the bar's axis, anticlockwise, and the bar's radius.
    chord: Capsule,
    /// To the bar's axis, m.
    radius: f64,
}

impl Shape {
    /// A torus round z, with this `radius` to the axis of its bar.
    pub fn ring(radius: f64, bar_radius: f64) -> Self {
        let count = (PI * (radius / (2.0 * MOST_BOW)).sqrt()).max(SECTORS[0]);
        let count = 4 * (count.min(SECTORS[1]) / 4.0).ceil() as usize;
        let end = |index: usize| bearing(TAU * index as f64 / count as f64) * radius;
        let sector = |index: usize| RingSector {
            chord: Capsule {
                from: end(index),
                to: end((index + 1) % count),
                radius: bar_radius,
            },
            radius,
        };
        let (major, minor) = (radius * radius, bar_radius * bar_radius);
        let across = major / 2.0 + 0.625 * minor;
        let moments = Vec3::new(across, across, major + 0.75 * minor);
        Self::uniform((0..count).map(sector), moments)
    }
}

impl Geometry for RingSector {
    fn is_valid(&self) -> bool {
        self.radius > 0.0 && self.chord.is_valid()
    }

    fn bounds(&self) -> Bounds {
        let middle = (self.chord.from + self.chord.to) / 2.0;
        self.chord.bounds().grown(self.radius - middle.norm())
    }

    fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let Capsule { from, to, radius } = self.chord;
        let is_beside = from.cross(&point).z > 0.0 && point.cross(&to).z > 0.0;
        let nearest = if is_beside {
            point.xy().push(0.0).normalize() * self.radius
        } else if point.dot(&from) > point.dot(&to) {
            from
        } else {
            to
        };
        rounded(point - nearest, radius)
    }

    fn ridges(&self, ridges: &mut Ridges) {
        let (Capsule { from, to, radius }, ring) = (self.chord, self.radius);
        let length = (to - from).norm();
        let nearest = crate::physics::nearest_share(from, to, ridges.centre) * length;
        ridges.curve(length, nearest, radius, |share| {
            from.lerp(&to, share).normalize() * ring
        });
    }

    fn collider(&self, take: Collider) {
        self.chord.collider(take);
    }

    fn facets(&self, facets: &mut Vec<Facet>) {
        let Capsule { from, to, radius } = self.chord;
        let profile: Vec<_> = arc([self.radius, 0.0], radius, [-PI, PI]).collect();
        revolve(&profile, [from.y.atan2(from.x), from.angle(&to)], facets);
    }
}
