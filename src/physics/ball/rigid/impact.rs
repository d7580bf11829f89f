//! A rigid ball's bounces off fixed solids.

use super::{Rigid, RigidBall, runs_into};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::ball::event_driven::Member;
use crate::physics::event::{Bounce, EventKind, Log};
use crate::physics::motion::along_surface;
use crate::physics::solid::{Material, Piece};
use crate::physics::tolerances::{RESTING_SPEED, TOUCH};

/// A surface that yields gives way by this share of the radius, so the ball meets all of it that is so near.
const YIELD: f64 = 0.27;
/// What is still closing after so many rounds of bounces waits for the next leg.
const MOST_ROUNDS: usize = 4;
/// At this normal speed, m/s, a glancing ball has half of a surface's gain in restitution.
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

    pub(in crate::physics::ball) fn restitution_on(
        &self,
        material: &Material,
        approach: f64,
        speed: f64,
    ) -> f64 {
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
        // In a corner, one side throws the ball at the other.
        for _ in 0..MOST_ROUNDS {
            if !self.bounce_once(ball, log) {
                break;
            }
        }
    }

    /// Takes each piece in turn. True if the ball ran into one while it touched another.
    fn bounce_once(&self, ball: &mut Member, log: &mut Log) -> bool {
        let (motion, mut touched, mut has_hit) = (&mut ball.motion, 0, false);
        for piece in self.near(motion, TOUCH) {
            let (gap, normal) = self.gap(&piece, motion);
            let approach = -motion.velocity.dot(&normal);
            touched += usize::from(gap < TOUCH);
            if !runs_into(gap, normal, motion) {
                continue;
            }
            has_hit = true;
            let before = self.energy(motion);
            if approach < RESTING_SPEED {
                // Too slow to bounce, it settles on the surface.
                self.sphere()
                    .press(motion, normal, approach, piece.material);
            } else {
                let bounce;
                (bounce, ball.sliding) =
                    self.rebound(&piece, self.shared_normal(&piece, motion), motion);
                log.record(EventKind::Bounce(bounce), *motion);
            }
            log.ledger.contact += before - self.energy(motion);
        }
        has_hit && touched > 1
    }

    /// Bounces off one `piece`. Also returns whether the ball leaves it sliding.
    #[inline]
    pub(crate) fn rebound(
        &self,
        piece: &Piece,
        normal: Vec3,
        motion: &mut Motion,
    ) -> (Bounce, bool) {
        let (material, velocity_in, is_held) =
            (piece.material, motion.velocity, self.is_held_down(motion));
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
            Bounce::instant(
                self.site.solids[piece.solid].name,
                material.name,
                velocity_in,
                restitution,
            ),
            !grips,
        )
    }

    /// The mean normal of the pieces of one solid that the ball runs into at once, such as two
    /// bodies side by side. Taken one after the other they would throw it to one side.
    fn shared_normal(&self, touched: &Piece, motion: &Motion) -> Vec3 {
        let reach = if touched.material.bed.is_some() {
            YIELD * self.site.ball.radius
        } else {
            TOUCH
        };
        let pieces = (self.near(motion, reach)).filter(|piece| piece.solid == touched.solid);
        let weighted = |(gap, normal): (f64, Vec3)| {
            normal * ((reach - gap).max(0.0) * (-motion.velocity.dot(&normal)).max(0.0))
        };
        pieces
            .map(|piece| weighted(self.gap(&piece, motion)))
            .sum::<Vec3>()
            .normalize()
    }
}
