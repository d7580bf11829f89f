//! The `rigid` ball: a sphere that flies, bounces, slides, rolls and stops.
//!
//! A leg is one Runge-Kutta step that ends where the ball meets a surface, or where it stops
//! sliding or rolling. A surface that carries the ball acts at the end of each leg, by the same
//! impulse law as a bounce.

mod flight;
mod impact;

use std::f64::consts::PI;

use super::crowd::{Crowd, Leg, Member, Solid};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::aero::AirLoad;
use crate::physics::contact::{Obstacle, Sphere};
use crate::physics::event::{EventKind, Log};

/// s. In air, Runge-Kutta is within a micrometre over a free kick at this step.
const STEP: f64 = 0.004;
/// s. Without air a leg is a parabola, which is exact at any step.
const VACUUM_STEP: f64 = 0.05;
/// A surface this near, m, is touched.
const TOUCH: f64 = 1e-6;
/// Slower than this toward or from a surface, m/s, the ball lies on it.
const RESTING_SPEED: f64 = 0.02;

/// What a rigid ball has beside its mass and radius.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rigid {
    /// The moment of inertia over mr²: 2/3 for a thin shell.
    pub inertia: f64,
    /// On a hard surface or another ball, at no speed.
    pub restitution: f64,
    /// What each m/s of normal speed takes off that.
    pub restitution_slope: f64,
    /// On another ball; `None` for that of polished balls, which falls with the slip.
    pub friction: Option<f64>,
}

type RigidBall<'a> = Crowd<'a, Rigid>;

impl Solid for RigidBall<'_> {
    fn inertia(&self) -> f64 {
        self.law.inertia
    }

    fn step_for(&self, balls: &[Member]) -> f64 {
        let environment = self.environment;
        if environment.aero.is_none() {
            // A carried ball falls freely through a leg before it is put back: by half a radius at most.
            return VACUUM_STEP.min((self.ball.radius / environment.gravity).sqrt());
        }
        // The air may stop a very light ball within a step.
        let fastest = balls
            .iter()
            .map(|ball| ball.motion.velocity.abs().sum())
            .fold(0.0, f64::max);
        let swept = environment.air.density
            * PI
            * self.ball.radius.powi(2)
            * (fastest + environment.wind.steady.abs().sum());
        STEP.min(0.3 * self.ball.mass / swept)
    }

    fn set_off(&self, ball: &mut Member, log: &mut Log) {
        if !self.is_asleep(ball) {
            self.bounce(ball, log);
        }
    }

    fn plan(&self, ball: &Member, until: f64) -> Leg {
        if self.is_asleep(ball) {
            let mut leg = Leg::idle(ball, until);
            leg.end.support = -self.environment.free_fall() * self.ball.mass;
            return leg;
        }
        self.leg_to_next_change(ball, until)
    }

    /// A pocketed ball is laid aside under the table, each at a depth of its own.
    fn arrive(&self, ball: &mut Member, log: &mut Log) {
        if ball.pocketed || self.depth_in_pocket(ball.motion.position) < -TOUCH {
            return;
        }
        log.record(EventKind::Pocket, ball.motion);
        let before = self.energy(&ball.motion);
        let place = ball
            .motion
            .position
            .xy()
            .push(-self.ball.radius * (3.0 + 2.0 * log.ball as f64));
        ball.motion = Motion {
            t: ball.motion.t,
            position: place,
            ..Motion::default()
        };
        (ball.pocketed, ball.support) = (true, Vec3::zeros());
        log.ledger.contact += before - self.energy(&ball.motion);
    }

    fn air_load(&self, ball: &Motion) -> AirLoad {
        self.environment.air_load(self.ball.radius, ball)
    }

    fn mutual_restitution(&self, approach: f64) -> f64 {
        self.law.restitution_at(approach)
    }

    fn part(&self, balls: [&mut Motion; 2], normal: Vec3, push: f64) {
        self.part_with_friction(balls, normal, push);
    }
}

impl RigidBall<'_> {
    /// At rest on level ground, with no air to move it.
    fn is_asleep(&self, ball: &Member) -> bool {
        let Motion { velocity, spin, .. } = ball.motion;
        self.environment.aero.is_none()
            && ball.support.z > 0.0
            && velocity.norm_squared() + spin.norm_squared() < 1e-20
    }

    fn depth_in_pocket(&self, centre: Vec3) -> f64 {
        let table = self.environment.venue.cue_table();
        table
            .and_then(|table| table.depth_in_pocket(centre, self.ball.radius))
            .unwrap_or(f64::NEG_INFINITY)
    }

    fn gap(&self, obstacle: &Obstacle, motion: &Motion) -> (f64, Vec3) {
        let (distance, normal) = obstacle.shape.distance(motion.position);
        (distance - self.ball.radius, normal)
    }

    /// The normal of `obstacle`, if the ball lies on it.
    fn support(&self, obstacle: &Obstacle, motion: &Motion) -> Option<Vec3> {
        let (gap, normal) = self.gap(obstacle, motion);
        (gap < TOUCH && motion.velocity.dot(&normal).abs() < RESTING_SPEED).then_some(normal)
    }

    fn sphere(&self) -> Sphere {
        Sphere {
            radius: self.ball.radius,
            inertia: self.law.inertia,
        }
    }
}
