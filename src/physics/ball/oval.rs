//! The `rigid` ball when it is not round: a spheroid that tumbles, and bounces by where it lands.
//!
//! A leg is one Runge-Kutta step of Euler's equations, cut short where the ball meets a surface.
//! A surface that it lies on acts at the end of each leg, by the law of a bounce with no rebound.

use std::sync::Arc;

use nalgebra::{Matrix3, Quaternion, UnitQuaternion};

use super::eccentric::Contact;
use super::event_driven::{Law, Leg, Member, SHORTEST_LEG};
use super::{Rigid, Site, THIN_SHELL};
use crate::Vec3;
use crate::mesh::{Spheroid, Surface};
use crate::physics::aero::AirLoad;
use crate::physics::error::Result;
use crate::physics::event::{Bounce, EventKind, Log};
use crate::physics::motion::last_share;
use crate::physics::solid::Piece;
use crate::physics::tolerances::{FLIGHT_STEP, RESTING_SPEED, TOUCH};
use crate::physics::{Energy, Motion};

/// The most that it turns in a leg, rad.
const MOST_TURN: f64 = 0.1;
const CARRIED_LEG: f64 = 5e-4;

/// What a rigid, oval ball has beside its mass and radius.
#[derive(Debug, Clone, PartialEq)]
pub struct Oval {
    /// What it is drawn as.
    pub surface: Arc<Surface>,
    /// What it flies and bounces as, at a radius of 1.
    shape: Spheroid,
    rigid: Rigid,
    /// Its moments of inertia over mr², about its axis and across it.
    moments: [f64; 2],
}

impl Oval {
    /// A `rigid` ball in the shape of a `surface`, unless that is round. Its moments of inertia are
    /// a thin shell's of that shape, times what the rigid ball's is of a thin shell's.
    pub fn new(surface: Arc<Surface>, rigid: Rigid) -> Option<Self> {
        let shape = surface.spheroid?;
        let (mut area, mut along, mut across) = (0.0, 0.0, 0.0);
        for ring in 0..64 {
            let (sine, cosine) = (std::f64::consts::PI * (f64::from(ring) + 0.5) / 64.0).sin_cos();
            let weight = sine * (shape.half_length * sine).hypot(shape.half_width * cosine);
            area += weight;
            along += weight * (shape.half_length * cosine).powi(2);
            across += weight * (shape.half_width * sine).powi(2);
        }
        let scale = rigid.inertia / (THIN_SHELL * area);
        Some(Self {
            surface,
            shape,
            rigid,
            moments: [across * scale, (across / 2.0 + along) * scale],
        })
    }

    /// In metres and in the world's axes.
    fn placed(&self, site: &Site, ball: &Member) -> Spheroid {
        (self.shape.scaled(site.ball.radius)).along(ball.orientation * self.shape.axis)
    }

    /// Its inertia tensor in the world, to the `power` of 1 or −1.
    fn tensor(&self, site: &Site, orientation: &UnitQuaternion<f64>, power: i32) -> Matrix3<f64> {
        let [along, across] = self.moments.map(|moment| site.moment(moment).powi(power));
        let axis = orientation * self.shape.axis;
        Matrix3::identity() * across + axis * axis.transpose() * (along - across)
    }

    fn gap(&self, site: &Site, ball: &Member, piece: &Piece) -> (f64, Vec3) {
        (self.placed(site, ball)).gap(|offset| piece.distance(ball.motion.position + offset))
    }

    /// Its contact with a `piece` that it touches.
    fn contact(&self, site: &Site, ball: &Member, piece: &Piece) -> Option<Contact> {
        let (gap, normal) = self.gap(site, ball, piece);
        let (centre, radius) = self.placed(site, ball).inner_sphere(-normal);
        (gap < TOUCH).then(|| Contact {
            gap,
            normal,
            lever: centre - normal * radius,
            inverse_mass: site.ball.mass.recip(),
            inverse_inertia: self.inverse_inertia(site, ball),
        })
    }

    fn fly(&self, site: &Site, ball: &Member, dt: f64) -> Leg {
        let (start, attitude) = (ball.motion, ball.orientation.into_inner());
        let momentum = self.tensor(site, &ball.orientation, 1) * start.spin;
        // The state once the velocity, acceleration, torque and turning of `rates` have acted for `span`.
        let after =
            |(velocity, acceleration, torque, turning): (Vec3, Vec3, Vec3, Quaternion<f64>),
             span: f64| {
                let orientation = UnitQuaternion::new_normalize(attitude + turning * span);
                let motion = Motion {
                    t: start.t + span,
                    position: start.position + velocity * span,
                    velocity: start.velocity + acceleration * span,
                    spin: self.tensor(site, &orientation, -1) * (momentum + torque * span),
                };
                Member {
                    motion,
                    orientation,
                    support: Vec3::zeros(),
                    ..*ball
                }
            };
        let (mut leg, mut trial, mut raw) = (Leg::default(), *ball, attitude);
        let mut mean = (Vec3::zeros(), Vec3::zeros(), Vec3::zeros(), attitude * 0.0);
        for (weight, next_share) in [(1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)] {
            let (load, now, share) = (self.air_load(site, &trial), trial.motion, weight / 6.0);
            let acceleration = site.environment.free_fall() + load.force() / site.ball.mass;
            let turning = Quaternion::from_imag(now.spin / 2.0) * raw;
            mean.0 += now.velocity * share;
            mean.1 += acceleration * share;
            mean.2 += load.torque * share;
            mean.3 += turning * share;
            leg.book_air(&load, &now, share * dt);
            trial = after(
                (now.velocity, acceleration, load.torque, turning),
                next_share * dt,
            );
            raw = attitude + turning * (next_share * dt);
        }
        (leg.end, leg.has_turned) = (after(mean, dt), true);
        leg
    }

    /// Lets a `piece` that the ball has sunk into act on a `leg` of free flight, `dt` long.
    fn carry(&self, site: &Site, leg: &mut Leg, piece: &Piece, dt: f64) {
        let (free, ball) = (leg.end, &mut leg.end);
        let Some(contact) = self.contact(site, &free, piece).filter(|it| it.gap < 0.0) else {
            return;
        };
        let push = contact.collide(&mut ball.motion, 0.0, piece.material.friction);
        // The torque slows the centre too, as the ball rolls on.
        let arm = contact.lever.norm();
        let held = piece.material.rolling * push * arm * (1.0 + self.rigid.inertia);
        contact.resist_spin(&mut ball.motion, held);
        // The impulse stands for a force that acted all through the leg.
        let change = ball.motion.velocity - free.motion.velocity;
        let turn = UnitQuaternion::new((ball.motion.spin - free.motion.spin) * (dt / 2.0));
        ball.motion.position += change * (dt / 2.0);
        ball.orientation = turn * ball.orientation;
        let (gap, normal) = self.gap(site, ball, piece);
        ball.motion.position -= normal * gap;
        ball.support += change * (site.ball.mass / dt);
        leg.contact_loss += self.energy(site, &free).total() - self.energy(site, ball).total();
    }
}

impl Law for Oval {
    fn check(&self) -> Result<()> {
        self.rigid.check()
    }

    fn inertia(&self) -> f64 {
        self.moments[1]
    }

    fn inverse_inertia(&self, site: &Site, ball: &Member) -> Matrix3<f64> {
        self.tensor(site, &ball.orientation, -1)
    }

    fn energy(&self, site: &Site, ball: &Member) -> Energy {
        let spin = ball.motion.spin;
        Energy {
            spin: 0.5 * spin.dot(&(self.tensor(site, &ball.orientation, 1) * spin)),
            ..site.energy_of_centre(&ball.motion)
        }
    }

    fn longest_step(&self, site: &Site, ball: &Member, count: usize) -> f64 {
        FLIGHT_STEP.min(self.rigid.longest_step(site, ball, count))
    }

    fn set_off(&self, site: &Site, ball: &mut Member, log: &mut Log) {
        for piece in site
            .solids
            .near(ball.motion.position, site.ball.radius + TOUCH)
        {
            let Some(contact) = self.contact(site, ball, &piece) else {
                continue;
            };
            let (before, approach) = (*ball, contact.approach(&ball.motion));
            if approach < RESTING_SPEED {
                continue;
            }
            let (material, velocity) = (piece.material, before.motion.velocity);
            let restitution =
                (self.rigid).restitution_on(material, approach, velocity.norm().max(approach));
            contact.collide(&mut ball.motion, restitution, material.friction);
            log.ledger.contact +=
                self.energy(site, &before).total() - self.energy(site, ball).total();
            let solid = site.solids[piece.solid].name;
            let bounce = Bounce::instant(solid, material.name, velocity, restitution);
            log.record(EventKind::Bounce(bounce), ball.motion);
        }
    }

    fn plan(&self, site: &Site, ball: &Member, until: f64) -> Leg {
        let (start, radius) = (&ball.motion, site.ball.radius);
        // Short enough to skip over nothing.
        let mut dt =
            (MOST_TURN / (start.spin.norm() + start.velocity.norm() / radius)).min(FLIGHT_STEP);
        let near = || site.solids.near(start.position, 1.5 * radius);
        let is_touched = |piece: &Piece| self.gap(site, ball, piece).0 < TOUCH;
        if near().any(|piece| is_touched(&piece)) {
            dt = dt.min(CARRIED_LEG);
        }
        let is_clear = |leg: &Leg| {
            near().all(|piece| self.gap(site, &leg.end, &piece).0 >= 0.0 || is_touched(&piece))
        };
        let leg_of = |dt: f64| {
            let end = (start.t + dt.max(SHORTEST_LEG)).min(until);
            let mut leg = self.fly(site, ball, end - start.t);
            leg.end.motion.t = end;
            leg
        };
        let mut leg = leg_of(dt);
        if !is_clear(&leg) {
            leg = leg_of(dt * last_share(|share| is_clear(&leg_of(dt * share))));
        }
        let dt = leg.end.motion.t - start.t;
        (near().filter(is_touched)).for_each(|piece| self.carry(site, &mut leg, &piece, dt));
        // The force of a leg that is only a remainder would be lost in rounding.
        if dt < 0.01 * CARRIED_LEG {
            leg.end.support = ball.support;
        }
        leg
    }

    fn air_load(&self, site: &Site, ball: &Member) -> AirLoad {
        (site.ball).air_load(site.environment, &ball.motion, self.placed(site, ball).axis)
    }

    /// All of it is put down to the first solid that it touches.
    fn supports(&self, site: &Site, ball: &Member, take: &mut dyn FnMut(usize, Vec3)) {
        let mut near = site
            .solids
            .near(ball.motion.position, site.ball.radius + TOUCH);
        if let Some(piece) = near.find(|piece| self.gap(site, ball, piece).0 < TOUCH) {
            take(piece.solid, ball.support);
        }
    }
}
