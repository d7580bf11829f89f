//! The `rigid` ball: a sphere that flies, bounces, slides, rolls and stops.
//!
//! A leg is one Runge-Kutta step that ends where the ball meets a surface, or where it stops
//! sliding or rolling. A surface that carries the ball acts at the end of each leg, by the same
//! impulse law as a bounce.

mod flight;
mod impact;

use std::f64::consts::PI;

use super::event_driven::{Law, Leg, Member};
use super::{Site, THIN_SHELL};
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::aero::AirLoad;
use crate::physics::contact::Sphere;
use crate::physics::error::{Result, not_negative, positive};
use crate::physics::event::Log;
use crate::physics::solid::{Material, Piece};
use crate::physics::tolerances::{FLIGHT_STEP, GRIP, RESTING_SPEED, TOUCH};

/// s. Without air a leg is a parabola, which is exact at any step.
const VACUUM_STEP: f64 = 0.05;

/// What a rigid ball has beside its mass and radius.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rigid {
    /// The moment of inertia over mr²: 2/3 for a thin shell.
    pub inertia: f64,
    /// On a hard surface or another ball, at no speed.
    pub restitution: f64,
    /// What each m/s of normal speed takes off that.
    pub restitution_slope: f64,
}

/// A rigid ball with all that its legs need.
pub(crate) struct RigidBall<'a> {
    law: &'a Rigid,
    site: &'a Site<'a>,
}

impl Rigid {
    /// A hollow ball with the same `restitution` at any speed.
    pub fn thin_shell(restitution: f64) -> Self {
        Self {
            inertia: THIN_SHELL,
            restitution,
            restitution_slope: 0.0,
        }
    }

    pub(crate) fn at<'a>(&'a self, site: &'a Site) -> RigidBall<'a> {
        RigidBall { law: self, site }
    }
}

impl Law for Rigid {
    fn check(&self) -> Result<()> {
        positive("a ball's inertia", &[self.inertia])?;
        let left = 1.0 - self.restitution;
        let shares = [self.restitution, left, self.restitution_slope];
        not_negative("a restitution, its slope, and what it lacks of 1", &shares)
    }

    fn inertia(&self) -> f64 {
        self.inertia
    }

    fn longest_step(&self, site: &Site, member: &Member, _: usize) -> f64 {
        let Site {
            ball, environment, ..
        } = site;
        if ball.aero.is_none() {
            // A carried ball falls freely through a leg before it is put back: by half a radius at most.
            return VACUUM_STEP.min((ball.radius / environment.gravity).sqrt());
        }
        // The air may stop a very light ball within a step.
        let speed = member.motion.velocity.abs().sum() + environment.wind.steady.abs().sum();
        let swept = environment.air.density * PI * ball.radius.powi(2) * speed;
        FLIGHT_STEP.min(0.3 * ball.mass / swept)
    }

    /// At rest on what carries it, with no air to move it.
    fn is_asleep(&self, site: &Site, ball: &Member) -> bool {
        let Motion { velocity, spin, .. } = ball.motion;
        site.ball.aero.is_none()
            && ball.support.z > 0.0
            && velocity.norm_squared() + spin.norm_squared() < 1e-20
    }

    fn set_off(&self, site: &Site, ball: &mut Member, log: &mut Log) {
        self.at(site).bounce(ball, log);
    }

    fn plan(&self, site: &Site, ball: &Member, until: f64) -> Leg {
        let outlook = self.at(site).look_round(&ball.motion, until);
        self.at(site).leg_to_next_change(ball, &outlook, until)
    }

    /// Most legs begin with no bounce, and then one look round will do.
    fn next_leg(&self, site: &Site, ball: &mut Member, until: f64, log: &mut Log) -> Leg {
        let outlook = self.at(site).look_round(&ball.motion, until);
        if !outlook.is_bounce_due {
            return self.at(site).leg_to_next_change(ball, &outlook, until);
        }
        self.set_off(site, ball, log);
        self.plan(site, ball, until)
    }

    fn air_load(&self, site: &Site, ball: &Member) -> AirLoad {
        site.ball
            .air_load(site.environment, &ball.motion, Vec3::zeros())
    }

    fn supports(&self, site: &Site, ball: &Member, take: &mut dyn FnMut(usize, Vec3)) {
        self.at(site).share_support(ball, take);
    }

    fn is_newtonian(&self) -> bool {
        true
    }

    fn restitution(&self, surface: Option<&Material>, approach: f64, speed: f64) -> f64 {
        match surface {
            Some(material) => self.restitution_on(material, approach, speed),
            None => self.restitution_at(approach),
        }
    }

    fn is_held_down(&self, site: &Site, ball: &Motion) -> bool {
        self.at(site).is_held_down(ball)
    }
}

impl<'a> RigidBall<'a> {
    /// The fixed pieces that may be within `margin` of the ball's surface.
    #[inline]
    fn near(&self, motion: &Motion, margin: f64) -> impl Iterator<Item = Piece<'a>> + use<'a> {
        (self.site.solids).near(motion.position, self.site.ball.radius + margin)
    }

    #[inline(always)]
    fn gap(&self, piece: &Piece, motion: &Motion) -> (f64, Vec3) {
        let (distance, normal) = piece.distance(motion.position);
        (distance - self.site.ball.radius, normal)
    }

    /// The normal of `piece`, if the ball lies on it.
    fn support(&self, piece: &Piece, motion: &Motion) -> Option<Vec3> {
        let (gap, normal) = self.gap(piece, motion);
        lies_on(gap, normal, motion).then_some(normal)
    }

    fn is_held_down(&self, motion: &Motion) -> bool {
        self.near(motion, TOUCH)
            .any(|piece| piece.material.holds && self.support(&piece, motion) == Some(Vec3::z()))
    }

    /// J
    fn energy(&self, motion: &Motion) -> f64 {
        self.site.sphere_energy(self.law.inertia, motion).total()
    }

    fn sphere(&self) -> Sphere {
        Sphere {
            radius: self.site.ball.radius,
            inertia: self.law.inertia,
        }
    }
}

fn lies_on(gap: f64, normal: Vec3, motion: &Motion) -> bool {
    gap < TOUCH && motion.velocity.dot(&normal).abs() < RESTING_SPEED
}

fn runs_into(gap: f64, normal: Vec3, motion: &Motion) -> bool {
    gap < TOUCH && -motion.velocity.dot(&normal) > GRIP
}
