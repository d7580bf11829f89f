//! Whether a fit is so far from physical that the measurements are suspect.

use super::Estimate;
use super::guess::{FASTEST_BALL, Parabola, most_air, noise};
use crate::Scene;
use crate::record::import::Sample;

/// Gravity that is off by more than this share is suspect.
const GRAVITY_TOLERANCE: f64 = 0.12;
const SUSPECTS: &str = "check the video's clock (its frame rate, or slow motion) and its scale (the calibration length and the unit), and which axis points up (--up)";
/// A fit is poor if it misses by this many times the track's scatter, and by this share of its length.
const POOR: [f64; 2] = [3.0, 2e-3];

/// Why the fall of the first flight is not that of the scene's ball, if it is not.
pub fn unphysical_fall(parabola: &Parabola, scene: &Scene, samples: &[Sample]) -> Option<String> {
    let settings = scene.settings();
    let end_velocity = parabola.velocity + parabola.acceleration * samples[samples.len() - 1].t;
    let speed = (parabola.velocity - settings.air.wind)
        .norm()
        .max((end_velocity - settings.air.wind).norm());
    let (fall, gravity) = (
        -parabola.acceleration.z,
        Scene::default().settings().gravity,
    );
    let allowed =
        GRAVITY_TOLERANCE * gravity + 4.0 * parabola.acceleration_error + most_air(settings, speed);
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
        "launch.speed" => [0.0, FASTEST_BALL],
        _ if key.ends_with("spin_rps") => [-most_spin, most_spin],
        _ => return None,
    };
    (value + 2.0 * sd < low || value - 2.0 * sd > high).then(|| {
        format!(
            "`{key}` = {value:.3} is far from physical for a ball in play, which is {low:.2} to {high:.2}; unless you expect that, {SUSPECTS}"
        )
    })
}

/// Why not to trust a fit that misses by `rms`, and perhaps `is_bent` away from the track.
pub fn poor_fit(rms: f64, samples: &[Sample], is_bent: bool) -> Option<String> {
    let length: f64 = samples
        .array_windows()
        .map(|[from, to]| (to.position - from.position).norm())
        .sum();
    let is_far = rms > POOR[0] * noise(samples).norm() && rms > POOR[1] * length;
    let last_resort = match is_far {
        true => format!(". If none of those is the cause, {SUSPECTS}"),
        false => String::new(),
    };
    let errors = if is_bent {
        "were widened"
    } else {
        "are too small"
    };
    (is_far || is_bent).then(|| {
        format!("the model misses the track by {rms:.4} m, which is no mere scatter, so the errors {errors}. The ball's drag or lift, or the wind, is not the scene's, or something touched the ball: free those keys, or pick a part with --from and --to{last_resort}")
    })
}
