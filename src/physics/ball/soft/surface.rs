//! What a surface does to a soft ball as a whole, beside its push and friction on the nodes.
//!
//! The laws are the rigid ball's, spread over the steps of the contact.

use super::nodes::respin;
use super::touch::Hit;
use super::{SoftBall, SoftState};
use crate::Vec3;
use crate::physics::ball::THIN_SHELL;
use crate::physics::motion::along_surface;
use crate::physics::simd::run_kernel;
use crate::physics::solid::Material;

/// A force through the centre has to slow a rolling shell's spin too.
pub const ROLLING_MASS: f64 = 1.0 + THIN_SHELL;
/// Some 0.4 of a bounce's impulse comes after the ball has turned, and half of a lift then is
/// undone by the shorter contact. This makes up for both, so the ball gains what a rigid one does.
const LIFT_FACTOR: f64 = 5.0;
/// The bed under a soft ball holds it back by itself: this share of its level speed for each m/s at
/// which it lands. Fitted, so that it leaves a slow, steep bounce as a rigid ball does.
const HELD_BY_BED: f64 = 0.01;
/// So it needs less ploughing than a rigid ball, down to this share. Fitted, so that the two
/// leave measured bounces on grass alike.
const LEAST_PLOUGHED_SHARE: f64 = 0.25;

impl SoftBall<'_> {
    /// Applies ploughing, the ramp of a dent and rolling resistance, for a step of `dt` in which
    /// the surface made this `hit`. Returns the energy that they take.
    pub(super) fn ride_surface(
        &self,
        state: &mut SoftState,
        hit: &Hit,
        material: &Material,
        dt: f64,
    ) -> f64 {
        let (normal, before) = (hit.normal, self.kinetic_energy(state));
        let push = hit.impulse.dot(&normal).max(0.0) / self.ball.mass;
        let landing = self.touch(state, hit.with).landing();
        if let Some((impulse, landing)) = landing.filter(|_| material.bed.is_some()) {
            let as_rigid = |push: f64| {
                1.0 - self
                    .as_sphere()
                    .kept_by_ploughing(&landing, normal, push, material)
            };
            let arrival = landing.velocity.dot(&normal).abs();
            let in_all = as_rigid((1.0 + material.liveliness) * arrival);
            // Without any ploughing this is not a number, which `max` passes over.
            let share = (1.0 - HELD_BY_BED * arrival / in_all).max(LEAST_PLOUGHED_SHARE);
            let kept = |push: f64| 1.0 - share * as_rigid(impulse / self.ball.mass + push);
            self.plough(state, normal, 1.0 - kept(push) / kept(0.0));

            // Lift on the way in would only stiffen the ground, so all of it comes on the way out.
            if state.motion.velocity.dot(&normal) > 0.0 {
                let skid = landing.slip(normal, self.ball.radius).try_normalize(0.0);
                let rubbed = -hit.impulse.dot(&skid.unwrap_or_default()) / self.ball.mass;
                state.motion.velocity += normal * (material.ramp * rubbed.max(0.0) * LIFT_FACTOR);
            }
        }
        // Rolling resistance is that of the ball's weight, and not of a bounce's far greater force.
        let carried = push.min(self.environment.gravity * normal.z.max(0.0) * dt);
        state.motion.velocity -= along_surface(state.motion.velocity, normal)
            .cap_magnitude(ROLLING_MASS * material.rolling * carried);
        before - self.kinetic_energy(state)
    }

    /// Takes a `share` of the velocity and the spin along the surface.
    fn plough(&self, state: &mut SoftState, normal: Vec3, share: f64) {
        if share > 0.0 {
            let spin_change = along_surface(state.motion.spin, normal) * -share;
            run_kernel!(respin(&mut state.nodes, 1.0, spin_change));
            self.recentre(state);
            state.motion.velocity -= along_surface(state.motion.velocity, normal) * share;
        }
    }
}
