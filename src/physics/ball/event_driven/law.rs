//! What a model of a ball that keeps its shape has to give, and what follows from that.

use nalgebra::{Matrix3, UnitQuaternion};

use super::{Leg, Member, Regime};
use crate::Vec3;
use crate::physics::aero::AirLoad;
use crate::physics::ball::{Dent, Proxy, ProxyPush, Readings, Site};
use crate::physics::contact::Body;
use crate::physics::error::Result;
use crate::physics::event::Log;
use crate::physics::solid::Material;
use crate::physics::tolerances::TOUCH;
use crate::physics::{Energy, EventKind, Motion, Party};

/// How the balls of one model move.
pub trait Law {
    /// Whether its constants mean anything.
    fn check(&self) -> Result<()>;

    /// The moment of inertia over mr².
    fn inertia(&self) -> f64;

    /// In the world's axes, 1/(kg·m²).
    fn inverse_inertia(&self, site: &Site, _ball: &Member) -> Matrix3<f64> {
        Matrix3::identity() / site.moment(self.inertia())
    }

    /// Of its motion, its spin and its height.
    fn energy(&self, site: &Site, ball: &Member) -> Energy {
        site.sphere_energy(self.inertia(), &ball.motion)
    }

    /// For one of `count` balls, s.
    fn longest_step(&self, site: &Site, ball: &Member, count: usize) -> f64;

    /// Whether it stays as it is until something hits it.
    fn is_asleep(&self, _site: &Site, _ball: &Member) -> bool {
        false
    }

    /// Makes the sudden changes that are due before a leg: bounces, mostly.
    fn set_off(&self, site: &Site, ball: &mut Member, log: &mut Log);

    /// The next leg, which ends by `until`.
    fn plan(&self, site: &Site, ball: &Member, until: f64) -> Leg;

    /// Both of those.
    fn next_leg(&self, site: &Site, ball: &mut Member, until: f64, log: &mut Log) -> Leg {
        self.set_off(site, ball, log);
        self.plan(site, ball, until)
    }

    /// Makes the sudden changes that are due after a leg.
    fn arrive(&self, _site: &Site, _ball: &mut Member, _log: &mut Log) {}

    fn air_load(&self, _site: &Site, _ball: &Member) -> AirLoad {
        AirLoad::default()
    }

    /// Gives each solid that carries the ball, with its force, N.
    fn supports(&self, _site: &Site, _ball: &Member, _take: &mut dyn FnMut(usize, Vec3)) {}

    /// Whether it follows Newton's laws, and so can lean on a ball, a skin or a moving solid.
    fn is_newtonian(&self) -> bool {
        false
    }

    /// On a `surface`, or on a ball like it, at these speeds along the normal and in all.
    fn restitution(&self, _surface: Option<&Material>, _approach: f64, _speed: f64) -> f64 {
        1.0
    }

    /// The least speed at which it leaves a ball that is pressed on it by `_pressing` m/s².
    fn least_parting_speed(&self, _pressing: f64) -> f64 {
        0.0
    }

    /// Whether what it lies on takes up the vertical part of a knock.
    fn is_held_down(&self, _site: &Site, _ball: &Motion) -> bool {
        false
    }
}

/// A ball that keeps its shape, with its law.
#[derive(Clone, Copy)]
pub struct Whole<'a> {
    pub site: Site<'a>,
    pub law: &'a dyn Law,
}

impl Site<'_> {
    /// Of a sphere with this `inertia` over mr², J.
    pub(in crate::physics::ball) fn sphere_energy(&self, inertia: f64, motion: &Motion) -> Energy {
        Energy {
            spin: 0.5 * self.moment(inertia) * motion.spin.norm_squared(),
            ..self.energy_of_centre(motion)
        }
    }

    /// kg·m²
    pub(in crate::physics::ball) fn moment(&self, inertia: f64) -> f64 {
        inertia * self.ball.mass * self.ball.radius.powi(2)
    }
}

impl Whole<'_> {
    /// kg·m²
    pub fn moment_of_inertia(&self) -> f64 {
        self.site.moment(self.law.inertia())
    }

    /// J
    pub fn energy(&self, motion: &Motion) -> f64 {
        self.site.sphere_energy(self.law.inertia(), motion).total()
    }

    pub fn readings(&self, ball: &Member) -> Readings {
        Readings {
            energy: self.law.energy(&self.site, ball),
            air: self.law.air_load(&self.site, ball),
            skin: None,
        }
    }

    /// As the contact solver takes it.
    pub fn body(&self, ball: &Member) -> Body {
        Body {
            party: Party::Ball(ball.index),
            motion: ball.motion,
            inverse_mass: 1.0 / self.site.ball.mass,
            inverse_inertia: self.law.inverse_inertia(&self.site, ball),
        }
    }

    /// On an `other` ball: the geometric mean of what each has on its own kind. Assumed.
    pub fn restitution_on(&self, other: &Self, approach: f64) -> f64 {
        let [ours, theirs] =
            [self, other].map(|ball| ball.law.restitution(None, approach, approach));
        (ours * theirs).sqrt()
    }

    pub fn proxy(&self, ball: &Member) -> Proxy {
        let inverse_inertia = self.body(ball).inverse_inertia;
        Proxy::new(
            self.site.ball,
            &ball.motion,
            inverse_inertia,
            Dent::default(),
        )
    }

    /// Returns the work done on the ball.
    pub fn receive(&self, ball: &mut Member, push: &ProxyPush) -> f64 {
        let before = self.law.energy(&self.site, ball).total();
        ball.motion.velocity += push.impulse / self.site.ball.mass;
        ball.motion.spin += self.law.inverse_inertia(&self.site, ball) * push.twist;
        self.law.energy(&self.site, ball).total() - before
    }

    /// Whether its legs take it nowhere.
    #[inline]
    pub(super) fn stands_by(&self, ball: &Member) -> bool {
        ball.regime != Regime::Legs || self.law.is_asleep(&self.site, ball)
    }

    #[inline]
    pub(super) fn next_leg(&self, ball: &mut Member, until: f64, log: &mut Log) -> Leg {
        if self.stands_by(ball) || ball.motion.t >= until {
            return Leg::idle(ball, until);
        }
        log.ball = ball.index;
        self.law.next_leg(&self.site, ball, until, log)
    }

    /// Takes the ball to the end of a `leg`.
    #[inline]
    pub fn travel(&self, ball: &mut Member, leg: &Leg, log: &mut Log) {
        let (start, end) = (ball.motion, leg.end.motion);
        *ball = leg.end;
        let turn = (start.spin + end.spin) * ((end.t - start.t) / 2.0);
        if !leg.has_turned && turn != Vec3::zeros() {
            ball.orientation = UnitQuaternion::new(turn) * ball.orientation;
        }
        log.ball = ball.index;
        log.ledger.air += leg.air_loss;
        log.ledger.contact += leg.contact_loss;
        log.ledger.outside_work += leg.outside_work;
        log.follow(&self.site.environment.gates, &start, &end);
        if leg.rolls {
            log.record(EventKind::Rolling, end);
        }
        self.law.arrive(&self.site, ball, log);
        if start.position != end.position
            && let Some(kind) = self.site.sink_at(end.position, TOUCH)
        {
            log.record(EventKind::Sensor { kind }, end);
            let before = self.law.energy(&self.site, ball).total();
            ball.motion = self.site.laid_aside(ball.index, &end);
            (ball.regime, ball.support) = (Regime::Sunk, Vec3::zeros());
            log.ledger.contact += before - self.energy(&ball.motion);
        }
    }
}
