//! What can be read off a track without a model: its bounces, and a parabola through its start.

use nalgebra::{DMatrix, Matrix3};

use crate::Vec3;
use crate::record::import::Sample;

/// A fall and a rise count as a bounce once they are this many times the noise, and this high, m.
const BOUNCE_NOISE: f64 = 8.0;
const LEAST_BOUNCE: f64 = 0.005;

/// The motion at t = 0 of the best parabola through some samples.
pub struct Parabola {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// The standard error of each part of that, m/s².
    pub acceleration_error: f64,
}

impl Parabola {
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
        let mut misses: Vec<f64> = samples
            .array_windows()
            .map(|four: &[Sample; 4]| roughness(four.each_ref())[axis])
            .collect();
        misses.sort_by(f64::total_cmp);
        misses
            .get(misses.len() / 2)
            .map_or(0.0, |median| median / 0.6745)
    })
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

fn least_move(samples: &[Sample]) -> f64 {
    (BOUNCE_NOISE * noise(samples).z).max(LEAST_BOUNCE)
}

/// The index of the lowest sample of each bounce.
pub fn bounces(samples: &[Sample]) -> Vec<usize> {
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
    let least = least_move(samples);
    samples
        .iter()
        .all(|sample| (sample.position.z - samples[0].position.z).abs() < least)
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

/// The index of the last sample before something other than the ground turns the ball back: it
/// comes in flat and fast, which no spin on a bounce could reverse.
pub fn first_hit(samples: &[Sample]) -> Option<usize> {
    let least = least_move(samples);
    (2..samples.len().saturating_sub(4)).find(|&index| {
        let [before, here, after, later] =
            [index - 2, index, index + 1, index + 4].map(|index| samples[index].position);
        let arriving = here - before;
        let heading = arriving.xy().normalize();
        arriving.xy().norm() > (1.5 * arriving.z.abs()).max(least)
            && (later - after).xy().dot(&heading) < -least
    })
}
