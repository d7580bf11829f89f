//! All that surrounds the ball, but for the net.

use super::Motion;
use super::aero::{Aero, Air, AirLoad, Wind};
use super::contact::Obstacle;
use super::venue::Venue;
use crate::Vec3;

/// Gravity, air and solid things.
#[derive(Debug, Clone, PartialEq)]
pub struct Environment {
    /// m/s², downward.
    pub gravity: f64,
    /// The atmosphere, which presses on the ball even without `aero`.
    pub air: Air,
    /// Calm without `aero`.
    pub wind: Wind,
    /// `None` when the air exerts no forces.
    pub aero: Option<Aero>,
    /// Where all this is.
    pub venue: Venue,
    /// Its solids, the playing surface first.
    pub obstacles: Vec<Obstacle>,
}

impl Environment {
    pub(crate) fn free_fall(&self) -> Vec3 {
        Vec3::new(0.0, 0.0, -self.gravity)
    }

    pub(crate) fn air_load(&self, radius: f64, motion: &Motion) -> AirLoad {
        let load = |aero: &Aero| aero.load(&self.air, &self.wind, radius, motion);
        self.aero.as_ref().map(load).unwrap_or_default()
    }
}
