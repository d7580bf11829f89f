//! Pool and snooker tables: six cushions, with a pocket in each gap.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::Vec3;
use crate::physics::contact::{Material, Obstacle, Part, Shape};

/// From a cushion's nose to the outside of the table, m. Assumed.
pub const RAIL_WIDTH: f64 = 0.12;
/// The nose's height over the diameter of the table's ball.
const NOSE_HEIGHT: f64 = 0.635;
/// From the nose to the top of the rail, m. Assumed.
const RAIL_THICKNESS: f64 = 0.006;

/// The sizes of a table, m.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CueTable {
    /// Half the width and half the length, between the noses.
    pub half_size: [f64; 2],
    /// Across the mouth of a corner pocket.
    pub corner_pocket: f64,
    /// Likewise at the side.
    pub side_pocket: f64,
    /// Of the ball that it is built for.
    pub ball_radius: f64,
}

impl CueTable {
    /// Nine feet.
    pub const POOL: Self = Self {
        half_size: [0.635, 1.27],
        corner_pocket: 0.115,
        side_pocket: 0.13,
        ball_radius: 0.028575,
    };
    /// Twelve feet.
    pub const SNOOKER: Self = Self {
        half_size: [0.889, 1.7845],
        corner_pocket: 0.086,
        side_pocket: 0.086,
        ball_radius: 0.02625,
    };

    /// Each is a slab whose lower edge is the nose. A ball meets it above its centre.
    pub fn cushions(self) -> [Obstacle; 6] {
        let [x, y] = self.half_size;
        let (corner, side) = (self.corner_pocket * FRAC_1_SQRT_2, self.side_pocket / 2.0);
        let nose = NOSE_HEIGHT * 2.0 * self.ball_radius;
        let end = [[corner - x, y], [x - corner, y + RAIL_WIDTH]];
        let flank = [[x, side], [x + RAIL_WIDTH, y - corner]];
        let cushion = |corners: [[f64; 2]; 2], right: f64, ahead: f64| {
            let [a, b] = corners.map(|[x, y]| Vec3::new(x * right, y * ahead, nose));
            let shape = Shape::Block {
                low: a.inf(&b),
                high: a.sup(&b) + Vec3::z() * RAIL_THICKNESS,
            };
            Obstacle {
                part: Part::Barrier,
                shape,
                material: Material::CUSHION,
            }
        };
        [
            cushion(end, 1.0, 1.0),
            cushion(end, 1.0, -1.0),
            cushion(flank, 1.0, 1.0),
            cushion(flank, 1.0, -1.0),
            cushion(flank, -1.0, 1.0),
            cushion(flank, -1.0, -1.0),
        ]
    }

    /// How far the centre of a ball of `radius` is into a pocket, if it is low enough to drop.
    /// Only in a pocket's mouth can it pass the line of the noses at that height.
    pub fn depth_in_pocket(&self, centre: Vec3, radius: f64) -> Option<f64> {
        let past = (centre.x.abs() - self.half_size[0]).max(centre.y.abs() - self.half_size[1]);
        (past < RAIL_WIDTH && (0.0..1.5 * radius).contains(&centre.z)).then_some(past)
    }
}
