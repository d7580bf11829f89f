//! What can be read off a [`State`].

use nalgebra::UnitQuaternion;

use super::ball::event_driven::Regime;
use super::ball::{Readings, SkinReadings};
use super::error::Result;
use super::solid::{Movable, SolidState};
use super::state::{BallState, Mover};
use super::{Energy, Ledger, Model, Motion, Party, State, Symptom};
use crate::Vec3;
use crate::mesh::Surface;

/// A run that has gained this much energy from nowhere, as a share of all that it was given,
/// has diverged, even if its numbers are still finite.
const MOST_UNEXPLAINED_ENERGY: f64 = 0.05;

/// The measurements of one moment. All but the energies are the first ball's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    /// The ball as a whole.
    pub motion: Motion,
    /// For a soft ball.
    pub skin: Option<SkinReadings>,
    /// From all solids and nets, N. A rigid ball's bounce is an impulse, and is not in it.
    /// [`Model::contact_forces`] gives each by itself.
    pub contact_force: Vec3,
    /// N
    pub drag: Vec3,
    /// The Magnus and knuckling forces, N.
    pub lift: Vec3,
    /// What is held, by everything.
    pub energy: Energy,
    /// What has left and come in.
    pub ledger: Ledger,
    /// Energy held and lost, less the outside work and the energy at the start, J: the solver's error.
    pub ledger_error: f64,
}

/// What one party puts on a ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ContactForce {
    /// The party.
    pub from: Party,
    /// N
    pub force: Vec3,
}

/// A copy of where everything is at one moment.
#[derive(Debug, Clone, PartialEq)]
pub struct Pose {
    /// In the order of the list.
    pub balls: Vec<BallPose>,
    /// Those that are driven or free, in the order of the list.
    pub solids: Vec<SolidPose>,
    /// Net after net, each in the order of [`Net::knots`](super::net::Net::knots).
    pub knots: Vec<Vec3>,
}

/// Where a ball is.
#[derive(Debug, Clone, PartialEq)]
pub struct BallPose {
    /// Of its centre, m.
    pub position: Vec3,
    /// How it has turned, if it keeps its shape.
    pub orientation: Option<UnitQuaternion<f64>>,
    /// A soft ball's, in the order of its surface.
    pub nodes: Vec<Vec3>,
    /// The centre of the sphere that a net meets, which is set back by a soft ball's dent.
    pub proxy: Vec3,
    /// A sink has taken it.
    pub is_sunk: bool,
}

/// Where a movable solid is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SolidPose {
    /// Its place in the list of all solids.
    pub solid: usize,
    /// Of its centre, m.
    pub position: Vec3,
    /// How its axes are turned.
    pub orientation: UnitQuaternion<f64>,
    /// It meets nothing any more.
    pub is_withdrawn: bool,
}

impl Pose {
    /// Of all the balls.
    pub fn node_count(&self) -> usize {
        self.balls.iter().map(|ball| ball.nodes.len()).sum()
    }
}

impl Model {
    /// Measures `state`.
    pub fn frame(&self, state: &State) -> Frame {
        let Readings { energy, air, skin } = self.readings(state, 0);
        let (energy, contacts) = (
            self.energy_with(state, energy),
            self.contact_forces(state, 0),
        );
        let is_counted = |contact: &&ContactForce| !matches!(contact.from, Party::Ball(_));
        Frame {
            motion: *state.motion(),
            skin,
            contact_force: contacts.iter().filter(is_counted).map(|it| it.force).sum(),
            drag: air.drag,
            lift: air.lift,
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
            + energy.solids.abs()
            + ledger.outside_work.abs();
        let gained = energy.total() - state.starting_energy - ledger.outside_work;
        if gained < MOST_UNEXPLAINED_ENERGY * turnover + 0.01 {
            return Ok(frame);
        }
        Err(self.divergence(state.time(), Symptom::EnergyGain))
    }

    /// What each solid, net and ball puts on the `ball` at this place in the list, in that order.
    pub fn contact_forces(&self, state: &State, ball: usize) -> Vec<ContactForce> {
        let mut forces: Vec<ContactForce> = Vec::new();
        let mut add = |from, force: Vec3| match forces.iter_mut().find(|known| known.from == from) {
            Some(known) => known.force += force,
            None => forces.extend((force != Vec3::zeros()).then_some(ContactForce { from, force })),
        };
        let ours = Party::Ball(ball);
        if let Mover::Member(place) = state.mover_of_ball(ball) {
            let member = &state.members.balls[place];
            let whole = self.engine().whole(member);
            if member.support != Vec3::zeros() {
                (whole.law).supports(&whole.site, member, &mut |solid, force| {
                    add(Party::Solid(solid), force)
                });
            }
            for load in state
                .contacts
                .loads
                .iter()
                .filter(|_| member.regime == Regime::Steps)
            {
                match load.key.parties {
                    [first, second] if first == ours => add(second, load.force),
                    [first, second] if second == ours => add(first, -load.force),
                    _ => {}
                }
            }
            for soft in &state.soft {
                (soft.forces().filter(|(with, _)| *with == ours))
                    .for_each(|(_, force)| add(Party::Ball(soft.index), -force));
            }
        }
        for soft in state.soft.iter().filter(|soft| soft.index == ball) {
            soft.forces().for_each(|(with, force)| add(with, force));
        }
        for (index, net) in state.nets.iter().enumerate() {
            add(Party::Net(index), net.force_on(ball));
        }
        forces.sort_unstable_by_key(|contact| contact.from);
        forces
    }

    /// What a `party` is called: a solid's or a net's name, or `ball` and its number.
    pub fn name_of(&self, party: Party) -> String {
        match party {
            Party::Solid(solid) => self.solids[solid].name.to_string(),
            Party::Net(net) => self.nets[net].spec().name.to_string(),
            Party::Ball(ball) => format!("ball{ball}"),
        }
    }

    /// Where everything in `state` is.
    pub fn pose(&self, state: &State) -> Pose {
        let solid = |(movable, solid): (&Movable, &SolidState)| SolidPose {
            solid: movable.index,
            position: solid.motion.position,
            orientation: solid.orientation,
            is_withdrawn: solid.is_withdrawn,
        };
        Pose {
            balls: (0..self.balls.len())
                .map(|ball| self.ball_pose(state, ball))
                .collect(),
            solids: (self.solids.movable.iter().zip(&state.solids).map(solid)).collect(),
            knots: (self.nets.iter().zip(&state.nets))
                .flat_map(|(net, state)| net.knot_positions(state))
                .collect(),
        }
    }

    /// The surface of the `ball` at this place in the list, and where its nodes are. A rigid sphere
    /// gets the round football's.
    pub fn skin(&self, pose: &Pose, ball: usize) -> (&Surface, Vec<Vec3>) {
        let (pose, ball) = (&pose.balls[ball], &self.balls[ball].ball);
        if let Some(soft) = ball.soft() {
            return (&soft.framework.surface, pose.nodes.clone());
        }
        let surface = ball.surface().unwrap_or_else(|| Surface::sphere(1));
        let turn = pose.orientation.unwrap_or_default();
        let placed = |node| pose.position + turn * node * ball.radius;
        (surface, surface.nodes.iter().map(placed).collect())
    }

    /// For each node of that `ball`, the mean stretch of its springs over their rest lengths.
    pub fn strains(&self, pose: &Pose, ball: usize) -> Vec<f64> {
        let nodes = &pose.balls[ball].nodes;
        let mut strains = vec![0.0; nodes.len()];
        if let Some(soft) = self.balls[ball].ball.soft() {
            for spring in soft.springs() {
                let [a, b] = spring.ends;
                let strain = (nodes[a] - nodes[b]).norm() / spring.rest_length - 1.0;
                [a, b].into_iter().for_each(|node| {
                    strains[node] += strain / soft.framework.rings[node].len() as f64
                });
            }
        }
        strains
    }

    /// The ends of every strand, net after net, as places among [`Pose::knots`].
    pub fn strands(&self) -> impl Iterator<Item = [usize; 2]> {
        let firsts = self.nets.iter().scan(0, |knots, net| {
            Some(std::mem::replace(knots, *knots + net.knots().len()))
        });
        (self.nets.iter().zip(firsts)).flat_map(|(net, first)| {
            net.strands()
                .iter()
                .map(move |strand| strand.ends.map(|end| first + end))
        })
    }

    /// The tension of each of those, N.
    pub fn tensions(&self, state: &State) -> Vec<f64> {
        (self.nets.iter().zip(&state.nets))
            .flat_map(|(net, state)| net.tensions(state))
            .collect()
    }

    /// All that `state` holds.
    pub(super) fn energy(&self, state: &State) -> Energy {
        self.energy_with(state, self.readings(state, 0).energy)
    }

    /// The same, given the first ball's `energy`.
    fn energy_with(&self, state: &State, mut energy: Energy) -> Energy {
        (1..self.balls.len()).for_each(|ball| energy += self.readings(state, ball).energy);
        for (net, hanging) in self.nets.iter().zip(&state.nets) {
            energy.net += net.energy(&self.environment, hanging);
        }
        for (movable, solid) in self.solids.movable.iter().zip(&state.solids) {
            let account = if movable.is_held() {
                &mut energy.held_solids
            } else {
                &mut energy.solids
            };
            *account += movable.energy(
                &self.solids[movable.index],
                solid,
                self.environment.free_fall(),
            );
        }
        energy
    }

    pub(super) fn readings(&self, state: &State, ball: usize) -> Readings {
        match state.ball_state(ball) {
            BallState::Soft(soft) => self.soft(soft).readings(soft),
            BallState::Whole(member) => self.engine().whole(member).readings(member),
        }
    }

    fn ball_pose(&self, state: &State, ball: usize) -> BallPose {
        let position = state.ball(ball).position;
        match state.ball_state(ball) {
            BallState::Soft(soft) => {
                let pushed: Vec3 = state.nets.iter().map(|net| net.force_on(ball)).sum();
                let proxy = |toward| self.soft(soft).proxy(soft, toward).centre();
                BallPose {
                    position,
                    orientation: None,
                    nodes: self.soft(soft).soft.node_positions(soft).collect(),
                    proxy: (-pushed).try_normalize(1.0).map_or(position, proxy),
                    is_sunk: soft.is_sunk,
                }
            }
            BallState::Whole(member) => BallPose {
                position,
                orientation: Some(member.orientation),
                nodes: Vec::new(),
                proxy: position,
                is_sunk: member.regime == Regime::Sunk,
            },
        }
    }
}
