//! Finds the shape in which the net hangs.
//!
//! The twine is so stiff that letting it swing to rest would cost more than the run. So a much
//! softer net, with a much longer step, is damped to rest instead, while a negative creep strain
//! shortens each strand by just the stretch that its softness adds. Stiffer nets then take over
//! the same tensions, down to the real one.

use std::sync::{Mutex, PoisonError};

use super::advance::{Forcing, MOST_CREEP_STRAIN};
use super::cloth::Cloth;
use super::{Net, NetSpec, Outline, Tied};
use crate::physics::Environment;

/// The softest net stretches by about this much under its load.
const SOFT_STRAIN: f64 = 0.03;
/// The most tension in a hanging net, over that which holds up one column of its knots.
const PEAK_TENSION: f64 = 2.0;
/// Each stage's stiffness over the softest, and how long it lasts in swings of the net.
const STAGES: [(f64, f64); 4] = [(1.0, 1.5), (5.0, 0.7), (30.0, 0.2), (f64::INFINITY, 0.02)];
const KEPT_NETS: usize = 8;

impl Net {
    /// Its knots at rest. Runs that follow each other mostly have the same nets, so the latest are kept.
    pub(super) fn hung(&self, environment: &Environment) -> Cloth {
        static KEPT: Mutex<Vec<(NetSpec, Forcing, Cloth)>> = Mutex::new(Vec::new());
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let wind = environment.wind.mean(self.middle_height());
        let forcing = Forcing {
            rubbing: 0.0,
            ..self.forcing(environment, wind, self.own_step())
        };
        let is_same = |(spec, under, _): &&(_, _, _)| (spec, under) == (&self.spec, &forcing);
        if let Some((.., cloth)) = kept().iter().find(is_same) {
            return cloth.clone();
        }
        let (cloth, mut kept) = (self.hang(forcing), kept());
        kept.insert(0, (self.spec, forcing, cloth.clone()));
        kept.truncate(KEPT_NETS);
        cloth
    }

    fn hang(&self, real: Forcing) -> Cloth {
        let mut cloth = Cloth::new(&self.weave);
        let load = real.gravity + real.drag * real.wind.norm_squared();
        if self.spec.twine.slack < 0.0 {
            // Strings are pulled so hard that their weight is nothing to them.
            let ratio = real.creep_ratio;
            self.restring(&mut cloth, 1.0 / (1.0 + ratio), ratio);
        }
        if load < 1e-3 || self.spec.twine.slack < 0.0 {
            return cloth;
        }
        // The longest run of knots that hangs between two ties, in cells and in metres.
        let (size, cells) = (self.spec.outline.size(), self.weave.cells);
        let (drop_cells, drop) = match self.spec.outline {
            Outline::Panel { tied, .. } if tied == Tied::Corners && size.x > size.z => {
                (cells[0], size.x)
            }
            _ => (cells[2], size.z),
        };
        let tension = self.knot_mass * load * drop_cells as f64;
        let reaches_floor =
            (self.floor).is_some_and(|floor| self.bounds.low.z - floor <= 0.01 * drop);
        let line = self.spec.twine.ground_line.filter(|_| !reaches_floor);
        let tension = tension + line.unwrap_or(0.0) * self.spec.twine.mesh_size * real.gravity;
        // A load that would draw the knots fully tight is hung on knots that yield less.
        let most_creep = MOST_CREEP_STRAIN * real.stiffness / (PEAK_TENSION * tension);
        let real = Forcing {
            creep_ratio: real.creep_ratio.min(most_creep),
            ..real
        };
        let lasting_stiffness = real.stiffness / (1.0 + real.creep_ratio);
        let softest = tension / SOFT_STRAIN;
        // rad/s, of a pendulum as long as the net is high.
        let swing_rate = (load / drop).sqrt();
        let mut previous = softest;
        for (firmer, swings) in STAGES {
            let stiffness = (softest * firmer).min(lasting_stiffness);
            let dt = self.stable_step(stiffness);
            // Lasting creep strain below zero feeds vibration at up to half the rate of creep.
            let damping = 2.0 * swing_rate * (0.5 / swings).max(1.0);
            let creep_ratio = stiffness / lasting_stiffness - 1.0;
            let forcing = Forcing {
                dt,
                stiffness,
                creep_ratio,
                creep: 0.7 * damping * dt,
                recovery: 0.7 * damping * dt,
                kept: 1.0 / (1.0 + damping * dt),
                ..real
            };
            self.restring(&mut cloth, previous / stiffness, creep_ratio);
            previous = stiffness;
            let count = swings * std::f64::consts::TAU / (swing_rate * dt);
            cloth.advance(&self.weave, &forcing, count as usize);
        }
        self.restring(&mut cloth, previous / real.stiffness, real.creep_ratio);
        cloth.stop();
        cloth
    }

    /// Gives each strand the creep strain at which it would rest with the tension that it has, now that
    /// its stiffness is the old one over `softness`.
    fn restring(&self, cloth: &mut Cloth, softness: f64, creep_ratio: f64) {
        for strand in &self.weave.strands {
            let elastic =
                (self.strain(cloth, strand, 0.0) - cloth.creep_strain(strand)).max(0.0) * softness;
            *cloth.creep_strain_mut(strand) = (elastic * creep_ratio).min(MOST_CREEP_STRAIN) as f32;
        }
    }
}
