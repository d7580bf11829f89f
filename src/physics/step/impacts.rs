//! The impacts of the rigid balls that move by steps.
//!
//! A step ends as a gap closes (conservative advancement), so an impact is made between two steps,
//! where it happens and by the same laws as on a ball's legs. Solids do not rebound from each other.

use crate::physics::contact::{Contact, Solver};
use crate::physics::state::Mover;
use crate::physics::tolerances::{RESTING_SPEED, SHARED_TIME, TOUCH};
use crate::physics::{Bounce, EventKind, Model, Party, State};

/// Two solids close by at most this in the step in which they meet, m.
const LAST_APPROACH: f64 = 1e-3;
/// A solid that is at rest this near to something, m, backs it up in an impact.
const BACKING_GAP: f64 = 1e-4;
/// A rigid ball is crushed once it is this share of its radius inside something, or has rattled
/// without end for so many steps.
const CRUSHED_DEPTH: f64 = 0.05;
const MOST_UNSETTLED_STEPS: u32 = 100;
/// An impact is solved to this speed, m/s, in at most so many passes.
const TOLERANCE: f64 = 1e-9;
const MOST_PASSES: usize = 200;

impl Model {
    /// Makes one round of impacts, and returns whether there were any. Otherwise notes how soon
    /// the next could be, if that is within `dt`.
    pub(super) fn make_impacts(&self, state: &mut State, dt: f64) -> bool {
        state.contacts.until_impact = None;
        if state.contacts.step.is_none() {
            return false;
        }
        for &place in &state.contacts.stepped {
            let ball = &mut state.members.balls[place];
            let whole = self.engine().whole(ball);
            state.log.ball = ball.index;
            whole.law.set_off(&whole.site, ball, &mut state.log);
        }
        let mut room = std::mem::take(&mut *state.contacts.room);
        let solver = &mut room.solver;
        solver.clear();
        self.add_rigid_contacts(state, solver, &mut room.manifold, dt);
        let closing = (solver.contacts.iter()).filter(|contact| contact.approach > RESTING_SPEED);
        let time_left = |contact: &Contact| {
            let least = if has_ball(contact) {
                TOUCH
            } else {
                LAST_APPROACH
            };
            contact.gap.max(least) / contact.approach
        };
        state.contacts.until_impact = closing.map(time_left).reduce(f64::min);
        let is_due =
            (solver.contacts.iter()).any(|contact| is_impact(contact) && contact.gap < TOUCH);
        let is_endless = state.contacts.unsettled_steps > MOST_UNSETTLED_STEPS;
        let crushed = |contact: &Contact| match contact.key.parties[0] {
            Party::Ball(ball) => {
                let is_deep = contact.gap < -CRUSHED_DEPTH * self.balls[ball].ball.radius;
                (is_deep || (is_endless && is_impact(contact))).then_some(ball)
            }
            _ => None,
        };
        state.contacts.crushed = solver.contacts.iter().find_map(crushed);
        if is_due {
            self.strike(state, solver);
        }
        *state.contacts.room = room;
        is_due
    }

    fn strike(&self, state: &mut State, solver: &mut Solver) {
        solver.contacts.retain(|contact| {
            let is_on_solid = matches!(contact.key.parties[1], Party::Solid(_));
            let rests = contact.gap < BACKING_GAP && contact.approach.abs() <= RESTING_SPEED;
            is_impact(contact) || (is_on_solid && rests)
        });
        let whole = |ball| match state.mover_of_ball(ball) {
            Mover::Member(place) => Some(self.engine().whole(&state.members.balls[place])),
            _ => None,
        };
        for place in 0..solver.contacts.len() {
            let contact = &solver.contacts[place];
            let restitution = match contact.key.parties {
                _ if !is_impact(contact) => None,
                [Party::Ball(ball), Party::Ball(other)] => (whole(ball).zip(whole(other)))
                    .map(|(ours, theirs)| ours.restitution_on(&theirs, contact.approach)),
                [Party::Ball(ball), Party::Solid(solid)] => whole(ball).map(|ours| {
                    let surface = self.solid_velocity(state, solid, state.ball(ball).position);
                    let speed = (state.ball(ball).velocity - surface)
                        .norm()
                        .max(contact.approach);
                    ours.law.restitution(
                        Some(&self.solids[solid].material),
                        contact.approach,
                        speed,
                    )
                }),
                _ => None,
            };
            let contact = &mut solver.contacts[place];
            contact.least_parting = contact.approach * restitution.unwrap_or(0.0);
            // Rolling resistance goes by the weight, and has no part in a blow.
            contact.rolling = 0.0;
        }
        solver.solve(TOLERANCE, MOST_PASSES);

        let mut last = None;
        let struck = solver.contacts.iter().filter(|contact| is_impact(contact));
        // Several pieces of one solid make one bounce.
        for contact in
            struck.filter(|contact| last.replace(contact.key.parties) != Some(contact.key.parties))
        {
            let after = |party| {
                solver
                    .bodies
                    .iter()
                    .find(|body| body.party == party)
                    .map(|body| body.motion)
            };
            let [ours, theirs] = contact
                .key
                .parties
                .map(|party| after(party).unwrap_or_default());
            let restitution = contact.least_parting / contact.approach;
            match contact.key.parties {
                [Party::Ball(ball), Party::Ball(other)] => {
                    (state.log).record_meeting([(ball, ours), (other, theirs)], restitution, None);
                }
                [Party::Ball(ball), Party::Solid(solid)] => {
                    let (solid, velocity_in) = (&self.solids[solid], state.ball(ball).velocity);
                    let bounce =
                        Bounce::instant(solid.name, solid.material.name, velocity_in, restitution);
                    state.log.ball = ball;
                    state.log.record(EventKind::Bounce(bounce), ours);
                }
                _ => {}
            }
        }
        let before = self.rigid_energy(state, solver);
        self.hand_back_bodies(state, solver);
        state.log.ledger.contact += before - self.rigid_energy(state, solver);
    }

    /// The kinetic energy of the bodies that the `solver` holds, as `state` has them, and a constant, J.
    fn rigid_energy(&self, state: &State, solver: &Solver) -> f64 {
        let movers = solver
            .bodies
            .iter()
            .filter_map(|body| self.mover_of(state, body.party));
        let energy = |mover| match mover {
            Mover::Member(place) => {
                let ball = &state.members.balls[place];
                self.engine().whole(ball).energy(&ball.motion)
            }
            Mover::Solid(place) => {
                let solid = &state.solids[place];
                self.solids.movable[place].kinetic_energy(solid, &solid.motion)
            }
            Mover::Soft(_) => 0.0,
        };
        movers.map(energy).sum()
    }
}

fn has_ball(contact: &Contact) -> bool {
    matches!(contact.key.parties[0], Party::Ball(_))
}

fn is_impact(contact: &Contact) -> bool {
    has_ball(contact)
        && contact.approach > RESTING_SPEED
        && contact.gap < TOUCH + contact.approach * SHARED_TIME
}
