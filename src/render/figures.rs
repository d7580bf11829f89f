//! The fixtures of a venue and the people in it, as capsules, boxes and lines.

use super::colour::{Colour, Srgb, linear};
use super::globals::surface_look;
use super::picture::{Picture, Rod};
use crate::Vec3;
use crate::physics::contact::{Obstacle, Part, Shape};
use crate::physics::venue::TABLE_HEIGHT;
use crate::physics::venue::pitch::{GOAL_HEIGHT, GOAL_WIDTH};

const PAINT: Colour = [1.0, 1.0, 1.0, 1.0];
const STAY: Colour = [0.08, 0.09, 0.1, 1.0];
const SHIRT: Colour = [0.03, 0.12, 0.62, 1.0];
const SHORTS: Colour = [0.85, 0.85, 0.85, 1.0];
const SKIN: Colour = [0.5, 0.29, 0.18, 1.0];
const KEEPER: Srgb = [250, 220, 20];
const WOOD: Colour = [0.16, 0.055, 0.02, 1.0];
const RUBBER: Colour = [0.7, 0.02, 0.02, 1.0];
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

pub fn add_venue(picture: &mut Picture) {
    let (model, environment) = (picture.model, &picture.model.environment);
    let [red, green, blue, _] = surface_look(environment);
    let cloth = [red, green, blue, 1.0];
    for obstacle in &environment.obstacles {
        match (obstacle.shape, obstacle.part) {
            (Shape::Capsule { from, to, radius }, Part::Barrier) if model.net.is_some() => {
                // A defender is a body and a head.
                if from == to {
                    picture.capsules.push(Rod::new(from, to, radius, SKIN));
                } else {
                    picture.capsules.extend(body(
                        from,
                        to.z + radius,
                        model.launch.position,
                        SHIRT,
                    ));
                }
            }
            (Shape::Capsule { from, to, radius }, Part::Barrier) => {
                let is_post = from.x == to.x;
                picture.capsules.push(Rod::new(
                    from,
                    to,
                    radius * if is_post { 3.5 } else { 2.0 },
                    if is_post { STAY } else { PAINT },
                ));
            }
            (Shape::Capsule { from, to, radius }, _) => {
                picture.capsules.push(Rod::new(from, to, radius, PAINT))
            }
            (Shape::Curtain { half_width, top }, _) => add_netting(picture, half_width, top),
            (Shape::Block { low, high }, Part::Ground) => add_table(picture, low, high, cloth),
            (Shape::Block { low, high }, _) => add_cushion(picture, low, high, cloth),
            (Shape::Ground { .. }, _) => {}
        }
    }
    if let Some(net) = &model.net {
        let corners =
            [-0.5, 0.5].map(|side| Vec3::new(side * GOAL_WIDTH, net.spec().depth, GOAL_HEIGHT));
        picture
            .capsules
            .push(Rod::new(corners[0], corners[1], 0.008, PAINT));
        for corner in corners {
            let top = corner + Vec3::new(0.0, 0.9, 0.25);
            picture.capsules.extend([
                Rod::new(top.xy().push(0.0), top, 0.025, STAY),
                Rod::new(corner, top, 0.005, PAINT),
            ]);
        }
    }
}

fn add_netting(picture: &mut Picture, half_width: f64, [middle, end]: [f64; 2]) {
    let mesh = middle / 12.0;
    let thread = |from: [f64; 2], to: [f64; 2]| Rod {
        pixels: 0.45,
        ..Rod::new(
            Vec3::new(from[0], 0.0, from[1]),
            Vec3::new(to[0], 0.0, to[1]),
            mesh / 30.0,
            STAY,
        )
    };
    let across = (half_width / mesh) as i32;
    let uprights = (-across..=across)
        .map(|index| f64::from(index) * mesh)
        .map(|x| {
            thread(
                [x, 0.0],
                [x, middle + (end - middle) * x.abs() / half_width],
            )
        });
    let levels = (0..12).map(|row| f64::from(row) / 12.0).flat_map(|share| {
        [-half_width, half_width].map(|x| thread([0.0, middle * share], [x, end * share]))
    });
    picture.lines.extend(uprights.chain(levels));
}

fn add_table(picture: &mut Picture, low: Vec3, high: Vec3, colour: Colour) {
    let is_cued = picture.model.environment.venue.cue_table().is_some();
    let (leg, frame) = if is_cued { (0.08, WOOD) } else { (0.02, STAY) };
    picture.blocks.push(Rod::new(
        low,
        high,
        0.0,
        if is_cued { WOOD } else { colour },
    ));
    let inset = Vec3::new(0.04, 0.04, 0.0);
    picture.blocks.push(Rod::new(
        low + inset - Vec3::z() * 2.0 * leg,
        (high - inset).xy().push(low.z),
        0.0,
        frame,
    ));
    for (x, y) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let foot = Vec3::new(x * (high.x - 0.16), y * (high.y - 0.25), -TABLE_HEIGHT);
        picture.blocks.push(Rod::new(
            foot - Vec3::new(leg, leg, 0.0),
            Vec3::new(foot.x + leg, foot.y + leg, low.z),
            0.0,
            frame,
        ));
    }
}

/// Its rubber, and the wooden rail behind that.
fn add_cushion(picture: &mut Picture, low: Vec3, high: Vec3, cloth: Colour) {
    let axis = usize::from(high.x - low.x > high.y - low.y);
    let (mut rail_low, mut rail_high) = (low.xy().push(0.001), high + Vec3::z() * 0.001);
    if low[axis] > 0.0 {
        rail_low[axis] += 0.045
    } else {
        rail_high[axis] -= 0.045
    }
    let darker = [0.75 * cloth[0], 0.75 * cloth[1], 0.75 * cloth[2], 1.0];
    let shorter = Vec3::repeat(2e-4);
    picture.blocks.extend([
        Rod::new(
            low.xy().push(0.6 * low.z) + shorter,
            high - shorter,
            0.0,
            darker,
        ),
        Rod::new(rail_low, rail_high, 0.0, WOOD),
    ]);
}

pub fn striker(striker: &Obstacle) -> Option<Rod> {
    let Shape::Capsule { from, to, radius } = striker.shape else {
        return None;
    };
    Some(Rod::new(
        from,
        to,
        radius,
        if from == to { SKIN } else { BOOT },
    ))
}

fn body(feet: Vec3, shoulders: f64, facing: Vec3, shirt: Colour) -> impl Iterator<Item = Rod> {
    let forward = (facing - feet)
        .xy()
        .try_normalize(0.0)
        .unwrap_or(-nalgebra::Vector2::y())
        .push(0.0);
    [-1.0, 1.0].into_iter().flat_map(move |side| {
        let place = move |[right, ahead, up]: [f64; 3]| {
            feet + forward.cross(&Vec3::z()) * (right * side)
                + forward * ahead
                + Vec3::z() * (up * shoulders / 1.6)
        };
        LIMBS.map(|(from, to, radius, colour)| {
            Rod::new(
                place(from),
                place(to),
                radius,
                if colour == SHIRT { shirt } else { colour },
            )
        })
    })
}

impl Picture<'_> {
    /// Adds someone who stands at `feet` and looks toward `facing`.
    pub fn add_person(&mut self, feet: Vec3, facing: Vec3, shirt: Srgb) {
        let head = feet + Vec3::z() * 1.68;
        self.capsules.extend(
            body(feet, 1.54, facing, linear(shirt, 1.0)).chain([Rod::new(head, head, 0.105, SKIN)]),
        );
    }

    /// Adds a racket whose face, of `radius`, is at `face`, with its handle toward `hand`.
    pub fn add_racket(&mut self, face: Vec3, hand: Vec3, radius: f64) {
        // A bat is solid where a tennis racket has strings.
        let (thickness, colour) = if self.model.environment.venue.table_top().is_some() {
            (0.3, RUBBER)
        } else {
            (0.02, PAINT)
        };
        let toward = (hand - face).normalize();
        let across = toward.cross(&Vec3::y()).normalize();
        let rim = |side: u32| {
            let (sine, cosine) = (std::f64::consts::TAU * f64::from(side) / 12.0).sin_cos();
            face + (toward * 1.15 * cosine + across * sine) * radius
        };
        self.capsules
            .extend((0..12).map(|side| Rod::new(rim(side), rim(side + 1), 0.1 * radius, RUBBER)));
        self.capsules.push(Rod::new(
            rim(0),
            rim(0) + toward * 1.5 * radius,
            0.13 * radius,
            STAY,
        ));
        self.lines.extend(
            (1..6).map(|side| Rod::new(rim(side), rim(12 - side), thickness * radius, colour)),
        );
    }

    /// Adds the keeper, if there is one, with the reach at time `t` while the ball is on its way.
    pub fn add_keeper(&mut self, t: f64) {
        let Some(keeper) = self.model.keeper else {
            return;
        };
        self.add_person(
            keeper.chest().xy().push(0.0),
            self.model.launch.position,
            KEEPER,
        );
        if self.focus.y < keeper.chest().y && keeper.reach_at(t) < GOAL_WIDTH / 2.0 {
            self.add_ring(keeper.chest(), Vec3::y(), keeper.reach_at(t), KEEPER);
        }
    }
}
