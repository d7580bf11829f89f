//! A foot or a head: a free mass that hits the ball once.

use super::contact::{Material, Obstacle, Part, Shape};
use crate::Vec3;

/// Between the striker and the ball at the start, m.
const START_GAP: f64 = 0.002;

/// A capsule that moves without turning. The player holds it up, so it does not fall.
#[derive(Debug, Clone, PartialEq)]
pub struct Striker {
    /// The part of the body's mass that takes part in the contact, kg.
    pub mass: f64,
    /// m
    pub radius: f64,
    /// From its middle to one end of its axis, m; zero for a sphere.
    pub half_axis: Vec3,
    /// Its name and its friction.
    pub material: Material,
    /// The unit vector along which it comes.
    pub heading: Vec3,
    /// m/s
    pub speed: f64,
    /// Of its path from the ball's centre, square to the heading, m.
    pub offset: Vec3,
}

/// Where a [`Striker`] is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Swing {
    pub position: Vec3,
    pub velocity: Vec3,
    /// False once it has struck: it follows through without meeting the ball again.
    pub armed: bool,
}

impl Striker {
    /// Places it just short of a ball of `radius` at `ball`.
    pub(crate) fn start(&self, ball: Vec3, radius: f64) -> Swing {
        let level = Swing {
            position: ball + self.offset,
            velocity: self.heading * self.speed,
            armed: true,
        };
        let off_axis = self.obstacle(&level).shape.distance(ball).0 + self.radius;
        let reach = radius + self.radius + START_GAP;
        let back = (reach * reach - off_axis * off_axis).max(0.0).sqrt();
        Swing {
            position: level.position - self.heading * back,
            ..level
        }
    }

    pub(crate) fn obstacle(&self, swing: &Swing) -> Obstacle {
        let (from, to) = (
            swing.position - self.half_axis,
            swing.position + self.half_axis,
        );
        Obstacle {
            part: Part::Striker,
            shape: Shape::Capsule {
                from,
                to,
                radius: self.radius,
            },
            material: self.material,
        }
    }

    pub(crate) fn energy(&self, swing: &Swing) -> f64 {
        0.5 * self.mass * swing.velocity.norm_squared()
    }
}
