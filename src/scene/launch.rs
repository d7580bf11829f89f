//! A ball's motion as the `launch` keys, and back.

use std::f64::consts::TAU;

use super::build::axes;
use super::{Scene, Settings, Variable};
use crate::physics::Motion;

/// The keys that [`launch_values`] gives, in its order.
pub(crate) const LAUNCH_KEYS: [&str; 9] = [
    "launch.position.x",
    "launch.position.y",
    "launch.position.z",
    "launch.speed",
    "launch.elevation_deg",
    "launch.azimuth_deg",
    "launch.topspin_rps",
    "launch.sidespin_rps",
    "launch.riflespin_rps",
];

/// Those that give only the velocity and the spin.
pub(crate) const THROW_KEYS: &[&str] = LAUNCH_KEYS.split_at(3).1;

/// The variables of [`LAUNCH_KEYS`].
pub(crate) fn launch_variables() -> &'static [Variable] {
    static VARIABLES: std::sync::LazyLock<Vec<Variable>> =
        std::sync::LazyLock::new(|| LAUNCH_KEYS.into_iter().flat_map(Variable::find).collect());
    &VARIABLES
}

pub(crate) fn launch_values(
    &Motion {
        position,
        velocity,
        spin,
        ..
    }: &Motion,
) -> [f64; 9] {
    let [azimuth, elevation] = [
        velocity.x.atan2(velocity.y),
        velocity.z.atan2(velocity.xy().norm()),
    ]
    .map(f64::to_degrees);
    let ([heading, right, up], spin) = (axes(azimuth, 0.0), spin / TAU);
    [
        position.x,
        position.y,
        position.z,
        velocity.norm(),
        elevation,
        azimuth,
        -spin.dot(&right),
        -spin.dot(&up),
        spin.dot(&heading),
    ]
}

impl Settings {
    /// The ball's motion at t = 0, before any striker hits it.
    pub fn launch(&self) -> Motion {
        let [heading, right, up] = axes(self.launch.azimuth_deg, 0.0);
        let (rise, run) = self.launch.elevation_deg.to_radians().sin_cos();
        Motion {
            t: 0.0,
            position: self.launch.position,
            velocity: (heading.xy() * run).push(rise) * self.launch.speed,
            spin: (heading * self.launch.riflespin_rps
                - right * self.launch.topspin_rps
                - up * self.launch.sidespin_rps)
                * TAU,
        }
    }
}

impl Scene {
    /// Sets the `launch` keys that give this motion, as nearly as their limits allow.
    pub fn set_launch(&mut self, motion: &Motion) {
        launch_variables()
            .iter()
            .zip(launch_values(motion))
            .for_each(|(variable, value)| variable.set(self, value + 0.0));
    }
}
