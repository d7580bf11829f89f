//! One step of the net, and its exchange with the ball.

use super::cloth::advance;
use super::{Net, NetState, RINGING_STEP_SHARE, RINGING_STRAIN, RINGING_TIME};
use crate::Vec3;
use crate::physics::ball::{Ball, BallState};
use crate::physics::event::{Log, NetHit};
use crate::physics::lanes::run_kernel;
use crate::physics::{Environment, Motion};

/// Twine flaps on and off a ball. A contact is over when it has stayed off this long, s.
const RELEASE_TIME: f64 = 0.1;
/// No knot outruns the ball by more than this, m/s; it sets how early contact is tested.
const KNOT_SPEED_BOUND: f64 = 50.0;

impl Net {
    /// The longest step that the net allows, where the ball alone would take `ball_step`.
    pub(crate) fn longest_step(
        &self,
        state: &NetState,
        ball: &Ball,
        motion: &Motion,
        ball_step: f64,
    ) -> f64 {
        if state.concerns(ball, motion, ball_step) {
            self.own_step()
                * if motion.t < state.rings_until {
                    RINGING_STEP_SHARE
                } else {
                    1.0
                }
        } else {
            f64::INFINITY
        }
    }

    pub(crate) fn step(
        &self,
        environment: &Environment,
        state: &mut NetState,
        ball: &Ball,
        ball_state: &mut BallState,
        dt: f64,
        log: &mut Log,
    ) {
        let motion = *ball_state.motion();
        if !state.concerns(ball, &motion, dt) {
            return state.catch.forget();
        }
        let travel = (motion.velocity.norm() + KNOT_SPEED_BOUND) * dt.max(self.own_step());
        let toward = state.catch.find(
            self,
            &state.cloth,
            motion.position,
            ball.radius,
            travel,
            state.peak_strain,
        );
        if toward.is_none() && state.asleep_within.is_some() {
            return;
        }
        state.wake();

        let forcing = self.forcing(
            environment,
            environment.wind.at(self.size.z / 2.0, motion.t),
            dt,
        );
        let tally = run_kernel!(advance(&self.weave, &mut state.cloth, &forcing));
        (state.peak_strain, state.last_step) = (tally.peak_strain, dt);
        if tally.peak_tension > RINGING_STRAIN * self.spec.stiffness {
            state.rings_until = motion.t + RINGING_TIME;
        }
        log.ledger.net += tally.loss;
        log.ledger.outside_work += tally.wind_work;

        let caught = toward.and_then(|toward| {
            state.catch.resolve(
                self,
                &mut state.cloth,
                ball.proxy(environment, ball_state, toward),
                dt,
            )
        });
        state.catch.clear();
        state.force.read(
            caught.map_or_else(Vec3::zeros, |(push, _)| push.impulse),
            dt,
        );
        let so_far = if state.hit.is_some() {
            state.peaks
        } else {
            NetHit {
                depth: motion.position.y,
                ..NetHit::default()
            }
        };
        state.peaks = NetHit {
            depth: so_far.depth.max(motion.position.y),
            peak_strain: so_far.peak_strain.max(tally.peak_strain),
            peak_tension: so_far.peak_tension.max(tally.peak_tension),
        };
        if let Some((push, work_on_net)) = caught {
            log.ledger.net -= work_on_net + ball.receive(environment, ball_state, &push);
            log.note_push();
            state.hit = Some((state.peaks, *ball_state.motion()));
        }
        if state
            .hit
            .is_some_and(|(_, last_push)| motion.t - last_push.t > RELEASE_TIME)
        {
            state.report_open_contact(log);
            state.hit = None;
        }
    }
}

impl NetState {
    /// Whether the net is awake, or the ball could reach it within `dt`.
    fn concerns(&self, ball: &Ball, motion: &Motion, dt: f64) -> bool {
        self.asleep_within.is_none_or(|[low, high]| {
            let outside = (low - motion.position).sup(&(motion.position - high)).max();
            outside < 1.5 * ball.radius + motion.velocity.abs().sum() * dt
        })
    }
}
