//! A football pitch and its goal. Sizes are from IFAB Law 1.

use super::{Layout, OPEN};
use crate::Vec3;
use crate::physics::solid::Capsule;
use crate::physics::{Blueprint, Gate, NetSpec, Outline, Shape, Solid, Twine};
use crate::sport::{GOAL_LINE, Ground, Part, surfaces};

/// The length that Law 1 recommends, m.
pub const PITCH_LENGTH: f64 = 105.0;
/// The width that it recommends, m.
pub const PITCH_WIDTH: f64 = 68.0;
/// m. The goal line is as wide as the posts.
pub const POST_RADIUS: f64 = 0.06;

pub(super) const PITCH: Layout = Layout {
    ground: Ground::MatchGrass,
    furnish: |_, goal, blueprint| goal.erect(blueprint),
    ..OPEN
};

/// A goal on the line y = 0, which is entered along +y.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Goal {
    /// Between the posts, m.
    pub width: f64,
    /// Under the bar, m.
    pub height: f64,
    /// From the line to the back, m.
    pub depth: f64,
    /// Of its net; `None` leaves that out.
    pub twine: Option<Twine>,
}

impl Goal {
    /// Whether a point is between the posts and under the bar, as seen along y.
    pub fn has_in_mouth(&self, point: Vec3) -> bool {
        point.x.abs() < self.width / 2.0 && (0.0..self.height).contains(&point.z)
    }

    fn erect(&self, blueprint: &mut Blueprint) {
        let (x, z) = (self.width / 2.0 + POST_RADIUS, self.height + POST_RADIUS);
        let corners = [[-x, 0.0], [-x, z], [x, z], [x, 0.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
        let bars = [0, 1, 2].map(|bar| Capsule {
            from: corners[bar],
            to: corners[bar + 1],
            radius: POST_RADIUS,
        });
        blueprint.add_solid(Solid::named(
            Part::Woodwork.name(),
            Shape::of(bars),
            surfaces::WOODWORK,
        ));
        blueprint.nets.extend(self.twine.map(|twine| NetSpec {
            name: Part::Goal.name(),
            outline: Outline::Cage {
                size: Vec3::new(self.width, self.depth, self.height),
            },
            twine,
        }));
        blueprint.environment.gates.push(Gate {
            name: GOAL_LINE,
            normal: Vec3::y(),
            offset: 0.0,
        });
    }
}
