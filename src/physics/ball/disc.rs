//! The `disc` ball: a spinless, perfectly elastic disc on a flat table that may be tilted.

use super::crowd::{Crowd, Leg, Member, SHORTEST_LEG, Solid, least_parting_speed};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::contact::{Material, Part};
use crate::physics::event::{Bounce, EventKind, Log};
use crate::physics::motion::last_share;

/// s. A leg is exact at any step; this keeps the search for meetings among near balls.
const STEP: f64 = 0.05;
/// A wall this near, m, is touched.
const TOUCH: f64 = 1e-9;

/// What a disc has beside its mass and radius.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Disc {
    /// The rate at which it loses speed, 1/s.
    pub friction: f64,
    /// Of the table, rad. Its −y end is the low one.
    pub tilt: f64,
}

impl Crowd<'_, Disc> {
    /// How far the centre can go along x and along y.
    fn room(&self) -> [f64; 2] {
        let table = self.environment.venue.cue_table();
        table.map_or([f64::INFINITY; 2], |table| {
            table.half_size.map(|half| half - self.ball.radius)
        })
    }

    fn slope(&self) -> Vec3 {
        Vec3::y() * (-self.environment.gravity * self.law.tilt.sin())
    }

    /// The closed form of v′ = slope − friction·v.
    fn glide(&self, ball: &Member, until: f64) -> Leg {
        let (start, slope) = (&ball.motion, self.slope());
        let dt = until - start.t;
        let decay = self.law.friction * dt;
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
        leg.end.motion.velocity += slope * dt - travel * self.law.friction;
        leg.outside_work = self.ball.mass * slope.dot(&travel);
        leg.contact_loss = self.energy(start) + leg.outside_work - self.energy(&leg.end.motion);
        leg
    }
}

impl Solid for Crowd<'_, Disc> {
    fn inertia(&self) -> f64 {
        0.5
    }

    fn step_for(&self, balls: &[Member]) -> f64 {
        // In a dense crowd a shorter step leaves each ball fewer others to look out for.
        (STEP * (200.0 / balls.len() as f64).sqrt().min(1.0)).min(0.02 / self.law.friction)
    }

    fn set_off(&self, ball: &mut Member, log: &mut Log) {
        let motion = &mut ball.motion;
        for (axis, room) in self.room().into_iter().enumerate() {
            let outward = motion.position[axis].signum();
            let (velocity_in, before) = (motion.velocity, self.energy(motion));
            let (approach, pressing) = (velocity_in[axis] * outward, self.slope()[axis] * outward);
            let parting = approach.max(least_parting_speed(pressing));
            if motion.position[axis].abs() < room - TOUCH
                || approach <= if pressing > 0.0 { -parting / 2.0 } else { 0.0 }
            {
                continue;
            }
            motion.velocity[axis] = -parting * outward;
            log.ledger.outside_work += self.energy(motion) - before;
            // The least hop is a disc lying against the wall, and no bounce.
            if approach > 1.1 * least_parting_speed(pressing) {
                log.record(
                    EventKind::Bounce(Bounce::instant(
                        Part::Barrier,
                        Material::CUSHION.name,
                        velocity_in,
                        1.0,
                    )),
                    *motion,
                );
            }
        }
    }

    fn plan(&self, ball: &Member, until: f64) -> Leg {
        let (start, room, leg) = (&ball.motion, self.room(), self.glide(ball, until));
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
            ball,
            (start.t + ((until - start.t) * share).max(SHORTEST_LEG)).min(until),
        )
    }
}
