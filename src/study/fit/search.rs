//! Searches for the launch that follows a track best, and for its rivals.
//!
//! Lift does not grow steadily with spin, and a bounce either grips or slides. So a track may fit
//! several spins, and the errors at one say nothing of the others.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::trajectory_fit::{
    Effort, FREED, SPIN, SPIN_PARTS, TrajectoryFit, VELOCITY, Z_OFFSET, vector,
};
use crate::Vec3;
use crate::scene::BallModel;
use crate::study::least_squares::Solution;

/// While the starts are searched, a flight is thinned to this many points, and its steps are
/// this many times as long.
const SEARCH_SAMPLES: usize = 24;
const SEARCH_STEP_SCALE: f64 = 8.0;
/// The spin parameters that the search starts from.
const STARTING_SPINS: [f64; 6] = [0.03, 0.2, 0.45, 0.8, 1.4, 3.0];
/// A freed friction also starts from this, at which nearly any bounce slides.
const LOW_FRICTION: f64 = 0.05;
/// How many different launches are followed beyond the first bounce.
const BEAM: usize = 5;
/// A launch whose sum of squares is within this of the best could be the true one.
pub const RIVAL_SQUARES: f64 = 18.0;
/// How many standard errors from the best the profile is looked at, for as long as it has rivals.
const PROBES: [f64; 6] = [2.5, 5.0, 9.0, 16.0, 30.0, 60.0];

/// Where a search sets out from.
pub struct Start {
    /// With no spin.
    pub values: Vec<f64>,
    /// The spin's likeliest axis.
    pub axis: Vec3,
    /// How many samples come before each bounce.
    pub counts: Vec<usize>,
}

impl TrajectoryFit<'_> {
    /// The best launches that differ, the very best first. Each start is fitted to the first
    /// flight, and then takes in one bounce after another.
    pub fn search(&self, start: &Start) -> Vec<Solution> {
        let (rough, counts) = self.rough(&start.counts);
        // A short first flight cannot fix the spin or the freed keys, and would send them astray.
        let placing = Vec::from_iter(self.unknowns.iter().copied().filter(|&index| index < SPIN));
        let place = |values: Vec<f64>| match counts[0] {
            ..3 => Some(values),
            count => Some(
                rough
                    .improve_part((&values, &placing, count), Effort::Rough, None)?
                    .values,
            ),
        };
        let mut beam: Vec<_> = self
            .starts(start)
            .into_par_iter()
            .filter_map(place)
            .collect();
        for (bounces, &count) in counts
            .iter()
            .enumerate()
            .skip(usize::from(counts.len() > 1))
        {
            let unknowns = self.unknowns_through(bounces);
            let extend =
                |all: &Vec<f64>| rough.improve_part((all, &unknowns, count), Effort::Rough, None);
            let found = rough.distinct(beam.par_iter().filter_map(extend).collect());
            beam = found.into_iter().map(|solution| solution.values).collect();
        }
        self.improve_each(&beam)
    }

    /// As [`TrajectoryFit::search`], from launches that are nearly right.
    pub fn improve_each(&self, launches: &[Vec<f64>]) -> Vec<Solution> {
        self.distinct(
            launches
                .par_iter()
                .filter_map(|all| self.improve(all))
                .collect(),
        )
    }

    /// The best few that are not far worse than the first, nor the same as a better one.
    fn distinct(&self, mut found: Vec<Solution>) -> Vec<Solution> {
        found.sort_by(|a, b| a.squares().total_cmp(&b.squares()));
        let most = found
            .first()
            .map_or(0.0, |best| 2.0 * (best.squares() + RIVAL_SQUARES));
        let mut kept: Vec<Solution> = Vec::new();
        for solution in found {
            let is_like = |other: &Solution| {
                let is_near = |index: usize| {
                    (solution.values[index] - other.values[index]).abs() < 0.02 * self.scale(index)
                };
                SPIN_PARTS.chain(self.freed()).all(is_near)
            };
            if kept.len() < BEAM && solution.squares() <= most && !kept.iter().any(is_like) {
                kept.push(solution);
            }
        }
        kept
    }

    /// A quicker fit, and how many of its samples come before each bounce and the end.
    fn rough(&self, counts: &[usize]) -> (Self, Vec<usize>) {
        let ends = counts.iter().copied().chain([self.samples.len()]);
        let (mut samples, mut counts, mut first) = (Vec::new(), Vec::new(), 0);
        for end in ends.map(|end| end.min(self.samples.len())) {
            let flight = &self.samples[first..end];
            samples.extend(
                flight
                    .iter()
                    .step_by(flight.len().div_ceil(SEARCH_SAMPLES).max(1)),
            );
            counts.push(samples.len());
            first = end;
        }
        let is_rigid = self.scene.settings().ball.model == BallModel::Rigid && !self.is_lying;
        let rough = Self {
            samples,
            step_scale: if is_rigid { SEARCH_STEP_SCALE } else { 1.0 },
            // Long steps and a rough fit miss by this much, however clean the track.
            noise: self.noise.map(|noise| noise.max(5e-4)),
            ..self.clone()
        };
        (rough, counts)
    }

    /// With no spin, with spins of several sizes about the likeliest axis, and with some about the
    /// other two; and then with each freed key moved either way.
    fn starts(&self, Start { values, axis, .. }: &Start) -> Vec<Vec<f64>> {
        let velocity = vector(values, VELOCITY);
        let unit = velocity.norm().max(1.0) / self.scene.settings().ball.radius;
        let heading = velocity
            .try_normalize(1e-9)
            .filter(|_| self.axes.len() == 3);
        let across = heading.map(|heading| heading.cross(axis));
        let (typical, has_ground) = (
            STARTING_SPINS[1],
            self.unknowns.contains(&Z_OFFSET) || !self.scene.settings().solids.is_empty(),
        );
        let mut spins = vec![axis * typical];
        spins.extend(across.map(|across| across * typical));
        let usual = spins.len();
        if !self.has_constant_lift {
            let others = STARTING_SPINS.into_iter().filter(|&size| size != typical);
            spins.extend(others.map(|size| axis * size));
            // Spin about the heading shows only in a bounce.
            let square = across
                .into_iter()
                .chain(heading.filter(|_| has_ground || self.is_lying));
            spins.extend(square.map(|axis| axis * STARTING_SPINS[3]));
        }
        let both_ways = |spins: &[Vec3]| {
            let spins = spins.iter().filter(|_| self.unknowns.contains(&SPIN));
            Vec::from_iter(spins.flat_map(|&spin| [spin, -spin]).chain([Vec3::zeros()]))
        };
        let with = |spin: Vec3, (index, change): (usize, f64)| {
            let mut values = self.with_scores(values);
            values[SPIN_PARTS].copy_from_slice((spin * unit).as_slice());
            values[index] += change;
            values
        };
        let moves = (FREED..self.freed().end)
            .flat_map(|index| [-0.15, 0.15].map(|share| (index, share * self.scales[index])));
        // A bounce that grips says nothing of which way the friction should go.
        let slippery = (self.free.iter().zip(FREED..))
            .filter(|(variable, _)| variable.key.ends_with("friction"))
            .map(|(_, index)| (index, LOW_FRICTION - values[index]));
        let moved = moves.chain(slippery).flat_map(|change| {
            both_ways(&spins[..usual])
                .into_iter()
                .map(move |spin| with(spin, change))
        });
        let plain = both_ways(&spins)
            .into_iter()
            .map(|spin| with(spin, (0, 0.0)));
        plain.chain(moved).collect()
    }

    /// Launches along the profile likelihood of the spin and of each freed key, on either side of
    /// the `best`. They show where its `covariance` does not hold, and some may be better.
    pub fn profile(&self, best: &Solution, covariance: &DMatrix<f64>) -> Vec<Solution> {
        let along = |first: usize, parts: &[f64]| {
            let mut direction = DVector::zeros(best.values.len());
            direction.as_mut_slice()[first..first + parts.len()].copy_from_slice(parts);
            direction
        };
        let axes = covariance
            .fixed_view::<3, 3>(SPIN, SPIN)
            .symmetric_eigen()
            .eigenvectors;
        let of_spin = axes.column_iter().filter(|_| !self.has_constant_lift);
        let directions: Vec<DVector<f64>> = of_spin
            .map(|axis| along(SPIN, axis.as_slice()))
            .chain(self.freed().map(|index| along(index, &[1.0])))
            .flat_map(|direction| [-&direction, direction])
            .collect();
        let walk = |direction: &DVector<f64>| self.walk(best, covariance, direction);
        directions.par_iter().flat_map_iter(walk).collect()
    }

    /// Holds the values ever farther out along one `direction`, and fits the rest.
    fn walk(
        &self,
        best: &Solution,
        covariance: &DMatrix<f64>,
        direction: &DVector<f64>,
    ) -> Vec<Solution> {
        let (error, unknowns) = (
            direction.dot(&(covariance * direction)).sqrt(),
            self.all_unknowns(),
        );
        let middle = DVector::from_column_slice(&best.values);
        let (mut found, mut step) = (Vec::new(), covariance * direction / error);
        for errors in PROBES.into_iter().take_while(|_| error > 1e-12) {
            let held = |all: &[f64]| {
                let moved = direction.dot(&(DVector::from_column_slice(all) - &middle));
                (moved / error - errors) * 30.0
            };
            let guess = &middle + &step * errors;
            let problem = (guess.as_slice(), &unknowns[..], self.samples.len());
            let rival = self.improve_part(problem, Effort::Rough, Some(&held));
            let Some(rival) =
                rival.filter(|rival| rival.squares() < best.squares() + RIVAL_SQUARES)
            else {
                break;
            };
            step = (DVector::from_column_slice(&rival.values) - &middle) / errors;
            found.push(rival);
        }
        found
    }
}
