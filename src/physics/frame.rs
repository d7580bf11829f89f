//! What can be read off a [`State`].

use nalgebra::UnitQuaternion;

use super::ball::{Body, SkinReadings};
use super::contact::Obstacle;
use super::{Energy, Ledger, Model, Motion, State};
use crate::mesh::Surface;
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
    /// What is held, by all the balls.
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
    /// The centre of the sphere that the net meets, which is set back by a soft ball's dent.
    pub proxy: Vec3,
    /// The other balls.
    pub others: Vec<OtherBall>,
}

/// A ball other than the launched one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OtherBall {
    /// Of its centre, m.
    pub position: Vec3,
    /// How it has turned.
    pub orientation: UnitQuaternion<f64>,
    /// Out of play, under the table.
    pub is_pocketed: bool,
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
            proxy: state
                .net
                .as_ref()
                .and_then(|net| (-net.force.0).try_normalize(1.0))
                .map_or(state.motion().position, |toward| {
                    self.ball
                        .proxy(&self.environment, &state.ball, toward)
                        .centre()
                }),
            orientation: state.ball.members().first().map(|ball| ball.orientation),
            others: state
                .ball
                .members()
                .iter()
                .skip(1)
                .map(|ball| OtherBall {
                    position: ball.motion.position,
                    orientation: ball.orientation,
                    is_pocketed: ball.pocketed,
                })
                .collect(),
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

    /// The launched ball's surface, and where its nodes are. A ball that has none gets a sphere's.
    pub fn skin(&self, frame: &Frame, pose: &Pose) -> (&Surface, Vec<Vec3>) {
        if let Body::Soft(soft) = &self.ball.body {
            return (&soft.framework.surface, pose.nodes.clone());
        }
        let (sphere, turn) = (Surface::sphere(1), pose.orientation.unwrap_or_default());
        (
            sphere,
            sphere
                .nodes
                .iter()
                .map(|node| frame.motion.position + turn * node * self.ball.radius)
                .collect(),
        )
    }

    /// For each node of a soft ball, the mean stretch of its springs over their rest lengths.
    pub fn strains(&self, pose: &Pose) -> Vec<f64> {
        let mut strains = vec![0.0; pose.nodes.len()];
        if let Body::Soft(soft) = &self.ball.body {
            for spring in &soft.springs {
                let [a, b] = spring.ends;
                let strain = (pose.nodes[a] - pose.nodes[b]).norm() / spring.rest_length - 1.0;
                [a, b].into_iter().for_each(|node| {
                    strains[node] += strain / soft.framework.rings[node].len() as f64
                });
            }
        }
        strains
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
