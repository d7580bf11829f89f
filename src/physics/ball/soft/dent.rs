//! The patch of skin that the net presses on.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::wall::PerLane;
use super::{Nodes, Soft};
use crate::Vec3;
use crate::physics::ball::Dent;
use crate::physics::simd::eight::{Wide, Wide3, splat};
use crate::physics::simd::total;

/// The patch fades out at this cosine from its middle: 66°, about a net's wrap on a ball.
const PATCH_EDGE: f32 = 0.4;

/// The proxy follows a dent this far, as a share of the radius, so that the ball's centre never
/// crosses the twine.
const DEEPEST: f64 = 0.3;

/// A node's outward direction, its distance from the centre, and its weight in the patch.
#[inline(always)]
fn patch<S: Simd>(simd: S, offset: Wide3<S>, middle: Vec3) -> (Wide3<S>, Wide<S>, Wide<S>) {
    let distance = offset.length();
    let outward = offset * distance.recip();
    (
        outward,
        distance,
        (outward.dot(Wide3::splat(simd, middle)) - PATCH_EDGE).max(0.0),
    )
}

/// The dent `toward` one side of a ball of `radius`.
#[simd]
pub fn measure<S: Simd>(simd: S, soft: &Soft, nodes: &Nodes, radius: f64, toward: Vec3) -> Dent {
    let middle = toward.try_normalize(0.0).unwrap_or_default();
    let [mut mass, mut mass_squares, mut distances, mut speeds] = [splat(simd, 0.0); 4];
    for ((slot, position), velocity) in soft.slots.iter().zip(&nodes.position).zip(&nodes.velocity)
    {
        let (outward, distance, weight) = patch(simd, position.load(simd), middle);
        let weighted_mass = weight * slot.counted_mass.load(simd);
        mass += weighted_mass;
        mass_squares += weighted_mass * weight;
        distances += weighted_mass * distance;
        speeds += weighted_mass * outward.dot(velocity.load(simd));
    }
    let mass = total(mass);
    if mass == 0.0 {
        return Dent::default();
    }
    Dent {
        toward,
        depth: (radius - total(distances) / mass).min(DEEPEST * radius),
        rate: -total(speeds) / mass,
        inverse_mass: total(mass_squares) / (mass * mass),
        patch_mass: mass,
    }
}

/// Drives each node of the patch inward by its weight times `speed`.
#[simd]
pub fn press<S: Simd>(simd: S, nodes: &mut Nodes, toward: Vec3, speed: f64) {
    let middle = toward.try_normalize(0.0).unwrap_or_default();
    for (position, velocity) in nodes.position.iter().zip(&mut nodes.velocity) {
        let (outward, _, weight) = patch(simd, position.load(simd), middle);
        velocity.store(
            velocity
                .load(simd)
                .add_scaled(outward, weight * -speed as f32),
        );
    }
}
