//! What can be read off a track without a model: its noise, its low points, and a parabola through its start.

use nalgebra::{DMatrix, Matrix3};

use crate::Vec3;
use crate::record::import::Sample;
use crate::scene::Settings;

/// A fall and a rise count as a bounce once they are this many times the noise, and this high, m.
const BOUNCE_NOISE: f64 = 7.0;
const LEAST_BOUNCE: f64 = 0.005;
/// No ball has more drag and lift together than this coefficient.
const MOST_AIR_COEFFICIENT: f64 = 0.7;
/// kg/m³
const DENSE_AIR: f64 = 1.3;
/// No ball in play is faster, m/s.
pub const FASTEST_BALL: f64 = 75.0;

/// The motion at t = 0 of the best parabola through some samples.
pub struct Parabola {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// The standard error of each part of that, m/s².
    pub acceleration_error: f64,
}

impl Parabola {
    /// The best one that falls under this `gravity`, from its first sample on.
    pub fn falling(samples: &[Sample], gravity: f64) -> Self {
        let (count, acceleration) = (samples.len() as f64, Vec3::z() * -gravity);
        let points = samples.iter().map(|sample| {
            let t = sample.t - samples[0].t;
            (t, sample.position - acceleration * (t * t / 2.0))
        });
        let middle = points.clone().map(|(t, _)| t).sum::<f64>() / count;
        let spread: f64 = points.clone().map(|(t, _)| (t - middle).powi(2)).sum();
        let velocity = points
            .clone()
            .map(|(t, place)| place * (t - middle))
            .sum::<Vec3>()
            / spread.max(f64::MIN_POSITIVE);
        Self {
            position: points.map(|(_, place)| place).sum::<Vec3>() / count - velocity * middle,
            velocity,
            acceleration,
            acceleration_error: f64::INFINITY,
        }
    }

    pub fn through(samples: &[Sample]) -> Self {
        let span = samples[samples.len() - 1].t;
        let powers = DMatrix::from_fn(samples.len(), 3, |row, power| {
            (samples[row].t / span).powi(power as i32)
        });
        let places = DMatrix::from_fn(samples.len(), 3, |row, axis| samples[row].position[axis]);
        let inverse = Matrix3::from_iterator((powers.transpose() * &powers).iter().copied())
            .try_inverse()
            .unwrap_or_default();
        let terms = inverse * (powers.transpose() * &places);
        let noise = (powers * &terms - places).column(2).norm()
            / (samples.len() as f64 - 3.0).max(1.0).sqrt();
        let term = |power: usize| {
            Vec3::from_iterator(terms.row(power).iter().copied()) / span.powi(power as i32)
        };
        Self {
            position: term(0),
            velocity: term(1),
            acceleration: term(2) * 2.0,
            acceleration_error: 2.0 * noise * inverse[(2, 2)].sqrt() / (span * span),
        }
    }
}

/// How far four samples are from a parabola, scaled so that noise gives its own size.
fn roughness(points: [&Sample; 4]) -> Vec3 {
    let weights = points.map(|own| {
        1.0 / points
            .iter()
            .filter(|other| other.t != own.t)
            .map(|other| own.t - other.t)
            .product::<f64>()
    });
    let sum: Vec3 = weights
        .iter()
        .zip(points)
        .map(|(weight, point)| point.position * *weight)
        .sum();
    sum.abs()
        / weights
            .iter()
            .map(|weight| weight * weight)
            .sum::<f64>()
            .sqrt()
}

/// The scatter about a smooth path along each axis, m, from the median third difference.
pub fn noise(samples: &[Sample]) -> Vec3 {
    Vec3::from_fn(|axis, _| {
        let misses = samples
            .array_windows()
            .map(|four: &[Sample; 4]| roughness(four.each_ref())[axis]);
        // The median of |x| is this share of a normal x's standard deviation.
        median(misses.collect()) / 0.6745
    })
}

/// The same, on the safe side: a few samples may happen to be smoother along one axis than they are.
pub fn ample_noise(samples: &[Sample]) -> Vec3 {
    let each = noise(samples);
    let middle = median(each.as_slice().to_vec());
    each.map(|own| own.max(middle)) * (1.0 + 10.0 / samples.len() as f64)
}

/// 0 if there are no `values`.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// The times of the lone samples that lie far off a path which is smooth without them. A bounce
/// is not smooth without its lowest sample either.
pub fn strays(samples: &[Sample]) -> Vec<f64> {
    let least = (BOUNCE_NOISE * noise(samples).norm()).max(LEAST_BOUNCE);
    let is_stray = |[a, b, c, own, d, e, f]: &&[Sample; 7]| {
        let with = roughness([b, c, own, d])
            .norm()
            .min(roughness([c, own, d, e]).norm());
        with > least
            && [[a, b, c, d], [b, c, d, e], [c, d, e, f]]
                .into_iter()
                .all(|without| roughness(without).norm() < with / 8.0)
    };
    samples
        .array_windows()
        .filter(is_stray)
        .map(|seven| seven[3].t)
        .collect()
}

/// The least rise or fall that is surely no noise, m.
pub fn least_move(samples: &[Sample]) -> f64 {
    (BOUNCE_NOISE * ample_noise(samples).z).max(LEAST_BOUNCE)
}

/// The index of each lowest sample between a fall and a rise.
pub fn low_points(samples: &[Sample]) -> Vec<usize> {
    let (least, height) = (least_move(samples), |index: usize| {
        samples[index].position.z
    });
    let (mut found, mut top, mut bottom) = (Vec::new(), 0, None);
    for index in 1..samples.len() {
        match bottom {
            None if height(index) > height(top) => top = index,
            None if height(index) < height(top) - least => bottom = Some(index),
            Some(low) if height(index) < height(low) => bottom = Some(index),
            Some(low) if height(index) > height(low) + least => {
                found.push(low);
                (top, bottom) = (index, None);
            }
            _ => {}
        }
    }
    found
}

/// Whether the ball stays at one height: it rolls or slides.
pub fn is_level(samples: &[Sample]) -> bool {
    let (least, parabola) = (least_move(samples), Parabola::through(samples));
    // A short piece of a flight may be as level, near its top.
    let falls = -parabola.acceleration.z > (4.0 * parabola.acceleration_error).max(4.0);
    let is_near = |sample: &Sample| (sample.position.z - samples[0].position.z).abs() < least;
    !falls && samples.iter().all(is_near)
}

/// The height of the centre in the bounce at `low`, where the lines in and out of it cross.
pub fn contact_height(samples: &[Sample], low: usize) -> f64 {
    let lowest = samples[low].position.z;
    let slope = |first: usize| {
        Some(
            (samples.get(first + 1)?.position.z - samples[first].position.z)
                / (samples[first + 1].t - samples[first].t),
        )
    };
    let crossing = || {
        let (falling, rising, [before, after]) = (
            slope(low.checked_sub(2)?)?,
            slope(low + 1)?,
            [samples[low - 1], samples[low + 1]],
        );
        let wait = (after.position.z - before.position.z - rising * (after.t - before.t))
            / (falling - rising);
        (0.0..after.t - before.t)
            .contains(&wait)
            .then_some(before.position.z + falling * wait)
    };
    crossing().unwrap_or(lowest).min(lowest)
}

/// The most that the air could accelerate the scene's ball by at this `speed` through it, m/s².
pub fn most_air(settings: &Settings, speed: f64) -> f64 {
    let area = std::f64::consts::PI * settings.ball.radius.powi(2);
    let pressure = 0.5 * DENSE_AIR * speed.min(FASTEST_BALL).powi(2);
    MOST_AIR_COEFFICIENT * pressure * area / settings.ball.mass * f64::from(settings.air.enabled)
}
