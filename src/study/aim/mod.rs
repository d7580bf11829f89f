//! Solves the launch that puts the ball's centre at a target.
//!
//! The angles are solved for a quick stand-in with nothing in its way, low first and then as a
//! lob. A solution that clears the real obstacles is then corrected for the real model. Freed
//! keys are searched around that, on a grid that is then refined.
//!
//! ```
//! use kicklab::{Scene, Summary, Vec3, study::aim::Aim};
//!
//! let mut scene = Scene::experiment("flight")?;
//! let aimed = Aim::at(Vec3::new(2.0, 20.0, 1.5)).solve(&scene, &Default::default())?;
//! scene.set("", aimed.set)?;
//! scene.set("duration", aimed.time)?;
//! assert!((Summary::of(&scene)?.end.position.z - 1.5).abs() < 1e-3);
//! # Ok::<(), kicklab::Error>(())
//! ```

mod approach;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};

use super::least_squares::{Search, Solution};
use crate::error::bad_input;
use crate::record::Progress;
use crate::scene::{BallModel, Range, StrikerShape, Variable};
use crate::{Result, Scene, Vec3};
use approach::{Approach, Course};

/// A shot is on target within this, m: for a ball that does not deform, and for one that does.
const TOLERANCE: [f64; 2] = [1e-3, 1e-2];
/// The solver goes on until it is this share of that.
const MARGIN: f64 = 0.05;
/// With freed keys, a shot clears the wall by this, m, so that the real model does too.
const WALL_MARGIN: f64 = 0.03;
/// The elevations that the search starts from, above the straight line, in degrees.
const LOFTS: [f64; 4] = [5.0, 30.0, 65.0, 86.0];
/// The most points of the grid over the freed keys, and the rounds that refine the best.
const GRID_POINTS: f64 = 130.0;
const REFINEMENTS: usize = 24;
const MOST_FREED: usize = 4;
/// A run is made to last this long past its arrival, s.
const RUN_ON: f64 = 0.5;

/// A question for the solver.
#[derive(Debug, Clone, Default)]
pub struct Aim {
    /// Where the centre is to pass, m.
    pub target: Vec3,
    /// The keys that may change beside the two angles, each within its range.
    pub free: Vec<(Variable, Range)>,
    /// Of the launches that get there, the quickest, and not the one nearest to the scene's.
    pub quickest: bool,
}

/// The solver's answer.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Aimed {
    /// The keys to set.
    pub set: Map<String, Value>,
    /// From the target to the nearest point of the path, m.
    pub miss: f64,
    /// When the ball is there, s.
    pub time: f64,
    /// If not, no launch was found that gets there, and this is the nearest miss.
    pub reached: bool,
}

/// Values for the angles and then the freed keys, and where they take the ball.
#[derive(Clone)]
struct Shot {
    values: Vec<f64>,
    approach: Approach,
}

struct Solver<'a> {
    aim: &'a Aim,
    scene: &'a Scene,
    stand_in: Scene,
    /// The azimuth, the elevation unless the ball stays on a table, and the freed keys.
    variables: Vec<Variable>,
    angles: usize,
    /// Of the straight line to the target, in degrees.
    direct: [f64; 2],
    progress: &'a Progress,
}

impl Aim {
    /// At `target`, by the two angles alone.
    pub fn at(target: Vec3) -> Self {
        Self {
            target,
            ..Self::default()
        }
    }

    /// Frees a key, given as `KEY` or `KEY=LO:HI`. The default range is that of its slider,
    /// widened to hold the scene's value.
    ///
    /// # Errors
    /// A key that is no number, or a range that is not one.
    pub fn free(&mut self, scene: &Scene, text: &str) -> Result<()> {
        let (key, range) = text
            .split_once('=')
            .map_or((text, None), |(key, range)| (key, Some(range)));
        let variable = Variable::find(key.trim())?;
        let now = variable.get(scene.settings()).unwrap_or(variable.slider[0]);
        let range = match range {
            None => {
                let [low, high] = scene.settings().slider(&variable.key, variable.slider);
                [low.min(now), high.max(now)]
            }
            Some(range) => {
                let ends = range.split_once(':').and_then(|(low, high)| {
                    Some([low.trim().parse().ok()?, high.trim().parse().ok()?])
                });
                let ends: Range = ends.filter(|[low, high]| low < high).ok_or_else(|| {
                    bad_input!("`{text}` is no range; write KEY=LO:HI, as in launch.speed=15:32")
                })?;
                ends.map(|end| variable.legal(end))
            }
        };
        self.free.push((variable, range));
        Ok(())
    }

    /// Solves it for `scene`. Live edits are left out.
    ///
    /// # Errors
    /// A scene that cannot be run, a target that is no point, or a search that is cancelled.
    pub fn solve(&self, scene: &Scene, progress: &Progress) -> Result<Aimed> {
        let settings = scene.settings();
        let model = settings.to_model_without_net()?;
        if !self.target.iter().all(|x| x.abs() <= 1e4) {
            return Err(bad_input!(
                "the target is out of range; keep each part within 10000 m"
            ));
        }
        if settings.model == BallModel::Arcade && settings.arcade_target.is_some() {
            return Err(bad_input!(
                "`arcade.target` sets the launch angles; make it null"
            ));
        }
        let group = if settings.striker == StrikerShape::None {
            "launch"
        } else {
            "striker"
        };
        let is_level = settings.model == BallModel::Disc || settings.venue.cue_table().is_some();
        let angles = &["azimuth_deg", "elevation_deg"][..if is_level { 1 } else { 2 }];
        let mut variables = angles
            .iter()
            .map(|angle| Variable::find(&format!("{group}.{angle}")))
            .collect::<Result<Vec<_>>>()?;
        let mut aim = self.clone();
        aim.free
            .retain(|(freed, _)| variables.iter().all(|angle| angle.key != freed.key));
        if self.quickest && aim.free.is_empty() {
            aim.free(scene, &format!("{group}.speed"))?;
        }
        if aim.free.len() > MOST_FREED {
            return Err(bad_input!(
                "that is past the limit of {MOST_FREED} freed keys; free fewer"
            ));
        }
        variables.extend(aim.free.iter().map(|(variable, _)| variable.clone()));
        let line = self.target - model.launch.position;
        let direct = [line.x.atan2(line.y), line.z.atan2(line.xy().norm())].map(f64::to_degrees);
        Solver {
            aim: &aim,
            scene,
            stand_in: scene.with_rigid_stand_in(),
            variables,
            angles: angles.len(),
            direct,
            progress,
        }
        .solve()
    }
}

/// The launch of `scene`, turned so that the ball flies to `target` with nothing in its way.
/// The search starts from the scene's own angles. `None` if it does not get there.
pub(crate) fn turned_toward(
    scene: &Scene,
    target: Vec3,
    tolerance: f64,
) -> Option<crate::physics::Motion> {
    let variables = &crate::scene::launch::launch_variables()[4..6];
    let turned = |angles: &[f64]| {
        let mut scene = scene.clone();
        variables
            .iter()
            .zip(angles)
            .for_each(|(variable, angle)| variable.set(&mut scene, *angle));
        scene
    };
    let residuals = |angles: &[f64]| {
        Some(
            Approach::of(turned(angles).settings(), target, Course::Clear)
                .ok()?
                .offset
                .as_slice()
                .to_vec(),
        )
    };
    let search = Search {
        residuals: &residuals,
        nudges: &[1e-3; 2],
        tolerance: 0.05,
        close_enough: tolerance / 2.0,
        most_rounds: 9,
        is_slow: false,
    };
    let solution = search.from(&[scene.settings().elevation_deg, scene.settings().azimuth_deg])?;
    (solution.squares().sqrt() < tolerance).then(|| turned(&solution.values).settings().launch())
}

fn tolerance(scene: &Scene) -> f64 {
    TOLERANCE[usize::from(matches!(
        scene.settings().model,
        BallModel::Shell | BallModel::Lattice
    ))]
}

impl Solver<'_> {
    fn solve(&self) -> Result<Aimed> {
        let as_given = |(variable, [low, high]): &(Variable, Range)| {
            variable
                .get(self.scene.settings())
                .unwrap_or(*low)
                .clamp(*low, *high)
        };
        let given: Vec<f64> = self.aim.free.iter().map(as_given).collect();
        let mut shot = self.best_angles(&given);
        if self.aim.quickest || !shot.as_ref().is_some_and(|shot| self.is_good(shot)) {
            shot = self.search_freed(&given, shot)?;
        }
        // What no flight reaches, a ball that bounces or rolls may.
        let rolled = (!shot.as_ref().is_some_and(|shot| self.is_good(shot)))
            .then(|| self.along_the_ground(&given))
            .flatten();
        let shot = shot
            .into_iter()
            .chain(rolled)
            .min_by(|a, b| a.approach.miss().total_cmp(&b.approach.miss()));
        let shot = shot.and_then(|shot| self.corrected(shot));
        self.progress.advance(0)?;
        let Shot { values, approach } = shot.ok_or_else(|| {
            crate::Error::Failed(
                "no launch toward the target could be run; try `kicklab run` on the scene".into(),
            )
        })?;
        let mut set: Map<_, _> = self
            .variables
            .iter()
            .zip(values)
            .map(|(variable, value)| (variable.key.clone(), variable.legal(value).into()))
            .collect();
        if approach.t > self.scene.settings().duration {
            set.insert("duration".into(), (approach.t + RUN_ON).into());
        }
        Ok(Aimed {
            set,
            miss: approach.miss(),
            time: approach.t,
            reached: approach.miss() <= tolerance(self.scene),
        })
    }

    fn approach(
        &self,
        scene: &Scene,
        values: &[f64],
        course: Course,
        target: Vec3,
    ) -> Option<Approach> {
        self.progress.advance(0).ok()?;
        let mut scene = scene.clone();
        self.variables
            .iter()
            .zip(values)
            .for_each(|(variable, value)| variable.set(&mut scene, *value));
        Approach::of(scene.settings(), target, course).ok()
    }

    /// Solves the stand-in's angles, from those in `start`.
    fn angles_for(&self, start: &[f64], course: Course, target: Vec3) -> Option<Solution> {
        let (angles, freed) = start.split_at(self.angles);
        let residuals = |angles: &[f64]| {
            Some(
                self.approach(&self.stand_in, &[angles, freed].concat(), course, target)?
                    .offset
                    .as_slice()
                    .to_vec(),
            )
        };
        let tolerance = tolerance(&self.stand_in);
        let is_slow = tolerance > TOLERANCE[0];
        let search = Search {
            residuals: &residuals,
            nudges: &[if is_slow { 0.1 } else { 1e-4 }; 2],
            tolerance: 1e-4,
            close_enough: tolerance * MARGIN,
            most_rounds: 24,
            is_slow,
        };
        let solution = search.from(angles)?;
        Some(Solution {
            values: [&solution.values, freed].concat(),
            ..solution
        })
    }

    fn tried(&self, start: &[f64], course: Course) -> Option<Shot> {
        let values = self.angles_for(start, course, self.aim.target)?.values;
        Some(Shot {
            approach: self.approach(&self.stand_in, &values, Course::Real, self.aim.target)?,
            values,
        })
    }

    fn start(&self, elevation: f64, freed: &[f64]) -> Vec<f64> {
        [&[self.direct[0], elevation.min(88.0)][..self.angles], freed].concat()
    }

    /// The lowest flight that gets there, or else the nearest miss.
    fn best_angles(&self, freed: &[f64]) -> Option<Shot> {
        if self.angles == 1 {
            return self.along_the_ground(freed);
        }
        let mut best: Option<Shot> = None;
        for loft in LOFTS {
            let Some(shot) = self.tried(&self.start(self.direct[1] + loft, freed), Course::Clear)
            else {
                continue;
            };
            if self.is_good(&shot) {
                return Some(shot);
            }
            best = best
                .filter(|best| best.approach.miss() <= shot.approach.miss())
                .or(Some(shot));
        }
        best
    }

    fn along_the_ground(&self, freed: &[f64]) -> Option<Shot> {
        self.tried(&self.start(LOFTS[0], freed), Course::Real)
    }

    fn is_good(&self, Shot { approach, .. }: &Shot) -> bool {
        approach.miss() <= tolerance(&self.stand_in)
            && (self.aim.free.is_empty()
                || approach.wall_clearance.is_none_or(|gap| gap >= WALL_MARGIN))
    }

    /// Lower is better. Any good shot beats any other.
    fn cost(&self, shot: &Shot, given: &[f64]) -> f64 {
        if !self.is_good(shot) {
            return 1e4 + shot.approach.miss();
        }
        let moves = self
            .aim
            .free
            .iter()
            .zip(given)
            .zip(&shot.values[self.angles..]);
        let change: f64 = moves
            .map(|(((_, [low, high]), given), value)| ((value - given) / (high - low)).powi(2))
            .sum();
        // A little weight on time keeps a driven shot ahead of a lob.
        if self.aim.quickest {
            shot.approach.t + 1e-4 * change
        } else {
            change + 0.02 * shot.approach.t
        }
    }

    fn search_freed(&self, given: &[f64], first: Option<Shot>) -> Result<Option<Shot>> {
        let ranges: Vec<Range> = self.aim.free.iter().map(|(_, range)| *range).collect();
        if ranges.is_empty() {
            return Ok(first);
        }
        let levels = (GRID_POINTS.powf(1.0 / ranges.len() as f64) as usize).min(9);
        let points = levels.pow(ranges.len() as u32);
        self.progress.expect((points + REFINEMENTS) as u64);
        let on_grid = |point: usize| {
            let level = |axis: usize| {
                (point / levels.pow(axis as u32) % levels) as f64 / (levels - 1) as f64
            };
            let freed: Vec<f64> = ranges
                .iter()
                .enumerate()
                .map(|(axis, [low, high])| low + (high - low) * level(axis))
                .collect();
            self.progress
                .advance(1)
                .ok()
                .and_then(|()| self.best_angles(&freed))
        };
        let cheapest = |shots: Vec<Shot>| {
            shots
                .into_iter()
                .min_by(|a, b| self.cost(a, given).total_cmp(&self.cost(b, given)))
        };
        let Some(mut best) = cheapest(
            first
                .into_par_iter()
                .chain((0..points).into_par_iter().filter_map(on_grid))
                .collect(),
        ) else {
            return Ok(None);
        };
        let mut stride = 0.5 / (levels - 1) as f64;
        for _ in 0..REFINEMENTS {
            self.progress.advance(1)?;
            let neighbour = |index: usize| {
                let (axis, mut values) = (index / 2, best.values.clone());
                let ([low, high], value) = (ranges[axis], &mut values[self.angles + axis]);
                *value = (*value
                    + (high - low)
                        * if index.is_multiple_of(2) {
                            stride
                        } else {
                            -stride
                        })
                .clamp(low, high);
                self.tried(
                    &values,
                    if self.angles == 1 {
                        Course::Real
                    } else {
                        Course::Clear
                    },
                )
            };
            match cheapest(
                (0..2 * ranges.len())
                    .into_par_iter()
                    .filter_map(neighbour)
                    .collect(),
            ) {
                Some(next) if self.cost(&next, given) < self.cost(&best, given) - 1e-9 => {
                    best = next
                }
                _ => stride /= 2.0,
            }
        }
        Ok(Some(best))
    }

    /// Runs the real model, and aims the stand-in off by whatever that misses by.
    fn corrected(&self, shot: Shot) -> Option<Shot> {
        if self.stand_in.settings().model == self.scene.settings().model {
            return Some(shot);
        }
        let (target, is_good) = (self.aim.target, shot.approach.miss() <= TOLERANCE[0]);
        let course = if shot.approach.has_bounced {
            Course::Real
        } else {
            Course::Clear
        };
        let run = |values: Vec<f64>| {
            Some(Shot {
                approach: self.approach(self.scene, &values, Course::Real, target)?,
                values,
            })
        };
        let (mut best, mut aimed_at) = (run(shot.values)?, target);
        for _ in 0..6 {
            if !is_good || best.approach.miss() < tolerance(self.scene) * MARGIN * 2.0 {
                break;
            }
            aimed_at -= best.approach.offset;
            match self
                .angles_for(&best.values, course, aimed_at)
                .and_then(|solution| run(solution.values))
            {
                Some(next) if next.approach.miss() < best.approach.miss() => best = next,
                _ => break,
            }
        }
        Some(best)
    }
}
