//! A soft ball's nodes against a solid.
//!
//! A node that would be inside by the next step is slowed so that it just arrives, which no
//! speed can tunnel through. It does not rebound by itself: the bounce comes from the gas.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::{Nodes, Soft};
use crate::Vec3;
use crate::physics::contact::{Obstacle, Shape};
use crate::physics::lanes::eight::{Wide, Wide3, splat};

/// The share of an overlap with an unyielding solid that one step undoes.
pub const PUSH_OUT: f64 = 0.2;

/// Collides the nodes of a ball at `centre`, moving at `approach` relative to the obstacle.
/// Returns the impulse on the ball, and the least gap of any node.
#[simd]
pub fn collide<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &mut Nodes,
    obstacle: &Obstacle,
    centre: Vec3,
    approach: Vec3,
    dt: f64,
) -> (Vec3, f64) {
    // A node sunk by d is brought `compliance` of the way to rising at `recovery`·d. For a
    // bed that is the implicit Euler step of its spring and dashpot.
    let (recovery, compliance) = match obstacle.material.bed {
        None => (PUSH_OUT / dt.max(soft.step), 1.0),
        Some(bed) => {
            let resistance = bed.stiffness * dt + bed.damping;
            (
                bed.stiffness / resistance,
                resistance * dt / (soft.area_density + resistance * dt),
            )
        }
    };
    let approach = Wide3::splat(simd, approach);
    let (mut impulse, mut least_gap) = (Wide3::zero(simd), splat(simd, f64::INFINITY));
    let states = nodes.position.iter().zip(&mut nodes.velocity);
    for ((slot, loads), (position, velocity)) in soft.slots.iter().zip(&mut nodes.loads).zip(states)
    {
        let (gap, normal) = distance(simd, &obstacle.shape, centre, position.load(simd));
        least_gap = least_gap.min(gap);
        let relative = velocity.load(simd) + approach;
        let rising = relative.dot(normal);
        let allowed = -gap
            * gap
                .simd_gt(0.0)
                .select(splat(simd, 1.0 / dt), splat(simd, recovery));
        let push = ((allowed - rising) * compliance as f32).max(0.0);
        if !push.simd_gt(0.0).any_true() {
            continue;
        }
        let slip = relative.add_scaled(normal, -rising);
        let stopped_share = (push * obstacle.material.friction as f32 / slip.length()).min(1.0);
        let change = normal * push - slip * stopped_share;
        velocity.store(velocity.load(simd) + change);
        loads.contact.store(loads.contact.load(simd) + change);
        impulse += change * slot.counted_mass;
    }
    (impulse.total(), f64::from(least_gap.reduce_min()))
}

/// [`Shape::distance`] for eight points, given as offsets from `centre`.
#[inline(always)]
fn distance<S: Simd>(
    simd: S,
    shape: &Shape,
    centre: Vec3,
    offset: Wide3<S>,
) -> (Wide<S>, Wide3<S>) {
    match *shape {
        Shape::Capsule { from, to, radius } => {
            let axis = to - from;
            let from_end = offset + Wide3::splat(simd, centre - from);
            let along = from_end.dot(Wide3::splat(simd, axis / axis.norm_squared().max(1e-12)));
            let outward = from_end.add_scaled(Wide3::splat(simd, axis), -along.max(0.0).min(1.0));
            let length = outward.length();
            (length - radius as f32, outward * length.recip())
        }
        // Flat things are met as the plane that touches them nearest to the centre.
        _ => {
            let (height, normal) = shape.distance(centre);
            let normal = Wide3::splat(simd, normal);
            (offset.dot(normal) + height as f32, normal)
        }
    }
}
