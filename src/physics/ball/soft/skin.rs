//! What a shell is made of.

use std::f64::consts::TAU;

use crate::physics::error::{Error, Result, not_negative, positive};

/// The frequency at which a loss tangent is stated, Hz, and the temperature, K.
const LOSS_FREQUENCY: f64 = 100.0;
const LOSS_TEMPERATURE: f64 = 293.15;
/// The relaxation time follows Arrhenius's law with an activation energy of 15 kJ/mol: this, in K,
/// over the gas constant. Assumed; it is 1.4 times as long at 5 °C as at 20.
const ACTIVATION_TEMPERATURE: f64 = 1800.0;
/// The relaxing stiffness may be this many times the lasting one. The step falls with its root.
const MOST_RELAXING: f64 = 200.0;

/// A thin, viscoelastic wall: a standard linear solid, in stretching and in bending.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skin {
    /// Young's modulus times the thickness, under a lasting load, N/m.
    pub stiffness: f64,
    /// m
    pub thickness: f64,
    /// Poisson's ratio.
    pub poisson: f64,
    /// The bending stiffness of a layered wall, N·m; `None` for a uniform one.
    pub bending: Option<f64>,
    /// tan δ, at 100 Hz and 20 °C.
    pub loss_tangent: f64,
    /// At 20 °C, s.
    pub relaxation_time: f64,
    /// The seams' stiffness over the panels'.
    pub seam_stiffness: f64,
    /// The part of the ball's mass that is in a valve, which faces +z, kg.
    pub valve_mass: f64,
    /// K
    pub temperature: f64,
}

impl Skin {
    /// An even, rubbery wall at 20 °C, from its Young's `modulus`, Pa, `thickness`, m, and loss.
    pub fn uniform(modulus: f64, thickness: f64, loss_tangent: f64) -> Self {
        Self {
            stiffness: modulus * thickness,
            thickness,
            poisson: 1.0 / 3.0,
            bending: None,
            loss_tangent,
            relaxation_time: 0.17e-3,
            seam_stiffness: 1.0,
            valve_mass: 0.0,
            temperature: LOSS_TEMPERATURE,
        }
    }

    /// Whether it has neither stiff seams nor a valve.
    pub fn is_even(&self) -> bool {
        self.seam_stiffness == 1.0 && self.valve_mass == 0.0
    }

    /// Against a stretch one way, with none across it, N/m.
    pub fn membrane_stiffness(&self) -> f64 {
        self.stiffness / (1.0 - self.poisson * self.poisson)
    }

    /// N·m
    pub fn bending_stiffness(&self) -> f64 {
        (self.bending).unwrap_or(self.membrane_stiffness() * self.thickness.powi(2) / 12.0)
    }

    /// The stiffness that relaxes, over that which lasts.
    pub(crate) fn relaxing_share(&self) -> f64 {
        let phase = self.phase();
        self.loss_tangent * (1.0 + phase * phase) / (phase * (1.0 - self.loss_tangent * phase))
    }

    /// The relaxation time at its temperature, s.
    pub(crate) fn time_to_relax(&self) -> f64 {
        let cooling = 1.0 / self.temperature - 1.0 / LOSS_TEMPERATURE;
        self.relaxation_time * (ACTIVATION_TEMPERATURE * cooling).exp()
    }

    /// The greatest loss tangent that its relaxation time allows.
    pub(crate) fn most_loss(&self) -> f64 {
        let phase = self.phase();
        MOST_RELAXING * phase / (1.0 + (1.0 + MOST_RELAXING) * phase * phase)
    }

    /// The relaxation time, in radians at the loss tangent's frequency.
    fn phase(&self) -> f64 {
        TAU * LOSS_FREQUENCY * self.relaxation_time
    }

    /// For a ball of this `mass`.
    pub(super) fn check(&self, mass: f64) -> Result<()> {
        positive(
            "a skin's stiffness, thickness, relaxation time and temperature",
            &[
                self.stiffness,
                self.thickness,
                self.relaxation_time,
                self.temperature,
            ],
        )?;
        not_negative(
            "a skin's bending stiffness, loss tangent and valve mass",
            &[self.bending_stiffness(), self.loss_tangent, self.valve_mass],
        )?;
        let invalid = |what, rule| Err(Error::Invalid { what, rule });
        if !(0.0..=0.5).contains(&self.poisson) {
            invalid("Poisson's ratio", "from 0 to 0.5")
        } else if !(1.0..f64::INFINITY).contains(&self.seam_stiffness) {
            invalid("the seams' stiffness", "1 or more")
        } else if self.valve_mass > mass / 2.0 {
            Err(Error::ValveTooHeavy { most: mass / 2.0 })
        } else if self.loss_tangent > self.most_loss() {
            let most = (self.most_loss() * 1e3).floor() / 1e3;
            Err(Error::LossTooHigh { most })
        } else {
            Ok(())
        }
    }
}

/// What a step does to the relaxing branch: a spring in series with a dashpot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Relaxation {
    /// The branch's mean force over the step, over what the lasting stiffness would give for the
    /// stretch of its spring.
    pub force: f64,
    /// The share of that stretch which the dashpot takes up.
    pub creep: f64,
}

impl Relaxation {
    /// Under a load so slow that the dashpots keep up.
    pub const COMPLETE: Self = Self {
        force: 0.0,
        creep: 1.0,
    };

    /// Exact for a strain that is held for `dt`, of a branch with this `share` and relaxation `time`.
    pub fn over(dt: f64, share: f64, time: f64) -> Self {
        let creep = -(-dt / time).exp_m1();
        Self {
            force: share * creep * time / dt,
            creep,
        }
    }
}
