//! The goal frame, the defenders and the striker, as capsules.

use super::picture::{Colour, Rod};
use crate::Vec3;
use crate::physics::contact::{Part, Shape};
use crate::physics::venue::pitch::{GOAL_HEIGHT, GOAL_WIDTH};
use crate::physics::{Model, Pose};

const PAINT: Colour = [1.0, 1.0, 1.0, 1.0];
const STAY: Colour = [0.08, 0.09, 0.1, 1.0];
const SHIRT: Colour = [0.03, 0.12, 0.62, 1.0];
const SHORTS: Colour = [0.85, 0.85, 0.85, 1.0];
const SKIN: Colour = [0.5, 0.29, 0.18, 1.0];
const BOOT: Colour = [0.85, 0.2, 0.02, 1.0];

/// Half a defender, whose shoulders are 1.6 m up: from and to as right, forward and up, then
/// the radius. All of it is inside the capsule that the ball meets.
const LIMBS: [([f64; 3], [f64; 3], f64, Colour); 8] = [
    ([0.11, -0.04, 0.045], [0.12, 0.12, 0.04], 0.045, BOOT),
    ([0.11, -0.02, 0.12], [0.105, 0.0, 0.46], 0.058, SHIRT),
    ([0.105, 0.01, 0.5], [0.095, 0.0, 0.72], 0.066, SKIN),
    ([0.095, 0.0, 0.73], [0.075, 0.0, 0.97], 0.092, SHORTS),
    ([0.04, 0.0, 1.06], [0.06, 0.0, 1.45], 0.135, SHIRT),
    ([0.18, 0.0, 1.49], [0.19, 0.03, 1.3], 0.056, SHIRT),
    ([0.19, 0.03, 1.26], [0.17, 0.08, 1.16], 0.044, SKIN),
    ([0.17, 0.08, 1.16], [0.03, 0.15, 0.96], 0.04, SKIN),
];

pub fn solids(model: &Model, pose: &Pose) -> Vec<Rod> {
    let mut rods = Vec::new();
    for obstacle in model.environment.obstacles.iter().chain(&pose.striker) {
        let Shape::Capsule { from, to, radius } = obstacle.shape else {
            continue;
        };
        match obstacle.part {
            Part::Wall | Part::Striker if from == to => rods.push(Rod::new(from, to, radius, SKIN)),
            Part::Wall => rods.extend(defender(from, to.z + radius, model.launch.position)),
            Part::Striker => rods.push(Rod::new(from, to, radius, BOOT)),
            Part::Woodwork | Part::Ground => rods.push(Rod::new(from, to, radius, PAINT)),
        }
    }
    if let Some(net) = &model.net {
        let corners =
            [-0.5, 0.5].map(|side| Vec3::new(side * GOAL_WIDTH, net.spec().depth, GOAL_HEIGHT));
        rods.push(Rod::new(corners[0], corners[1], 0.008, PAINT));
        for corner in corners {
            let top = corner + Vec3::new(0.0, 0.9, 0.25);
            rods.extend([
                Rod::new(top.xy().push(0.0), top, 0.025, STAY),
                Rod::new(corner, top, 0.005, PAINT),
            ]);
        }
    }
    rods
}

fn defender(feet: Vec3, shoulders: f64, facing: Vec3) -> impl Iterator<Item = Rod> {
    let forward = (facing - feet).xy().normalize().push(0.0);
    [-1.0, 1.0].into_iter().flat_map(move |side| {
        let place = move |[right, ahead, up]: [f64; 3]| {
            feet + forward.cross(&Vec3::z()) * (right * side)
                + forward * ahead
                + Vec3::z() * (up * shoulders / 1.6)
        };
        LIMBS.map(|(from, to, radius, colour)| Rod::new(place(from), place(to), radius, colour))
    })
}
