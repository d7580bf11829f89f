//! A rigid ball's smooth legs: through the air, and along the surfaces that carry it.

use smallvec::SmallVec;

use super::{RigidBall, lies_on, runs_into};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::ball::event_driven::{Law, Leg, Member, SHORTEST_LEG};
use crate::physics::motion::last_share;
use crate::physics::solid::Piece;
use crate::physics::tolerances::{FLIGHT_STEP, GRIP, RESTING_SPEED, TOUCH};

/// s. Between two surfaces a ball never stops slipping, however short its legs.
const SHORTEST_SLIDE: f64 = 2e-4;

/// Some of the fixed pieces, by their indices.
type Selection = SmallVec<[u32; 16]>;

/// What is round a ball as a leg begins.
pub(super) struct Outlook {
    pub is_bounce_due: bool,
    /// The pieces that it lies on, and those that it may reach.
    carrying: Selection,
    ahead: Selection,
    is_by_sink: bool,
    /// The longest leg that skips over nothing, s.
    span: f64,
}

impl RigidBall<'_> {
    #[inline]
    pub(super) fn look_round(&self, start: &Motion, until: f64) -> Outlook {
        let (radius, speed, span) = (
            self.site.ball.radius,
            start.velocity.norm(),
            until - start.t,
        );
        let travel = 0.5 * radius + (1.5 * speed + self.site.environment.gravity * span) * span;
        let is_by_sink = self.site.sink_at(start.position, travel).is_some();
        let mut outlook = Outlook {
            is_bounce_due: false,
            carrying: Selection::new(),
            ahead: Selection::new(),
            is_by_sink,
            span: if is_by_sink {
                span.min(radius / speed)
            } else {
                span
            },
        };
        for piece in self.near(start, travel) {
            let (gap, normal) = self.gap(&piece, start);
            outlook.is_bounce_due |= runs_into(gap, normal, start);
            if lies_on(gap, normal, start) {
                outlook.carrying.push(piece.index as u32);
                outlook.span = outlook.span.min(self.steady_time(&piece, normal, start));
            } else if gap < travel {
                outlook.ahead.push(piece.index as u32);
                // Only the endless ground cannot be skipped over.
                if !piece.is_endless() {
                    outlook.span = outlook.span.min((gap.max(0.0) + 0.1 * radius) / speed);
                }
            }
        }
        outlook
    }

    /// Goes on until `until`, or until the first thing that changes how the ball moves.
    #[inline]
    pub(super) fn leg_to_next_change(&self, ball: &Member, outlook: &Outlook, until: f64) -> Leg {
        let (start, span) = (&ball.motion, outlook.span);
        if outlook.carrying.is_empty() && outlook.ahead.is_empty() && !outlook.is_by_sink {
            return self.fly(ball, until);
        }
        let leg_to = |t: f64| {
            self.carry(
                self.fly(ball, t.max(start.t + SHORTEST_LEG).min(until)),
                start,
                &outlook.carrying,
                |_, _| (),
            )
        };
        let leg = leg_to(if span < until - start.t {
            start.t + span
        } else {
            until
        });
        let is_clear = |motion: &Motion| {
            // A ball that another solid has pushed a little way into this one may leave it.
            let is_outside = |piece: Piece| {
                let gap = self.gap(&piece, motion).0;
                gap >= 0.0 || gap >= self.gap(&piece, start).0
            };
            self.pieces(&outlook.ahead).all(is_outside)
                && !(outlook.is_by_sink && self.site.sink_at(motion.position, 0.0).is_some())
        };
        let end = &leg.end.motion;
        if is_clear(end) {
            return leg;
        }
        leg_to(
            start.t + (end.t - start.t) * last_share(|share| is_clear(&start.toward(end, share))),
        )
    }

    /// Gives the force with which each solid carries the ball.
    pub(super) fn share_support(&self, ball: &Member, take: &mut dyn FnMut(usize, Vec3)) {
        let start = &ball.motion;
        let carriers =
            (self.near(start, TOUCH)).filter(|piece| self.support(piece, start).is_some());
        let carrying: Selection = carriers.map(|piece| piece.index as u32).collect();
        match carrying[..] {
            [] => {}
            [only] if !self.law.is_asleep(self.site, ball) => {
                take(self.site.solids.piece(only as usize).solid, ball.support)
            }
            _ => {
                _ = self.carry(
                    self.fly(ball, start.t + SHORTEST_SLIDE),
                    start,
                    &carrying,
                    take,
                )
            }
        }
    }

    fn pieces(&self, selection: &Selection) -> impl Iterator<Item = Piece<'_>> {
        (selection.iter()).map(|&index| self.site.solids.piece(index as usize))
    }

    /// How long the ball goes on sliding, or rolling, on a `piece` that it lies on.
    fn steady_time(&self, piece: &Piece, normal: Vec3, motion: &Motion) -> f64 {
        let pressing = (self.site.environment.gravity * normal.z).max(0.0);
        let slip = motion.slip(normal, self.site.ball.radius).norm();
        let (left, rate) = if slip > GRIP {
            (
                slip,
                piece.material.friction * (1.0 + 1.0 / self.law.inertia),
            )
        } else {
            (motion.velocity.norm(), piece.material.rolling)
        };
        let longest = if normal == Vec3::z() {
            f64::INFINITY
        } else {
            FLIGHT_STEP
        };
        if left > GRIP {
            longest.min((left / (rate * pressing)).max(SHORTEST_SLIDE))
        } else {
            longest
        }
    }

    fn fly(&self, ball: &Member, until: f64) -> Leg {
        let (start, free_fall) = (&ball.motion, self.site.environment.free_fall());
        let dt = until - start.t;
        let mut leg = Leg::idle(ball, until);
        (leg.end.support, leg.end.is_on_level) = (Vec3::zeros(), false);
        if self.site.ball.aero.is_none() {
            let end = &mut leg.end.motion;
            end.position += (start.velocity + free_fall * (dt / 2.0)) * dt;
            end.velocity += free_fall * dt;
            return leg;
        }
        let mut trial = *start;
        for (weight, next_share) in [(1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)] {
            let load = self
                .site
                .ball
                .air_load(self.site.environment, &trial, Vec3::zeros());
            let acceleration = free_fall + load.force() / self.site.ball.mass;
            let spin_up = load.torque / self.site.moment(self.law.inertia);
            let (share, end) = (weight * dt / 6.0, &mut leg.end.motion);
            end.position += trial.velocity * share;
            end.velocity += acceleration * share;
            end.spin += spin_up * share;
            leg.book_air(&load, &trial, share);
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

    /// Lets the surfaces that the ball lay on at `start` act on a `leg` of free flight, and gives
    /// the solid and the force of each.
    fn carry(
        &self,
        mut leg: Leg,
        start: &Motion,
        carrying: &Selection,
        mut take: impl FnMut(usize, Vec3),
    ) -> Leg {
        let dt = leg.end.motion.t - start.t;
        let ball = &mut leg.end;
        for piece in self.pieces(carrying) {
            let free = ball.motion;
            let (gap, normal) = self.gap(&piece, &free);
            if gap >= 0.0 {
                continue;
            }
            let motion = &mut ball.motion;
            let push = (-free.velocity.dot(&normal)).max(0.0);
            let slip = start
                .slip(self.gap(&piece, start).1, self.site.ball.radius)
                .norm();
            let gripped = self
                .sphere()
                .carry(motion, normal, push, piece.material, slip);
            // The impulse stands for a force that acted all through the leg.
            let change = motion.velocity - free.velocity;
            motion.position += change * (dt / 2.0);
            motion.position -= normal * self.gap(&piece, motion).0;
            let force = change * (self.site.ball.mass / dt);
            ball.support += force;
            ball.is_on_level |= normal == Vec3::z();
            take(piece.solid, force);
            leg.contact_loss += self.energy(&free) - self.energy(motion);
            if normal.z > 0.0 {
                leg.rolls |= gripped
                    && (slip > GRIP || ball.sliding)
                    && motion.velocity.norm() > RESTING_SPEED;
                ball.sliding = !gripped;
            }
        }
        leg
    }
}
