//! A foot or a head: a free solid that the player holds up, and that hits the ball once.

use nalgebra::UnitQuaternion;

use super::Part;
use crate::Vec3;
use crate::physics::{Free, Material, Mobility, Mount, Shape, Solid};

/// Between the striker and the ball at the start, m.
const START_GAP: f64 = 0.002;
/// Between the centres of an instep's two caps, m. Fitted to a measured kick, with its mass and radius.
const FOOT_LENGTH: f64 = 0.12;
/// The leg keeps a foot from turning, as this moment of inertia would, kg·m².
const LOCKED_ANKLE: f64 = 1e6;
/// A neck holds the head this share of its radius below its centre. Assumed, as are the next two.
const NECK_DEPTH: f64 = 0.6;
/// Its stiffness against a shift of that joint over that against a turn, 1/m²: a lever of 0.1 m.
const NECK_SHIFT_STIFFNESS: f64 = 100.0;
/// Its damping over its stiffness, s.
const NECK_DAMPING_TIME: f64 = 0.01;

/// A foot or a head.
#[derive(Debug, Clone, PartialEq)]
pub struct Striker {
    /// Which.
    pub part: Part,
    /// The part of the body's mass that takes part in the contact, kg.
    pub mass: f64,
    /// Of its face, m.
    pub radius: f64,
    /// On the ball.
    pub friction: f64,
    /// The unit vector along which it comes.
    pub heading: Vec3,
    /// The one that is square to that, and upward.
    pub up: Vec3,
    /// m/s
    pub speed: f64,
    /// Of its path from the ball's centre, square to the heading, m.
    pub offset: Vec3,
    /// Of a head's neck, N·m/rad; `None` leaves it free.
    pub neck_stiffness: Option<f64>,
}

impl Striker {
    /// Just short of a ball of `radius` at `ball`.
    pub fn solid(&self, ball: Vec3, radius: f64) -> Solid {
        let is_foot = self.part == Part::Foot;
        let shape = Shape::capsule(self.radius, if is_foot { FOOT_LENGTH } else { 0.0 });
        let axes = [self.heading.cross(&self.up), self.heading, self.up];
        let orientation = UnitQuaternion::from_basis_unchecked(&axes);
        let off_axis = shape.distance(orientation.inverse() * -self.offset).0 + self.radius;
        let reach = radius + self.radius + START_GAP;
        let back = (reach * reach - off_axis * off_axis).max(0.0).sqrt();
        let velocity = self.heading * self.speed;
        let neck = |stiffness: f64| Mount {
            anchor: Vec3::z() * (-NECK_DEPTH * self.radius),
            stiffness: stiffness * NECK_SHIFT_STIFFNESS,
            damping: stiffness * NECK_SHIFT_STIFFNESS * NECK_DAMPING_TIME,
            turning_stiffness: stiffness,
            turning_damping: stiffness * NECK_DAMPING_TIME,
            velocity,
        };
        let material = Material {
            name: self.part.word(),
            friction: self.friction,
            rolling: 0.0,
            ..Material::STEEL
        };
        Solid {
            position: ball + self.offset - self.heading * back,
            orientation,
            velocity,
            mobility: Mobility::Free(Free {
                mass: self.mass,
                inertia: is_foot.then(|| Vec3::repeat(LOCKED_ANKLE)),
                mount: self.neck_stiffness.filter(|_| !is_foot).map(neck),
                is_held: true,
            }),
            ..Solid::named(self.part.name(), shape, material)
        }
    }
}
