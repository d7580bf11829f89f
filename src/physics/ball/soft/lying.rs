//! A pumped, round ball that lies or rolls on the ground.
//!
//! Its weight dents it by less than the depth of its facets. Carried by its nodes it would
//! clatter along like the polyhedron that it is, so it is carried as the sphere that it
//! stands for. Anything that presses harder hands it back to the nodes.

use std::f64::consts::TAU;

use super::model::Filling;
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
/// It rises or falls more slowly than this, m/s: a hop of 3 mm.
const LYING_SPEED: f64 = 0.25;
/// The ground carries it as a sphere with at most this many times its weight.
const MOST_LOAD: f64 = 10.0;
/// A ball that has sunk is lifted at this rate, 1/s.
const LIFT_RATE: f64 = 20.0;
/// Slower than this, m/s, a ball that stops sliding has stopped, and is not rolling.
const LEAST_ROLLING_SPEED: f64 = 0.02;

impl SoftBall<'_> {
    /// If the ball lies on a level, fixed surface, pushes its centre in the middle of a step that
    /// began with the velocity `start`. Returns that solid, and the angular acceleration for the nodes.
    pub(super) fn lie(
        &self,
        state: &mut SoftState,
        start: Vec3,
        dt: f64,
        log: &mut Log,
    ) -> Option<(usize, Vec3)> {
        let (mass, radius, gravity) = (self.ball.mass, self.ball.radius, self.environment.gravity);
        // A pumped sphere is a spring of stiffness 2πrp.
        let is_firm = matches!(self.soft.filling, Filling::Gas(_))
            && mass * gravity < LYING_GAP * TAU * radius * state.pressure;
        let is_round = self.soft.framework.is_sphere && state.moments.reach < radius + LYING_GAP;
        if !(is_firm && is_round && gravity > 0.0 && start.z.abs() < LYING_SPEED) {
            return None;
        }
        let centre = state.motion.position;
        let (ground, gap) = self
            .solids
            .near(centre, radius + LYING_GAP)
            .find_map(|piece| {
                let (distance, normal) = piece.distance(centre);
                let gap = distance - radius;
                (gap.abs() < LYING_GAP && normal.z > LEVEL).then_some((piece, gap))
            })?;

        let free = state.motion;
        let allowed = -gap * if gap > 0.0 { 1.0 / dt } else { LIFT_RATE };
        let push = (allowed - free.velocity.z).clamp(0.0, MOST_LOAD * gravity * dt);
        let gripped =
            self.as_sphere()
                .carry(&mut state.motion, Vec3::z(), push, ground.material, false);
        let impulse = (state.motion.velocity - free.velocity) * mass;
        self.book_push(start, &free, &state.motion, log);
        state
            .touch(Party::Solid(ground.solid))
            .carry(impulse, dt, log);

        if gripped && state.is_sliding && state.motion.velocity.xy().norm() > LEAST_ROLLING_SPEED {
            log.record(EventKind::Rolling, state.motion);
        }
        state.is_sliding = !gripped
            && (state.is_sliding || free.slip(Vec3::z(), radius).norm() > LEAST_ROLLING_SPEED);
        Some((ground.solid, (state.motion.spin - free.spin) / dt))
    }

    pub(super) fn as_sphere(&self) -> Sphere {
        Sphere {
            radius: self.ball.radius,
            inertia: THIN_SHELL,
        }
    }

    /// Books a push on the ball as a whole, which changed its motion from `free` to `pushed` in
    /// the middle of a step that began with the velocity `start`.
    fn book_push(&self, start: Vec3, free: &Motion, pushed: &Motion, log: &mut Log) {
        let (mass, radius) = (self.ball.mass, self.ball.radius);
        let impulse = (pushed.velocity - free.velocity) * mass;
        let twist = (pushed.spin - free.spin) * (THIN_SHELL * mass * radius * radius);
        log.ledger.contact -=
            (impulse.dot(&(start + pushed.velocity)) + twist.dot(&(free.spin + pushed.spin))) / 2.0;
        log.note_push();
    }
}
