//! A tennis court and a table-tennis table: two halves and a net. Sizes are from the ITF's
//! Rule 1 and the ITTF's Laws 2.1 and 2.2.

use super::{Layout, OPEN};
use crate::Vec3;
use crate::physics::solid::{Capsule, Triangle};
use crate::physics::{
    Blueprint, Event, EventKind, Motion, NetSpec, Outline, Shape, Solid, Tied, Twine,
};
use crate::sport::{Ground, Outcome, Part, Preset, surfaces};

pub(super) const TENNIS: Layout = Layout {
    ball: Preset::Tennis,
    ground: Ground::Hard,
    start: -11.885,
    court: Some(Court::TENNIS),
    furnish: |layout, _, blueprint| {
        layout
            .court
            .iter()
            .for_each(|court| court.put_up_net(blueprint))
    },
    ..OPEN
};

pub(super) const TABLE_TENNIS: Layout = Layout {
    ball: Preset::TableTennis,
    ground: Ground::Table,
    start: -1.2,
    table_top: Some(Court::TABLE_TENNIS.half_size),
    court: Some(Court::TABLE_TENNIS),
    ..TENNIS
};

/// From the net to a tennis court's service line, m.
pub const SERVICE_LINE: f64 = 6.40;
/// The width of the centre service line, m. It belongs to the boxes on both sides of it.
pub const CENTRE_LINE_WIDTH: f64 = 0.05;

/// A cloth net's slack, its EA over its twine's mass, N·m/kg, and the time in which its knots tighten, s.
/// Assumed, and chosen so that a ball drops at its foot.
const CLOTH_SLACK: f64 = 0.04;
const CLOTH_STIFFNESS: f64 = 5e5;
const CLOTH_CREEP_TIME: f64 = 0.4;
/// Of the hem of a net that hangs to the ground, kg/m. Assumed.
const HEM_MASS: f64 = 1.0;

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
    /// The side of the net's cells, m, and its twine's diameter, m, and mass, kg/m. Assumed.
    pub netting: [f64; 3],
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
        netting: [0.045, 0.003, 0.004],
        is_table: false,
    };
    /// The table.
    pub const TABLE_TENNIS: Self = Self {
        half_size: [0.7625, 1.37],
        post: 0.7625 + 0.1525,
        net_height: [0.1525; 2],
        cord_radius: 0.002,
        netting: [0.012, 0.0006, 0.0003],
        is_table: true,
    };

    /// The foot and the top of the left post, the top and the foot of the net's middle, and the
    /// top and the foot of the right post. The tops are on the cord's axis.
    pub fn net_corners(self) -> [Vec3; 6] {
        let [middle, end] = self.net_height.map(|height| height - self.cord_radius);
        let post = self.post;
        [
            [-post, 0.0],
            [-post, end],
            [0.0, middle],
            [0.0, 0.0],
            [post, end],
            [post, 0.0],
        ]
        .map(|[x, z]| Vec3::new(x, 0.0, z))
    }

    /// Where a soft ball is in play, the net is cloth that hangs from its cord. Otherwise it is
    /// a sheet that deadens a ball, under a cord that turns it.
    fn put_up_net(self, blueprint: &mut Blueprint) {
        let [left_foot, left, middle, foot, right, right_foot] = self.net_corners();
        let name = Part::Net.name();
        if blueprint
            .balls
            .iter()
            .any(|launch| launch.ball.soft().is_some())
        {
            let [mesh_size, diameter, mass] = self.netting;
            let twine = Twine {
                mesh_size,
                diameter,
                mass,
                slack: CLOTH_SLACK,
                stiffness: CLOTH_STIFFNESS * mass,
                creep_time: CLOTH_CREEP_TIME,
                ground_line: (!self.is_table).then_some(HEM_MASS),
                friction: surfaces::NETTING.friction,
                ..Twine::default()
            };
            blueprint.add_net(NetSpec {
                name,
                outline: Outline::Panel {
                    corners: [left, right, right_foot, left_foot],
                    tied: if self.is_table {
                        Tied::Edges
                    } else {
                        Tied::Top
                    },
                    dip: left.z - middle.z,
                },
                twine,
            });
            return;
        }
        let halves = [
            [left, middle, foot, left_foot],
            [middle, right, right_foot, foot],
        ];
        let sheet = halves
            .into_iter()
            .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        let rods = [
            [left_foot, left],
            [left, middle],
            [middle, right],
            [right, right_foot],
        ];
        let rods = rods.map(|[from, to]| Capsule {
            from,
            to,
            radius: self.cord_radius,
        });
        blueprint.solids.extend([
            Solid::named(
                name,
                Shape::of(sheet.flat_map(Triangle::new)),
                surfaces::NETTING,
            ),
            Solid::named(name, Shape::of(rods), surfaces::CORD),
        ]);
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
    pub fn outcome(&self, start: Vec3, events: &[Event]) -> Option<Outcome> {
        let own = || events.iter().filter(|event| event.ball == 0);
        // Cloth may go on pushing a ball that has landed.
        let nets = own().filter(|event| Part::touched_in(event) == Some(Part::Net));
        let (net_time, mut served) = (nets.map(|event| event.arrival().t).reduce(f64::min), false);
        for event in own().filter(|event| matches!(event.kind, EventKind::Bounce(_))) {
            let (part, place) = (Part::touched_in(event), event.motion.position);
            let touched_net = net_time.is_some_and(|t| t <= event.motion.t);
            // A ball that has bellied the cloth out can land in it, past the net's line.
            let holds_it = |caught: &Event| {
                matches!(caught.kind, EventKind::Net(hit) if hit.start < event.motion.t
                    && hit.arrival.position.z < self.net_height[0] && place.y.abs() < hit.depth)
            };
            let is_across = (place.y < 0.0) != (start.y < 0.0) && !own().any(holds_it);
            let is_in = part == Some(Part::Ground) && self.holds(place);
            match part {
                Some(part) if part.is_striker() || part == Part::Net => {}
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
