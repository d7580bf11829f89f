//! Fits a ball to bounces, squeezes or both. Each result counts by its relative error.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::bounces::Bounces;
use super::errors::{covariance, judge};
use super::squeezes::Squeezes;
use super::{Fit, Fitted, Residual, span, starting_value};
use crate::error::bad_input;
use crate::record::Progress;
use crate::record::import::{Impact, Load};
use crate::scene::{BallModel, Variable};
use crate::study::least_squares::Search;
use crate::{Error, Result, Scene};

const STIFFNESS: &str = "ball.skin.stiffness";
const MODULUS: &str = "ball.skin.modulus";
const THICKNESS: &str = "ball.skin.thickness";
const LOSS: &str = "ball.skin.loss_tangent";
/// A contact's time is counted in steps, so its derivatives need a change of this share.
const NUDGE: f64 = 0.08;
/// The least scatter that is assumed of a result, as a share; and that if the fit leaves none to judge by.
const LEAST_NOISE: f64 = 0.003;
const USUAL_NOISE: f64 = 0.01;
/// How hard the search is held to where it began, as a miss for each unit of an [`Unknown`]. On the
/// coarse mesh that keeps it from following the mesh's error along a valley; on the scene's, only
/// from drifting where the data says nothing.
const COARSE_PULL: f64 = 0.02;
const FINE_PULL: f64 = 5e-4;

/// A freed key as the search sees it: a number that starts at 0, and of which 1 is a great change.
struct Unknown {
    variable: Variable,
    start: f64,
    /// A skin's constants go by their logarithms, in which modulus times thickness is a straight line.
    is_factor: bool,
}

impl Unknown {
    fn new(variable: Variable, scene: &Scene) -> Self {
        let known = |key| Variable::find(key).ok()?.get(scene.settings());
        let start = match (
            variable.key.as_str(),
            known(STIFFNESS).zip(known(THICKNESS)),
        ) {
            (MODULUS, Some((stiffness, thickness))) => {
                known(MODULUS).unwrap_or(stiffness / thickness)
            }
            _ => starting_value(&variable, scene),
        };
        let is_factor = variable.key.starts_with("ball.skin.") && start > 0.0;
        Self {
            variable,
            start,
            is_factor,
        }
    }

    fn value(&self, place: f64) -> f64 {
        self.variable.legal(match self.is_factor {
            true => self.start * place.exp(),
            false => self.start + place * self.start.abs().max(0.1 * span(&self.variable)),
        })
    }

    /// Its variable, with the span by which its error is judged.
    fn judged(&self, place: f64) -> Variable {
        let mut variable = self.variable.clone();
        if self.is_factor {
            variable.slider = [0.0, self.value(place)];
        }
        variable
    }
}

struct Problem<'a> {
    bounces: Bounces,
    squeezes: Squeezes,
    unknowns: Vec<Unknown>,
    progress: &'a Progress,
}

impl Problem<'_> {
    fn placed(&self, scene: &Scene, places: &[f64]) -> Scene {
        let mut scene = scene.clone();
        for (unknown, place) in self.unknowns.iter().zip(places) {
            unknown.variable.set(&mut scene, unknown.value(*place));
        }
        scene
    }

    fn compare(&self, rig: &Scene, places: &[f64]) -> Result<(Vec<Residual>, Vec<f64>)> {
        self.progress.advance(1)?;
        let rig = self.placed(rig, places);
        let (bounces, squeezes) = rayon::join(
            || self.bounces.compare(&rig, self.progress),
            || self.squeezes.compare(&rig, self.progress),
        );
        Ok(bounces?.into_iter().chain(squeezes?).unzip())
    }

    fn misses(&self, rig: &Scene, places: &[f64]) -> Option<DVector<f64>> {
        Some(self.compare(rig, places).ok()?.1.into())
    }

    /// The places from `start` that make the least of these `misses`.
    fn search(
        &self,
        misses: impl Fn(&[f64]) -> Option<DVector<f64>> + Sync,
        start: &[f64],
        pull: f64,
    ) -> Option<Vec<f64>> {
        // The solver's first step is bounded by the size of its values, so they start at 1.
        let places = |values: &[f64]| {
            Vec::from_iter(
                values
                    .iter()
                    .zip(start)
                    .map(|(value, start)| start + value - 1.0),
            )
        };
        let search = Search {
            residuals: &|values| {
                let pulls = values.iter().map(|value| pull * (value - 1.0));
                Some(
                    misses(&places(values))?
                        .iter()
                        .copied()
                        .chain(pulls)
                        .collect(),
                )
            },
            nudges: &vec![NUDGE; start.len()],
            tolerance: 0.02,
            close_enough: 0.1 * LEAST_NOISE,
            most_rounds: 16,
            is_slow: true,
        };
        Some(places(&search.from(&vec![1.0; start.len()])?.values))
    }

    /// A start for the search, from the next coarser mesh with its error at the scene's values taken off.
    fn first_guess(&self, rig: &Scene, misses: &DVector<f64>) -> Option<Vec<f64>> {
        let (ball, origin) = (&rig.settings().ball, vec![0.0; self.unknowns.len()]);
        let level =
            (ball.subdivisions.checked_sub(1)).filter(|_| ball.model == BallModel::Shell)?;
        let mut coarse = rig.clone();
        coarse.set("ball.subdivisions", level).ok()?;
        let error = self.misses(&coarse, &origin)? - misses;
        let corrected = |places: &[f64]| Some(self.misses(&coarse, places)? - &error);
        let guess = self.search(corrected, &origin, COARSE_PULL)?;
        (self.misses(rig, &guess)?.norm() < misses.norm()).then_some(guess)
    }

    /// Of the misses by each key's value, by central differences, or one-sided at a limit.
    fn jacobian(&self, rig: &Scene, places: &[f64], misses: &DVector<f64>) -> DMatrix<f64> {
        let column = |(index, unknown): (usize, &Unknown)| {
            let side = |nudge: f64| {
                let mut moved = places.to_vec();
                moved[index] += nudge;
                match self.misses(rig, &moved) {
                    Some(misses) => (unknown.value(moved[index]), misses),
                    None => (unknown.value(places[index]), misses.clone()),
                }
            };
            let (low, high) = rayon::join(|| side(-NUDGE), || side(NUDGE));
            (high.1 - low.1) / (high.0 - low.0).max(f64::MIN_POSITIVE)
        };
        let columns = self.unknowns.par_iter().enumerate().map(column);
        DMatrix::from_columns(&columns.collect::<Vec<_>>())
    }
}

/// What is fitted unless the user says, the most telling first.
fn usual_keys(scene: &Scene, has_bounces: bool, has_squeezes: bool) -> Result<Vec<&'static str>> {
    let stiffness = match scene.get(MODULUS) {
        Ok(modulus) if modulus.is_number() => MODULUS,
        _ => STIFFNESS,
    };
    Ok(match scene.settings().ball.model {
        BallModel::Shell => {
            let keys = [
                (LOSS, has_bounces),
                (stiffness, true),
                (THICKNESS, has_squeezes),
            ];
            keys.into_iter()
                .filter_map(|(key, shows)| shows.then_some(key))
                .collect()
        }
        BallModel::Lattice => vec!["ball.skin.damping", STIFFNESS],
        BallModel::Rigid => vec!["ball.restitution", "ball.restitution_slope"],
        _ => {
            return Err(bad_input!(
                "this model's bounce has nothing to fit; set ball.model=shell or rigid"
            ));
        }
    })
}

/// The keys to fit to so many `measured` numbers.
fn freed(fit: &Fit, usual: &[&str], measured: usize) -> Result<Vec<Variable>> {
    if fit.from.or(fit.to).is_some() {
        return Err(bad_input!(
            "a table of bounces or squeezes has no times to pick from; leave out --from and --to"
        ));
    }
    let usual = usual.iter().copied().take(measured.max(1));
    let free = match fit.free.is_empty() {
        true => usual.map(Variable::find).collect::<Result<_>>()?,
        false => fit.free.clone(),
    };
    if measured < free.len() {
        return Err(bad_input!(
            "there are {measured} results to fit to; give at least {}",
            free.len()
        ));
    }
    let is_free = |key: &&str| free.iter().any(|variable| variable.key == *key);
    if [MODULUS, STIFFNESS].iter().all(is_free) {
        return Err(bad_input!(
            "`{STIFFNESS}` is `{MODULUS}` times the thickness; free one of the two"
        ));
    }
    Ok(free)
}

pub(super) fn fit(
    fit: &Fit,
    scene: &Scene,
    (impacts, loads): (&[Impact], &[Load]),
    progress: &Progress,
) -> Result<Fitted> {
    let mut notices = Vec::new();
    let bounces = Bounces::new(impacts, scene, &mut notices)?;
    let squeezes = Squeezes::new(loads, &mut notices);
    let rig = bounces.rig(scene, &mut notices)?;
    notices.push("the RMS residual is of the relative errors".into());
    let measured = bounces.count() + squeezes.count();
    let usual = usual_keys(scene, bounces.count() > 0, squeezes.count() > 0)?;
    let free = freed(fit, &usual, measured)?.into_iter();
    let problem = Problem {
        unknowns: free.map(|variable| Unknown::new(variable, scene)).collect(),
        bounces,
        squeezes,
        progress,
    };
    let origin = vec![0.0; problem.unknowns.len()];
    let start = problem.first_guess(&rig, &problem.compare(&rig, &origin)?.1.into());
    let places = problem
        .search(
            |places| problem.misses(&rig, places),
            &start.unwrap_or(origin),
            FINE_PULL,
        )
        .ok_or_else(|| Error::Failed("the measurements could not be run".into()))?;
    let (residuals, misses) = problem.compare(&rig, &places)?;
    let misses = DVector::from(misses);
    let noise = match measured - places.len() {
        0 => USUAL_NOISE,
        spare => (misses.norm() / (spare as f64).sqrt()).max(LEAST_NOISE),
    };
    let found = || problem.unknowns.iter().zip(&places);
    let variables = Vec::from_iter(found().map(|(unknown, place)| unknown.judged(*place)));
    let values = Vec::from_iter(found().map(|(unknown, place)| unknown.value(*place)));
    let errors = covariance(
        &problem.jacobian(&rig, &places, &misses),
        noise,
        &Vec::from_iter(variables.iter().map(span)),
    );
    let (parameters, warnings) = judge(&variables, &values, &errors, 0);
    Ok(Fitted {
        rms: misses.norm() / (measured as f64).sqrt(),
        scene: problem.placed(scene, &places),
        residuals,
        parameters,
        warnings,
        notices,
    })
}
