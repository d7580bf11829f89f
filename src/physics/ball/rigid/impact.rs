//! A rigid ball's sudden contacts: with a surface, and with another ball.

use super::{RESTING_SPEED, Rigid, RigidBall, TOUCH};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::ball::crowd::Member;
use crate::physics::contact::{GRIP, Material, Obstacle};
use crate::physics::event::{Bounce, EventKind, Log};
use crate::physics::motion::along_surface;

/// A surface that yields gives way by this share of the radius, so the ball meets all of it that is so near.
const YIELD: f64 = 0.27;
/// At this normal speed, m/s, a glancing ball has half of a court's gain in restitution.
const HALF_GAIN_SPEED: f64 = 3.0;
/// That gain takes no restitution past this.
const MOST_GAINED: f64 = 0.95;

impl Rigid {
    /// Falls in a straight line with speed, until the rebound speed would start to fall too;
    /// from there the rebound speed holds.
    pub(super) fn restitution_at(&self, approach: f64) -> f64 {
        let fall = self.restitution_slope * approach;
        if fall <= self.restitution / 2.0 {
            self.restitution - fall
        } else {
            self.restitution.powi(2) / (4.0 * fall)
        }
    }

    fn restitution_on(&self, material: &Material, approach: f64, speed: f64) -> f64 {
        let own = self.restitution_at(approach);
        let glancing =
            (1.0 - (approach / speed).powi(2)) / (1.0 + (HALF_GAIN_SPEED / approach).powi(2));
        let gained = own * (material.liveliness + material.glancing_gain * glancing);
        material
            .restitution
            .unwrap_or(gained.min(own.max(MOST_GAINED)))
    }
}

impl RigidBall<'_> {
    /// Bounces off all that the ball is running into.
    pub(super) fn bounce(&self, ball: &mut Member, log: &mut Log) {
        let (motion, reach) = (&mut ball.motion, self.ball.radius + TOUCH);
        let centre = motion.position;
        for obstacle in self
            .environment
            .obstacles
            .iter()
            .filter(|obstacle| obstacle.shape.is_within(reach, centre))
        {
            let (gap, normal) = self.gap(obstacle, motion);
            let approach = -motion.velocity.dot(&normal);
            if gap >= TOUCH || approach <= GRIP {
                continue;
            }
            let before = self.energy(motion);
            if approach < RESTING_SPEED {
                // Too slow to bounce, it settles on the surface.
                self.sphere()
                    .press(motion, normal, approach, &obstacle.material);
            } else {
                let bounce;
                (bounce, ball.sliding) =
                    self.rebound(obstacle, self.shared_normal(obstacle, motion), motion);
                log.record(EventKind::Bounce(bounce), *motion);
            }
            log.ledger.contact += before - self.energy(motion);
        }
    }

    /// Bounces off one `obstacle`. Also returns whether the ball leaves it sliding.
    pub(crate) fn rebound(
        &self,
        obstacle: &Obstacle,
        normal: Vec3,
        motion: &mut Motion,
    ) -> (Bounce, bool) {
        let (material, velocity_in, is_held) =
            (&obstacle.material, motion.velocity, self.is_held(motion));
        let approach = -velocity_in.dot(&normal);
        let mut restitution = self
            .law
            .restitution_on(material, approach, velocity_in.norm());
        let push = (1.0 + restitution) * approach;
        let ploughed = 1.0
            - self
                .sphere()
                .kept_by_ploughing(motion, normal, push, material);
        motion.velocity -= along_surface(velocity_in, normal) * ploughed;
        motion.spin -= along_surface(motion.spin, normal) * ploughed;
        let unrubbed = motion.velocity;
        let grips = self.sphere().press(motion, normal, push, material);
        let lift = material.ramp * along_surface(motion.velocity - unrubbed, normal).norm();
        motion.velocity += normal * lift;
        restitution += lift / approach;
        if is_held {
            motion.velocity.z = 0.0;
            restitution =
                -motion.velocity.xy().dot(&normal.xy()) / velocity_in.xy().dot(&normal.xy());
        }
        (
            Bounce::instant(obstacle.part, material.name, velocity_in, restitution),
            !grips,
        )
    }

    /// The friction between the two is what throws an object ball off the line of centres.
    pub(super) fn part_with_friction(
        &self,
        [first, second]: [&mut Motion; 2],
        normal: Vec3,
        push: f64,
    ) {
        let (radius, inertia) = (self.ball.radius, self.law.inertia);
        let slip = first.slip(normal, radius) - second.slip(-normal, radius);
        // Alciatore's fit to Marlow's measurements.
        let polished = || 9.951e-3 + 0.108 * (-1.088 * slip.norm()).exp();
        let most = self.law.friction.unwrap_or_else(polished) * push;
        let friction = (-slip / (2.0 + 2.0 / inertia)).cap_magnitude(most);
        for (motion, sign) in [(first, 1.0), (second, -1.0)] {
            let is_held = self.is_held(motion);
            motion.velocity += (normal * push + friction) * sign;
            motion.spin -= normal.cross(&friction) / (inertia * radius);
            if is_held {
                motion.velocity.z = 0.0;
            }
        }
    }

    /// Whether it lies on cloth, which takes up the vertical part of a knock.
    fn is_held(&self, motion: &Motion) -> bool {
        let surface = self.environment.obstacles.first();
        surface.is_some_and(|surface| {
            surface.material.holds && self.support(surface, motion) == Some(Vec3::z())
        })
    }

    /// The mean normal of the pieces of one part that the ball runs into at once, such as two
    /// defenders. Taken one after the other they would throw it to one side.
    fn shared_normal(&self, touched: &Obstacle, motion: &Motion) -> Vec3 {
        let reach = if touched.material.bed.is_some() {
            YIELD * self.ball.radius
        } else {
            TOUCH
        };
        let pieces = self
            .environment
            .obstacles
            .iter()
            .filter(|piece| piece.part == touched.part && piece.material == touched.material);
        let weighted = |(gap, normal): (f64, Vec3)| {
            normal * ((reach - gap).max(0.0) * (-motion.velocity.dot(&normal)).max(0.0))
        };
        pieces
            .map(|piece| weighted(self.gap(piece, motion)))
            .sum::<Vec3>()
            .normalize()
    }
}
