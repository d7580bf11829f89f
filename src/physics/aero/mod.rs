//! The air, and what it does to a flying ball.

mod air;
mod coefficients;
mod noise;
mod oval;
mod smooth_sphere;
mod wind;

use std::f64::consts::{PI, TAU};

pub use air::Air;
pub use coefficients::{Coefficients, Cover, Curve, DragCrisis};
pub use noise::Noise;
pub use wind::Wind;

use super::Motion;
use crate::Vec3;

/// The wake of a ball without spin swings at about this rate, Hz (Hong & Asai 2014).
pub const KNUCKLE_FREQUENCY: f64 = 2.5;
/// The standard deviation of the side-force coefficient: 1.6 N at 30 m/s, in the middle of
/// the measured 0.6–3.1 N.
const KNUCKLE_COEFFICIENT: f64 = 0.08;
/// Spin of this much, rad/s, steadies the wake: 2 rev/s (Barber 2009).
const KNUCKLE_SPIN_LIMIT: f64 = 2.0 * TAU;
/// Less spin than this across the flow, rad/s, is the rounding error of a soft ball's nodes,
/// and must not switch on a constant lift coefficient.
pub(crate) const LEAST_SPIN: f64 = 0.01;

/// The aerodynamics of one ball.
#[derive(Debug, Clone, PartialEq)]
pub struct Aero {
    /// Drag and lift.
    pub coefficients: Coefficients,
    /// The moment coefficient over the spin parameter.
    pub spin_decay: f64,
    /// Scales the unsteady side force.
    pub knuckle: f64,
    /// The course of that force.
    pub wake: Noise,
}

/// What the air does to the ball at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AirLoad {
    /// N, against the velocity through the air.
    pub drag: Vec3,
    /// N, across it: the Magnus and knuckling forces.
    pub lift: Vec3,
    /// N·m
    pub torque: Vec3,
    /// The wind at the ball, m/s.
    pub wind: Vec3,
}

impl AirLoad {
    /// Drag and lift together.
    pub fn force(&self) -> Vec3 {
        self.drag + self.lift
    }
}

impl Aero {
    /// The load on a ball of `radius`.
    pub fn load(&self, air: &Air, wind: &Wind, radius: f64, motion: &Motion) -> AirLoad {
        let wind = wind.at(motion.position.z, motion.t);
        let through_air = motion.velocity - wind;
        let speed = through_air.norm();
        let half_density_area = 0.5 * air.density * PI * radius * radius;
        // The skin's own speed counts too, so that a ball spinning on the spot slows down.
        let skin_speed = (speed * speed + radius * radius * motion.spin.norm_squared()).sqrt();
        let torque =
            motion.spin * (-self.spin_decay * half_density_area * radius * radius * skin_speed);
        if speed < 1e-9 {
            return AirLoad {
                torque,
                wind,
                ..AirLoad::default()
            };
        }
        let heading = through_air / speed;
        let across = motion.spin.cross(&heading);
        let cross_spin = across.norm();
        let (drag, lift) = self
            .coefficients
            .at(air.reynolds(speed, radius), radius * cross_spin / speed);
        let magnus = if cross_spin > LEAST_SPIN {
            across * (lift / cross_spin)
        } else {
            Vec3::zeros()
        };
        let scale = half_density_area * speed * speed;
        AirLoad {
            drag: heading * (-drag * scale),
            lift: (magnus + self.knuckling(motion, heading)) * scale,
            torque,
            wind,
        }
    }

    /// The coefficient of the unsteady force across `heading`.
    fn knuckling(&self, motion: &Motion, heading: Vec3) -> Vec3 {
        let unsteadiness = 1.0 - motion.spin.norm_squared() / KNUCKLE_SPIN_LIMIT.powi(2);
        if self.knuckle == 0.0 || unsteadiness <= 0.0 {
            return Vec3::zeros();
        }
        let swing = self.wake.at(motion.t);
        (swing - heading * swing.dot(&heading))
            * (self.knuckle * KNUCKLE_COEFFICIENT * unsteadiness.powi(2))
    }
}
