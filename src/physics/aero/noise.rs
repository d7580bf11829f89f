//! Seeded, smooth noise for gusts and knuckling.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Vec3;

const WAVES: usize = 4;

/// Three independent signals of time, each with mean 0 and standard deviation 1. They are
/// functions of the time alone, so neither the step nor a rewind changes them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Noise {
    /// rad/s and rad, for each axis.
    waves: [[(f64, f64); WAVES]; 3],
}

impl Noise {
    /// Spreads the power from half to one and a half times `frequency`, in Hz. Each `stream`
    /// of a seed is independent of the others.
    pub fn new(seed: u64, stream: u64, frequency: f64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(stream);
        let mut wave = |band: usize| {
            let share = 0.5 + (band as f64 + random.random::<f64>()) / WAVES as f64;
            (TAU * frequency * share, TAU * random.random::<f64>())
        };
        Self {
            waves: std::array::from_fn(|_| std::array::from_fn(&mut wave)),
        }
    }

    /// The three signals at `t` seconds.
    pub fn at(&self, t: f64) -> Vec3 {
        let sum = |waves: [(f64, f64); WAVES]| {
            waves
                .iter()
                .map(|(rate, phase)| (rate * t + phase).sin())
                .sum::<f64>()
        };
        Vec3::from(self.waves.map(sum)) * (2.0 / WAVES as f64).sqrt()
    }
}
