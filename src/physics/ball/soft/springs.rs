//! A lattice's springs, each with a dashpot beside it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::{Framework, Nodes, Soft};
use crate::Vec3;
use crate::physics::ball::Lattice;
use crate::physics::simd::eight::{Wide3, splat};
use crate::physics::simd::total;

/// The share of the stability limit that the step takes.
const STEP_MARGIN: f64 = 0.9;
/// Springs with no damping keep their fastest modes ringing, and near the limit their energy is
/// wrong by several per cent. They take this share, rising to the other as the damping time
/// reaches `DAMPED` of a step.
const UNDAMPED_STEP_MARGIN: f64 = 0.25;
const DAMPED: f64 = 0.01;

impl Lattice {
    /// The stretch that holds the pressure at this `radius`, over the pumped length. At rest the sum
    /// of tension times length is that of outward force times radius.
    pub(super) fn prestrain(&self, framework: &Framework, radius: f64) -> f64 {
        let count = framework.areas.len();
        let squares = (framework.edges.iter()).map(|edge| (edge.length * radius).powi(2));
        self.strength(radius, count) * count as f64 / (self.stiffness * squares.sum::<f64>())
    }

    /// What the springs allow between nodes of this `mass`, s. However the ball is folded, no mode
    /// is faster than the fastest one of the same springs all laid along one line.
    pub(super) fn stable_step(&self, framework: &Framework, mass: f64) -> f64 {
        let rate_squared = framework.stiffest_mode * self.stiffness / mass;
        let damping_time = self.damping / self.stiffness;
        // The leapfrog is stable while ω²·dt² + 2·ω²·τ·dt < 4.
        let limit = (damping_time * damping_time + 4.0 / rate_squared).sqrt() - damping_time;
        let ringing = (1.0 - damping_time / (DAMPED * limit)).max(0.0);
        limit * (STEP_MARGIN - ringing * (STEP_MARGIN - UNDAMPED_STEP_MARGIN))
    }

    /// With the nodes at `points`, J.
    pub(super) fn spring_energy(&self, soft: &Soft, points: &[Vec3]) -> f64 {
        let stretches = soft.springs().map(|spring| {
            (points[spring.ends[0]] - points[spring.ends[1]]).norm() - spring.rest_length
        });
        0.5 * self.stiffness * stretches.map(|stretch| stretch * stretch).sum::<f64>()
    }
}

/// Finds the forces on the nodes of a ball with this `spin`. The damping resists any difference
/// between two neighbours' velocities, but for the ball's turning. Returns its torque.
#[simd]
pub fn spring_forces<S: Simd>(
    simd: S,
    (soft, lattice): (&Soft, &Lattice),
    nodes: &mut Nodes,
    spin: Vec3,
) -> Vec3 {
    let (framework, work) = (&soft.framework, &mut *nodes.work);
    let (layout, position) = (&framework.layout, &nodes.position);
    for ((position, velocity), flow) in position.iter().zip(&nodes.velocity).zip(&mut work.flow) {
        let turning = Wide3::splat(simd, spin).cross(position.load(simd));
        flow.store(velocity.load(simd) - turning);
    }
    layout.with_ghosts(&mut work.flow).fill_ghosts(simd);
    let (stiffness, damping) = (splat(simd, lattice.stiffness), splat(simd, lattice.damping));
    let mut torque = Wide3::zero(simd);
    for (slot, links) in layout.parts[0].links.iter().enumerate() {
        let (here, own_flow) = (position[slot].load(simd), work.flow[slot].load(simd));
        let (mut elastic, mut viscous) = (Wide3::zero(simd), Wide3::zero(simd));
        for link in links {
            let edge = position[link.place].load(simd) - here;
            let pumped = framework.edges[layout.parts[0].all[link.bundle].edges[0]].length;
            let rest_length = splat(simd, pumped * soft.slack_radius);
            elastic = elastic.add_scaled(edge, stiffness - stiffness * rest_length / edge.length());
            viscous = viscous.add_scaled(work.flow[link.place].load(simd) - own_flow, damping);
        }
        torque = torque.add_cross(here * layout.shares[slot], viscous);
        work.force[slot].store(elastic + viscous);
        work.viscous[slot].store(viscous);
        // A lattice has no skin, and takes its radii.
        work.outward[slot].store(here);
    }
    torque.total()
}

/// The damping's power, W, at the mean of the step's velocities.
#[simd]
pub fn damping_power<S: Simd>(simd: S, soft: &Soft, nodes: &Nodes) -> f64 {
    let mut power = splat(simd, 0.0);
    for (slot, &share) in soft.framework.layout.shares.iter().enumerate() {
        let twice_mean = nodes.velocity[slot].load(simd) + nodes.work.kicks[slot].before.load(simd);
        power += nodes.work.viscous[slot].load(simd).dot(twice_mean) * share;
    }
    total(power) / 2.0
}
