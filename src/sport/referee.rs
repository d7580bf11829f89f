//! Watches the launched ball for a goal.

use super::venue::pitch::{Goal, POST_RADIUS};
use super::{GOAL_LINE, Outcome, Part};
use crate::Vec3;
use crate::physics::solid::{Bounds, Convex};
use crate::physics::{Event, EventKind, Shape, nearest_share};

/// A ball that stays this far from the wall, m, has no clearance to speak of.
const FARTHEST_CLEARANCE: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Referee {
    goal: Goal,
    /// Of the ball, m.
    radius: f64,
    /// Round the wall.
    wall: Option<Bounds>,
    /// The centre came through the mouth, or started in the goal.
    inside: bool,
    /// The whole ball has crossed the line.
    scored: bool,
    /// The least gap between the ball and a defender, m, once it has come near.
    pub clearance: Option<f64>,
}

impl Referee {
    /// For a ball of `radius` that starts at `position`.
    pub fn new(goal: Goal, wall: Option<&Shape>, position: Vec3, radius: f64) -> Self {
        Self {
            goal,
            radius,
            wall: wall.map(Shape::bounds),
            inside: goal.has_in_mouth(position + Vec3::z() * radius)
                && (0.0..goal.depth).contains(&position.y),
            scored: false,
            clearance: None,
        }
    }

    /// Follows the ball's centre through one step, past these `defenders`.
    pub fn watch(&mut self, from: Vec3, to: Vec3, defenders: &[Convex]) {
        let reach =
            self.radius + self.clearance.unwrap_or(FARTHEST_CLEARANCE) + (to - from).abs().sum();
        if self
            .wall
            .is_some_and(|wall| wall.overlaps(&Bounds::around(to, reach)))
        {
            for defender in defenders {
                // The point of this step that is nearest to the nearest point of the defender.
                let (distance, normal) = defender.distance_to(to);
                if distance < reach || self.clearance.is_none() {
                    let nearest = from.lerp(&to, nearest_share(from, to, to - normal * distance));
                    let gap = (defender.distance_to(nearest).0 - self.radius).max(0.0);
                    self.clearance = Some(gap.min(self.clearance.unwrap_or(gap)));
                }
            }
        }
        if (from.y < 0.0) != (to.y < 0.0) {
            self.inside = from.y < 0.0
                && self
                    .goal
                    .has_in_mouth(from.lerp(&to, from.y / (from.y - to.y)));
        }
        self.scored |= self.inside && to.y > self.radius + POST_RADIUS;
    }

    /// The verdict so far. A miss is put down to the first thing in the ball's way.
    pub fn outcome(&self, events: &[Event]) -> Outcome {
        let own = || events.iter().filter(|event| event.ball == 0);
        if self.scored {
            return Outcome::Goal;
        }
        if own().any(|event| Part::touched_in(event) == Some(Part::Keeper)) {
            return Outcome::Saved;
        }
        let crossing = own().find(|event| event.kind.name() == GOAL_LINE);
        let blocked = own().find_map(|event| match (Part::touched_in(event), &event.kind) {
            (Some(Part::Wall), _) => Some(Outcome::Wall),
            (Some(Part::Woodwork), _) => Some(Outcome::Woodwork),
            (None, EventKind::Bounce(_) | EventKind::Net(_)) if crossing.is_none() => {
                Some(Outcome::Wall)
            }
            _ => None,
        });
        blocked.unwrap_or(match crossing.map(|event| event.motion.position) {
            Some(place) if place.x.abs() >= self.goal.width / 2.0 || place.z < 0.0 => Outcome::Wide,
            Some(place) if place.z >= self.goal.height => Outcome::Over,
            _ => Outcome::Short,
        })
    }
}
