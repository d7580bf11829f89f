//! The ball models, behind one interface.

mod arcade;
pub(super) mod crowd;
mod disc;
mod gas;
mod lattice;
mod proxy;
mod rigid;
mod soft;

use nalgebra::UnitQuaternion;

pub use arcade::{Arcade, Prediction};
pub use crowd::MAX_BALLS;
pub use disc::Disc;
pub use gas::Gas;
pub use lattice::{Lattice, PressureLaw};
pub(crate) use proxy::{Dent, Proxy, ProxyPush};
pub use rigid::Rigid;
#[cfg(feature = "gpu")]
pub(crate) use soft::impact;
pub use soft::{Framework, Skin, Soft};

use super::aero::AirLoad;
use super::event::Log;
use super::striker::{Striker, Swing};
use super::{Energy, Environment, Motion};
use crate::Vec3;
use crowd::{Crowd, CrowdState, Member};
use soft::{SoftBall, SoftState};

/// A thin shell's moment of inertia over mr².
pub(crate) const THIN_SHELL: f64 = 2.0 / 3.0;

choice! {
    /// The game that a ball is made for.
    Sport {
        /// Panels.
        Football = "football",
        /// Plastic.
        TableTennis = "table-tennis",
        /// Felt.
        Tennis = "tennis",
        /// Resin.
        Pool = "pool",
        /// Likewise.
        Snooker = "snooker",
    }
}

/// A ball that is ready to be run.
#[derive(Debug, Clone, PartialEq)]
pub struct Ball {
    /// kg
    pub mass: f64,
    /// m
    pub radius: f64,
    /// What it looks like.
    pub sport: Sport,
    /// How it behaves.
    pub body: Body,
}

/// How a ball behaves.
#[derive(Debug, Clone, PartialEq)]
pub enum Body {
    /// The `rigid` model.
    Rigid(Rigid),
    /// The `arcade` model.
    Arcade(Arcade),
    /// The `disc` model.
    Disc(Disc),
    /// The `shell` and `lattice` models.
    Soft(Box<Soft>),
}

/// What can be measured on a soft ball alone.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SkinReadings {
    /// Gauge pressure, Pa.
    pub pressure: f64,
    /// m³
    pub volume: f64,
    /// The loss of height against the solid that it touches, m.
    pub deformation: f64,
}

/// What can be measured on a ball, beside its motion.
pub(crate) struct Readings {
    pub energy: Energy,
    pub air: AirLoad,
    pub contact_force: Vec3,
    pub skin: Option<SkinReadings>,
}

/// All of a ball that changes.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum BallState {
    Crowd(CrowdState),
    Soft(Box<SoftState>),
}

/// Evaluates `$call` with the ball's own model and state. Each model has the methods that are
/// called through this: that is the contract between a ball and the world.
macro_rules! with_model {
    ($ball:expr, $environment:expr, $state:expr, |$model:ident, $inner:ident| $call:expr) => {
        match (&$ball.body, $state) {
            (Body::Rigid(law), BallState::Crowd($inner)) => {
                let $model = Crowd {
                    ball: $ball,
                    law,
                    environment: $environment,
                };
                $call
            }
            (Body::Arcade(law), BallState::Crowd($inner)) => {
                let $model = Crowd {
                    ball: $ball,
                    law,
                    environment: $environment,
                };
                $call
            }
            (Body::Disc(law), BallState::Crowd($inner)) => {
                let $model = Crowd {
                    ball: $ball,
                    law,
                    environment: $environment,
                };
                $call
            }
            (Body::Soft(soft), BallState::Soft($inner)) => {
                let $model = SoftBall {
                    ball: $ball,
                    soft,
                    environment: $environment,
                };
                $call
            }
            (Body::Rigid(_) | Body::Arcade(_) | Body::Disc(_) | Body::Soft(_), _) => {
                unreachable!("a state is only ever stepped by the kind of model that started it")
            }
        }
    };
}

impl Ball {
    pub(crate) fn start(
        &self,
        environment: &Environment,
        launch: Motion,
        orientation: UnitQuaternion<f64>,
        others: &[Motion],
    ) -> BallState {
        match &self.body {
            Body::Rigid(_) | Body::Arcade(_) | Body::Disc(_) => {
                BallState::Crowd(CrowdState::new(launch, orientation, others))
            }
            Body::Soft(soft) => BallState::Soft(Box::new(
                SoftBall {
                    ball: self,
                    soft,
                    environment,
                }
                .start(launch, orientation),
            )),
        }
    }

    /// The longest step that is stable and accurate from `state`, s.
    pub(crate) fn longest_step(&self, environment: &Environment, state: &BallState) -> f64 {
        with_model!(self, environment, state, |model, state| model
            .longest_step(state))
    }

    pub(crate) fn step(
        &self,
        environment: &Environment,
        state: &mut BallState,
        striker: Option<(&Striker, &mut Swing)>,
        until: f64,
        log: &mut Log,
    ) {
        with_model!(self, environment, state, |model, state| model
            .step(state, striker, until, log));
    }

    /// The sphere that the net meets, for contacts that lie `toward` one side.
    pub(crate) fn proxy(
        &self,
        environment: &Environment,
        state: &BallState,
        toward: Vec3,
    ) -> Proxy {
        with_model!(self, environment, state, |model, state| model
            .proxy(state, toward))
    }

    /// Takes what the net did to the proxy. Returns the work done on the ball, J.
    pub(crate) fn receive(
        &self,
        environment: &Environment,
        state: &mut BallState,
        push: &ProxyPush,
    ) -> f64 {
        with_model!(self, environment, state, |model, state| model
            .receive(state, push))
    }

    pub(crate) fn readings(&self, environment: &Environment, state: &BallState) -> Readings {
        with_model!(self, environment, state, |model, state| model
            .readings(state))
    }

    /// What has gone wrong, if anything has.
    pub(crate) fn fault(&self, state: &BallState) -> Option<&'static str> {
        let is_whole = match state {
            BallState::Crowd(crowd) if crowd.is_jammed => return Some("the balls jammed"),
            BallState::Crowd(crowd) => crowd.balls.iter().all(|ball| ball.motion.is_finite()),
            BallState::Soft(soft) => soft.motion.is_finite() && soft.reach() <= 5.0 * self.radius,
        };
        (!is_whole).then_some("the ball was torn apart")
    }

    /// Carries `state` over from the `old` ball, after a live edit.
    pub(crate) fn adopt(&self, old: &Self, state: &mut BallState) {
        if let (Body::Soft(new), Body::Soft(old), BallState::Soft(state)) =
            (&self.body, &old.body, state)
        {
            new.adopt(old, state);
        }
    }

    /// Where the nodes are, in the order of the ball's surface. A rigid ball has none.
    pub(crate) fn nodes(&self, state: &BallState) -> Vec<Vec3> {
        match (&self.body, state) {
            (Body::Soft(soft), BallState::Soft(state)) => soft.node_positions(state),
            _ => Vec::new(),
        }
    }

    fn energy_of_centre(&self, motion: &Motion, environment: &Environment) -> Energy {
        Energy {
            motion: 0.5 * self.mass * motion.velocity.norm_squared(),
            height: self.mass * environment.gravity * motion.position.z,
            ..Energy::default()
        }
    }
}

impl BallState {
    pub fn motion(&self) -> &Motion {
        match self {
            Self::Crowd(state) => &state.balls[0].motion,
            Self::Soft(state) => &state.motion,
        }
    }

    pub fn motion_mut(&mut self) -> &mut Motion {
        match self {
            Self::Crowd(state) => &mut state.balls[0].motion,
            Self::Soft(state) => &mut state.motion,
        }
    }

    /// The balls that do not deform, the launched one first.
    pub(super) fn members(&self) -> &[Member] {
        match self {
            Self::Crowd(state) => &state.balls,
            Self::Soft(_) => &[],
        }
    }

    /// Records the contacts that are not over yet, as they stand.
    pub fn report_open_contacts(&self, log: &mut Log) {
        if let Self::Soft(state) = self {
            state.report_open_contacts(log);
        }
    }
}
