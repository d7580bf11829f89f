//! The forces of the `lattice` ball: the 60 corners of the truncated icosahedron as masses and its
//! 90 edges as springs, after Sanghavi, Parikh, Akshulakov & Sapar.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::soft::Nodes;
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::simd::eight::{Wide3, splat};
use crate::physics::simd::{run_kernel, total};

/// Within this share of the radius from the centroid, the force P/r is replaced by one that
/// falls to zero. No step could follow a mass through the singularity.
const CORE: f64 = 0.25;

choice! {
    /// Whether the lattice's pressure forces cancel.
    PressureLaw {
        /// Less their mean, which makes them the exact gradient of their potential.
        Balanced = "balanced",
        /// As first described: a dented ball pushes itself.
        Printed = "printed",
    }
}

/// A lattice ball's springs, and what drives it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lattice {
    /// Of each spring, N/m.
    pub stiffness: f64,
    /// Of each spring, N·s/m. It resists differences in velocity between neighbours, in any
    /// direction, other than the ball's turning as a whole.
    pub damping: f64,
    /// Gauge pressure, Pa.
    pub pressure: f64,
    /// Whether its forces cancel.
    pub law: PressureLaw,
    /// On a mass that faces the wind squarely, N.
    pub wind_force: f64,
    /// On each mass, for each metre from the spin axis, N/m.
    pub spin_force: f64,
    /// The axis of the spin force, and the spin at which it stops, rad/s.
    pub terminal_spin: Vec3,
    /// Shared by all masses, N.
    pub kick_force: Vec3,
    /// From the start, s.
    pub kick_duration: f64,
}

impl Lattice {
    /// P of the force P/r, N·m: at the radius it gives each mass its share of pressure × area.
    pub(super) fn strength(&self, radius: f64, masses: usize) -> f64 {
        self.pressure * 4.0 * PI * radius.powi(3) / masses as f64
    }

    /// The potential of the pressure forces, zero when round, J.
    pub(super) fn energy(&self, radius: f64, offsets: &[Vec3]) -> f64 {
        let of_node = |offset: &Vec3| {
            let distance = offset.norm() / radius;
            (1.0 - (distance / CORE).powi(2)).max(0.0) / 2.0 - distance.max(CORE).ln()
        };
        self.strength(radius, offsets.len()) * offsets.iter().map(of_node).sum::<f64>()
    }

    /// Adds the pressure forces to the nodes, and returns their sum.
    pub(super) fn inflate(
        &self,
        nodes: &mut Nodes,
        shares: &[f32],
        radius: f64,
        masses: usize,
    ) -> Vec3 {
        run_kernel!(add_pressure(
            nodes,
            shares,
            self.strength(radius, masses),
            CORE * radius
        ))
    }

    /// Adds the wind and spin forces to the nodes, and returns their power, W.
    pub(super) fn drive(
        &self,
        nodes: &mut Nodes,
        shares: &[f32],
        motion: &Motion,
        wind: Vec3,
    ) -> f64 {
        // Each force acts until the ball has caught up with its target.
        let pursuit = |target: Vec3, now: Vec3| {
            if now.dot(&target) < target.norm_squared() {
                target.normalize()
            } else {
                Vec3::zeros()
            }
        };
        let downwind = pursuit(wind, motion.velocity);
        let twist = pursuit(self.terminal_spin, motion.spin) * self.spin_force;
        run_kernel!(add_drive(
            nodes,
            shares,
            downwind,
            self.wind_force,
            twist,
            motion.velocity
        ))
    }

    /// The mean kick force over the step from `t`.
    pub(super) fn kick(&self, t: f64, dt: f64) -> Vec3 {
        self.kick_force * ((self.kick_duration - t) / dt).clamp(0.0, 1.0)
    }
}

#[simd]
fn add_pressure<S: Simd>(
    simd: S,
    nodes: &mut Nodes,
    shares: &[f32],
    strength: f64,
    core: f64,
) -> Vec3 {
    let mut sum = Wide3::zero(simd);
    for ((position, load), &share) in nodes.position.iter().zip(&mut nodes.work.force).zip(shares) {
        let offset = position.load(simd);
        let force = offset * (splat(simd, strength) / offset.dot(offset).max((core * core) as f32));
        load.store(load.load(simd) + force);
        sum += force * share;
    }
    sum.total()
}

#[simd]
fn add_drive<S: Simd>(
    simd: S,
    nodes: &mut Nodes,
    shares: &[f32],
    downwind: Vec3,
    wind_force: f64,
    twist: Vec3,
    centre_velocity: Vec3,
) -> f64 {
    let [downwind, twist, centre_velocity] = [
        Wide3::splat(simd, downwind),
        Wide3::splat(simd, twist),
        Wide3::splat(simd, centre_velocity),
    ];
    let mut power = splat(simd, 0.0);
    let states = nodes.position.iter().zip(&nodes.velocity);
    for (((position, velocity), load), &share) in states.zip(&mut nodes.work.force).zip(shares) {
        let offset = position.load(simd);
        let windward = (-offset.dot(downwind) / offset.length()).max(0.0);
        let force = twist
            .cross(offset)
            .add_scaled(downwind, windward * wind_force as f32);
        load.store(load.load(simd) + force);
        power += force.dot(velocity.load(simd) + centre_velocity) * share;
    }
    total(power)
}
