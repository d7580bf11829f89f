//! Whether a fit is so far from physical that the measurements are suspect.

use super::Estimate;
use super::guess::{Parabola, noise};
use crate::Scene;
use crate::record::import::Sample;

/// No ball has more drag and lift together than this coefficient.
const MOST_AIR_COEFFICIENT: f64 = 0.7;
/// Gravity that is off by more than this share is suspect.
const GRAVITY_TOLERANCE: f64 = 0.12;
const SUSPECTS: &str = "check the video's clock (its frame rate, or slow motion) and its scale (the calibration length and the unit), and that the last axis points up";
/// A fit is poor if it misses by this many times the track's scatter, and by this share of its length.
const POOR: [f64; 2] = [3.0, 2e-3];

/// Why the fall of the first flight is not that of the scene's ball, if it is not.
pub fn unphysical_fall(parabola: &Parabola, scene: &Scene, samples: &[Sample]) -> Option<String> {
    let settings = scene.settings();
    let end_velocity = parabola.velocity + parabola.acceleration * samples[samples.len() - 1].t;
    let speed = (parabola.velocity - settings.wind)
        .norm()
        .max((end_velocity - settings.wind).norm());
    // Dense air: 1.3 kg/m³. No ball in play is faster than this, m/s.
    let most_air = MOST_AIR_COEFFICIENT
        * 0.65
        * std::f64::consts::PI
        * settings.radius.powi(2)
        * speed.min(75.0).powi(2)
        / settings.mass;
    let (fall, gravity) = (
        -parabola.acceleration.z,
        Scene::default().settings().gravity,
    );
    let allowed = GRAVITY_TOLERANCE * gravity
        + 3.0 * parabola.acceleration_error
        + if settings.air_enabled { most_air } else { 0.0 };
    ((fall - gravity).abs() > allowed && (fall - settings.gravity).abs() > allowed).then(|| {
        format!("the track falls at {fall:.2} m/s², far from gravity's {gravity}; {SUSPECTS}")
    })
}

pub fn unphysical_value(
    key: &str,
    Estimate { value, sd }: Estimate,
    most_spin: f64,
) -> Option<String> {
    let gravity = Scene::default().settings().gravity;
    let [low, high] = match key {
        "gravity" => {
            [1.0 - GRAVITY_TOLERANCE, 1.0 + GRAVITY_TOLERANCE].map(|share| share * gravity)
        }
        "aero.drag" => [0.08, 0.8],
        "aero.lift" => [-0.7, 0.7],
        "launch.speed" => [0.0, 75.0],
        _ if key.ends_with("spin_rps") => [-most_spin, most_spin],
        _ => return None,
    };
    (value + 2.0 * sd < low || value - 2.0 * sd > high).then(|| {
        format!(
            "`{key}` = {value:.3} is far from physical, which is {low:.2} to {high:.2}; {SUSPECTS}"
        )
    })
}

/// Why not to trust a fit that misses by `rms`, if there is a reason.
pub fn poor_fit(rms: f64, samples: &[Sample]) -> Option<String> {
    let length: f64 = samples
        .array_windows()
        .map(|[from, to]| (to.position - from.position).norm())
        .sum();
    (rms > POOR[0] * noise(samples).norm() && rms > POOR[1] * length).then(|| {
        format!("the model misses the track by {rms:.3} m, far more than its scatter, so the errors are too small; free the drag, the lift or the wind, or {SUSPECTS}")
    })
}
