//! Turns a track's own axes into the scene's, and makes sure that they and its units can be right.

use super::Sample;
use crate::error::bad_input;
use crate::physics::GRAVITY;
use crate::record::import::Up;
use crate::{Result, Vec3};

/// A track that is faster than this, m/s, is not in metres.
const FASTEST: f64 = 100.0;

/// The velocities and accelerations along a track, over steps that are long beside its noise.
fn motions(samples: &[Sample]) -> Vec<(Vec3, Vec3)> {
    let Some(span) = samples.last().map(|last| last.t - samples[0].t) else {
        return Vec::new();
    };
    let stride = ((samples.len() as f64 * (0.1 / span).min(0.25)) as usize).max(1);
    let velocity = |from: &Sample, to: &Sample| (to.position - from.position) / (to.t - from.t);
    let around = |index: usize| {
        let [before, own, after] =
            [index - stride, index, index + stride].map(|index| &samples[index]);
        let change = velocity(own, after) - velocity(before, own);
        (
            velocity(before, after),
            change * (2.0 / (after.t - before.t)),
        )
    };
    let middles = stride..samples.len().saturating_sub(stride);
    middles
        .step_by(samples.len().div_ceil(200))
        .map(around)
        .collect()
}

/// Whether most of the track bends as it would if gravity pulled against `up`.
fn falls_along(motions: &[(Vec3, Vec3)], up: Up) -> bool {
    let gravity = Vec3::ith(up.axis(), -up.sign() * GRAVITY);
    let agrees = |(velocity, acceleration): &&(Vec3, Vec3)| {
        // Drag acts along the path, so of a fast ball only what bends the path is looked at.
        let heading = velocity.try_normalize(8.0).unwrap_or_default();
        let across = |vector: Vec3| vector - heading * vector.dot(&heading);
        across(gravity).norm() > 0.5 * GRAVITY
            && across(acceleration - gravity).norm() < 0.3 * GRAVITY
    };
    2 * motions.iter().filter(agrees).count() > motions.len()
}

/// Refuses `samples` that were taken as metres, and are far too fast for that.
pub fn check_speed(samples: &[Sample]) -> Result<()> {
    let speeds = Vec::from_iter(motions(samples).iter().map(|(velocity, _)| velocity.norm()));
    let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
    if mean > FASTEST {
        return Err(bad_input!(
            "it names no unit, and in metres the ball would go at {mean:.0} m/s; give the unit, as in --unit cm"
        ));
    }
    Ok(())
}

/// The upward axis of a track that has these of its own `axes`: the last one, as with t, x, y or
/// t, x, y, z. An x alone may be a height or not.
///
/// # Errors
/// A track that shows otherwise, or cannot say.
pub fn usual_up(samples: &[Sample], axes: [bool; 3]) -> Result<Up> {
    let motions = motions(samples);
    let fallen = Up::ALL
        .iter()
        .copied()
        .find(|up| axes[up.axis()] && falls_along(&motions, *up));
    let usual = if axes[2] { Up::Z } else { Up::Y };
    let says = |up: Up| {
        let axis = up.word().trim_start_matches('-');
        format!(
            "its ball falls as if {axis} pointed {}; if it does, give --up {}",
            if up.sign() > 0.0 { "up" } else { "down" },
            up.word()
        )
    };
    match fallen {
        Some(up) if axes == [true, false, false] => Err(bad_input!(
            "there is one position, taken as x, and no height; {}",
            says(up)
        )),
        None if axes == [true, false, false] => Err(bad_input!(
            "there is one position, taken as x, and no height; give --up x if it is a height, --up -x if it is a depth, or --up y if the ball moves on the level"
        )),
        // The air can bend a path sideways as hard, but only gravity leaves the usual axis without a fall.
        Some(up)
            if up != usual && !falls_along(&motions, usual) && !bends_down(&motions, usual) =>
        {
            Err(bad_input!(
                "it does not say which axis is up, and {}, or else --up {}",
                says(up),
                usual.word()
            ))
        }
        _ => Ok(usual),
    }
}

fn bends_down(motions: &[(Vec3, Vec3)], up: Up) -> bool {
    let is_falling = |(_, acceleration): &&(Vec3, Vec3)| acceleration[up.axis()] < -0.3 * GRAVITY;
    2 * motions.iter().filter(is_falling).count() > motions.len()
}

/// A `position` in the scene's axes. Three axes are turned and never mirrored, so a spin keeps its
/// sense. Fewer lie in the scene's (y, z).
pub fn in_scene(position: Vec3, axes: [bool; 3], up: Up) -> Vec3 {
    let [next, last] = [1, 2].map(|step| (up.axis() + step) % 3);
    let height = position[up.axis()] * up.sign();
    match up {
        _ if axes != [true; 3] => {
            Vec3::new(0.0, position[if axes[next] { next } else { last }], height)
        }
        Up::Y | Up::MinusY => Vec3::new(position.x, -position.z * up.sign(), height),
        _ => Vec3::new(position[next], position[last] * up.sign(), height),
    }
}
