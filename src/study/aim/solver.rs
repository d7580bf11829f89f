//! The search for a launch: the angles, then the freed keys, then the real model.

use rayon::prelude::*;
use serde_json::Map;

use super::approach::{Approach, Course};
use super::{Aim, Aimed};
use crate::record::Progress;
use crate::scene::{Range, Variable};
use crate::study::least_squares::{Search, Solution};
use crate::{Result, Scene, Vec3};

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
/// A run is made to last this long past its arrival, s.
const RUN_ON: f64 = 0.5;

/// Values for the angles and then the freed keys, and where they take the ball.
#[derive(Clone)]
struct Shot {
    values: Vec<f64>,
    approach: Approach,
}

pub struct Solver<'a> {
    pub aim: &'a Aim,
    pub scene: &'a Scene,
    pub stand_in: Scene,
    /// The azimuth, the elevation unless the ball stays on a table, and the freed keys.
    pub variables: Vec<Variable>,
    /// How many of those are angles.
    pub angles: usize,
    /// Of the straight line to the target, in degrees.
    pub direct: [f64; 2],
    pub progress: &'a Progress,
}

pub fn tolerance(scene: &Scene) -> f64 {
    TOLERANCE[usize::from(scene.settings().ball.model.is_soft())]
}

impl Solver<'_> {
    pub fn solve(&self) -> Result<Aimed> {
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
        let course = if self.angles == 1 {
            Course::Real
        } else {
            Course::Clear
        };
        // A compass search: each key is moved both ways, and the stride halves when none gains.
        let mut stride = 0.5 / (levels - 1) as f64;
        for _ in 0..REFINEMENTS {
            self.progress.advance(1)?;
            let neighbour = |index: usize| {
                let (axis, mut values) = (index / 2, best.values.clone());
                let ([low, high], value) = (ranges[axis], &mut values[self.angles + axis]);
                *value = (*value + (high - low) * [stride, -stride][index % 2]).clamp(low, high);
                self.tried(&values, course)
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
        if self.stand_in.settings().ball.model == self.scene.settings().ball.model {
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
