//! What can be read off a [`State`].

use nalgebra::UnitQuaternion;

use super::ball::SkinReadings;
use super::contact::Obstacle;
use super::{Energy, Ledger, Model, Motion, State};
use crate::{Result, Vec3};

/// A run that has gained this much energy from nowhere, as a share of all that it was given,
/// has diverged, even if its numbers are still finite.
const MOST_UNEXPLAINED_ENERGY: f64 = 0.05;

/// The measurements of one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    /// The ball as a whole.
    pub motion: Motion,
    /// For a soft ball.
    pub skin: Option<SkinReadings>,
    /// On the ball, from solids and the net, N. A rigid ball's bounce is an impulse, and is not in it.
    pub contact_force: Vec3,
    /// N
    pub drag: Vec3,
    /// The Magnus and knuckling forces, N.
    pub lift: Vec3,
    /// What is held.
    pub energy: Energy,
    /// What has left and come in.
    pub ledger: Ledger,
    /// Energy held and lost, less the outside work and the energy at the start, J: the solver's error.
    pub ledger_error: f64,
}

/// Where everything is at one moment.
#[derive(Debug, Clone, PartialEq)]
pub struct Pose {
    /// A soft ball's nodes, in the order of its surface.
    pub nodes: Vec<Vec3>,
    /// How a rigid ball has turned.
    pub orientation: Option<UnitQuaternion<f64>>,
    /// The net's knots, in the order of [`Net::knots`](super::net::Net::knots).
    pub knots: Vec<Vec3>,
    /// The foot or head, until it has struck.
    pub striker: Option<Obstacle>,
}

impl Model {
    /// Measures `state`.
    pub fn frame(&self, state: &State) -> Frame {
        let readings = self.ball.readings(&self.environment, &state.ball);
        let energy = Energy {
            net: self
                .net
                .iter()
                .zip(&state.net)
                .fold(0.0, |_, (net, state)| net.energy(&self.environment, state)),
            striker: self
                .striker
                .iter()
                .zip(&state.swing)
                .fold(0.0, |_, (striker, swing)| striker.energy(swing)),
            ..readings.energy
        };
        Frame {
            motion: *state.motion(),
            skin: readings.skin,
            contact_force: readings.contact_force
                + state.net.iter().map(|net| net.force.0).sum::<Vec3>(),
            drag: readings.air.drag,
            lift: readings.air.lift,
            energy,
            ledger: state.log.ledger,
            ledger_error: energy.total() + state.log.ledger.net_loss() - state.starting_energy,
        }
    }

    /// Measures `state`, and makes sure that its numbers can be trusted.
    ///
    /// # Errors
    /// Divergence.
    pub fn checked_frame(&self, state: &State) -> Result<Frame> {
        let frame = self.frame(state);
        let Frame { energy, ledger, .. } = frame;
        let turnover = state.starting_energy.abs()
            + energy.height.abs()
            + energy.net.abs()
            + ledger.outside_work.abs();
        let gained = energy.total() - state.starting_energy - ledger.outside_work;
        if gained < MOST_UNEXPLAINED_ENERGY * turnover + 0.01 {
            return Ok(frame);
        }
        Err(self.divergence(state.time(), "energy came from nowhere"))
    }

    /// Where the nodes, the knots and the striker of `state` are.
    pub fn pose(&self, state: &State) -> Pose {
        let swing = state.swing.as_ref().filter(|swing| swing.armed);
        Pose {
            nodes: self.ball.nodes(&state.ball),
            orientation: state.ball.orientation(),
            knots: self
                .net
                .iter()
                .zip(&state.net)
                .flat_map(|(net, state)| net.knot_positions(state))
                .collect(),
            striker: self
                .striker
                .as_ref()
                .zip(swing)
                .map(|(striker, swing)| striker.obstacle(swing)),
        }
    }

    /// The tension of each of the net's strands, N.
    pub fn tensions(&self, state: &State) -> Vec<f64> {
        self.net
            .iter()
            .zip(&state.net)
            .flat_map(|(net, state)| net.tensions(state))
            .collect()
    }
}
