//! People, as capsules.

use super::{Colour, Rod, Srgb, linear};
use crate::Vec3;

pub(super) const SHIRT: Colour = [0.03, 0.12, 0.62, 1.0];
pub const SKIN: Colour = [0.5, 0.29, 0.18, 1.0];
pub const BOOT: Colour = [0.85, 0.2, 0.02, 1.0];
pub const SHORTS: Colour = [0.85, 0.85, 0.85, 1.0];
/// The keeper's shirt.
pub const KEEPER: Srgb = [250, 220, 20];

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

pub(super) fn body(
    feet: Vec3,
    shoulders: f64,
    facing: Vec3,
    shirt: Colour,
) -> impl Iterator<Item = Rod> {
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

/// Someone who stands at `feet` and looks toward `facing`.
pub fn person(feet: Vec3, facing: Vec3, shirt: Srgb) -> impl Iterator<Item = Rod> {
    let head = feet + Vec3::z() * 1.68;
    body(feet, 1.54, facing, linear(shirt, 1.0)).chain([Rod::new(head, head, 0.105, SKIN)])
}
