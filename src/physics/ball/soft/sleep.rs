//! When a shell's skin has nothing to do, and so is not simulated.
//!
//! Once its vibration has died, a ball keeps the shape that it has. It then flies as a rigid body, or
//! rolls as a sphere, or rests. What was left of the vibration is booked as the skin's loss. The skin
//! wakes a step before anything else can touch it.

use nalgebra::{Matrix3, UnitQuaternion};

use super::nodes::{respin, turn};
use super::{SoftBall, SoftState, Wall};
use crate::Vec3;
use crate::physics::event::Log;
use crate::physics::simd::run_kernel;
use crate::physics::tolerances::{MOST_TURN, RIGID_STEP};

/// The skin is calm while it vibrates more slowly than this, m/s RMS: by 0.02 mm on a football. It
/// may also have this share of the spin's energy, which is about the rounding of that.
const CALM_SPEED: f64 = 0.03;
const CALM_SHARE_OF_SPIN: f64 = 2e-4;
/// The nodes' places are rounded by this share of the radius at each step, which keeps a stiff skin
/// humming. The hum builds up for as long as the skin rings, and at most for this time, s.
const ROUNDING: f64 = f32::EPSILON as f64 / 2.0;
const LONGEST_HUM: f64 = 0.01;
/// It has to stay so for this much of its slowest mode's phase, rad, or it may just be turning round.
const CALM_PHASE: f64 = 2.0;
/// A ball rests once no part of it has moved at this speed, m/s RMS, for this long, s.
const REST_SPEED: f64 = 1e-3;
const REST_TIME: f64 = 0.1;
/// A change in the air's force by this share of the weight ends that.
const STIRRING_AIR: f64 = 0.01;
/// A net pushes the ball as a whole while its spread load would dent it by less than about this share of
/// the radius. It goes on denting it for this long after it last pushed harder, s.
const GENTLE_DENT: f64 = 0.003;
const DENT_TIME: f64 = 0.02;
/// A skin wakes within this of a fixed solid, m, beside how far it can move.
const WAKING_GAP: f64 = 1.5e-3;
/// Through a hole, a gauge pressure under this, Pa, moves no gas that matters.
const VENTED: f64 = 5.0;

/// A skin that keeps its shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sleep {
    /// Since it fell asleep. The nodes stay as they were.
    pub turn: UnitQuaternion<f64>,
    /// As it was then.
    pub inverse_inertia: Matrix3<f64>,
    pub pose: Pose,
    /// Whether something has pushed it too hard, or changed it.
    pub is_stirred: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pose {
    Flying,
    /// As a sphere, on this level solid.
    Lying {
        ground: usize,
        is_sliding: bool,
    },
    /// On its nodes, with this force from the air.
    Resting {
        air: Vec3,
    },
}

/// For how long the skin has been calm, and the whole ball still, s.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Calm {
    skin: f64,
    ball: f64,
}

impl SoftState {
    /// Whether its nodes are being simulated.
    pub fn is_awake(&self) -> bool {
        self.sleep.is_none() && !self.is_sunk
    }

    pub(super) fn is_resting(&self) -> bool {
        matches!(
            self.sleep,
            Some(Sleep {
                pose: Pose::Resting { .. },
                ..
            })
        )
    }

    /// Has the skin woken after this step.
    pub(super) fn stir(&mut self) {
        self.calm = Calm::default();
        if let Some(sleep) = &mut self.sleep {
            sleep.is_stirred = true;
        }
    }
}

impl SoftBall<'_> {
    /// What a ball that keeps its shape allows, s.
    pub(super) fn sleeping_step(state: &SoftState) -> f64 {
        RIGID_STEP.min(MOST_TURN / state.motion.spin.norm())
    }

    /// Notes a spread `load`, N.
    pub(super) fn feel(&self, state: &mut SoftState, load: f64) {
        // A load on a third of the skin dents it by about a third of the load over the stiffness.
        let most = |wall: &Wall| 3.0 * GENTLE_DENT * wall.radius * wall.skin.stiffness;
        let is_hard = self.soft.wall().is_none_or(|wall| load > most(wall));
        if is_hard {
            state.dented_until = state.motion.t + DENT_TIME;
        }
        if is_hard || state.is_resting() {
            state.stir();
        }
    }

    /// Lets the skin fall asleep after a step, if it can. Nothing that moves is near it, and no step
    /// is more than `step_scale` times its own.
    pub fn doze(&self, state: &mut SoftState, step_scale: f64, log: &mut Log) {
        let Some(wall) = self.soft.wall().filter(|_| state.is_awake()) else {
            return;
        };
        let (moments, mass) = (&state.moments, self.ball.mass);
        let (dt, spin) = (
            state.motion.t - state.stride.before.t,
            moments.spin_energy(),
        );
        let vibration = moments.kinetic_energy - spin;
        let ringing = 2.0 * wall.relaxation_time * (1.0 + 1.0 / wall.relaxing_share);
        let hum = (ROUNDING * wall.radius / dt).powi(2) * ringing.min(LONGEST_HUM) / dt;
        let is_calm = vibration
            < 0.5 * mass * (CALM_SPEED * CALM_SPEED + hum) + CALM_SHARE_OF_SPIN * spin
            && (wall.gas.puncture == 0.0 || state.pressure.abs() < VENTED);
        let is_still = self.kinetic_energy(state) < 0.5 * mass * REST_SPEED * REST_SPEED;
        state.calm = Calm {
            skin: if is_calm { state.calm.skin + dt } else { 0.0 },
            ball: if is_still { state.calm.ball + dt } else { 0.0 },
        };
        // Lamb's slowest mode of a spherical membrane.
        let rate = 0.7 * (wall.skin.stiffness / self.soft.area_density).sqrt() / wall.radius;
        if state.calm.skin * rate < CALM_PHASE {
            return;
        }
        let before = self.kinetic_energy(state);
        let pose = match self.free_pose(state, step_scale) {
            Some(pose) => pose,
            None if state.calm.ball > REST_TIME => {
                (state.motion.velocity, state.motion.spin) = (Vec3::zeros(), Vec3::zeros());
                state.moments.angular_momentum = Vec3::zeros();
                let air = self.air_load(state, &state.motion).force();
                Pose::Resting { air }
            }
            None => return,
        };
        state.moments.kinetic_energy = state.moments.spin_energy();
        log.ledger.skin += before - self.kinetic_energy(state);
        state.volume = self.volume(state);
        state.sleep = Some(Sleep {
            turn: UnitQuaternion::identity(),
            inverse_inertia: state.moments.inverse_inertia,
            pose,
            is_stirred: false,
        });
    }

    /// Wakes the skin, if it `has_company` or anything else could touch it in the next step.
    pub fn rouse(&self, state: &mut SoftState, has_company: bool, step_scale: f64) {
        let Some(sleep) = state.sleep.filter(|_| !state.is_sunk) else {
            return;
        };
        let pose = match sleep.pose {
            _ if has_company || sleep.is_stirred => None,
            Pose::Resting { air } => {
                let change = self.air_load(state, &state.motion).force() - air;
                let weight = self.ball.mass * self.environment.gravity;
                (change.norm() <= STIRRING_AIR * weight).then_some(sleep.pose)
            }
            _ => self.free_pose(state, step_scale),
        };
        state.sleep = pose.map(|pose| Sleep { pose, ..sleep });
        if pose.is_none() {
            run_kernel!(turn(&mut state.nodes, sleep.turn));
            run_kernel!(respin(&mut state.nodes, 0.0, state.motion.spin));
            self.recentre(state);
            state.calm = Calm::default();
        }
    }

    /// How the ball goes on through the next step, unless its nodes could meet a fixed solid.
    fn free_pose(&self, state: &SoftState, step_scale: f64) -> Option<Pose> {
        let (motion, dt) = (&state.motion, Self::sleeping_step(state) * step_scale);
        let reach = state.reach() + WAKING_GAP + self.environment.gravity * dt * dt;
        let mut pose = Pose::Flying;
        for piece in (self.solids).near(motion.position, reach + motion.velocity.norm() * dt) {
            // A convex piece lies behind the plane that touches it.
            let (distance, normal) = piece.distance(motion.position);
            if distance + motion.velocity.dot(&normal).min(0.0) * dt < reach {
                pose = self.lying_on(state, piece.solid, (distance, normal))?;
            }
        }
        Some(pose)
    }
}
