//! A soft ball's nodes against a fixed plane or a thick capsule, eight at a time.
//!
//! A node that would be inside by the next step is slowed so that it just arrives, which no
//! speed can tunnel through. It does not rebound by itself: the bounce comes from the gas and the skin.
//! This is what the contact solver does, for contacts that do not disturb each other.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Soft;
use super::model::Slot;
use super::wall::PerLane;
use crate::Vec3;
use crate::physics::simd::eight::{Packed, Wide, Wide3, splat};
use crate::physics::solid::{Capsule, Material};
use crate::physics::tolerances::PUSH_OUT;

/// A surface that the nodes meet well enough by themselves, as seen from the ball's centre.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Blunt {
    Plane { distance: f64, normal: Vec3 },
    Capsule(Capsule),
}

impl Soft {
    /// A node that has sunk by d into a `material` is brought a share of the way to rising at a rate
    /// times d: that rate, and that share. For a bed it is the implicit Euler step of its spring
    /// and dashpot.
    pub(super) fn recovery_on(&self, material: &Material, dt: f64) -> (f64, f64) {
        let Some(bed) = material.bed else {
            return (PUSH_OUT / dt.max(self.step), 1.0);
        };
        let resistance = bed.stiffness * dt + bed.damping;
        (
            bed.stiffness / resistance,
            resistance * dt / (self.area_density + resistance * dt),
        )
    }
}

/// Collides some slots of a ball whose centre moves at `approach`. Returns the impulse on the ball, and the
/// least gap of any of their nodes.
#[simd]
pub fn collide<S: Simd>(
    simd: S,
    soft: &Soft,
    (surface, material): (&Blunt, &Material),
    approach: Vec3,
    dt: f64,
    (slots, position, velocity): (&[Slot], &[Packed], &mut [Packed]),
) -> (Vec3, f64) {
    let (recovery, compliance) = soft.recovery_on(material, dt);
    let approach = Wide3::splat(simd, approach);
    let (mut impulse, mut least_gap) = (Wide3::zero(simd), splat(simd, f64::INFINITY));
    let states = position.iter().zip(velocity);
    for (slot, (position, velocity)) in slots.iter().zip(states) {
        let (gap, normal) = distance(simd, surface, position.load(simd));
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
        let stopped_share = (push * material.friction as f32 / slip.length()).min(1.0);
        let change = normal * push - slip * stopped_share;
        velocity.store(velocity.load(simd) + change);
        impulse += change * slot.counted_mass.load(simd);
    }
    (impulse.total(), f64::from(least_gap.reduce_min()))
}

/// The distances of eight points from a `surface`, and its normals there.
#[inline(always)]
fn distance<S: Simd>(simd: S, surface: &Blunt, offset: Wide3<S>) -> (Wide<S>, Wide3<S>) {
    match *surface {
        Blunt::Capsule(Capsule { from, to, radius }) => {
            let axis = to - from;
            let from_end = offset - Wide3::splat(simd, from);
            let along = from_end.dot(Wide3::splat(simd, axis / axis.norm_squared().max(1e-12)));
            let outward = from_end.add_scaled(Wide3::splat(simd, axis), -along.max(0.0).min(1.0));
            let length = outward.length();
            (length - radius as f32, outward * length.recip())
        }
        Blunt::Plane { distance, normal } => {
            let normal = Wide3::splat(simd, normal);
            (offset.dot(normal) + distance as f32, normal)
        }
    }
}
