//! Finds the shape in which the net hangs.
//!
//! The twine is so stiff that letting it swing to rest would cost more than the run. So a much
//! softer net, with a much longer step, is damped to rest instead, while a negative give
//! shortens each strand by just the stretch that its softness adds. Stiffer nets then take over
//! the same tensions, down to the real one.

use super::Net;
use super::cloth::{Cloth, Forcing, MOST_GIVE, advance};
use crate::physics::Environment;
use crate::physics::lanes::run_kernel;

/// The softest net stretches by about this much under its load.
const SOFT_STRAIN: f64 = 0.03;
/// The most tension in a hanging net, over that which holds up one column of its knots.
const PEAK_TENSION: f64 = 2.0;
/// Each stage's stiffness over the softest, and how long it lasts in swings of the net.
const STAGES: [(f64, f64); 4] = [(1.0, 1.5), (5.0, 0.7), (30.0, 0.2), (f64::INFINITY, 0.02)];

impl Net {
    pub(super) fn hang(&self, environment: &Environment) -> Cloth {
        let mut cloth = Cloth::new(&self.weave);
        let real = self.forcing(
            environment,
            environment.wind.mean(self.size.z / 2.0),
            self.own_step(),
        );
        let load = real.gravity + real.drag * real.wind.norm_squared();
        if load < 1e-3 {
            return cloth;
        }
        let tension = self.knot_mass * load * self.weave.cells[2] as f64;
        let line = self.spec.ground_line.filter(|_| !real.has_ground);
        let tension = tension + line.unwrap_or(0.0) * self.spec.mesh_size * real.gravity;
        // A load that would draw the knots fully tight is hung on knots that yield less.
        let most_give = MOST_GIVE * real.stiffness / (PEAK_TENSION * tension);
        let real = Forcing {
            lasting_give: real.lasting_give.min(most_give),
            ..real
        };
        let lasting_stiffness = real.stiffness / (1.0 + real.lasting_give);
        let softest = tension / SOFT_STRAIN;
        // rad/s, of a pendulum as long as the net is high.
        let swing_rate = (load / self.size.z).sqrt();
        let mut previous = softest;
        for (firmer, swings) in STAGES {
            let stiffness = (softest * firmer).min(lasting_stiffness);
            let dt = self.stable_step(stiffness);
            // Lasting give below zero feeds vibration at up to half the rate of creep.
            let damping = 2.0 * swing_rate * (0.5 / swings).max(1.0);
            let lasting_give = stiffness / lasting_stiffness - 1.0;
            let forcing = Forcing {
                dt,
                stiffness,
                lasting_give,
                creep: 0.7 * damping * dt,
                recovery: 0.7 * damping * dt,
                kept: 1.0 / (1.0 + damping * dt),
                ..real
            };
            self.restring(&mut cloth, previous / stiffness, lasting_give);
            previous = stiffness;
            for _ in 0..(swings * std::f64::consts::TAU / (swing_rate * dt)) as usize {
                run_kernel!(advance(&self.weave, &mut cloth, &forcing));
            }
        }
        self.restring(&mut cloth, previous / real.stiffness, real.lasting_give);
        cloth
            .chunks
            .iter_mut()
            .for_each(|chunk| chunk.velocity = Default::default());
        cloth
    }

    /// Gives each strand the give at which it would rest with the tension that it has, now that
    /// its stiffness is the old one over `softness`.
    fn restring(&self, cloth: &mut Cloth, softness: f64, lasting_give: f64) {
        for strand in &self.weave.strands {
            let elastic =
                (self.strain(cloth, strand, 0.0) - cloth.give(strand)).max(0.0) * softness;
            *cloth.give_mut(strand) = (elastic * lasting_give).min(MOST_GIVE) as f32;
        }
    }
}
