//! The step of a ball whose skin is asleep.
//!
//! A round ball's weight dents it by a fraction of a millimetre. So while it bears little more, a level
//! surface carries it as a sphere, by the rigid ball's laws.

use std::f64::consts::TAU;

use nalgebra::UnitQuaternion;

use super::sleep::{Pose, Sleep};
use super::{SoftBall, SoftState};
use crate::Vec3;
use crate::physics::ball::THIN_SHELL;
use crate::physics::contact::Sphere;
use crate::physics::event::{EventKind, Log};
use crate::physics::{Motion, Party};

/// The underside is within this of the ground, m, and the weight would dent it by less.
const LYING_GAP: f64 = 1e-3;
/// The upward part of a level surface's normal, but for rounding.
const LEVEL: f64 = 1.0 - 1e-12;
/// It rises or falls more slowly than this, m/s: a hop of 0.5 mm, which is about its weight's dent.
const LYING_SPEED: f64 = 0.1;
/// The skin falls asleep under at most this many times the ball's weight, and the ground then carries
/// at most the second. Under more the ball sinks, and wakes.
const MOST_LOADS: [f64; 2] = [3.0, 10.0];
/// It has at least this share of its pumped volume.
const ROUND: f64 = 0.995;
/// A ball that has sunk is lifted at this rate, 1/s.
const LIFT_RATE: f64 = 20.0;
/// Slower than this, m/s, a ball that stops sliding has stopped, and is not rolling.
const LEAST_ROLLING_SPEED: f64 = 0.02;

impl SoftBall<'_> {
    /// The ball's pose, if it lies as a sphere on the `ground` whose nearest point is there.
    pub(super) fn lying_on(
        &self,
        state: &SoftState,
        ground: usize,
        (distance, normal): (f64, Vec3),
    ) -> Option<Pose> {
        let (wall, radius) = (self.soft.wall()?, self.ball.radius);
        let weight = self.ball.mass * self.environment.gravity;
        // Under a point load: the gas's stiffness, and Reissner's of the shell.
        let stiffness = TAU * radius * state.pressure
            + 8.0 * (wall.bending * wall.skin.stiffness).sqrt() / radius;
        let is_sphere = self.soft.framework.is_sphere
            && self.soft.valve.is_empty()
            && state.reach() < radius + LYING_GAP
            && state.volume > ROUND * state.round_volume;
        let is_gentle = weight > 0.0
            && weight < LYING_GAP * stiffness
            && state.motion.velocity.z.abs() < LYING_SPEED
            && (state.sleep.is_some()
                || (state.forces()).all(|(_, force)| force.z < MOST_LOADS[0] * weight));
        let was_sliding = state.sleep.is_some_and(
            |sleep| matches!(sleep.pose, Pose::Lying { is_sliding, .. } if is_sliding),
        );
        (is_sphere && is_gentle && normal.z > LEVEL && (distance - radius).abs() < LYING_GAP)
            .then_some(Pose::Lying {
                ground,
                is_sliding: was_sliding,
            })
    }

    /// Applies the air's `torque` and the ground's push, in the middle of a step of `dt`, and turns the ball
    /// through all of it.
    pub(super) fn kick_asleep(&self, state: &mut SoftState, torque: Vec3, dt: f64, log: &mut Log) {
        let before = state.moments.angular_momentum;
        state.moments.angular_momentum += torque * dt;
        state.motion.spin = state.moments.spin();
        self.lie(state, dt, log);
        let Some(sleep) = &mut state.sleep else {
            return;
        };
        // The midpoint rule, as an uneven ball's spin changes while it turns.
        let (moments, start) = (&mut state.moments, sleep.turn);
        let mean = (before + moments.angular_momentum) / 2.0;
        for time in [dt / 2.0, dt] {
            let turning = moments.inverse_inertia * mean * time;
            sleep.turn = UnitQuaternion::from_scaled_axis(turning) * start;
            sleep.turn.renormalize_fast();
            let axes = sleep.turn.to_rotation_matrix().into_inner();
            moments.inverse_inertia = axes * sleep.inverse_inertia * axes.transpose();
        }
        state.motion.spin = moments.spin();
        moments.kinetic_energy = moments.spin_energy();
    }

    fn lie(&self, state: &mut SoftState, dt: f64, log: &mut Log) {
        let Some(Sleep {
            pose: Pose::Lying { ground, is_sliding },
            ..
        }) = &mut state.sleep
        else {
            return;
        };
        let (mass, radius, free) = (self.ball.mass, self.ball.radius, state.motion);
        let under = (self.solids.near(free.position, radius + 2.0 * LYING_GAP))
            .filter(|piece| piece.solid == *ground)
            .map(|piece| piece.distance(free.position).0 - radius);
        let gap = under.fold(f64::INFINITY, f64::min);
        let allowed = -gap * if gap > 0.0 { 1.0 / dt } else { LIFT_RATE };
        let most = MOST_LOADS[1] * self.environment.gravity * dt;
        let push = (allowed - free.velocity.z).clamp(0.0, most);
        let (material, ground) = (&self.solids[*ground].material, Party::Solid(*ground));
        let gripped = (self.as_sphere()).carry(&mut state.motion, Vec3::z(), push, material, 0.0);
        if gripped && *is_sliding && state.motion.velocity.xy().norm() > LEAST_ROLLING_SPEED {
            log.record(EventKind::Rolling, state.motion);
        }
        *is_sliding =
            !gripped && (*is_sliding || free.slip(Vec3::z(), radius).norm() > LEAST_ROLLING_SPEED);

        let Motion { velocity, spin, .. } = state.motion;
        let impulse = (velocity - free.velocity) * mass;
        let twist = (spin - free.spin) * (THIN_SHELL * mass * radius * radius);
        state.moments.angular_momentum += twist;
        let start = state.stride.before.velocity;
        log.ledger.contact -=
            (impulse.dot(&(start + velocity)) + twist.dot(&(free.spin + spin))) / 2.0;
        log.note_push();
        state.stride.lies_on = Some(ground);
        self.touch(state, ground).carry(impulse, dt, log);
    }

    pub(super) fn as_sphere(&self) -> Sphere {
        Sphere {
            radius: self.ball.radius,
            inertia: THIN_SHELL,
        }
    }
}
