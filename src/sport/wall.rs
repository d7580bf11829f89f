//! The defenders at a free kick (IFAB Law 13).

use super::{Part, surfaces};
use crate::Vec3;
use crate::physics::solid::Capsule;
use crate::physics::{Shape, Solid};

/// Half the width of a defender, who stands shoulder to shoulder with the next, m.
const BODY_RADIUS: f64 = 0.24;
const HEAD_RADIUS: f64 = 0.11;

/// A row of defenders across the line from the ball to the middle of the goal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wall {
    /// How many.
    pub players: u32,
    /// From the ball, m.
    pub distance: f64,
    /// Of the wall's middle from that line, m, to the kicker's right.
    pub offset: f64,
    /// To the top of the head, m.
    pub height: f64,
}

impl Wall {
    /// A body and a head for each defender, against a kick from `ball`. Where the goal is
    /// nearer than the wall's distance they stand on the goal line, and within a metre of
    /// the line, or behind it, there is no wall.
    pub fn solid(&self, ball: Vec3) -> Option<Solid> {
        if ball.y > -1.0 || self.players == 0 {
            return None;
        }
        let spot = Vec3::new(ball.x, ball.y, 0.0);
        let ahead = -spot.normalize();
        let right = ahead.cross(&Vec3::z());
        let middle = spot + ahead * self.distance.min(spot.norm()) + right * self.offset;
        let defender = |index: u32| {
            let places_from_middle = f64::from(index) - f64::from(self.players - 1) / 2.0;
            let mut feet = middle + right * (2.0 * BODY_RADIUS * places_from_middle);
            feet.y = feet.y.min(-BODY_RADIUS);
            let head = feet + Vec3::z() * (self.height - HEAD_RADIUS);
            let chest = head - Vec3::z() * (0.8 * HEAD_RADIUS + BODY_RADIUS);
            let body = Capsule {
                from: feet,
                to: chest,
                radius: BODY_RADIUS,
            };
            [body, Capsule::sphere(head, HEAD_RADIUS)]
        };
        let shape = Shape::of((0..self.players).flat_map(defender));
        Some(Solid::named(Part::Wall.name(), shape, surfaces::WALL))
    }
}
