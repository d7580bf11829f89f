//! The goal, the wall, and the verdict on a shot. Sizes are from IFAB Laws 1 and 13.

use super::Outcome;
use crate::Vec3;
use crate::physics::contact::{Material, Obstacle, Part, Shape, nearest_share};
use crate::physics::{Event, EventKind};

/// The size that Law 1 recommends, m.
pub const PITCH_LENGTH: f64 = 105.0;
/// Likewise.
pub const PITCH_WIDTH: f64 = 68.0;
/// Between the posts, m.
pub const GOAL_WIDTH: f64 = 7.32;
/// Under the bar, m.
pub const GOAL_HEIGHT: f64 = 2.44;
/// m. The goal line is as wide as the posts.
pub const POST_RADIUS: f64 = 0.06;
/// Half the width of a defender, who stands shoulder to shoulder with the next, m.
const BODY_RADIUS: f64 = 0.24;
const HEAD_RADIUS: f64 = 0.11;
/// A ball that stays this far from the wall, m, has no clearance to speak of.
const FARTHEST_CLEARANCE: f64 = 5.0;

/// The two posts and the bar.
pub fn woodwork() -> [Obstacle; 3] {
    let (x, z) = (GOAL_WIDTH / 2.0 + POST_RADIUS, GOAL_HEIGHT + POST_RADIUS);
    let corners = [[-x, 0.0], [-x, z], [x, z], [x, 0.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
    [0, 1, 2].map(|piece| Obstacle {
        part: Part::Woodwork,
        shape: Shape::Capsule {
            from: corners[piece],
            to: corners[piece + 1],
            radius: POST_RADIUS,
        },
        material: Material::WOODWORK,
    })
}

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
    pub fn obstacles(&self, ball: Vec3) -> Vec<Obstacle> {
        if ball.y > -1.0 {
            return Vec::new();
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
            [(feet, chest, BODY_RADIUS), (head, head, HEAD_RADIUS)].map(|(from, to, radius)| {
                Obstacle {
                    part: Part::Barrier,
                    shape: Shape::Capsule { from, to, radius },
                    material: Material::WALL,
                }
            })
        };
        (0..self.players).flat_map(defender).collect()
    }
}

/// Watches the ball for a goal.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Referee {
    /// The centre came through the mouth, or started in the goal.
    inside: bool,
    /// The whole ball has crossed the line.
    pub scored: bool,
    /// The keeper has parried it.
    pub saved: bool,
    /// The least gap between the ball and a defender, m, once it has come near.
    pub clearance: Option<f64>,
}

impl Referee {
    /// For a ball of `radius` that starts at `position`, by a goal that is `depth` deep.
    pub fn new(position: Vec3, radius: f64, depth: f64) -> Self {
        Self {
            inside: in_mouth(position + Vec3::z() * radius) && (0.0..depth).contains(&position.y),
            ..Self::default()
        }
    }

    /// Follows the centre of a ball of `radius` through one step.
    pub fn watch(&mut self, from: Vec3, to: Vec3, radius: f64, obstacles: &[Obstacle]) {
        let reach = radius + self.clearance.unwrap_or(FARTHEST_CLEARANCE) + (to - from).abs().sum();
        for defender in obstacles.iter().filter(|obstacle| {
            obstacle.part == Part::Barrier && obstacle.shape.is_within(reach, to)
        }) {
            // The point of this step that is nearest to the nearest point of the defender.
            let (distance, normal) = defender.shape.distance(to);
            let nearest = from.lerp(&to, nearest_share(from, to, to - normal * distance));
            let gap = (defender.shape.distance(nearest).0 - radius).max(0.0);
            self.clearance = Some(gap.min(self.clearance.unwrap_or(gap)));
        }
        if (from.y < 0.0) != (to.y < 0.0) {
            self.inside = from.y < 0.0 && in_mouth(from.lerp(&to, from.y / (from.y - to.y)));
        }
        self.scored |= self.inside && to.y > radius + POST_RADIUS;
    }

    /// The verdict so far. A miss is put down to the first thing that the ball hit.
    pub fn outcome(&self, events: &[Event]) -> Outcome {
        if self.scored {
            return Outcome::Goal;
        }
        if self.saved {
            return Outcome::Saved;
        }
        let blocked = events.iter().find_map(|event| match &event.kind {
            EventKind::Bounce(bounce) if bounce.part == Part::Barrier => Some(Outcome::Wall),
            EventKind::Bounce(bounce) if bounce.part == Part::Woodwork => Some(Outcome::Woodwork),
            _ => None,
        });
        let crossing = events
            .iter()
            .find(|event| event.kind == EventKind::GoalLine);
        blocked.unwrap_or(match crossing.map(|event| event.motion.position) {
            Some(place) if place.x.abs() >= GOAL_WIDTH / 2.0 || place.z < 0.0 => Outcome::Wide,
            Some(place) if place.z >= GOAL_HEIGHT => Outcome::Over,
            _ => Outcome::Short,
        })
    }
}

fn in_mouth(position: Vec3) -> bool {
    position.x.abs() < GOAL_WIDTH / 2.0 && (0.0..GOAL_HEIGHT).contains(&position.z)
}
