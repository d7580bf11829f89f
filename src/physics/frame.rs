//! The forces and the energies of a [`State`].

use super::ball::event_driven::Regime;
use super::ball::{Readings, SkinReadings};
use super::error::Result;
use super::state::{BallState, Mover};
use super::{Energy, Ledger, Model, Motion, Party, State, Symptom};
use crate::Vec3;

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
}
