//! From a solved fit's values to the scene's keys, each with an error that covers its rivals.

use nalgebra::DMatrix;

use super::Estimate;
use super::errors::judge;
use super::solve::Solved;
use super::trajectory_fit::{SPIN, TrajectoryFit, VELOCITY, vector};
use crate::scene::launch::LAUNCH_KEYS;

/// Where some keys are among [`LAUNCH_KEYS`].
const X: usize = 0;
const AZIMUTH: usize = 5;
pub const TOPSPIN: usize = 6;
const SIDESPIN: usize = 7;
const RIFLESPIN: usize = 8;
/// No rival is more than this many standard errors from the estimate.
const FARTHEST_RIVAL: f64 = 4.0;
/// The standard deviation of an azimuth that could be any, in degrees: 360/√12.
const ANY_AZIMUTH: f64 = 104.0;
/// Errors that rivals widen by more than this are worth a notice.
const NOTABLE_WIDENING: f64 = 3.0;

/// What a fit says of the keys.
pub struct Estimates {
    pub parameters: Vec<(String, Estimate)>,
    pub warnings: Vec<String>,
    pub notice: Option<String>,
}

/// How each key differs between two sets of values. An azimuth goes the shorter way round.
fn change(trajectory: &TrajectoryFit, from: &[f64], to: &[f64]) -> Vec<f64> {
    let pairs = trajectory.keys(to).into_iter().zip(trajectory.keys(from));
    let mut changes: Vec<f64> = pairs.map(|(to, from)| to - from).collect();
    changes[AZIMUTH] = (changes[AZIMUTH] + 180.0).rem_euclid(360.0) - 180.0;
    changes
}

/// How the keys move with the values carries the errors over to them.
fn covariance_of_keys(trajectory: &TrajectoryFit, solved: &Solved) -> DMatrix<f64> {
    let all = &solved.best.values;
    let slopes = (0..all.len()).map(|index| {
        let (mut moved, nudge) = (all.clone(), trajectory.scale(index) * 1e-7);
        moved[index] += nudge;
        nalgebra::DVector::from(change(trajectory, all, &moved)) / nudge
    });
    let slopes = DMatrix::from_columns(&Vec::from_iter(slopes));
    &slopes * &solved.covariance * slopes.transpose()
}

pub fn estimates(trajectory: &TrajectoryFit, solved: &Solved) -> Estimates {
    let (best, covariance) = (&solved.best, covariance_of_keys(trajectory, solved));
    let local: Vec<f64> = covariance
        .diagonal()
        .iter()
        .map(|variance| variance.max(0.0).sqrt())
        .collect();
    let mut errors = local.clone();
    for rival in &solved.rivals {
        // On a plain parabolic minimum, a rival is fewer standard errors away than this.
        let away = (1.0 + (rival.squares() - best.squares()).max(0.0) / 2.0).min(FARTHEST_RIVAL);
        for (error, change) in
            errors
                .iter_mut()
                .zip(change(trajectory, &best.values, &rival.values))
        {
            *error = error.max(change.abs() / away);
        }
    }
    let is_ambiguous = (TOPSPIN..=RIFLESPIN).any(|key| errors[key] > NOTABLE_WIDENING * local[key]);

    // A ball that may be going straight up or down has no heading, nor then a topspin's axis.
    let level_variance = solved
        .covariance
        .fixed_view::<2, 2>(VELOCITY, VELOCITY)
        .trace();
    if vector(&best.values, VELOCITY).xy().norm() < FARTHEST_RIVAL * level_variance.sqrt() {
        let level_spin = vector(&best.values, SPIN).xy().norm() / std::f64::consts::TAU;
        let spin_error = solved
            .covariance
            .fixed_view::<2, 2>(SPIN, SPIN)
            .trace()
            .sqrt()
            / std::f64::consts::TAU;
        errors[AZIMUTH] = ANY_AZIMUTH;
        [errors[TOPSPIN], errors[RIFLESPIN]] = [level_spin.hypot(spin_error); 2];
    }
    errors
        .iter_mut()
        .for_each(|error| *error *= solved.widening.unwrap_or(1.0));

    let (is_flat, shows_spin) = (
        trajectory.axes.len() < 3,
        trajectory.unknowns.contains(&SPIN),
    );
    let is_reported = |&key: &usize| match key {
        X | AZIMUTH => !is_flat,
        TOPSPIN => shows_spin,
        SIDESPIN | RIFLESPIN => shows_spin && !is_flat,
        _ => true,
    };
    let reported: Vec<usize> = (0..errors.len()).filter(is_reported).collect();
    let widened = DMatrix::from_fn(reported.len(), reported.len(), |row, column| {
        let [a, b] = [reported[row], reported[column]];
        let correlation = if a == b {
            1.0
        } else {
            covariance[(a, b)] / (local[a] * local[b]).max(f64::MIN_POSITIVE)
        };
        correlation * errors[a] * errors[b]
    });
    let (all, keys) = (
        Vec::from_iter(trajectory.variables()),
        trajectory.keys(&best.values),
    );
    let variables = Vec::from_iter(reported.iter().map(|&key| all[key].clone()));
    let values = Vec::from_iter(reported.iter().map(|&key| all[key].legal(keys[key]) + 0.0));
    let first_freed = reported.partition_point(|&key| key < LAUNCH_KEYS.len());
    let (parameters, warnings) = judge(&variables, &values, &widened, first_freed);
    Estimates {
        parameters,
        warnings,
        notice: is_ambiguous.then(|| {
            "quite another spin fits the track nearly as well, so the errors were widened to cover it".into()
        }),
    }
}
