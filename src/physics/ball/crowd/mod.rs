//! Any number of balls that do not deform: what the `rigid`, `arcade` and `disc` models share.
//!
//! A model cuts a ball's path into smooth legs, each ending where something changes how the
//! ball moves. Within a step the balls keep their own clocks. Whichever leg ends first, or
//! whichever two balls meet first, is dealt with first, so every contact is at its exact time.

mod lookup;
mod meeting;

use nalgebra::{Matrix3, UnitQuaternion};

use super::{Ball, Dent, Proxy, ProxyPush, Readings};
use crate::Vec3;
use crate::physics::aero::AirLoad;
use crate::physics::event::Log;
use crate::physics::striker::{Striker, Swing};
use crate::physics::{Energy, Environment, Motion};
use meeting::Agenda;

/// The most balls in a scene.
pub const MAX_BALLS: usize = 1000;
/// No leg is shorter, s, so that a wedged ball cannot stall the clock.
pub(super) const SHORTEST_LEG: f64 = 1e-7;
/// A ball that is pressed against another, or against a wall, hops off by at least this, m.
/// Otherwise its bounces would come ever faster.
const LEAST_HOP: f64 = 5e-5;

/// One ball.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Member {
    pub motion: Motion,
    pub orientation: UnitQuaternion<f64>,
    /// Of the surfaces that carry it, N.
    pub support: Vec3,
    pub sliding: bool,
    /// Out of play.
    pub pocketed: bool,
    /// How many updates an arcade ball has had.
    pub ticks: u64,
    /// An arcade ball has reached the ground, and bounces as this update ends.
    pub has_landed: bool,
}

/// A smooth piece of one ball's path, with the work done on the way, J.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Leg {
    pub end: Member,
    pub air_loss: f64,
    pub contact_loss: f64,
    pub outside_work: f64,
    /// Whether the ball starts to roll as it ends.
    pub rolls: bool,
}

impl Leg {
    /// A ball that stays as it is until `t`.
    pub fn idle(ball: &Member, t: f64) -> Self {
        Self {
            end: Member {
                motion: Motion { t, ..ball.motion },
                ..*ball
            },
            ..Self::default()
        }
    }
}

/// A ball with all that its step needs.
pub struct Crowd<'a, Law> {
    pub ball: &'a Ball,
    pub law: &'a Law,
    pub environment: &'a Environment,
}

/// How the balls of one model move.
pub trait Solid {
    /// The moment of inertia over mr².
    fn inertia(&self) -> f64;

    /// s
    fn step_for(&self, balls: &[Member]) -> f64;

    /// Makes the sudden changes that are due before a leg: bounces, mostly.
    fn set_off(&self, ball: &mut Member, log: &mut Log);

    /// The next leg, which ends by `until`.
    fn plan(&self, ball: &Member, until: f64) -> Leg;

    /// Makes those that are due after one.
    fn arrive(&self, _ball: &mut Member, _log: &mut Log) {}

    fn air_load(&self, _ball: &Motion) -> AirLoad {
        AirLoad::default()
    }

    /// Of two balls that approach at this speed.
    fn mutual_restitution(&self, _approach: f64) -> f64 {
        1.0
    }

    /// Adds `push` m/s to the first ball along `normal`, and takes as much from the second.
    fn part(&self, [first, second]: [&mut Motion; 2], normal: Vec3, push: f64) {
        first.velocity += normal * push;
        second.velocity -= normal * push;
    }
}

/// The speed at which a contact that is closed by `pressing` m/s² opens, at least.
pub(super) fn least_parting_speed(pressing: f64) -> f64 {
    (2.0 * pressing.max(0.0) * LEAST_HOP).sqrt()
}

#[derive(Debug, Clone, PartialEq)]
pub struct CrowdState {
    /// The launched ball first.
    pub balls: Vec<Member>,
    /// The balls collided without end.
    pub is_jammed: bool,
    agenda: Agenda,
}

impl CrowdState {
    pub fn new(launch: Motion, orientation: UnitQuaternion<f64>, others: &[Motion]) -> Self {
        let member = |&motion| Member {
            motion,
            orientation,
            ..Member::default()
        };
        let balls: Vec<Member> = [&launch].into_iter().chain(others).map(member).collect();
        Self {
            agenda: Agenda::new(balls.len()),
            balls,
            is_jammed: false,
        }
    }
}

impl<Law> Crowd<'_, Law>
where
    Self: Solid,
{
    pub fn longest_step(&self, state: &CrowdState) -> f64 {
        self.step_for(&state.balls)
    }

    /// A foot or a head needs a ball that deforms, so a scene never pairs one with these models.
    pub fn step(
        &self,
        state: &mut CrowdState,
        _: Option<(&Striker, &mut Swing)>,
        until: f64,
        log: &mut Log,
    ) {
        let [ball] = &mut state.balls[..] else {
            return self.step_together(state, until, log);
        };
        while ball.motion.t < until {
            let leg = self.next_leg(ball, until, log);
            self.travel(ball, &leg, log);
        }
    }

    pub fn proxy(&self, state: &CrowdState, _: Vec3) -> Proxy {
        let inverse_inertia = Matrix3::identity() / self.moment_of_inertia();
        Proxy::new(
            self.ball,
            &state.balls[0].motion,
            inverse_inertia,
            Dent::default(),
        )
    }

    /// Returns the work done on the ball.
    pub fn receive(&self, state: &mut CrowdState, push: &ProxyPush) -> f64 {
        let motion = &mut state.balls[0].motion;
        let before = self.energy(motion);
        motion.velocity += push.impulse / self.ball.mass;
        motion.spin += push.twist / self.moment_of_inertia();
        self.energy(motion) - before
    }

    /// The energy is that of all the balls.
    pub fn readings(&self, state: &CrowdState) -> Readings {
        let mut energy = Energy::default();
        for Member { motion, .. } in &state.balls {
            let of_centre = self.ball.energy_of_centre(motion, self.environment);
            energy.motion += of_centre.motion;
            energy.height += of_centre.height;
            energy.spin += self.spin_energy(motion);
        }
        let first = &state.balls[0];
        Readings {
            energy,
            air: self.air_load(&first.motion),
            contact_force: first.support,
            skin: None,
        }
    }

    /// kg·m²
    pub(super) fn moment_of_inertia(&self) -> f64 {
        self.inertia() * self.ball.mass * self.ball.radius.powi(2)
    }

    /// J
    pub(super) fn energy(&self, motion: &Motion) -> f64 {
        let Energy {
            motion: kinetic,
            height,
            ..
        } = self.ball.energy_of_centre(motion, self.environment);
        kinetic + height + self.spin_energy(motion)
    }

    fn spin_energy(&self, motion: &Motion) -> f64 {
        0.5 * self.moment_of_inertia() * motion.spin.norm_squared()
    }

    fn next_leg(&self, ball: &mut Member, until: f64, log: &mut Log) -> Leg {
        if ball.pocketed || ball.motion.t >= until {
            return Leg::idle(ball, until);
        }
        self.set_off(ball, log);
        self.plan(ball, until)
    }

    fn travel(&self, ball: &mut Member, leg: &Leg, log: &mut Log) {
        let (start, end) = (ball.motion, leg.end.motion);
        *ball = leg.end;
        let turn = (start.spin + end.spin) * ((end.t - start.t) / 2.0);
        if turn != Vec3::zeros() {
            ball.orientation = UnitQuaternion::new(turn) * ball.orientation;
        }
        log.ledger.air += leg.air_loss;
        log.ledger.contact += leg.contact_loss;
        log.ledger.outside_work += leg.outside_work;
        log.follow(&start, &end);
        if leg.rolls {
            log.record(crate::physics::EventKind::Rolling, end);
        }
        self.arrive(ball, log);
    }
}
