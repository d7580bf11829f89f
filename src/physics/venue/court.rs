//! A tennis court and a table-tennis table: two halves and a net. Sizes are from the ITF's
//! Rule 1 and the ITTF's Laws 2.1 and 2.2.

use super::Outcome;
use crate::Vec3;
use crate::physics::contact::{Material, Obstacle, Part, Shape};
use crate::physics::{Event, EventKind, Motion};

/// From the net to a tennis court's service line, m.
pub const SERVICE_LINE: f64 = 6.40;
/// The width of the centre service line, m. It belongs to the boxes on both sides of it.
pub const CENTRE_LINE_WIDTH: f64 = 0.05;

/// The lines and the net.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Court {
    /// Half the width and half the length, to the outside of the lines, m.
    pub half_size: [f64; 2],
    /// From the middle to a post, m.
    pub post: f64,
    /// In the middle and at the posts, m.
    pub net_height: [f64; 2],
    /// Of the cord along the net's top, m. Assumed.
    pub cord_radius: f64,
    /// Whether a serve bounces on the server's half first.
    pub is_table: bool,
}

impl Court {
    /// For singles.
    pub const TENNIS: Self = Self {
        half_size: [4.115, 11.885],
        post: 4.115 + 0.914,
        net_height: [0.914, 1.07],
        cord_radius: 0.01,
        is_table: false,
    };
    /// The table.
    pub const TABLE_TENNIS: Self = Self {
        half_size: [0.7625, 1.37],
        post: 0.7625 + 0.1525,
        net_height: [0.1525; 2],
        cord_radius: 0.002,
        is_table: true,
    };

    /// The mesh, which deadens a ball, and the cord and posts, which turn it.
    pub fn net(self) -> [Obstacle; 5] {
        let [middle, end] = self.net_height.map(|height| height - self.cord_radius);
        let piece = |shape, material| Obstacle {
            part: Part::Barrier,
            shape,
            material,
        };
        let corners = [
            [-self.post, 0.0],
            [-self.post, end],
            [0.0, middle],
            [self.post, end],
            [self.post, 0.0],
        ]
        .map(|[x, z]| Vec3::new(x, 0.0, z));
        let rod = |first: usize| {
            piece(
                Shape::Capsule {
                    from: corners[first],
                    to: corners[first + 1],
                    radius: self.cord_radius,
                },
                Material::CORD,
            )
        };
        let mesh = Shape::Curtain {
            half_width: self.post,
            top: [middle, end],
        };
        [
            piece(mesh, Material::NETTING),
            rod(0),
            rod(1),
            rod(2),
            rod(3),
        ]
    }

    /// Whether a ball that bounces on the playing surface at `place` is in.
    pub fn holds(&self, place: Vec3) -> bool {
        // A table's edge is in, and its side is not.
        if self.is_table {
            return place.z > 0.0;
        }
        place.x.abs() <= self.half_size[0] && place.y.abs() <= self.half_size[1]
    }

    /// Whether a ball is above the playing surface or travelling toward it, as seen from above.
    pub fn is_ahead_of(&self, ball: &Motion) -> bool {
        // The times between which it is within the lines along each axis in turn.
        let (mut from, mut until) = (0.0, f64::INFINITY);
        for (axis, half) in self.half_size.into_iter().enumerate() {
            let [first, second] =
                [-half, half].map(|line| (line - ball.position[axis]) / ball.velocity[axis]);
            (from, until) = (first.min(second).max(from), first.max(second).min(until));
        }
        from < until && ball.position.z > 0.0
    }

    /// The verdict on a stroke from `start`, once there is one.
    pub fn outcome<'a>(
        &self,
        start: Vec3,
        events: impl Iterator<Item = &'a Event>,
    ) -> Option<Outcome> {
        let (mut touched_net, mut served) = (false, false);
        for event in events.filter(|event| event.ball == 0) {
            let EventKind::Bounce(bounce) = &event.kind else {
                continue;
            };
            let place = event.motion.position;
            let is_across = (place.y < 0.0) != (start.y < 0.0);
            let is_in = bounce.part == Part::Ground && self.holds(place);
            match bounce.part {
                Part::Striker => {}
                Part::Barrier => touched_net = true,
                _ if touched_net && !is_across => return Some(Outcome::Net),
                _ if !is_in => return Some(Outcome::Out),
                _ if is_across && served => {
                    return Some(if touched_net {
                        Outcome::Let
                    } else {
                        Outcome::Serve
                    });
                }
                _ if is_across => return Some(Outcome::In),
                _ if self.is_table && !served => served = true,
                _ => return Some(Outcome::Short),
            }
        }
        None
    }
}
