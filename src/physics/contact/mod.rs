//! The solid things that a ball can hit.

mod material;
mod sphere;

pub use material::{Bed, Material};
pub(crate) use sphere::{GRIP, Sphere};

use crate::Vec3;

/// The outline of an obstacle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// All that is below a level.
    Ground {
        /// m
        level: f64,
    },
    /// A box along the axes.
    Block {
        /// Its least corner.
        low: Vec3,
        /// Its greatest.
        high: Vec3,
    },
    /// A sheet in the plane y = 0, from z = 0 up to a top that rises straight from the middle.
    Curtain {
        /// m
        half_width: f64,
        /// In the middle and at the ends, m.
        top: [f64; 2],
    },
    /// All that is within `radius` of a segment. With both ends alike it is a sphere.
    Capsule {
        /// One end of the axis.
        from: Vec3,
        /// The other.
        to: Vec3,
        /// m
        radius: f64,
    },
}

impl Shape {
    /// A quick test that is true whenever `point` is within `reach` of the surface.
    pub(crate) fn is_within(&self, reach: f64, point: Vec3) -> bool {
        match *self {
            Self::Ground { level } => point.z < level + reach,
            Self::Block { low, high } => (0..3)
                .all(|axis| low[axis] - reach < point[axis] && point[axis] < high[axis] + reach),
            Self::Curtain { .. } => point.y.abs() < reach,
            Self::Capsule { from, to, radius } => {
                let in_span = |axis: usize| {
                    let middle = (from[axis] + to[axis]) / 2.0;
                    (point[axis] - middle).abs() < (from[axis] - middle).abs() + radius + reach
                };
                in_span(1) && in_span(0) && in_span(2)
            }
        }
    }

    /// The distance from the surface to `point`, at most 0 inside, and the outward normal.
    pub fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let (nearest, radius) = match *self {
            Self::Ground { level } => return (point.z - level, Vec3::z()),
            Self::Block { low, high } => (point.sup(&low).inf(&high), 0.0),
            Self::Curtain {
                half_width,
                top: [middle, end],
            } => {
                let x = point.x.clamp(-half_width, half_width);
                (
                    Vec3::new(
                        x,
                        0.0,
                        point
                            .z
                            .clamp(0.0, middle + (end - middle) * x.abs() / half_width),
                    ),
                    0.0,
                )
            }
            Self::Capsule { from, to, radius } => {
                (from.lerp(&to, nearest_share(from, to, point)), radius)
            }
        };
        let offset = point - nearest;
        let length = offset.norm();
        (
            length - radius,
            if length > 0.0 {
                offset / length
            } else {
                Vec3::z()
            },
        )
    }
}

/// How far along a segment, from 0 to 1, it comes nearest to `point`.
pub(crate) fn nearest_share(from: Vec3, to: Vec3, point: Vec3) -> f64 {
    let axis = to - from;
    ((point - from).dot(&axis) / axis.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// What an obstacle belongs to. A ball that touches two pieces of one part makes one bounce.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The playing surface.
    Ground,
    /// Posts and bar.
    Woodwork,
    /// The defenders, a court's net, or the cushions.
    Barrier,
    /// What a table stands on.
    Floor,
    /// A foot, a head, a cue or a racket.
    Striker,
}

impl Part {
    pub(crate) const COUNT: usize = 5;
}

/// One solid piece of a venue.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Obstacle {
    /// What it belongs to.
    pub part: Part,
    /// Where it is.
    pub shape: Shape,
    /// What it is made of.
    pub material: Material,
}

/// A contact force, N, as an instrument would read it. Skin and twine land node by node, and
/// the filter keeps the peak of those impulses from depending on the step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct ForcePlate(pub Vec3);

impl ForcePlate {
    /// s
    pub const TIME_CONSTANT: f64 = 0.25e-3;

    /// Takes the `impulse` of a step of `dt`.
    pub fn read(&mut self, impulse: Vec3, dt: f64) {
        self.0 += (impulse - self.0 * dt) / (Self::TIME_CONSTANT + dt / 2.0).max(dt);
        if self.0.norm_squared() < 1e-12 {
            self.0 = Vec3::zeros();
        }
    }
}
