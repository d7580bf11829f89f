//! Solves one fit to a ball's flights, with the kind of bounce that suits its ball and its track.

use nalgebra::DMatrix;

use super::contacts::Ending;
use super::deviation::{Deviation, LOOSE, Scatter};
use super::misfit::{Misfit, misfit};
use super::search::RIVAL_SQUARES;
use super::setup::Setup;
use super::shell::{self, Trial};
use super::trajectory_fit::{FREED, SPIN, SPIN_PARTS, TrajectoryFit, vector};
use crate::Error;
use crate::scene::BallModel;
use crate::study::least_squares::Solution;

/// The time of a bounce that is not the scene's, s, and how far off it is, as a share of the speed.
type Departure = (f64, f64);

/// The most bounces that have a scatter of their own. Later ones add little to the launch.
pub const MOST_SCATTERS: usize = 3;
/// Bounces are not the rigid ball's if setting them loose gains this many variances, and this
/// many more for each.
const LOOSER_SQUARES: [f64; 2] = [20.0, 10.0];
/// A contact that is off by more than this share of the speed is no bounce on the scene's ground.
const MOST_DEVIATION: f64 = 0.45;
/// The most times that a shell's bounces are sampled, and that a better launch is followed up.
const MOST_ROUNDS: usize = 5;
/// Samples this long before or after a soft ball's contact, s, may still be a part of it.
const CONTACT_MARGIN: f64 = 1e-3;

/// Why there is no fit to these samples.
pub enum Halt {
    /// There may be one to those before this time, s.
    At(f64, Ending),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The best fit, and how sure it is.
pub struct Solved {
    pub best: Solution,
    /// Of all the values.
    pub covariance: DMatrix<f64>,
    /// Other launches that fit nearly as well.
    pub rivals: Vec<Solution>,
    /// If the model misses all along the track: by what factor that widens the errors.
    pub widening: Option<f64>,
    /// If the bounces are not the scene's: the most unlike one.
    pub unlike_bounce: Option<Departure>,
}

fn best_of(found: &[Solution]) -> Result<&Solution, Halt> {
    let reason = "the model cannot be run along this track; check its units and the scene's ball";
    found
        .first()
        .ok_or_else(|| Error::Failed(reason.into()).into())
}

fn values(found: &[Solution]) -> Vec<Vec<f64>> {
    found
        .iter()
        .map(|solution| solution.values.clone())
        .collect()
}

impl TrajectoryFit<'_> {
    /// What the residuals of a `fit` say the noise is, over what it was taken to be.
    fn noise_factor(&self, fit: &Solution) -> f64 {
        let spare = fit
            .residuals
            .len()
            .saturating_sub(self.all_unknowns().len());
        (fit.squares() / spare.max(1) as f64).sqrt()
    }
}

impl Setup<'_> {
    pub fn solve(&mut self) -> Result<Solved, Halt> {
        self.trajectory
            .path(&self.start.values, 1)
            .map_err(|error| error.within("the track's start"))?;
        let (model, bounces) = (
            self.scene.settings().ball.model,
            !self.trajectory.is_lying && !self.start.counts.is_empty(),
        );
        let (mut found, unlike_bounce) = match model {
            BallModel::Shell if self.trajectory.is_lying => (self.search_as_lying_shell()?, None),
            BallModel::Shell => (self.search_as_shell()?, None),
            BallModel::Rigid if bounces => self.search_through_bounces()?,
            _ => (self.trajectory.search(&self.start), None),
        };
        let (mut rounds, mut rivals) = (0..MOST_ROUNDS, found.split_off(1.min(found.len())));
        let mut best = self.with_upward_lift(best_of(&found)?.clone());
        loop {
            best = self.reweigh(&best)?;
            let (trajectory, jacobian) = (&self.trajectory, self.trajectory.jacobian(&best));
            let least_variance = (self.least_noise / trajectory.noise.max()).powi(2);
            let widening = match misfit(trajectory, &best, &jacobian, least_variance) {
                Some(Misfit::Kink(count)) => {
                    return Err(Halt::At(trajectory.samples[count].t, Ending::Obstacle));
                }
                Some(Misfit::Bend(factor)) => Some(factor),
                None => None,
            };
            let covariance = trajectory.covariance(&jacobian);
            let rescored = |rival: &Solution| {
                let residuals = trajectory.residuals(&rival.values, trajectory.samples.len())?;
                Some(Solution {
                    residuals,
                    values: rival.values.clone(),
                })
            };
            rivals = rivals
                .iter()
                .filter_map(rescored)
                .chain(trajectory.profile(&best, &covariance))
                .collect();
            rivals = rivals
                .into_iter()
                .map(|rival| self.with_upward_lift(rival))
                .collect();
            rivals.retain(|rival| rival.squares() < best.squares() + RIVAL_SQUARES);
            rivals.sort_by(|a, b| a.squares().total_cmp(&b.squares()));
            match rivals
                .first_mut()
                .filter(|rival| rival.squares() < best.squares() - 1.0)
            {
                Some(better) if rounds.next().is_some() => std::mem::swap(better, &mut best),
                _ => {
                    return Ok(Solved {
                        best,
                        covariance,
                        rivals,
                        widening,
                        unlike_bounce,
                    });
                }
            }
        }
    }

    /// Takes the noise from the residuals of `fit`, and fits again.
    fn reweigh(&mut self, fit: &Solution) -> Result<Solution, Halt> {
        let factor = self.trajectory.noise_factor(fit);
        self.trajectory
            .noise
            .apply(|noise| *noise = (*noise * factor).max(self.least_noise));
        best_of(self.trajectory.improve(&fit.values).as_slice()).cloned()
    }

    /// A constant lift acts the same with itself and the spin both reversed.
    fn with_upward_lift(&self, mut fit: Solution) -> Solution {
        let lift = self
            .trajectory
            .free
            .iter()
            .position(|variable| variable.key == "aero.lift");
        if let Some(lift) =
            lift.filter(|lift| self.trajectory.has_constant_lift && fit.values[FREED + lift] < 0.0)
        {
            SPIN_PARTS
                .chain([FREED + lift])
                .for_each(|index| fit.values[index] *= -1.0);
        }
        fit
    }

    /// The fit through the first few bounces, with each of them loose.
    fn loosened(&self) -> TrajectoryFit<'_> {
        let (mut trajectory, counts) = (self.trajectory.clone(), &self.start.counts);
        let loose = Scatter::loose(self.scene.settings().ball.model.is_soft());
        trajectory.scatters = vec![loose; counts.len().min(MOST_SCATTERS)];
        trajectory
            .samples
            .truncate(counts.get(MOST_SCATTERS).copied().unwrap_or(usize::MAX));
        trajectory
    }

    /// With the scene's own bounces, unless the track's are clearly others. Then also gives the
    /// time and the size of the greatest deviation.
    fn search_through_bounces(&mut self) -> Result<(Vec<Solution>, Option<Departure>), Halt> {
        let (mut exact, loose) = (self.trajectory.search(&self.start), self.loosened());
        let is_as_good = |exact: &Solution, looser: &Solution| {
            let misses = exact.residuals[..loose.measured()].iter();
            let gain = misses.map(|miss| miss * miss).sum::<f64>() - looser.squares();
            let noise = loose
                .noise_factor(looser)
                .max(self.least_noise / loose.noise.max());
            let [least, each] = LOOSER_SQUARES;
            gain < (least + each * loose.scatters.len() as f64) * noise * noise
        };
        let nearby = loose.improve_each(&values(&exact[..1.min(exact.len())]));
        if is_as_good(best_of(&exact)?, best_of(&nearby)?) {
            return Ok((exact, None));
        }
        // Loose bounces have fewer false minima, and may lead to the exact ones' true one.
        let looser = loose.improve_each(&values(&[nearby, loose.search(&self.start)].concat()));
        exact = self
            .trajectory
            .improve_each(&values(&[exact, looser.clone()].concat()));
        if is_as_good(best_of(&exact)?, best_of(&looser)?) {
            return Ok((exact, None));
        }
        if let Some(&count) = self.start.counts.get(MOST_SCATTERS) {
            return Err(Halt::At(
                self.trajectory.samples[count].t,
                Ending::LaterBounces,
            ));
        }
        let worst = greatest_deviation(&loose, best_of(&looser)?)?;
        let mut scatters = loose.scatters;
        // The bounces are taken to scatter by as much as the worst is off.
        let share = worst.map_or(1.0, |(_, size)| size.max(0.01) / LOOSE);
        scatters
            .iter_mut()
            .for_each(|scatter| scatter.spread *= share);
        self.trajectory.scatters = scatters;
        Ok((self.trajectory.improve_each(&values(&looser)), worst))
    }

    /// A shell rolls nearly as its stand-in does. What is left is taken from one run of each.
    fn search_as_lying_shell(&mut self) -> Result<Vec<Solution>, Halt> {
        let found = self.trajectory.search(&self.start);
        let shell = TrajectoryFit {
            scene: self.scene.clone(),
            ..self.trajectory.clone()
        };
        let places = |trajectory: &TrajectoryFit| {
            let path = trajectory.path(&best_of(&found)?.values, trajectory.samples.len())?;
            Ok::<_, Halt>(path.places)
        };
        let pairs = places(&shell)?.into_iter().zip(places(&self.trajectory)?);
        self.trajectory.corrections = pairs.map(|(own, stand_in)| own - stand_in).collect();
        Ok(self
            .trajectory
            .improve_each(&[values(&found), vec![self.start.values.clone()]].concat()))
    }

    /// With loose bounces at first, and then with those that the shell itself makes there.
    fn search_as_shell(&mut self) -> Result<Vec<Solution>, Halt> {
        self.trajectory.scatters = self.loosened().scatters;
        let mut found = self.trajectory.search(&self.start);
        for round in 0..MOST_ROUNDS {
            let best = best_of(&found)?.clone();
            let path = self
                .trajectory
                .path(&best.values, self.trajectory.samples.len())?;
            // The stand-in does not sink into the ground as the shell does.
            self.trajectory.samples.retain(|sample| {
                let is_down = |(_, down): &(_, std::ops::Range<f64>)| {
                    (down.start - CONTACT_MARGIN..down.end + CONTACT_MARGIN).contains(&sample.t)
                };
                sample.t == 0.0 || !path.landings.iter().any(is_down)
            });
            let scene = self.trajectory.scene_with(&self.scene, &best.values);
            self.trajectory.swelling = shell::swelling(&scene, vector(&best.values, SPIN))?;
            let best = self.reweigh(best_of(self.trajectory.improve(&best.values).as_slice())?)?;
            if path.landings.is_empty() {
                return Ok(self.trajectory.improve_each(&values(&found)));
            }
            if round == 0 {
                greatest_deviation(&self.trajectory, &best)?;
            }
            let has_settled = self.sample_shell(&best)?;
            // The scores were those of other scatters.
            found
                .iter_mut()
                .for_each(|fit| fit.values.truncate(self.trajectory.freed().end));
            found = self.trajectory.improve_each(&values(&found));
            if has_settled(&self.trajectory, best_of(&found)?) && round > 0 {
                break;
            }
        }
        Ok(found)
    }

    /// Gives each bounce the scatter that the shell has near that of `fit`. Returns the test of
    /// whether another fit's bounces are still within what was sampled.
    fn sample_shell(
        &mut self,
        fit: &Solution,
    ) -> Result<impl Fn(&TrajectoryFit, &Solution) -> bool + use<>, Halt> {
        let trajectory = &self.trajectory;
        let covariance = trajectory.covariance(&trajectory.jacobian(fit));
        let errors = SPIN_PARTS
            .chain(trajectory.freed())
            .map(|index| covariance[(index, index)].sqrt());
        let (errors, scene) = (
            Vec::from_iter(errors),
            trajectory.scene_with(&self.scene, &fit.values),
        );
        let (mut scatters, mut sampled) = (trajectory.scatters.clone(), Vec::new());
        let path = trajectory.path(&fit.values, trajectory.samples.len())?;
        for (scatter, (landing, _)) in scatters.iter_mut().zip(&path.landings) {
            let trial = Trial {
                scene: &scene,
                free: trajectory.free,
                freed: &fit.values[trajectory.freed()],
                swelling: trajectory.swelling,
                errors: &errors,
                landing,
            };
            *scatter = trial
                .scatter()
                .ok_or(Halt::At(landing.leaving.t, Ending::ErraticBounce))?;
            sampled.push((landing.causes(trial.freed), trial.widths()));
        }
        self.trajectory.scatters = scatters;
        Ok(move |trajectory: &TrajectoryFit, fit: &Solution| {
            let path = trajectory.path(&fit.values, trajectory.samples.len());
            let landings = path.map(|path| path.landings).unwrap_or_default();
            landings
                .iter()
                .zip(&sampled)
                .all(|((landing, _), (middle, widths))| {
                    (landing.causes(&fit.values[trajectory.freed()]) - middle)
                        .component_div(widths)
                        .amax()
                        < 1.0
                })
        })
    }
}

/// When the velocity of a `fit` with loose bounces deviates most, and by what share.
///
/// # Errors
/// A contact that deviates too far to be a bounce.
fn greatest_deviation(loose: &TrajectoryFit, fit: &Solution) -> Result<Option<Departure>, Halt> {
    let mut greatest = None;
    for (index, (landing, _)) in loose
        .path(&fit.values, loose.samples.len())?
        .landings
        .iter()
        .enumerate()
    {
        let scores = Deviation::from_column_slice(&fit.values[loose.scores(index..index + 1)]);
        let (t, size) = (landing.leaving.t, LOOSE * scores.fixed_rows::<3>(0).amax());
        if size > MOST_DEVIATION {
            return Err(Halt::At(t, Ending::UnlikeBounce));
        }
        if greatest.is_none_or(|(_, most)| size > most) {
            greatest = Some((t, size));
        }
    }
    Ok(greatest)
}
