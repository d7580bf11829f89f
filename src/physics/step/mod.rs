//! One step of a world.
//!
//! Balls that keep their shape go from event to event on their legs, for as long as they meet only
//! fixed solids and each other. All else drifts, is kicked, and drifts again: soft balls, solids that
//! move, and rigid balls that are near those or lean on each other. Their contacts are solved
//! together, as a part of the kick.

mod exchange;
mod impacts;
mod nets;
mod rigid;
mod skins;
mod survey;

use super::error::{Error, Result};
use super::solid::SolidState;
use super::state::Mover;
use super::{Model, State, Symptom};

impl Model {
    /// The length of the next step, s. It follows from the state alone.
    pub fn next_step(&self, state: &State) -> f64 {
        let own = self
            .own_step(state)
            .min(state.contacts.step.unwrap_or(f64::INFINITY));
        let step = self.step_scale * own.min(self.step_of_nets(state, own * self.step_scale));
        step.min(state.contacts.until_impact.unwrap_or(f64::INFINITY))
    }

    /// Takes one step, cut short if it would pass the time `end`, or where two rigid balls come to
    /// lean on each other.
    ///
    /// # Errors
    /// Divergence, after which the state is of no use.
    pub fn step(&self, state: &mut State, end: f64) -> Result<()> {
        let start = state.time();
        let until = end.min((start + self.next_step(state)).max(start.next_up()));
        if until <= start {
            return Ok(());
        }
        let dt = until - start;

        let has_moved_nets = self.advance_nets(state, start, dt);
        // A net can meet a driven solid that nothing else is near.
        if has_moved_nets && state.solids.iter().any(|solid| !solid.is_asleep()) {
            state.contacts.step.get_or_insert(dt);
        }
        let is_kicked = self.needs_kick(state);
        if is_kicked {
            self.kick(state, dt);
            self.solve_contacts(state, dt);
            self.drift(state, until);
        }
        let may_halt = !(has_moved_nets || is_kicked);
        let reached =
            (self.engine()).step(&mut state.members, [start, until], may_halt, &mut state.log);
        self.coast_solids(state, reached);
        self.doze_skins(state);
        if reached >= state.contacts.quiet_until || state.contacts.step.is_some() {
            self.survey(state);
        } else {
            self.rouse_skins(state);
        }

        state.steps += 1;
        if let Some(ball) = self.crushed_ball(state) {
            return Err(Error::Crushed { ball, t: start });
        }
        self.symptom(state)
            .map_or(Ok(()), |symptom| Err(self.divergence(start, symptom)))
    }

    /// What the balls and the free solids allow by themselves, s.
    #[inline]
    fn own_step(&self, state: &State) -> f64 {
        let soft = (state.soft.iter()).map(|ball| self.soft(ball).longest_step(ball));
        let solids = (self.solids.movable.iter().zip(&state.solids))
            .filter(|(_, solid)| !solid.is_asleep())
            .map(|(movable, solid)| movable.longest_step(solid, false));
        (soft.chain(solids)).fold(self.engine().longest_step(&state.members), f64::min)
    }

    fn needs_kick(&self, state: &State) -> bool {
        !state.soft.is_empty() || state.contacts.step.is_some()
    }

    /// Takes all that moves by steps to the middle of one, and applies the forces there.
    fn kick(&self, state: &mut State, dt: f64) {
        let mut last = None;
        for ball in state.soft.iter_mut().filter(|ball| !ball.is_sunk) {
            if let Some(last) = last.take_if(|_| ball.is_awake()) {
                ball.take_room_of(last);
            }
            self.soft(ball).kick(ball, dt, &mut state.log);
            if ball.is_awake() {
                last = Some(ball);
            }
        }
        self.kick_rigid(state, dt);
    }

    /// Takes them to its end, and measures their contacts.
    fn drift(&self, state: &mut State, until: f64) {
        self.drift_rigid(state, until);
        for ball in &mut state.soft {
            if ball.is_sunk {
                ball.motion.t = until;
            } else {
                self.soft(ball).drift(ball, until, &mut state.log);
            }
        }
        (0..state.soft.len()).for_each(|place| self.describe_hits(state, place));
        for ball in state.soft.iter_mut().filter(|ball| !ball.is_sunk) {
            self.soft(ball).follow_contacts(ball, &mut state.log);
        }
    }

    fn crushed_ball(&self, state: &State) -> Option<usize> {
        let mut pressed = state.contacts.near.iter().filter_map(|pair| match *pair {
            [Mover::Soft(ball), Mover::Solid(_)] => Some(&state.soft[ball]),
            _ => None,
        });
        let flat = pressed.find(|ball| self.soft(ball).is_crushed(ball));
        state.contacts.crushed.or(flat.map(|ball| ball.index))
    }

    /// What has gone wrong, if anything has.
    #[inline]
    fn symptom(&self, state: &State) -> Option<Symptom> {
        let is_whole = (state.members.balls.iter()).all(|ball| ball.motion.is_finite())
            && state.soft.iter().all(|ball| {
                ball.motion.is_finite() && ball.reach() <= 5.0 * self.balls[ball.index].ball.radius
            });
        let is_flung = |solid: &SolidState| !solid.is_asleep() && !solid.motion.is_finite();
        if state.members.is_jammed {
            Some(Symptom::Jam)
        } else if !is_whole {
            Some(Symptom::TornBall)
        } else if !state.nets.iter().all(|net| net.is_sound()) {
            Some(Symptom::TornNet)
        } else {
            state
                .solids
                .iter()
                .any(is_flung)
                .then_some(Symptom::FlungSolid)
        }
    }
}
