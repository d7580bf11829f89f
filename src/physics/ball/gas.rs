//! The air inside a `shell` ball. It is compressed too quickly to lose heat.

use std::f64::consts::PI;

use crate::physics::aero::Air;
use crate::physics::error::{Result, not_negative, positive};

/// The ratio of air's specific heats.
pub const GAMMA: f64 = 1.4;
/// Of a sharp-edged hole.
const DISCHARGE_COEFFICIENT: f64 = 0.6;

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

    /// The same gas in the same volume, at this many times its absolute temperature (Gay-Lussac).
    #[must_use]
    pub fn warmed(self, ratio: f64) -> Self {
        Self {
            pressure: self.pressure + (self.pressure + self.outside.pressure) * (ratio - 1.0),
            ..self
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

    /// What there is after `dt` of flow through the puncture, out or in.
    pub(crate) fn leaked(&self, charge: Charge, volume: f64, dt: f64) -> Charge {
        // Bernoulli's speed through the hole.
        let speed = (2.0 * self.gauge(charge, volume).abs() / self.outside.density).sqrt();
        let most = DISCHARGE_COEFFICIENT * PI / 4.0 * self.puncture * self.puncture * speed * dt;
        Charge(charge.0 + (volume - charge.0).max(-most).min(most))
    }

    pub(crate) fn check(&self) -> Result<()> {
        let absolute = self.pressure + self.outside.pressure;
        positive("a gas's fill and absolute pressure", &[self.fill, absolute])?;
        not_negative("a puncture", &[self.puncture])
    }
}
