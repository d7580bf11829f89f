//! Fits a launch to a measured track.
//!
//! The unknowns are the position, velocity and spin at the track's first point, as vectors, so
//! that a ball at rest is no special case. The fit starts on the first flight and takes in one
//! bounce after another. A track without bounces meets no ground, wherever its zero is.

use nalgebra::DMatrix;
use rayon::prelude::*;

use super::errors::{covariance, judge};
use super::guess::{self, Parabola};
use super::plausibility::{poor_fit, unphysical_fall, unphysical_value};
use super::{Fit, Fitted, Residual, span, starting_value};
use crate::error::bad_input;
use crate::physics::Motion;
use crate::physics::contact::Part;
use crate::record::Progress;
use crate::record::import::{Sample, Track};
use crate::scene::launch::{LAUNCH_KEYS, launch_values, launch_variables};
use crate::scene::{AXES, AeroLaw, BallModel, Variable};
use crate::study::least_squares::{Search, Solution};
use crate::{Error, Result, Scene, Vec3};

/// A longer track is thinned evenly to this many points.
const MOST_SAMPLES: usize = 4000;
/// While the starts are searched, a flight is thinned to this many points, and its steps are
/// this many times as long.
const SEARCH_SAMPLES: usize = 40;
const SEARCH_STEP_SCALE: f64 = 4.0;
/// The spin parameters that the search starts from.
const STARTING_SPINS: [f64; 4] = [0.03, 0.2, 0.6, 1.3];
/// Where the data says nothing of the spin, it is held to about this spin parameter.
const LOOSE_SPIN: f64 = 1.0;
/// Where each vector starts among all the unknowns. The freed keys come last.
const POSITION: usize = 0;
const VELOCITY: usize = 3;
const SPIN: usize = 6;
/// How far the track's z is below the scene's.
const LIFTED: usize = 9;
const FREED: usize = 10;

#[derive(Clone)]
struct Tracker<'a> {
    scene: Scene,
    free: &'a [Variable],
    samples: Vec<Sample>,
    /// Those that were measured.
    axes: &'static [usize],
    touches_ground: bool,
    /// Only the axis of the spin acts, and not its size.
    is_constant: bool,
    /// The typical size of each unknown.
    scales: Vec<f64>,
    /// Of the samples, m.
    noise: f64,
    step_scale: f64,
    progress: &'a Progress,
}

fn vector(all: &[f64], first: usize) -> Vec3 {
    Vec3::from_column_slice(&all[first..first + 3])
}

impl Tracker<'_> {
    /// The values of [`LAUNCH_KEYS`], and then of the freed keys.
    fn launch(&self, all: &[f64]) -> Vec<f64> {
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

    fn variables(&self) -> impl Iterator<Item = &Variable> {
        launch_variables().iter().chain(self.free)
    }

    fn scene_with(&self, base: &Scene, all: &[f64]) -> Scene {
        let mut scene = base.clone();
        self.variables()
            .zip(self.launch(all))
            .for_each(|(variable, value)| variable.set(&mut scene, value));
        scene
    }

    /// The model's place, in the track's own heights, at each of the first `count` samples.
    fn path(&self, all: &[f64], count: usize) -> Result<Vec<Vec3>> {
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
    fn improve(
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
        let is_soft = matches!(
            self.scene.settings().model,
            BallModel::Shell | BallModel::Lattice
        );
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
    fn rough(&self, counts: &[usize]) -> (Self, Vec<usize>) {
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
    fn search(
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

/// The part of the track to fit, with its time from its first point.
fn window(fit: &Fit, track: &Track, notices: &mut Vec<String>) -> Result<Vec<Sample>> {
    let times =
        fit.from.unwrap_or(f64::NEG_INFINITY) - 1e-3..=fit.to.unwrap_or(f64::INFINITY) + 1e-3;
    let mut chosen: Vec<Sample> = track
        .samples
        .iter()
        .filter(|sample| times.contains(&sample.t))
        .copied()
        .collect();
    let strays = guess::strays(&chosen);
    chosen.retain(|sample| strays.binary_search_by(|t| t.total_cmp(&sample.t)).is_err());
    notices.extend(strays.first().map(|first| {
        format!(
            "points far off the path were left out: {}, the first at t = {first} s",
            strays.len()
        )
    }));
    let least = 5 + fit.free.len() / 2;
    if chosen.len() < least {
        let whole = track
            .samples
            .first()
            .zip(track.samples.last())
            .map(|(first, last)| format!("; the track runs from {} to {} s", first.t, last.t));
        return Err(bad_input!(
            "there are {} points to fit, and it takes at least {least}{}",
            chosen.len(),
            whole
                .into_iter()
                .chain(notices.iter().map(|notice| format!("; {notice}")))
                .collect::<String>()
        ));
    }
    let (start, stride) = (chosen[0].t, chosen.len().div_ceil(MOST_SAMPLES));
    if chosen[chosen.len() - 1].t - start > 120.0 {
        return Err(bad_input!(
            "the track lasts over 120 s; pick one flight with --from and --to, or if its times are not seconds put their unit in the header"
        ));
    }
    notices.extend((stride > 1).then(|| format!("one point in every {stride} was used")));
    notices.extend(
        (start != 0.0).then(|| format!("the launch is the track's point at t = {start} s")),
    );
    Ok(chosen
        .iter()
        .step_by(stride)
        .map(|sample| Sample {
            t: sample.t - start,
            ..*sample
        })
        .collect())
}

pub(super) fn fit(fit: &Fit, scene: &Scene, track: &Track, progress: &Progress) -> Result<Fitted> {
    let mut notices = track.notices.clone();
    let mut samples = window(fit, track, &mut notices)?;
    if let Some(hit) = guess::first_hit(&samples)
        .filter(|&hit| hit >= 6 && scene.settings().venue.cue_table().is_none())
    {
        notices.push(format!("something turns the ball back {:.3} s in, so the fit ends there; use --from for the rest", samples[hit].t));
        samples.truncate(hit);
    }
    let free: Vec<Variable> = fit
        .free
        .iter()
        .filter(|variable| !LAUNCH_KEYS.contains(&variable.key.as_str()))
        .cloned()
        .collect();
    let (bounces, is_level) = (guess::bounces(&samples), guess::is_level(&samples));
    let touches_ground =
        (is_level || !bounces.is_empty()) && scene.settings().ground != crate::scene::Ground::None;
    let mut scene = scene.clone();
    scene.set("", serde_json::json!({ "striker.shape": "none", "arcade.target": null, "wall.players": 0, "others": [], "crowd.balls": 0 }))?;
    scene.set("duration", samples[samples.len() - 1].t.max(1e-4))?;
    if !touches_ground {
        scene.set("ground.surface", "none")?;
    }
    let settings = scene.settings();

    // Each stage ends just short of a bounce.
    let mut counts: Vec<usize> = bounces
        .iter()
        .copied()
        .filter(|&count| count >= 3)
        .chain([samples.len()])
        .collect();
    counts.dedup();
    let first_flight = &samples[..counts[0]];
    let parabola = Parabola::through(first_flight);
    let fall_warning = (!is_level && bounces.first().is_none_or(|&first| first >= 3))
        .then(|| unphysical_fall(&parabola, &scene, first_flight))
        .flatten();
    let lifted = match bounces.first() {
        _ if !touches_ground => 0.0,
        Some(&low) => settings.radius - guess::contact_height(&samples, low),
        None => settings.radius - samples[0].position.z,
    };
    let mut start = [parabola.position, parabola.velocity, Vec3::zeros()]
        .iter()
        .flatten()
        .copied()
        .chain([lifted])
        .collect::<Vec<f64>>();
    if is_level && touches_ground {
        (start[POSITION + 2], start[VELOCITY + 2]) = (samples[0].position.z, 0.0);
    }
    start.extend(free.iter().map(|variable| starting_value(variable, &scene)));

    let speed = parabola.velocity.norm().max(1.0);
    let lifts = settings.air_enabled && settings.model != BallModel::Lattice;
    let is_constant = settings.aero_law == AeroLaw::Constant && !touches_ground;
    let shows_spin = settings.model != BallModel::Disc && (touches_ground || lifts);
    let is_unknown = |&index: &usize| match index {
        POSITION | VELOCITY => !track.is_flat,
        _ if index == POSITION + 2 || index == VELOCITY + 2 => !(is_level && touches_ground),
        SPIN => shows_spin,
        _ if (SPIN..LIFTED).contains(&index) => shows_spin && !track.is_flat,
        LIFTED => touches_ground && !is_level,
        _ => true,
    };
    let unknowns: Vec<usize> = (0..start.len()).filter(is_unknown).collect();
    let scales = [1.0, speed, LOOSE_SPIN * speed / settings.radius]
        .into_iter()
        .flat_map(|scale| [scale; 3])
        .chain([1.0])
        .chain(free.iter().map(span))
        .collect();
    let mut tracker = Tracker {
        scene: scene.with_rigid_stand_in(),
        free: &free,
        axes: if track.is_flat { &[1, 2] } else { &[0, 1, 2] },
        noise: guess::noise(&samples).z.max(1e-7),
        is_constant,
        touches_ground,
        scales,
        samples,
        step_scale: 1.0,
        progress,
    };
    let count = tracker.samples.len();
    tracker
        .path(&start, 1)
        .map_err(|error| error.within("the track's start"))?;
    let swerve = parabola
        .velocity
        .cross(&(parabola.acceleration + Vec3::z() * settings.gravity));
    let axis = swerve
        .try_normalize(1e-9)
        .filter(|_| !track.is_flat && !is_level)
        .or(parabola.velocity.cross(&Vec3::z()).try_normalize(1e-9))
        .unwrap_or(Vec3::x());
    let failed = || {
        Error::Failed(
            "the model cannot be run along this track; check its units and the scene's ball".into(),
        )
    };
    let (rough, counts) = tracker.rough(&counts);
    let mut found = rough
        .search(&start, axis, &unknowns, &counts)
        .ok_or_else(failed)?;
    // A constant lift acts the same with itself and the spin both reversed.
    let lift = free
        .iter()
        .position(|variable| variable.key == "aero.lift")
        .map(|index| FREED + index);
    if let Some(lift) = lift.filter(|&lift| is_constant && found.values[lift] < 0.0) {
        [SPIN, SPIN + 1, SPIN + 2, lift]
            .into_iter()
            .for_each(|index| found.values[index] *= -1.0);
    }
    // A shell flies as its stand-in does, and bounces in its own way.
    if touches_ground {
        tracker.scene = scene.clone();
    }
    let (solution, jacobian) = tracker
        .improve(&found.values, &unknowns, count, true)
        .ok_or_else(failed)?;
    let (all, measured) = (&solution.values, count * tracker.axes.len());
    let squares: f64 = solution.residuals[..measured]
        .iter()
        .map(|miss| miss * miss)
        .sum();
    let noise = (squares / measured.saturating_sub(unknowns.len()).max(1) as f64)
        .sqrt()
        .max(1e-9);

    let mut jacobian = jacobian.ok_or_else(failed)?;
    jacobian
        .rows_mut(measured, 3)
        .scale_mut(noise / tracker.noise);
    let of_unknowns = covariance(
        &jacobian,
        noise,
        &unknowns
            .iter()
            .map(|&index| tracker.scales[index])
            .collect::<Vec<_>>(),
    );
    let values = tracker.launch(all);
    let is_reported = |&index: &usize| match index {
        0 | 5 => !track.is_flat,
        6 => shows_spin,
        7 | 8 => shows_spin && !track.is_flat,
        _ => true,
    };
    let reported: Vec<usize> = (0..values.len()).filter(is_reported).collect();
    // How the keys move with the unknowns carries the errors over to them.
    let slopes = DMatrix::from_fn(reported.len(), unknowns.len(), |key, unknown| {
        let (index, mut moved) = (unknowns[unknown], all.clone());
        let nudge = tracker.scales[index] * 1e-7;
        moved[index] += nudge;
        let change = tracker.launch(&moved)[reported[key]] - values[reported[key]];
        if index >= FREED {
            f64::from(u8::from(reported[key] + FREED == index + LAUNCH_KEYS.len()))
        } else {
            change / nudge
        }
    });
    let variables: Vec<Variable> = tracker
        .variables()
        .enumerate()
        .filter(|(index, _)| is_reported(index))
        .map(|(_, variable)| variable.clone())
        .collect();
    let shown: Vec<f64> = reported.iter().map(|&index| values[index]).collect();
    let (parameters, mut warnings) = judge(
        &variables,
        &shown,
        &(&slopes * of_unknowns * slopes.transpose()),
        reported.len() - free.len(),
    );
    let most_spin = 1.7 * settings.slider(LAUNCH_KEYS[6], launch_variables()[6].slider)[1];
    let rms = (squares / count as f64).sqrt();
    let unphysical = parameters
        .iter()
        .find_map(|(key, estimate)| unphysical_value(key, *estimate, most_spin));
    warnings.extend(
        unphysical
            .or(fall_warning)
            .or_else(|| poor_fit(rms, &tracker.samples)),
    );
    notices.extend((is_constant && shows_spin).then(|| {
        "with a constant lift coefficient the track shows the spin's axis, and not its size".into()
    }));
    notices.push(match touches_ground {
        true => format!("the track meets the ground, which was fitted at its z = {:.4} m; heights are given from there", -all[LIFTED]),
        false => "the track never bounces, so it was fitted without a ground".into(),
    });

    let lift = Vec3::z() * all[LIFTED];
    let beside = |(place, sample): (Vec3, &Sample)| {
        let Sample { t, position } = *sample;
        tracker.axes.iter().map(move |&axis| Residual {
            quantity: AXES[axis],
            at: t,
            measured: (position + lift)[axis],
            model: (place + lift)[axis],
        })
    };
    Ok(Fitted {
        rms,
        residuals: tracker
            .path(all, count)?
            .into_iter()
            .zip(&tracker.samples)
            .flat_map(beside)
            .collect(),
        scene: tracker.scene_with(&scene, all),
        parameters,
        warnings,
        notices,
    })
}
