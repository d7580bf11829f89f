//! Any number of balls that keep their shape, among fixed solids.
//!
//! A model cuts a ball's path into smooth legs, each ending where something changes how the
//! ball moves. Within a step the balls keep their own clocks. Whichever leg ends first, or
//! whichever two balls meet first, is dealt with first, so every contact is at its exact time.

mod collision;
mod course;
mod law;
mod lookup;
mod meeting;

use nalgebra::UnitQuaternion;

pub use law::{Law, Whole};

use super::Site;
use crate::Vec3;
use crate::physics::aero::AirLoad;
use crate::physics::event::Log;
use crate::physics::scratch::Scratch;
use crate::physics::solid::Solids;
use crate::physics::{Environment, Launch, Motion};
use meeting::Agenda;

/// No leg is shorter, s, so that a wedged ball cannot stall the clock.
pub(super) const SHORTEST_LEG: f64 = 1e-7;

/// What moves a ball.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Regime {
    /// Its legs.
    #[default]
    Legs,
    /// The world's steps, as it is near something that legs cannot foresee.
    Steps,
    /// Nothing: a sink has taken it.
    Sunk,
}

/// One ball.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Member {
    /// Its place among all the world's balls.
    pub index: usize,
    pub motion: Motion,
    pub orientation: UnitQuaternion<f64>,
    /// Of the surfaces that carry it on its legs, N.
    pub support: Vec3,
    /// One of those is level.
    pub is_on_level: bool,
    pub sliding: bool,
    pub regime: Regime,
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
    /// The law has turned the ball, which otherwise turns by its mean spin.
    pub has_turned: bool,
}

impl Leg {
    /// Adds the work of the air's `load` over a time `dt` of this `motion`.
    #[inline]
    pub fn book_air(&mut self, load: &AirLoad, motion: &Motion, dt: f64) {
        let through_air = motion.velocity - load.wind;
        self.air_loss -= (load.force().dot(&through_air) + load.torque.dot(&motion.spin)) * dt;
        self.outside_work += load.force().dot(&load.wind) * dt;
    }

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

/// The balls that keep their shape.
#[derive(Debug, Clone, PartialEq)]
pub struct Members {
    /// In the order of the world's list.
    pub balls: Vec<Member>,
    /// The balls collided without end.
    pub is_jammed: bool,
    /// The pairs that came to lean on each other in the last step, by their places in the world.
    pub leaning: Vec<[usize; 2]>,
    agenda: Scratch<Agenda>,
}

impl Members {
    pub fn new(balls: Vec<Member>) -> Self {
        let count = if balls.len() > 1 { balls.len() } else { 0 };
        Self {
            agenda: Scratch(Agenda::with_room(count)),
            leaning: Vec::with_capacity(count),
            is_jammed: false,
            balls,
        }
    }
}

/// All that the legs depend on.
#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub launches: &'a [Launch],
    pub environment: &'a Environment,
    pub solids: &'a Solids,
}

impl<'a> Engine<'a> {
    #[inline]
    pub fn whole(&self, member: &Member) -> Whole<'a> {
        let ball = &*self.launches[member.index].ball;
        let Some(law) = ball.body.law() else {
            unreachable!("only a ball with a law is made a member")
        };
        let site = Site {
            ball,
            environment: self.environment,
            solids: self.solids,
        };
        Whole { site, law }
    }

    /// s
    #[inline]
    pub fn longest_step(&self, members: &Members) -> f64 {
        let of_ball = |ball: &Member| {
            let Whole { site, law } = self.whole(ball);
            law.longest_step(&site, ball, members.balls.len())
        };
        (members.balls.iter().map(of_ball)).fold(f64::INFINITY, f64::min)
    }

    /// Moves the balls that are on legs from `start` to `until`, and returns the time that they
    /// reached. If it `may_halt`, that is as soon as two of them come to lean on each other.
    pub fn step(
        &self,
        members: &mut Members,
        [start, until]: [f64; 2],
        may_halt: bool,
        log: &mut Log,
    ) -> f64 {
        if members.balls.len() > 1 {
            return self.step_together(members, [start, until], may_halt, log);
        }
        for ball in &mut members.balls {
            self.catch_up(ball, until, log);
        }
        until
    }

    #[inline]
    fn catch_up(&self, ball: &mut Member, until: f64, log: &mut Log) {
        let whole = self.whole(ball);
        while ball.motion.t < until {
            let leg = whole.next_leg(ball, until, log);
            whole.travel(ball, &leg, log);
        }
    }
}
