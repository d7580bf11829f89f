//! How far one bounce may be from the rigid ball's.
//!
//! A soft ball's bounce depends on how its nodes lie, which no track shows, and a real one on the
//! spot where it lands. So a bounce may have unknowns of its own, each held by a normal prior. They
//! keep the errors of the launch honest, and the search smooth.

use nalgebra::{DMatrix, DVector, Rotation3, SMatrix, SVector};

use crate::Vec3;
use crate::physics::{Motion, Name};
use crate::sport::Arena;

/// The velocity, the spin, the place along the ground, and the time at which the ball leaves.
pub const PARTS: usize = 9;
/// Where that time is among them.
const DELAY: usize = PARTS - 1;
/// Each part has no unit: see [`Landing::units`].
pub type Deviation = SVector<f64, PARTS>;

/// The unit of a contact's time, s.
const CONTACT_TIME: f64 = 0.01;
/// The standard deviation of a bounce that nothing is known of, as a share of the speed.
pub const LOOSE: f64 = 0.12;
/// A ball leaves the ground at least this fast, m/s.
const LEAST_RISE: f64 = 0.03;

/// A rigid ball's bounce, in axes whose z is the surface's normal.
#[derive(Debug, Clone, Copy)]
pub struct Landing {
    pub arriving: Motion,
    pub leaving: Motion,
    /// m
    pub radius: f64,
    /// What it lands on.
    pub solid: Name,
    /// From those axes to the scene's.
    turn: Rotation3<f64>,
    /// Gravity in those axes, m/s².
    pub fall: Vec3,
}

fn turned(turn: Rotation3<f64>, motion: Motion) -> Motion {
    Motion {
        t: motion.t,
        position: turn * motion.position,
        velocity: turn * motion.velocity,
        spin: turn * motion.spin,
    }
}

impl Landing {
    /// From the ball as it arrives and as it leaves, in the scene's axes.
    pub fn new(model: &Arena, solid: Name, normal: Vec3, motions: [Motion; 2]) -> Self {
        let turn = Rotation3::rotation_between(&Vec3::z(), &normal)
            .unwrap_or_else(|| Rotation3::new(Vec3::x() * std::f64::consts::PI));
        let [arriving, leaving] = motions.map(|motion| turned(turn.inverse(), motion));
        Self {
            arriving,
            leaving,
            radius: model.ball().radius,
            solid,
            turn,
            fall: turn.inverse() * model.environment.free_fall(),
        }
    }

    fn units(&self) -> Deviation {
        let Motion { velocity, spin, .. } = self.arriving;
        let (speed, radius) = (
            velocity.norm() + 0.5 * self.radius * spin.xy().norm(),
            self.radius,
        );
        let turning = speed / radius;
        let fall = velocity.z.abs();
        [
            speed,
            speed,
            fall,
            turning,
            turning,
            turning,
            radius,
            radius,
            CONTACT_TIME,
        ]
        .into()
    }

    /// Where a ball that is on the ground for `delay` leaves it, at this `velocity`.
    fn place_after(&self, delay: f64, velocity: Vec3) -> Vec3 {
        let level = (self.arriving.velocity + velocity).xy() / 2.0;
        self.leaving.position + level.push(0.0) * delay
    }

    /// The motion with which the ball leaves the surface instead, in the scene's axes.
    pub fn leaving_with(&self, deviation: &Deviation) -> Motion {
        let change = deviation.component_mul(&self.units());
        let mut velocity = self.leaving.velocity
            + change.fixed_rows::<3>(0)
            + self.fall.xy().push(0.0) * change[DELAY];
        velocity.z = velocity.z.max(LEAST_RISE);
        let leaving = Motion {
            t: self.leaving.t + change[DELAY],
            position: self.place_after(change[DELAY], velocity)
                + Vec3::new(change[6], change[7], 0.0),
            velocity,
            spin: self.leaving.spin + change.fixed_rows::<3>(3),
        };
        turned(self.turn, leaving)
    }

    /// The inverse of [`Landing::leaving_with`], on level ground.
    pub fn deviation_of(&self, other: &Motion) -> Deviation {
        let delay = other.t - self.leaving.t;
        let shift = other.position - self.place_after(delay, other.velocity);
        let changes = [
            other.velocity - self.leaving.velocity,
            other.spin - self.leaving.spin,
        ];
        let parts = changes
            .iter()
            .flatten()
            .copied()
            .chain([shift.x, shift.y, delay]);
        Deviation::from_iterator(parts).component_div(&self.units())
    }

    /// What a deviation may depend on: the velocity, the spin and the `freed` keys.
    pub fn causes(&self, freed: &[f64]) -> DVector<f64> {
        let parts = self
            .arriving
            .velocity
            .iter()
            .chain(&self.arriving.spin)
            .chain(freed);
        DVector::from_iterator(6 + freed.len(), parts.copied())
    }
}

/// A normal distribution of deviations, whose mean is linear in their causes.
#[derive(Debug, Clone)]
pub struct Scatter {
    pub mean: Deviation,
    /// The causes that give that mean, and how it moves with them.
    pub trend: Option<(DVector<f64>, DMatrix<f64>)>,
    /// A square root of the covariance.
    pub spread: SMatrix<f64, PARTS, PARTS>,
}

impl Scatter {
    /// For a bounce that nothing is known of.
    pub fn loose(is_soft: bool) -> Self {
        let [shift, delay, mean_delay] = if is_soft {
            [0.05, 0.5, 0.8]
        } else {
            [0.02, 0.1, 0.0]
        };
        let deviations = [
            LOOSE, LOOSE, LOOSE, LOOSE, LOOSE, LOOSE, shift, shift, delay,
        ];
        Self {
            mean: Deviation::ith(DELAY, mean_delay),
            trend: None,
            spread: SMatrix::from_diagonal(&deviations.into()),
        }
    }

    /// The deviation that lies so many standard deviations from the mean.
    pub fn at(&self, landing: &Landing, freed: &[f64], scores: &[f64]) -> Deviation {
        let mut deviation = self.mean + self.spread * Deviation::from_column_slice(scores);
        if let Some((middle, slopes)) = &self.trend {
            deviation += slopes * (landing.causes(freed) - middle);
        }
        deviation
    }
}
