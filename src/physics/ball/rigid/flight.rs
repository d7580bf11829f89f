//! A rigid ball's smooth legs: through the air, and along the surfaces that carry it.

use super::{RESTING_SPEED, RigidBall, STEP};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::ball::crowd::{Leg, Member, SHORTEST_LEG, Solid};
use crate::physics::contact::{GRIP, Obstacle, Shape};
use crate::physics::motion::last_share;

/// s. Between two surfaces a ball never stops slipping, however short its legs.
const SHORTEST_SLIDE: f64 = 2e-4;

/// Some of the environment's obstacles, a bit for each.
#[derive(Clone, Copy, Default)]
struct Selection(u64);

impl Selection {
    fn of(mut self, obstacles: &[Obstacle]) -> impl Iterator<Item = &Obstacle> {
        std::iter::from_fn(move || {
            let index = self.0.trailing_zeros() as usize;
            self.0 &= self.0.wrapping_sub(1);
            obstacles.get(index)
        })
    }
}

impl RigidBall<'_> {
    /// Goes on until `until`, or until the first thing that changes how the ball moves.
    pub(super) fn leg_to_next_change(&self, ball: &Member, until: f64) -> Leg {
        let (start, obstacles) = (&ball.motion, &self.environment.obstacles);
        let (speed, mut span) = (start.velocity.norm(), until - start.t);
        let reach = 1.5 * self.ball.radius + (1.5 * speed + self.environment.gravity * span) * span;
        let (mut carrying, mut ahead) = (Selection::default(), Selection::default());
        for (index, obstacle) in obstacles
            .iter()
            .enumerate()
            .filter(|(_, obstacle)| obstacle.shape.is_within(reach, start.position))
        {
            if let Some(normal) = self.support(obstacle, start) {
                carrying.0 |= 1 << index;
                span = span.min(self.steady_time(obstacle, normal, start));
            } else {
                ahead.0 |= 1 << index;
                // Only the endless ground cannot be skipped over.
                if !matches!(obstacle.shape, Shape::Ground { .. }) {
                    span = span.min(
                        (self.gap(obstacle, start).0.max(0.0) + 0.1 * self.ball.radius) / speed,
                    );
                }
            }
        }
        let leg_to = |t: f64| {
            self.carry(
                self.fly(ball, t.max(start.t + SHORTEST_LEG).min(until)),
                start,
                carrying,
            )
        };
        let leg = leg_to(if span < until - start.t {
            start.t + span
        } else {
            until
        });
        let is_clear = |motion: &Motion| {
            // A ball that another solid has pushed a little way into this one may leave it.
            let is_outside = |obstacle| {
                let gap = self.gap(obstacle, motion).0;
                gap >= 0.0 || gap >= self.gap(obstacle, start).0
            };
            ahead.of(obstacles).all(is_outside) && self.depth_in_pocket(motion.position) <= 0.0
        };
        let end = &leg.end.motion;
        if is_clear(end) {
            return leg;
        }
        leg_to(
            start.t + (end.t - start.t) * last_share(|share| is_clear(&start.toward(end, share))),
        )
    }

    /// How long the ball goes on sliding, or rolling, on an `obstacle` that it lies on.
    fn steady_time(&self, obstacle: &Obstacle, normal: Vec3, motion: &Motion) -> f64 {
        let pressing = (self.environment.gravity * normal.z).max(0.0);
        let slip = motion.slip(normal, self.ball.radius).norm();
        let (left, rate) = if slip > GRIP {
            (
                slip,
                obstacle.material.friction * (1.0 + 1.0 / self.law.inertia),
            )
        } else {
            (motion.velocity.norm(), obstacle.material.rolling)
        };
        let longest = if normal == Vec3::z() {
            f64::INFINITY
        } else {
            STEP
        };
        if left > GRIP {
            longest.min((left / (rate * pressing)).max(SHORTEST_SLIDE))
        } else {
            longest
        }
    }

    fn fly(&self, ball: &Member, until: f64) -> Leg {
        let (start, free_fall) = (&ball.motion, self.environment.free_fall());
        let dt = until - start.t;
        let mut leg = Leg::idle(ball, until);
        let end = &mut leg.end.motion;
        if self.environment.aero.is_none() {
            end.position += (start.velocity + free_fall * (dt / 2.0)) * dt;
            end.velocity += free_fall * dt;
            return leg;
        }
        let mut trial = *start;
        for (weight, next_share) in [(1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)] {
            let load = self.air_load(&trial);
            let acceleration = free_fall + load.force() / self.ball.mass;
            let spin_up = load.torque / self.moment_of_inertia();
            let share = weight * dt / 6.0;
            end.position += trial.velocity * share;
            end.velocity += acceleration * share;
            end.spin += spin_up * share;
            leg.air_loss -= (load.force().dot(&(trial.velocity - load.wind))
                + load.torque.dot(&trial.spin))
                * share;
            leg.outside_work += load.force().dot(&load.wind) * share;
            let ahead = next_share * dt;
            trial = Motion {
                t: start.t + ahead,
                position: start.position + trial.velocity * ahead,
                velocity: start.velocity + acceleration * ahead,
                spin: start.spin + spin_up * ahead,
            };
        }
        leg
    }

    /// Lets the surfaces that the ball lay on at `start` act on a `leg` of free flight.
    fn carry(&self, mut leg: Leg, start: &Motion, carrying: Selection) -> Leg {
        let dt = leg.end.motion.t - start.t;
        let ball = &mut leg.end;
        ball.support = Vec3::zeros();
        for obstacle in carrying.of(&self.environment.obstacles) {
            let free = ball.motion;
            let (gap, normal) = self.gap(obstacle, &free);
            if gap >= 0.0 {
                continue;
            }
            let motion = &mut ball.motion;
            let push = (-free.velocity.dot(&normal)).max(0.0);
            let slid = start
                .slip(self.gap(obstacle, start).1, self.ball.radius)
                .norm()
                > GRIP;
            let gripped = self
                .sphere()
                .carry(motion, normal, push, &obstacle.material, slid);
            // The impulse stands for a force that acted all through the leg.
            let change = motion.velocity - free.velocity;
            motion.position += change * (dt / 2.0);
            motion.position -= normal * self.gap(obstacle, motion).0;
            ball.support += change * (self.ball.mass / dt);
            leg.contact_loss += self.energy(&free) - self.energy(motion);
            if normal.z > 0.0 {
                leg.rolls |=
                    gripped && (slid || ball.sliding) && motion.velocity.norm() > RESTING_SPEED;
                ball.sliding = !gripped;
            }
        }
        leg
    }
}
