//! The air inside a `shell` ball. It is compressed too quickly to lose heat.

use std::f64::consts::PI;

use crate::physics::aero::Air;

/// The ratio of air's specific heats.
pub const GAMMA: f64 = 1.4;
/// Of a sharp-edged hole.
const DISCHARGE_COEFFICIENT: f64 = 0.6;
/// A punctured ball keeps this share of its volume: by then the casing folds over the hole.
const TRAPPED_SHARE: f64 = 0.6;

/// How a ball is filled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gas {
    /// Gauge pressure at the stated radius, Pa.
    pub pressure: f64,
    /// The share of the volume that the gas fills; below 1 the ball is flat.
    pub fill: f64,
    /// The diameter of a hole in the skin, m.
    pub puncture: f64,
    /// The atmosphere outside.
    pub outside: Air,
}

/// An amount of gas, as the volume that it would take at the outside pressure, m³.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Charge(pub f64);

impl Gas {
    /// Pumped to this gauge `pressure`, Pa, and sealed, at sea level.
    pub fn pumped(pressure: f64) -> Self {
        Self {
            pressure,
            fill: 1.0,
            puncture: 0.0,
            outside: Air::default(),
        }
    }

    /// What a ball that holds `volume` when round is filled with.
    pub(crate) fn charge(&self, volume: f64) -> Charge {
        Charge(volume * self.fill * (1.0 + self.pressure / self.outside.pressure).powf(1.0 / GAMMA))
    }

    /// Pa over the outside pressure.
    pub(crate) fn gauge(&self, charge: Charge, volume: f64) -> f64 {
        self.outside.pressure * ((charge.0 / volume).powf(GAMMA) - 1.0)
    }

    /// −V·dp/dV at a gauge `pressure`, Pa.
    pub(crate) fn bulk_modulus(&self, pressure: f64) -> f64 {
        GAMMA * (pressure + self.outside.pressure)
    }

    /// The integral of the gauge pressure from `volume` to where it is zero, J.
    pub(crate) fn energy(&self, charge: Charge, volume: f64) -> f64 {
        let internal = charge.0 * ((charge.0 / volume).powf(GAMMA - 1.0) - 1.0) / (GAMMA - 1.0);
        self.outside.pressure * (internal + volume - charge.0)
    }

    /// What is left after `dt` of flow through the puncture, which lets none back in.
    pub(crate) fn leaked(&self, charge: Charge, volume: f64, round_volume: f64, dt: f64) -> Charge {
        let least = volume.max(TRAPPED_SHARE * round_volume);
        if charge.0 <= least {
            return charge;
        }
        // Bernoulli's speed through the hole.
        let speed = (2.0 * self.gauge(charge, volume) / self.outside.density).sqrt();
        let flow = DISCHARGE_COEFFICIENT * PI / 4.0 * self.puncture * self.puncture * speed;
        Charge((charge.0 - flow * dt).max(least))
    }
}
