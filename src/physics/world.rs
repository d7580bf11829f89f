//! The constant [`Model`], the changing [`State`], and the step between them.

use nalgebra::UnitQuaternion;

use super::ball::{Ball, BallState};
use super::event::Log;
use super::net::{Net, NetState};
use super::striker::Swing;
use super::venue::pitch::{Outcome, Referee};
use super::{Environment, Event, Motion, Striker};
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
    /// How its panels lie at the start.
    pub orientation: UnitQuaternion<f64>,
    /// What kicks or heads it.
    pub striker: Option<Striker>,
    /// The net, wherever there is a goal.
    pub net: Option<Net>,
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
        let mut state = State {
            ball: self
                .ball
                .start(&self.environment, self.launch, self.orientation),
            swing: self
                .striker
                .as_ref()
                .map(|striker| striker.start(position, radius)),
            net: self
                .net
                .as_ref()
                .map(|net| net.start(&self.environment, radius)),
            log: Log::new(self.net.is_some()),
            starting_energy: 0.0,
            referee: self
                .net
                .as_ref()
                .map(|net| Referee::new(position, radius, net.spec().depth)),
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

        // The referee looks on.
        if let Some(referee) = &mut state.referee {
            referee.watch(
                before.position,
                state.ball.motion().position,
                self.ball.radius,
            );
        }

        state.steps += 1;
        let sound =
            self.ball.is_sound(&state.ball) && state.net.as_ref().is_none_or(NetState::is_sound);
        if sound {
            Ok(())
        } else {
            Err(self.divergence(before.t, "the ball or the net was torn apart"))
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
        log.events
    }

    /// Whether a bounce has ended.
    pub(crate) fn has_bounced(&self) -> bool {
        self.log
            .events
            .iter()
            .any(|event| matches!(event.kind, super::EventKind::Bounce(_)))
    }

    /// What has become of the shot so far, where there is a goal.
    pub fn outcome(&self) -> Option<Outcome> {
        self.referee.map(|referee| referee.outcome(&self.events()))
    }
}
