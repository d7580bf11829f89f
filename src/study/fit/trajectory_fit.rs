//! Runs a launch along a track's samples, and improves it by least squares.
//!
//! The unknowns are the position, velocity and spin at the track's first point, as vectors, so
//! that a ball at rest is no special case. Every residual is in standard deviations.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::deviation::{Landing, PARTS, Scatter};
use super::flight::{Flight, Swelling, model_on_open_ground};
use crate::physics::Motion;
use crate::record::Progress;
use crate::record::import::Sample;
use crate::scene::Variable;
use crate::scene::launch::{launch_values, launch_variables};
use crate::study::least_squares::{Search, Solution};
use crate::{Result, Scene, Vec3};

/// Where each vector starts among all the values. The freed keys follow, and then the standard
/// scores (z-scores) of the deviation of each bounce that has a scatter.
pub const POSITION: usize = 0;
pub const VELOCITY: usize = 3;
pub const SPIN: usize = 6;
pub const SPIN_PARTS: Range<usize> = SPIN..SPIN + 3;
/// How far the track's z is below the scene's.
pub const Z_OFFSET: usize = 9;
pub const FREED: usize = 10;

/// Where only the spin's axis acts, its size is held to this share of its scale.
const TYPICAL_SPIN: f64 = 0.2;

#[derive(Clone)]
pub struct TrajectoryFit<'a> {
    /// With the ball that is flown, which for a shell is its stand-in.
    pub scene: Scene,
    pub free: &'a [Variable],
    pub samples: Vec<Sample>,
    /// Those that were measured.
    pub axes: &'static [usize],
    /// Of the samples along each axis, m.
    pub noise: Vec3,
    /// The launch's values that are fitted, and the freed keys.
    pub unknowns: Vec<usize>,
    /// The typical size of each of those values. The spin is held loosely to its own.
    pub scales: Vec<f64>,
    /// The ball never leaves the ground.
    pub is_lying: bool,
    /// The lift coefficient is constant and nothing is touched, so only the spin's axis acts.
    pub has_constant_lift: bool,
    /// Of the first bounces. Any others are the ball's own.
    pub scatters: Vec<Scatter>,
    pub swelling: Swelling,
    /// Added to the model's place at each sample, if there are any, m.
    pub corrections: Vec<Vec3>,
    pub step_scale: f64,
    pub progress: &'a Progress,
}

/// What a launch does.
pub struct Path {
    /// At each sample, in the track's own heights.
    pub places: Vec<Vec3>,
    /// Each bounce that has a scatter, and the time for which it is on the ground.
    pub landings: Vec<(Landing, Range<f64>)>,
}

/// One more residual, of all the values.
pub type Constraint<'a> = &'a (dyn Fn(&[f64]) -> f64 + Sync);

/// How hard to work at a fit.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// For one of many, which share the threads.
    Rough,
    Full,
}

pub fn vector(all: &[f64], first: usize) -> Vec3 {
    Vec3::from_column_slice(&all[first..first + 3])
}

impl TrajectoryFit<'_> {
    /// Where the freed keys are among the values.
    pub fn freed(&self) -> Range<usize> {
        FREED..FREED + self.free.len()
    }

    /// Where the scores of the bounces in `bounces` are.
    pub fn scores(&self, bounces: Range<usize>) -> Range<usize> {
        let first = self.freed().end;
        first + PARTS * bounces.start..first + PARTS * bounces.end
    }

    /// All that is fitted over a path with so many `bounces`.
    pub fn unknowns_through(&self, bounces: usize) -> Vec<usize> {
        let scores = self.scores(0..bounces.min(self.scatters.len()));
        self.unknowns.iter().copied().chain(scores).collect()
    }

    pub fn all_unknowns(&self) -> Vec<usize> {
        self.unknowns_through(usize::MAX)
    }

    pub fn scale(&self, index: usize) -> f64 {
        self.scales.get(index).copied().unwrap_or(1.0)
    }

    /// `all`, with a score for each part of each scatter, and no others.
    pub fn with_scores(&self, all: &[f64]) -> Vec<f64> {
        let mut all = all.to_vec();
        all.resize(self.scores(0..self.scatters.len()).end, 0.0);
        all
    }

    /// How many residuals are misses. The priors follow.
    pub fn measured(&self) -> usize {
        self.samples.len() * self.axes.len()
    }

    fn motion(&self, all: &[f64]) -> Motion {
        Motion {
            t: 0.0,
            position: vector(all, POSITION) + Vec3::z() * all[Z_OFFSET],
            velocity: vector(all, VELOCITY),
            spin: vector(all, SPIN),
        }
    }

    /// The values of the launch's keys and then of the freed ones, whatever their limits.
    pub fn keys(&self, all: &[f64]) -> Vec<f64> {
        let launch = launch_values(&self.motion(all));
        launch.iter().chain(&all[self.freed()]).copied().collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        launch_variables().iter().chain(self.free)
    }

    /// `base` with those keys, and its ball clear of any ground.
    pub fn scene_with(&self, base: &Scene, all: &[f64]) -> Scene {
        let (mut scene, mut keys) = (base.clone(), self.keys(all));
        if base.settings().ground.surface.material().is_some() {
            keys[POSITION + 2] = keys[POSITION + 2].max(base.settings().ball.radius);
        }
        for (variable, value) in self.variables().zip(keys) {
            variable.set(&mut scene, value + 0.0);
        }
        scene
    }

    /// Whether some key cannot go where the track would take it.
    pub fn is_at_a_limit(&self, all: &[f64]) -> bool {
        let keys = self.keys(all);
        self.variables()
            .zip(&keys)
            .any(|key| super::errors::limit_reached(key).is_some())
    }

    /// Brings any value that is past its key's limit back to it, where it has a derivative.
    fn within_limits(&self, all: &mut [f64]) {
        let keys = self.keys(all);
        if self
            .variables()
            .zip(keys)
            .all(|(variable, value)| variable.legal(value) == value)
        {
            return;
        }
        let launch = self.scene_with(&self.scene, all).settings().launch();
        all[VELOCITY..SPIN].copy_from_slice(launch.velocity.as_slice());
        all[SPIN_PARTS].copy_from_slice(launch.spin.as_slice());
        for (variable, value) in self.free.iter().zip(&mut all[FREED..]) {
            *value = variable.legal(*value);
        }
    }

    /// Through the first `count` samples.
    pub fn path(&self, all: &[f64], count: usize) -> Result<Path> {
        self.progress.advance(1)?;
        let mut model = model_on_open_ground(&self.scene_with(&self.scene, all))?;
        model.step_scale *= self.step_scale;
        model.launch_mut().spin = self.swelling.after(model.launch().spin);
        // A kick from the ground may be measured as starting a little below it.
        if !self.is_lying && model.launch().velocity.z > 0.0 {
            model.launch_mut().position.z = self.motion(all).position.z;
        }
        let (mut flight, mut landings) = (Flight::new(model)?, Vec::new());
        let place = |sample: &Sample| {
            while let Some(scatter) = self.scatters.get(landings.len())
                && let Some(landing) = flight.next_landing(sample.t)?
            {
                let scores = &all[self.scores(landings.len()..landings.len() + 1)];
                let leaving =
                    landing.leaving_with(&scatter.at(&landing, &all[self.freed()], scores));
                landings.push((landing, landing.leaving.t..leaving.t));
                flight.relaunch(leaving)?;
            }
            Ok(flight.place_at(sample.t)? - Vec3::z() * all[Z_OFFSET])
        };
        let mut places: Vec<Vec3> = self.samples[..count]
            .iter()
            .map(place)
            .collect::<Result<_>>()?;
        places
            .iter_mut()
            .zip(&self.corrections)
            .for_each(|(place, correction)| *place += correction);
        Ok(Path { places, landings })
    }

    /// The misses, and then the priors on the spin and the scores.
    pub fn residuals(&self, all: &[f64], count: usize) -> Option<Vec<f64>> {
        let path = self.path(all, count).ok()?;
        let misses = path
            .places
            .iter()
            .zip(&self.samples)
            .flat_map(|(place, sample)| {
                let miss =
                    move |&axis: &usize| (place[axis] - sample.position[axis]) / self.noise[axis];
                self.axes.iter().map(miss)
            });
        let mut pull = vector(all, SPIN) / self.scales[SPIN];
        // A spin whose size does not act would shrink until it was too small to act at all.
        if self.has_constant_lift {
            pull = (pull - pull.try_normalize(1e-4).unwrap_or_default() * TYPICAL_SPIN) * 10.0;
        }
        let priors = pull.iter().chain(&all[self.freed().end..]).copied();
        Some(misses.chain(priors).collect())
    }

    /// Gives `job` the problem of fitting the `unknowns` to the first `count` samples.
    fn posed<T>(
        &self,
        (all, unknowns, count): (&[f64], &[usize], usize),
        effort: Effort,
        constraint: Option<Constraint>,
        job: impl FnOnce(Search, &[f64]) -> T,
    ) -> T {
        // A soft ball's nodes are held in single precision.
        let is_soft = self.scene.settings().ball.model.is_soft();
        let nudge = |&index: &usize| self.scale(index) * if is_soft { 2e-3 } else { 1e-6 };
        let residuals = |values: &[f64]| {
            let all = placed(all, unknowns, values);
            let mut residuals = self.residuals(&all, count)?;
            residuals.extend(constraint.map(|constraint| constraint(&all)));
            Some(residuals)
        };
        let is_full = effort == Effort::Full && !is_soft;
        let search = Search {
            residuals: &residuals,
            nudges: &Vec::from_iter(unknowns.iter().map(nudge)),
            tolerance: if is_full { 1e-7 } else { 1e-3 },
            close_enough: 1e-6,
            most_rounds: (unknowns.len() + 1) * if is_full { 6 } else { 2 },
            is_slow: effort == Effort::Full,
        };
        job(
            search,
            &Vec::from_iter(unknowns.iter().map(|&index| all[index])),
        )
    }

    /// Fits the `unknowns` to the first `count` samples, and keeps the `constraint` near 0.
    pub fn improve_part(
        &self,
        problem @ (all, unknowns, _): (&[f64], &[usize], usize),
        effort: Effort,
        constraint: Option<Constraint>,
    ) -> Option<Solution> {
        let mut found = self.posed(problem, effort, constraint, |search, start| {
            search.from(start)
        })?;
        found.values = placed(all, unknowns, &found.values);
        found
            .residuals
            .truncate(found.residuals.len() - usize::from(constraint.is_some()));
        self.within_limits(&mut found.values);
        Some(found)
    }

    /// Fits all that is unknown to all the samples.
    pub fn improve(&self, all: &[f64]) -> Option<Solution> {
        let problem = (
            &self.with_scores(all)[..],
            &self.all_unknowns()[..],
            self.samples.len(),
        );
        self.improve_part(problem, Effort::Full, None)
    }

    /// A column for each of [`TrajectoryFit::all_unknowns`].
    pub fn jacobian(&self, at: &Solution) -> DMatrix<f64> {
        let problem = (&at.values[..], &self.all_unknowns()[..], self.samples.len());
        self.posed(problem, Effort::Full, None, |search, values| {
            let residuals = (search.residuals)(values).unwrap_or_else(|| at.residuals.clone());
            let values = values.to_vec();
            search.jacobian(&Solution { values, residuals })
        })
    }

    /// Of all the values, with zeros for those that are not fitted.
    pub fn covariance(&self, jacobian: &DMatrix<f64>) -> DMatrix<f64> {
        let unknowns = self.all_unknowns();
        let scales = Vec::from_iter(unknowns.iter().map(|&index| self.scale(index)));
        let size = self.scores(0..self.scatters.len()).end;
        let columns = Vec::from_iter(
            unknowns
                .iter()
                .map(|&index| DVector::from_fn(size, |row, _| f64::from(row == index))),
        );
        let spread = DMatrix::from_columns(&columns);
        &spread * super::errors::covariance(jacobian, 1.0, &scales) * spread.transpose()
    }
}

/// `all`, with these `values` for the `unknowns`.
fn placed(all: &[f64], unknowns: &[usize], values: &[f64]) -> Vec<f64> {
    let mut all = all.to_vec();
    unknowns
        .iter()
        .zip(values)
        .for_each(|(&index, value)| all[index] = *value);
    all
}
