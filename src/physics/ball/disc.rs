//! The `disc` ball: a spinless, perfectly elastic disc on a flat table that may be tilted.

use super::Site;
use super::event_driven::{Law, Leg, Member, SHORTEST_LEG};
use crate::Vec3;
use crate::physics::error::{Result, finite, not_negative};
use crate::physics::event::{Bounce, EventKind, Log};
use crate::physics::motion::last_share;
use crate::physics::{Motion, Name};

/// s. A leg is exact at any step; this keeps the search for meetings among near balls.
const STEP: f64 = 0.05;
/// A wall this near, m, is touched.
const TOUCH: f64 = 1e-9;
/// A perfectly elastic disc cannot come to rest against another, or against a wall. Pressed there
/// it hops by at least this, m, or its bounces would come ever faster.
const LEAST_HOP: f64 = 5e-5;
/// Over mr².
const INERTIA: f64 = 0.5;

/// What a disc has beside its mass and radius.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Disc {
    /// The rate at which it loses speed, 1/s.
    pub friction: f64,
    /// Of the table, rad. Its −y end is the low one.
    pub tilt: f64,
    /// The walls round it, which stand for all solids; `None` if the table is endless.
    pub rim: Option<Rim>,
}

/// Four walls round the origin.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rim {
    /// In their bounces.
    pub name: &'static str,
    /// Along x and along y, m.
    pub half_size: [f64; 2],
}

impl Disc {
    /// How far the centre can go along x and along y.
    fn room(&self, site: &Site) -> [f64; 2] {
        self.rim.map_or([f64::INFINITY; 2], |rim| {
            rim.half_size.map(|half| half - site.ball.radius)
        })
    }

    fn slope(&self, site: &Site) -> Vec3 {
        Vec3::y() * (-site.environment.gravity * self.tilt.sin())
    }

    /// The closed form of v′ = slope − friction·v.
    fn glide(&self, site: &Site, ball: &Member, until: f64) -> Leg {
        let (start, slope) = (&ball.motion, self.slope(site));
        let dt = until - start.t;
        let decay = self.friction * dt;
        // (1 − e^−x)/x, and what it lacks of 1 over x; as series where those would lose digits.
        let (kept, lacking) = if decay < 1e-3 {
            let lacking = 0.5 - decay * (1.0 / 6.0 - decay * (1.0 / 24.0 - decay / 120.0));
            (1.0 - decay * lacking, lacking)
        } else {
            let kept = -(-decay).exp_m1() / decay;
            (kept, (1.0 - kept) / decay)
        };
        let mut leg = Leg::idle(ball, until);
        let travel = (start.velocity * kept + slope * (dt * lacking)) * dt;
        leg.end.motion.position += travel;
        leg.end.motion.velocity += slope * dt - travel * self.friction;
        leg.outside_work = site.ball.mass * slope.dot(&travel);
        leg.contact_loss = energy(site, start) + leg.outside_work - energy(site, &leg.end.motion);
        leg
    }
}

/// J
fn energy(site: &Site, motion: &Motion) -> f64 {
    site.sphere_energy(INERTIA, motion).total()
}

impl Law for Disc {
    fn check(&self) -> Result<()> {
        not_negative("a disc's friction", &[self.friction])?;
        finite("a table's tilt", &[self.tilt])
    }

    fn inertia(&self) -> f64 {
        INERTIA
    }

    fn longest_step(&self, _: &Site, _: &Member, count: usize) -> f64 {
        // In a dense crowd a shorter step leaves each ball fewer others to look out for.
        (STEP * (200.0 / count as f64).sqrt().min(1.0)).min(0.02 / self.friction)
    }

    fn least_parting_speed(&self, pressing: f64) -> f64 {
        (2.0 * pressing.max(0.0) * LEAST_HOP).sqrt()
    }

    fn set_off(&self, site: &Site, ball: &mut Member, log: &mut Log) {
        let Some(Rim { name, .. }) = self.rim else {
            return;
        };
        let motion = &mut ball.motion;
        for (axis, room) in self.room(site).into_iter().enumerate() {
            let outward = motion.position[axis].signum();
            let (velocity_in, before) = (motion.velocity, energy(site, motion));
            let (approach, pressing) = (
                velocity_in[axis] * outward,
                self.slope(site)[axis] * outward,
            );
            let parting = approach.max(self.least_parting_speed(pressing));
            if motion.position[axis].abs() < room - TOUCH
                || approach <= if pressing > 0.0 { -parting / 2.0 } else { 0.0 }
            {
                continue;
            }
            motion.velocity[axis] = -parting * outward;
            log.ledger.outside_work += energy(site, motion) - before;
            // The least hop is a disc lying against the wall, and no bounce.
            if approach > 1.1 * self.least_parting_speed(pressing) {
                log.record(
                    EventKind::Bounce(Bounce::instant(Name::known(name), name, velocity_in, 1.0)),
                    *motion,
                );
            }
        }
    }

    fn plan(&self, site: &Site, ball: &Member, until: f64) -> Leg {
        let (start, room, leg) = (&ball.motion, self.room(site), self.glide(site, ball, until));
        let is_inside = |motion: &Motion| {
            (0..2).all(|axis| {
                motion.position[axis].abs() <= room[axis].max(start.position[axis].abs())
            })
        };
        if is_inside(&leg.end.motion) {
            return leg;
        }
        let share = last_share(|share| is_inside(&start.toward(&leg.end.motion, share)));
        self.glide(
            site,
            ball,
            (start.t + ((until - start.t) * share).max(SHORTEST_LEG)).min(until),
        )
    }
}
