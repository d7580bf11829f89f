//! A scene's ball, taken to the laboratory.

use super::implied::Implying;
use super::{Scene, Settings, Venue};

impl Scene {
    /// Whether [`Scene::ball_alone`] keeps what a `key` does to the ball.
    pub fn bears_on_ball(key: &str) -> bool {
        let kept = [
            "venue",
            "ball.",
            "lattice.",
            "aero.",
            "solver.",
            "launch.orientation_deg",
            "air.altitude",
            "air.temperature_c",
            "air.humidity",
        ];
        kept.iter().any(|start| key.starts_with(start))
    }

    /// Its launched ball at rest on open ground, turned as it is launched, in the same air without
    /// wind.
    #[must_use]
    pub fn ball_alone(&self) -> Self {
        let (from, mut settings) = (&self.settings, Settings::default());
        settings.venue = Venue::Open;
        settings.imply_all(Implying::Fill);
        settings.ball = from.ball.clone();
        settings.lattice = from.lattice.clone();
        settings.aero = from.aero.clone();
        settings.aero.knuckle = 0.0;
        settings.solver = from.solver.clone();
        settings.launch.orientation_deg = from.launch.orientation_deg;
        settings.launch.position.z = from.ball.radius;
        settings.air.altitude = from.air.altitude;
        settings.air.temperature_c = from.air.temperature_c;
        settings.air.humidity = from.air.humidity;
        Self {
            settings,
            ..Self::default()
        }
    }
}
