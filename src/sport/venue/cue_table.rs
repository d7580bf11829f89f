//! Pool and snooker tables: six cushions with a jaw at each end, and a pocket in each gap.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use super::{Layout, OPEN};
use crate::Vec3;
use crate::physics::solid::{Convex, Cuboid, Cylinder, Triangle};
use crate::physics::{Blueprint, Shape, Sink, Solid};
use crate::sport::{Ground, POCKET, Part, Preset, surfaces};

/// From a cushion's nose to the outside of the table, m. Assumed.
pub const RAIL_WIDTH: f64 = 0.12;
/// The nose's height over the diameter of the table's ball.
const NOSE_HEIGHT: f64 = 0.635;
/// From the nose to the top of the rail, m. Assumed.
const RAIL_THICKNESS: f64 = 0.006;
/// From the nose to the back of the rubber, where a jaw ends, m.
const CUSHION_DEPTH: f64 = 0.05;

pub(super) const POOL: Layout = CueTable::POOL.layout(Preset::Pool, Ground::Cloth, -0.635);
pub(super) const SNOOKER: Layout = CueTable::SNOOKER.layout(Preset::Snooker, Ground::Baize, -1.047);

/// The sizes of a table, m.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CueTable {
    /// Half the width and half the length, between the noses.
    pub half_size: [f64; 2],
    /// At each corner.
    pub corner_pocket: Pocket,
    /// In the middle of each long side.
    pub side_pocket: Pocket,
    /// Of the ball that it is built for.
    pub ball_radius: f64,
}

/// The sizes of a pocket, m.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pocket {
    /// Between the points at which the jaws would meet the noses, were they not rounded.
    pub mouth: f64,
    /// Between a nose and its jaw, through the rubber, in degrees.
    pub jaw_angle: f64,
    /// Of the rounding between the two.
    pub jaw_radius: f64,
    /// From the mouth to the edge of the hole.
    pub shelf: f64,
    /// Of the hole.
    pub radius: f64,
}

impl CueTable {
    /// Nine feet. The corner's mouth and angle are the WPA's. The side pocket is a generous one, sized to take a
    /// ball that is 50 mm off its middle, as pooltool's does. The rest is as on pooltool's table.
    pub const POOL: Self = Self {
        half_size: [0.635, 1.27],
        corner_pocket: Pocket {
            mouth: 0.115,
            jaw_angle: 142.0,
            jaw_radius: 0.021,
            shelf: 0.039,
            radius: 0.062,
        },
        side_pocket: Pocket {
            mouth: 0.143,
            jaw_angle: 97.0,
            jaw_radius: 0.008,
            shelf: 0.004,
            radius: 0.07,
        },
        ball_radius: 0.028575,
    };
    /// Twelve feet. The jaws and the holes are assumed.
    pub const SNOOKER: Self = Self {
        half_size: [0.889, 1.7845],
        corner_pocket: Pocket {
            mouth: 0.086,
            jaw_angle: 137.0,
            jaw_radius: 0.06,
            shelf: 0.03,
            radius: 0.048,
        },
        side_pocket: Pocket {
            mouth: 0.086,
            jaw_angle: 95.0,
            jaw_radius: 0.03,
            shelf: 0.015,
            radius: 0.048,
        },
        ball_radius: 0.02625,
    };

    const fn layout(self, ball: Preset, ground: Ground, start: f64) -> Layout {
        Layout {
            ball,
            ground,
            start,
            table_top: Some([
                self.half_size[0] + RAIL_WIDTH,
                self.half_size[1] + RAIL_WIDTH,
            ]),
            cue_table: Some(self),
            furnish: |layout, _, blueprint| {
                layout
                    .cue_table
                    .iter()
                    .for_each(|table| table.build(blueprint))
            },
            ..OPEN
        }
    }

    /// The centre and the radius of each hole.
    pub fn holes(self) -> [(Vec3, f64); 6] {
        let ([x, y], corner, side) = (self.half_size, self.corner_pocket, self.side_pocket);
        let past_corner = (corner.shelf + corner.radius - corner.mouth / 2.0) * FRAC_1_SQRT_2;
        let at_side = |right: f64| {
            (
                Vec3::x() * (right * (x + side.shelf + side.radius)),
                side.radius,
            )
        };
        let at_corner = |right: f64, ahead: f64| {
            (
                Vec3::new(right * (x + past_corner), ahead * (y + past_corner), 0.0),
                corner.radius,
            )
        };
        let [a, b, c, d] = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .map(|[right, ahead]| at_corner(right, ahead));
        [a, b, c, d, at_side(1.0), at_side(-1.0)]
    }

    fn build(self, blueprint: &mut Blueprint) {
        let ([x, y], corner, side) = (self.half_size, self.corner_pocket, self.side_pocket);
        let (cut, nose) = (
            corner.mouth * FRAC_1_SQRT_2,
            NOSE_HEIGHT * 2.0 * self.ball_radius,
        );
        let at = |x: f64, y: f64| Vec3::new(x, y, nose);
        let mut pieces = Vec::with_capacity(30);
        for sign in [1.0, -1.0] {
            let ends = [
                (at(cut - x, sign * y), corner),
                (at(x - cut, sign * y), corner),
            ];
            add_cushion(&mut pieces, ends, Vec3::y() * sign);
            for ahead in [1.0, -1.0] {
                let ends = [
                    (at(sign * x, ahead * side.mouth / 2.0), side),
                    (at(sign * x, ahead * (y - cut)), corner),
                ];
                add_cushion(&mut pieces, ends, Vec3::x() * sign);
            }
        }
        blueprint.add_solid(Solid::named(
            Part::Cushion.name(),
            Shape::of(pieces),
            surfaces::CUSHION,
        ));
        // A ball drops once its centre is over a hole, unless it is flying over the rail.
        let half_length = 0.75 * self.ball_radius;
        blueprint
            .environment
            .sinks
            .extend(self.holes().map(|(centre, radius)| {
                Sink::new(
                    POCKET,
                    Cylinder {
                        middle: centre + Vec3::z() * half_length,
                        radius,
                        half_length,
                    },
                )
            }));
    }
}

/// A slab whose lower edge is the nose, so that a ball meets it above its centre. At each of its `ends`
/// a disc rounds it off into the jaw, which is a triangle's edge.
fn add_cushion(pieces: &mut Vec<Convex>, ends: [(Vec3, Pocket); 2], outward: Vec3) {
    let tangents = [[0, 1], [1, 0]].map(|[here, there]| {
        let ((point, pocket), along) = (ends[here], (ends[there].0 - ends[here].0).normalize());
        let turn = PI - pocket.jaw_angle.to_radians();
        let (jaw, rounded) = (
            outward * turn.sin() - along * turn.cos(),
            pocket.jaw_radius * (turn / 2.0).tan(),
        );
        let tangent = point + along * rounded;
        pieces.push(Convex::from(Cylinder {
            middle: tangent + outward * pocket.jaw_radius + Vec3::z() * (RAIL_THICKNESS / 2.0),
            radius: pocket.jaw_radius,
            half_length: RAIL_THICKNESS / 2.0,
        }));
        let throat = point + jaw * (CUSHION_DEPTH / turn.sin());
        let behind = tangent + outward * CUSHION_DEPTH;
        pieces.extend(Triangle::new([point + jaw * rounded, throat, behind]).map(Convex::from));
        tangent
    });
    let (near, far) = (
        tangents[0],
        tangents[1] + outward * RAIL_WIDTH + Vec3::z() * RAIL_THICKNESS,
    );
    pieces.push(Convex::from(Cuboid {
        low: near.inf(&far),
        high: near.sup(&far),
    }));
}
