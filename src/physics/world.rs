//! The constant [`Model`], the changing [`State`], and the step between them.

use nalgebra::UnitQuaternion;

use super::ball::{Ball, BallState};
use super::contact::{Material, Part};
use super::event::Log;
use super::net::{Net, NetState};
use super::striker::Swing;
use super::venue::keeper::{Keeper, PARRY};
use super::venue::pitch::Referee;
use super::venue::{Outcome, Venue};
use super::{Bounce, Environment, Event, EventKind, Motion, Striker};
use crate::error::bad_input;
use crate::{Error, Result};

/// A checked scene. It never changes, and threads can share it.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    /// Gravity, air and solid things.
    pub environment: Environment,
    /// The ball.
    pub ball: Ball,
    /// How it starts.
    pub launch: Motion,
    /// The blow of the cue or racket that gave it that motion.
    pub stroke: Option<Bounce>,
    /// How more balls of the same kind start.
    pub others: Vec<Motion>,
    /// How its panels lie at the start.
    pub orientation: UnitQuaternion<f64>,
    /// What kicks or heads it.
    pub striker: Option<Striker>,
    /// The net, wherever there is a goal.
    pub net: Option<Net>,
    /// Who guards that goal.
    pub keeper: Option<Keeper>,
    /// Multiplies the step that the solver picks.
    pub step_scale: f64,
}

/// All that changes in a run. A clone goes on exactly as the original does.
#[derive(Debug, Clone, PartialEq)]
pub struct State {
    pub(super) ball: BallState,
    pub(super) swing: Option<Swing>,
    pub(super) net: Option<NetState>,
    pub(super) log: Log,
    /// J
    pub(super) starting_energy: f64,
    referee: Option<Referee>,
    steps: u64,
}

impl Model {
    /// The state at t = 0: the ball pumped and launched, the net hanging at rest.
    ///
    /// # Errors
    /// Refuses a ball that starts in the net.
    pub fn start(&self) -> Result<State> {
        let (position, radius) = (self.launch.position, self.ball.radius);
        let has_goal = self.environment.venue == Venue::Pitch;
        let depth = self.net.as_ref().map_or(0.0, |net| net.spec().depth);
        let mut state = State {
            ball: self.ball.start(
                &self.environment,
                self.launch,
                self.orientation,
                &self.others,
            ),
            swing: self
                .striker
                .as_ref()
                .map(|striker| striker.start(position, radius)),
            net: self
                .net
                .as_ref()
                .map(|net| net.start(&self.environment, radius)),
            log: Log::new(has_goal, 1 + self.others.len()),
            starting_energy: 0.0,
            referee: has_goal.then(|| Referee::new(position, radius, depth)),
            steps: 0,
        };
        if self
            .net
            .iter()
            .zip(&state.net)
            .any(|(net, hanging)| net.overlaps(hanging, position, radius))
        {
            return Err(bad_input!(
                "the ball starts tangled in the net; move `launch.position` clear of it"
            ));
        }
        if let Some(stroke) = self.stroke {
            state.log.record(EventKind::Bounce(stroke), self.launch);
        }
        state.starting_energy = self.frame(&state).energy.total();
        Ok(state)
    }

    /// The length of the next step, s. It follows from the state alone.
    pub fn next_step(&self, state: &State) -> f64 {
        let for_ball = self.ball.longest_step(&self.environment, &state.ball);
        let for_net = |(net, hanging): (&Net, _)| {
            net.longest_step(
                hanging,
                &self.ball,
                state.motion(),
                for_ball * self.step_scale,
            )
        };
        self.step_scale
            * self
                .net
                .iter()
                .zip(&state.net)
                .map(for_net)
                .fold(for_ball, f64::min)
    }

    /// Takes one step, cut short if it would pass the time `end`.
    ///
    /// # Errors
    /// Divergence, after which the state is of no use.
    pub fn step(&self, state: &mut State, end: f64) -> Result<()> {
        let before = *state.motion();
        let until = end.min(before.t + self.next_step(state));
        if until <= before.t {
            return Ok(());
        }

        // The net moves, and trades impulses with the ball.
        if let (Some(net), Some(hanging)) = (&self.net, &mut state.net) {
            net.step(
                &self.environment,
                hanging,
                &self.ball,
                &mut state.ball,
                until - before.t,
                &mut state.log,
            );
        }

        // The ball moves through the air, and against the solids.
        let striker = self.striker.as_ref().zip(state.swing.as_mut());
        self.ball.step(
            &self.environment,
            &mut state.ball,
            striker,
            until,
            &mut state.log,
        );

        // The keeper may reach it.
        if self
            .keeper
            .is_some_and(|keeper| keeper.saves(&before, state.motion()))
        {
            self.parry(state);
        }

        // The referee looks on.
        if let Some(referee) = &mut state.referee {
            referee.watch(
                before.position,
                state.ball.motion().position,
                self.ball.radius,
                &self.environment.obstacles,
            );
        }

        state.steps += 1;
        let net_fault = state
            .net
            .as_ref()
            .filter(|net| !net.is_sound())
            .map(|_| "the net was torn apart");
        match self.ball.fault(&state.ball).or(net_fault) {
            None => Ok(()),
            Some(symptom) => Err(self.divergence(before.t, symptom)),
        }
    }

    fn parry(&self, state: &mut State) {
        let motion = state.ball.motion_mut();
        let velocity_in = motion.velocity;
        motion.velocity = crate::Vec3::new(velocity_in.x, -velocity_in.y, velocity_in.z) * PARRY;
        state.log.ledger.contact +=
            0.5 * self.ball.mass * velocity_in.norm_squared() * (1.0 - PARRY * PARRY);
        state.log.record(
            EventKind::Bounce(Bounce::instant(Part::Barrier, "keeper", velocity_in, PARRY)),
            *motion,
        );
        state
            .referee
            .iter_mut()
            .for_each(|referee| referee.saved = true);
    }

    /// What has become of the shot so far, where there is a goal or a net to play across.
    pub fn outcome(&self, state: &State, events: &[Event]) -> Option<Outcome> {
        match self.environment.venue.court() {
            Some(court) => court.outcome(self.launch.position, events.iter()),
            None => state.referee.map(|referee| referee.outcome(events)),
        }
    }

    /// Carries a state over from the `old` model, after a live edit. The energy that the edit
    /// adds is booked as outside work.
    pub fn adopt(&self, old: &Self, state: &mut State) {
        let before = old.frame(state).energy.total();
        self.ball.adopt(&old.ball, &mut state.ball);
        if let Some(net) = state
            .net
            .as_mut()
            .filter(|_| self.net != old.net || self.environment != old.environment)
        {
            net.wake();
        }
        state.log.ledger.outside_work += self.frame(state).energy.total() - before;
    }

    pub(super) fn divergence(&self, t: f64, symptom: &str) -> Error {
        let half = self.step_scale.min(1.0) / 2.0;
        Error::Failed(format!(
            "the run diverged at t = {t:.6} s: {symptom}; try less speed, spin or mass, or `solver.step_scale={half}`"
        ))
    }
}

impl State {
    /// s
    pub fn time(&self) -> f64 {
        self.motion().t
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The ball as a whole.
    pub fn motion(&self) -> &Motion {
        self.ball.motion()
    }

    /// The events so far, in time order, with the contacts that are going on as they stand.
    pub fn events(&self) -> Vec<Event> {
        let mut log = self.log.clone();
        self.ball.report_open_contacts(&mut log);
        self.net
            .iter()
            .for_each(|net| net.report_open_contact(&mut log));
        let mut events: Vec<Event> = log.events().cloned().collect();
        events.sort_by(|a, b| a.motion.t.total_cmp(&b.motion.t));
        events
    }

    /// How many events were past [`MAX_EVENTS`](super::MAX_EVENTS).
    pub fn unlisted_events(&self) -> u64 {
        self.log.unlisted
    }

    /// The least gap so far between the ball and the wall, m.
    pub fn wall_clearance(&self) -> Option<f64> {
        let clearance = self.referee?.clearance?;
        // The referee looks between steps, and a rigid ball's bounce is within one.
        let is_on_wall = |event: &Event| matches!(event.kind, EventKind::Bounce(bounce) if bounce.surface == Material::WALL.name);
        Some(if self.latest_events().any(is_on_wall) {
            0.0
        } else {
            clearance
        })
    }

    /// The motion of each of the other balls.
    pub fn others(&self) -> impl Iterator<Item = &Motion> {
        self.ball.members().iter().skip(1).map(|ball| &ball.motion)
    }

    /// The events that are over, the one that was noted last first.
    pub(crate) fn latest_events(&self) -> impl Iterator<Item = &Event> {
        self.log.events().rev()
    }
}
