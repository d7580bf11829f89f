//! Runs a launch along a track's samples, and searches for the one that follows them best.

use nalgebra::DMatrix;
use rayon::prelude::*;

use crate::physics::Motion;
use crate::physics::contact::Part;
use crate::record::Progress;
use crate::record::import::Sample;
use crate::scene::launch::{launch_values, launch_variables};
use crate::scene::{BallModel, Variable};
use crate::study::least_squares::{Search, Solution};
use crate::{Result, Scene, Vec3};

/// While the starts are searched, a flight is thinned to this many points, and its steps are
/// this many times as long.
const SEARCH_SAMPLES: usize = 40;
const SEARCH_STEP_SCALE: f64 = 4.0;
/// The spin parameters that the search starts from.
const STARTING_SPINS: [f64; 4] = [0.03, 0.2, 0.6, 1.3];
/// Where the data says nothing of the spin, it is held to about this spin parameter.
pub const LOOSE_SPIN: f64 = 1.0;
/// Where each vector starts among all the unknowns. The freed keys come last.
pub const POSITION: usize = 0;
pub const VELOCITY: usize = 3;
pub const SPIN: usize = 6;
/// How far the track's z is below the scene's.
pub const LIFTED: usize = 9;
pub const FREED: usize = 10;

#[derive(Clone)]
pub struct Tracker<'a> {
    pub scene: Scene,
    pub free: &'a [Variable],
    pub samples: Vec<Sample>,
    /// Those that were measured.
    pub axes: &'static [usize],
    pub touches_ground: bool,
    /// Only the axis of the spin acts, and not its size.
    pub is_constant: bool,
    /// The typical size of each unknown.
    pub scales: Vec<f64>,
    /// Of the samples, m.
    pub noise: f64,
    pub step_scale: f64,
    pub progress: &'a Progress,
}

fn vector(all: &[f64], first: usize) -> Vec3 {
    Vec3::from_column_slice(&all[first..first + 3])
}

impl Tracker<'_> {
    /// The values of [`LAUNCH_KEYS`], and then of the freed keys.
    pub fn launch(&self, all: &[f64]) -> Vec<f64> {
        let mut position = vector(all, POSITION);
        position.z += all[LIFTED];
        if self.touches_ground {
            position.z = position.z.max(self.scene.settings().radius);
        }
        let launch = launch_values(&Motion {
            t: 0.0,
            position,
            velocity: vector(all, VELOCITY),
            spin: vector(all, SPIN),
        });
        self.variables()
            .zip(launch.iter().chain(&all[FREED..]))
            .map(|(variable, value)| variable.legal(*value) + 0.0)
            .collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        launch_variables().iter().chain(self.free)
    }

    pub fn scene_with(&self, base: &Scene, all: &[f64]) -> Scene {
        let mut scene = base.clone();
        self.variables()
            .zip(self.launch(all))
            .for_each(|(variable, value)| variable.set(&mut scene, value));
        scene
    }

    /// The model's place, in the track's own heights, at each of the first `count` samples.
    pub fn path(&self, all: &[f64], count: usize) -> Result<Vec<Vec3>> {
        self.progress.advance(1)?;
        let mut model = self
            .scene_with(&self.scene, all)
            .settings()
            .to_model_without_net()?;
        model.keeper = None;
        model.step_scale *= self.step_scale;
        // The scene's wall and net are not where the track's were.
        let is_on_cloth = model.environment.venue.cue_table().is_some();
        model
            .environment
            .obstacles
            .retain(|obstacle| is_on_cloth || obstacle.part == Part::Ground);
        let mut state = model.start()?;
        let place = |sample: &Sample| {
            while state.time() < sample.t {
                model.step(&mut state, sample.t)?;
            }
            Ok(state.motion().position - Vec3::z() * all[LIFTED])
        };
        self.samples[..count].iter().map(place).collect()
    }

    /// The misses, and then a weak pull on the size of the spin.
    fn residuals(&self, all: &[f64], count: usize) -> Option<Vec<f64>> {
        let path = self.path(all, count).ok()?;
        let misses = path.iter().zip(&self.samples).flat_map(|(place, sample)| {
            self.axes
                .iter()
                .map(|&axis| place[axis] - sample.position[axis])
        });
        let spin = vector(all, SPIN) / self.scales[SPIN];
        // A spin whose size does not act would shrink until it was too small to act at all.
        let typical = spin
            .try_normalize(1e-4)
            .filter(|_| self.is_constant)
            .unwrap_or_default()
            * STARTING_SPINS[1];
        let pull = (spin - typical) * (self.noise * if self.is_constant { 10.0 } else { 1.0 });
        Some(misses.chain(pull.iter().copied()).collect())
    }

    /// Fits the `unknowns` to the first `count` samples. Also returns the derivatives, if `is_last`.
    pub fn improve(
        &self,
        all: &[f64],
        unknowns: &[usize],
        count: usize,
        is_last: bool,
    ) -> Option<(Solution, Option<DMatrix<f64>>)> {
        let whole = |values: &[f64]| {
            let mut all = all.to_vec();
            unknowns
                .iter()
                .zip(values)
                .for_each(|(&index, value)| all[index] = *value);
            all
        };
        let is_soft = self.scene.settings().model.is_soft();
        let nudges: Vec<f64> = unknowns
            .iter()
            .map(|&index| self.scales[index] * if is_soft { 2e-3 } else { 1e-6 })
            .collect();
        let search = Search {
            residuals: &|values| self.residuals(&whole(values), count),
            nudges: &nudges,
            tolerance: if is_last && !is_soft { 1e-8 } else { 1e-3 },
            close_enough: 1e-10,
            most_rounds: if is_soft {
                10
            } else if is_last {
                150
            } else {
                30
            },
            is_slow: true,
        };
        let solution =
            search.from(&unknowns.iter().map(|&index| all[index]).collect::<Vec<_>>())?;
        let jacobian = is_last.then(|| search.jacobian(&solution));
        Some((
            Solution {
                values: whole(&solution.values),
                ..solution
            },
            jacobian,
        ))
    }

    /// A quicker tracker for the search, and the `counts` that end its stages.
    pub fn rough(&self, counts: &[usize]) -> (Self, Vec<usize>) {
        let stride = counts[0]
            .min(self.samples.len() / counts.len())
            .div_ceil(SEARCH_SAMPLES);
        let rough = Self {
            samples: self.samples.iter().step_by(stride).copied().collect(),
            step_scale: if self.touches_ground || self.scene.settings().model != BallModel::Rigid {
                1.0
            } else {
                SEARCH_STEP_SCALE
            },
            ..self.clone()
        };
        (
            rough,
            counts.iter().map(|count| count.div_ceil(stride)).collect(),
        )
    }

    /// From the `start`, with no spin, with spins of several sizes about the `axis`, and about the
    /// axes square to it; and then with each freed key moved either way.
    pub fn search(
        &self,
        start: &[f64],
        axis: Vec3,
        unknowns: &[usize],
        counts: &[usize],
    ) -> Option<Solution> {
        let sizes = if self.is_constant {
            &STARTING_SPINS[1..2]
        } else {
            &STARTING_SPINS[..]
        };
        let across = vector(start, VELOCITY)
            .cross(&axis)
            .try_normalize(1e-9)
            .filter(|_| self.axes.len() == 3);
        let spins = sizes
            .iter()
            .map(|size| axis * *size)
            .chain(across.map(|across| across * STARTING_SPINS[1]));
        let spins = spins
            .flat_map(|spin| [spin, -spin])
            .filter(|_| unknowns.contains(&SPIN))
            .chain([Vec3::zeros()]);
        let moves = (FREED..start.len())
            .flat_map(|index| [-0.15, 0.15].map(|share| (index, share * self.scales[index])));
        let with = |spin: Vec3, (index, change): (usize, f64)| {
            let mut values = start.to_vec();
            values[SPIN..SPIN + 3]
                .copy_from_slice((spin * self.scales[SPIN] / LOOSE_SPIN).as_slice());
            values[index] += change;
            values
        };
        let is_typical =
            |spin: &Vec3| spin.norm() < 2.0 * STARTING_SPINS[1] && spin.norm() != STARTING_SPINS[0];
        let moved = moves.flat_map(|change| {
            spins
                .clone()
                .filter(is_typical)
                .map(move |spin| with(spin, change))
        });
        let starts: Vec<Vec<f64>> = spins
            .clone()
            .map(|spin| with(spin, (0, 0.0)))
            .chain(moved)
            .collect();
        let from = |values: Vec<f64>| {
            let first = Solution {
                values,
                residuals: Vec::new(),
            };
            // A short first flight cannot fix the spin or the freed keys, and would send them astray.
            let placed: Vec<usize> = unknowns
                .iter()
                .copied()
                .filter(|&index| index < SPIN)
                .collect();
            let stages = [(&placed[..], counts[0])].into_iter().chain(
                counts[usize::from(counts.len() > 1)..]
                    .iter()
                    .map(|&count| (unknowns, count)),
            );
            stages
                .into_iter()
                .try_fold(first, |before, (unknowns, count)| {
                    Some(self.improve(&before.values, unknowns, count, false)?.0)
                })
        };
        starts
            .into_par_iter()
            .filter_map(from)
            .collect::<Vec<_>>()
            .into_iter()
            .min_by(|a, b| a.squares().total_cmp(&b.squares()))
    }
}
