//! Follows a soft ball's contact with one part of the venue, and reports it as a bounce.

use crate::Vec3;
use crate::physics::Motion;
use crate::physics::contact::{ForcePlate, Obstacle, Part};
use crate::physics::event::{Bounce, EventKind, Log, Squash};
use crate::physics::motion::along_surface;

/// A contact is over once the skin is this far off, m: a ringing skin may touch again.
pub const RELEASE_GAP: f64 = 1e-3;
/// A contact that begins slower than this, m/s, is no bounce: the ball lay there.
const LEAST_APPROACH: f64 = 0.15;
/// A contact this long, s, carries the ball, which may start to roll.
const CARRYING_TIME: f64 = 0.03;
/// A ball rolls while it slips by less than this share of its speed.
const ROLLING_SLIP: f64 = 0.03;

/// What one part did to the ball in one step.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// The piece that pushed hardest.
    pub obstacle: Obstacle,
    /// N·s
    pub impulse: Vec3,
    /// From the nearest node, m.
    pub gap: f64,
    /// The part's own velocity after the step.
    pub velocity: Vec3,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Touch {
    pub force: ForcePlate,
    /// m
    pub deformation: f64,
    open: Option<OpenContact>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct OpenContact {
    bounce: Bounce,
    squash: Squash,
    /// When the skin arrived.
    began: f64,
    /// The ball's height along the normal then.
    height: f64,
    /// The ball's velocity relative to the surface, before and after.
    arriving: Vec3,
    leaving: Vec3,
    /// The sum of each step's normal times its impulse. The normal turns as the ball wraps round a post.
    pressing: Vec3,
    /// At the last push.
    last: Motion,
    rolling: bool,
}

impl OpenContact {
    fn normal(&self) -> Vec3 {
        self.pressing.try_normalize(0.0).unwrap_or_default()
    }
}

impl Touch {
    /// Notes a step in which the ground carried the ball as a whole. That ends its last bounce.
    pub fn carry(&mut self, impulse: Vec3, dt: f64, log: &mut Log) {
        self.force.read(impulse, dt);
        self.report(0.0, log);
        (self.open, self.deformation) = (None, 0.0);
    }

    /// Notes a step from `before` to `after` in which the part pushed. The ball is `height`
    /// high along `normal`.
    pub fn press(&mut self, hit: &Hit, normal: Vec3, height: f64, before: &Motion, after: &Motion) {
        let dt = after.t - before.t;
        self.force.read(hit.impulse, dt);
        let contact = self.open.get_or_insert(OpenContact {
            bounce: Bounce {
                part: hit.obstacle.part,
                surface: hit.obstacle.material.name,
                velocity_in: before.velocity,
                restitution: 0.0,
                squash: None,
            },
            squash: Squash {
                position_in: after.position,
                ..Squash::default()
            },
            began: after.t,
            height,
            arriving: before.velocity - hit.velocity,
            leaving: Vec3::zeros(),
            pressing: Vec3::zeros(),
            last: *after,
            rolling: false,
        });
        self.deformation = (contact.height - height).max(0.0);
        contact.squash.deformation = contact.squash.deformation.max(self.deformation);
        contact.squash.peak_force = contact.squash.peak_force.max(self.force.0.dot(&normal));
        contact.pressing += normal * hit.impulse.dot(&normal).abs();
        (contact.last, contact.leaving) = (*after, after.velocity - hit.velocity);
    }

    /// Notes a step in which the part, `gap` away, did not push. True if a contact ended.
    pub fn rest(
        &mut self,
        gap: f64,
        before: &Motion,
        after: &Motion,
        striker_mass: f64,
        log: &mut Log,
    ) -> bool {
        self.force.read(Vec3::zeros(), after.t - before.t);
        self.deformation = 0.0;
        // A crumpling skin may lift off while the ball is still on its way down.
        let is_over = |contact: &OpenContact| {
            contact.leaving.dot(&contact.normal()) > 0.0 || after.t - contact.last.t > CARRYING_TIME
        };
        let ended = gap > RELEASE_GAP && self.open.as_ref().is_some_and(is_over);
        if ended {
            self.report(striker_mass, log);
            self.open = None;
        }
        ended
    }

    /// Records when a ball of `radius` that the surface carries stops sliding.
    pub fn watch_rolling(&mut self, radius: f64, log: &mut Log) {
        let Some(contact) = self.open.as_mut().filter(|contact| !contact.rolling) else {
            return;
        };
        let motion = &contact.last;
        let speed = along_surface(motion.velocity, contact.normal()).norm();
        let carried = motion.t - contact.began > CARRYING_TIME && speed > LEAST_APPROACH;
        if carried && motion.slip(contact.normal(), radius).norm() < ROLLING_SLIP * speed {
            contact.rolling = true;
            log.record(EventKind::Rolling, *motion);
        }
    }

    /// Records the open contact as it stands.
    pub fn report(&self, striker_mass: f64, log: &mut Log) {
        let Some(contact) = &self.open else { return };
        let approach = -contact.arriving.dot(&contact.normal());
        if approach < LEAST_APPROACH {
            return;
        }
        let squash = Squash {
            contact_time: contact.last.t - contact.began,
            peak_acceleration: (contact.bounce.part == Part::Striker)
                .then(|| contact.squash.peak_force / striker_mass),
            ..contact.squash
        };
        let restitution = (contact.leaving.dot(&contact.normal()) / approach).max(0.0);
        log.record(
            EventKind::Bounce(Bounce {
                restitution,
                squash: Some(squash),
                ..contact.bounce
            }),
            contact.last,
        );
    }
}
