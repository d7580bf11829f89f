//! What a shell does that its rigid stand-in does not, measured on the shell itself.
//!
//! Its bounce is sampled round the fit's present estimate, with the panels lying every way, and a
//! regression gives the mean and the scatter of its [deviation](super::deviation) from the rigid
//! ball's. Doing so afresh as the estimate moves is known as iterated statistical linearisation.

use nalgebra::{DMatrix, DVector, Quaternion, SMatrix, UnitQuaternion};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rayon::prelude::*;

use super::deviation::{Deviation, Landing, PARTS, Scatter};
use super::flight::{Flight, Swelling, model_on_open_ground};
use crate::physics::{EventKind, Motion};
use crate::scene::Variable;
use crate::sport::Arena;
use crate::sport::venue::open_ground;
use crate::{Result, Scene, Vec3};

/// Bounces for each cause in the regression.
const SAMPLES_A_CAUSE: usize = 6;
/// Each part of the velocity is varied by this share of the speed, and of the spin by at least
/// that times the speed over the radius. Over less, the slopes would be lost in the scatter.
const WIDTH: f64 = 0.06;
/// A sample starts this far above the ground, m.
const START_GAP: f64 = 0.003;
/// The skin's breathing is averaged over this long, s.
const BREATHING_TIME: f64 = 0.02;
/// Any slower, m/s, and the swelling would be lost in rounding.
const LEAST_RIM_SPEED: f64 = 5.0;
/// A bounce that is not over by then never will be, s.
const LONGEST_BOUNCE: f64 = 0.1;
/// The scatter of few samples is too small in some directions. It is mixed with that of each part
/// alone, in these shares, which also allow for the regression's own error.
const COVARIANCE_SHARES: [f64; 2] = [1.0, 0.5];
/// No part of a bounce is known better than this.
const LEAST_SCATTER: f64 = 5e-4;

/// How much the shell of `scene` swells at about this `spin`.
pub fn swelling(scene: &Scene, spin: Vec3) -> Result<Swelling> {
    let mut model = model_on_open_ground(scene)?;
    let least = LEAST_RIM_SPEED / model.ball().radius;
    let spin = if spin.norm() > least {
        spin
    } else {
        Vec3::x() * least
    };
    model.ball_mut().aero = None;
    model.launch_mut().spin = spin;
    model.clear_for_trial(Vec::new());
    let (mut state, mut turned) = (model.start()?, 0.0);
    while state.time() < BREATHING_TIME {
        let before = state.time();
        model.step(&mut state, BREATHING_TIME)?;
        turned += state.motion().spin.norm() * (state.time() - before);
    }
    Ok(Swelling::that_slows(spin.norm(), turned / BREATHING_TIME))
}

/// A shell and its stand-in, near one landing of a fit.
pub struct Trial<'a> {
    /// With the shell, and the freed keys at their estimates.
    pub scene: &'a Scene,
    pub free: &'a [Variable],
    pub freed: &'a [f64],
    pub landing: &'a Landing,
    pub swelling: Swelling,
    /// The standard errors of the spin, and then of the freed keys.
    pub errors: &'a [f64],
}

impl Trial<'_> {
    /// `None` if the shell does not come off the ground again.
    pub fn scatter(&self) -> Option<Scatter> {
        let (middle, widths) = (self.landing.causes(self.freed), self.widths());
        let count = SAMPLES_A_CAUSE * (middle.len() + 1);
        let samples: Vec<_> = (0..count as u64)
            .into_par_iter()
            .filter_map(|seed| self.sample(&middle, &widths, seed))
            .collect();
        if 4 * samples.len() < 3 * count {
            return None;
        }
        let causes = DMatrix::from_fn(samples.len(), middle.len() + 1, |row, column| {
            let cause = column.checked_sub(1);
            cause.map_or(1.0, |cause| {
                (samples[row].0[cause] - middle[cause]) / widths[cause]
            })
        });
        let deviations = DMatrix::from_fn(samples.len(), PARTS, |row, part| samples[row].1[part]);
        let terms = causes
            .clone()
            .svd(true, true)
            .solve(&deviations, 1e-9)
            .ok()?;
        let left = deviations - causes * &terms;
        let covariance = left.tr_mul(&left) / (samples.len() - terms.nrows()) as f64;
        let [together, alone] = COVARIANCE_SHARES;
        let mixed = SMatrix::<f64, PARTS, PARTS>::from_fn(|row, column| match row == column {
            true => covariance[(row, row)] * (together + alone) + LEAST_SCATTER.powi(2),
            false => covariance[(row, column)] * together,
        });
        let slopes = DMatrix::from_fn(PARTS, middle.len(), |part, cause| {
            terms[(cause + 1, part)] / widths[cause]
        });
        Some(Scatter {
            mean: Deviation::from_fn(|part, _| terms[(0, part)]),
            trend: Some((middle, slopes)),
            spread: mixed.cholesky()?.l(),
        })
    }

    /// The standard deviation with which each cause is sampled.
    pub fn widths(&self) -> DVector<f64> {
        let velocity = self.landing.arriving.velocity;
        let (speed, turning) = (velocity.norm(), velocity.norm() / self.landing.radius);
        let of_velocity = [speed, speed, velocity.z.abs()].map(|speed| WIDTH * speed);
        let of_spin = self.errors[..3]
            .iter()
            .map(|error| error.clamp(WIDTH * turning, turning));
        let of_keys = self
            .free
            .iter()
            .zip(&self.errors[3..])
            .map(|(variable, error)| {
                let span = super::span(variable);
                error.clamp(0.02 * span, 0.06 * span)
            });
        Vec::from_iter(of_velocity.into_iter().chain(of_spin).chain(of_keys)).into()
    }

    /// The ball of `scene`, over endless ground of the material that it lands on, and under the
    /// part of gravity that presses it there.
    fn on_level_surface(&self, scene: &Scene) -> Option<Arena> {
        let mut model = model_on_open_ground(scene).ok()?;
        let solid = (model.solids().iter()).find(|solid| solid.name == self.landing.solid)?;
        model.clear_for_trial(vec![open_ground(solid.material)]);
        model.environment.gravity = (-self.landing.fall.z).max(0.0);
        Some(model)
    }

    /// The causes of one bounce, and its deviation.
    fn sample(
        &self,
        middle: &DVector<f64>,
        widths: &DVector<f64>,
        seed: u64,
    ) -> Option<(DVector<f64>, Deviation)> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut normal = || random.sample::<f64, _>(StandardNormal);
        let mut causes = middle.zip_map(widths, |middle, width| middle + width * normal());
        let mut scene = self.scene.clone();
        for (variable, value) in self.free.iter().zip(&mut causes.as_mut_slice()[6..]) {
            *value = variable.legal(*value);
            variable.set(&mut scene, *value);
        }
        let mut shell = self.on_level_surface(&scene)?;
        let turn = Quaternion::new(normal(), normal(), normal(), normal());
        shell.balls[0].orientation = UnitQuaternion::from_quaternion(turn);

        // Both start a moment before they land, the shell with the spin that it has as it swells.
        let [velocity, spin] = [0, 3].map(|first| causes.fixed_rows::<3>(first).into_owned());
        let gap = START_GAP + self.swelling.growth(spin) * self.landing.radius;
        let (lead, fall) = (gap / velocity.z.abs(), shell.environment.free_fall());
        let start = Motion {
            t: 0.0,
            position: Vec3::z() * (self.landing.radius + gap),
            velocity: velocity - fall * lead.min(0.5 * velocity.z.abs() / fall.norm()),
            spin,
        };
        *shell.launch_mut() = Motion {
            spin: self.swelling.before(spin),
            ..start
        };
        let mut rigid = self.on_level_surface(&super::flight::stand_in(&scene))?;
        *rigid.launch_mut() = start;
        let landing = Flight::new(rigid)
            .ok()?
            .next_landing(LONGEST_BOUNCE)
            .ok()??;
        let deviation = landing.deviation_of(&leaving(&shell)?);
        Some((landing.causes(&causes.as_slice()[6..]), deviation))
    }
}

/// The shell's flight after its bounce, taken back to where its centre is one radius up.
fn leaving(shell: &Arena) -> Option<Motion> {
    let mut state = shell.start().ok()?;
    while !state
        .latest_events()
        .any(|event| matches!(event.kind, EventKind::Bounce(_)))
    {
        if state.time() >= LONGEST_BOUNCE {
            return None;
        }
        shell.step(&mut state, LONGEST_BOUNCE).ok()?;
    }
    let (clear, fall) = (*state.motion(), shell.environment.free_fall());
    let height = clear.position.z - shell.ball().radius;
    let rise = (clear.velocity.z.powi(2) - 2.0 * fall.z * height).sqrt();
    let since = 2.0 * height / (clear.velocity.z + rise);
    (since.is_finite() && rise > 0.0).then(|| Motion {
        t: clear.t - since,
        position: clear.position - (clear.velocity - fall * (since / 2.0)) * since,
        velocity: clear.velocity - fall * since,
        spin: clear.spin,
    })
}
