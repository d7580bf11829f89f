//! Follows a soft ball's contact with one part of the venue, and reports it as a bounce.

use crate::Vec3;
use crate::physics::Motion;
use crate::physics::contact::{ForcePlate, Obstacle, Part};
use crate::physics::event::{Bounce, EventKind, Log, Squash};
use crate::physics::motion::along_surface;

/// A contact is over once the skin is this far off, m: a ringing skin may touch again.
pub const RELEASE_GAP: f64 = 1e-3;
/// A contact that begins slower than this, m/s, is no bounce: the ball lay there.
pub const LEAST_APPROACH: f64 = 0.15;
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
    /// The ball's motion relative to the surface before, and its velocity after.
    arriving: Motion,
    leaving: Vec3,
    /// The sum of each step's normal times its impulse. The normal turns as the ball wraps round a post.
    pressing: Vec3,
    /// The speed along the normal that other contacts have given the ball meanwhile, either way.
    jolts: f64,
    /// The same up to the last push.
    jolts_in_contact: f64,
    /// It began under a foot or a head, so it is a part of that blow and no bounce.
    is_under_striker: bool,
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
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The open contact's normal impulse so far, N·s, and the motion with which it began.
    pub fn landing(&self) -> Option<(f64, Motion)> {
        let contact = self.open.as_ref()?;
        Some((contact.pressing.norm(), contact.arriving))
    }

    /// Notes a `change` in the centre's velocity that another contact has made.
    pub fn note_jolt(&mut self, change: Vec3) {
        if let Some(contact) = &mut self.open {
            contact.jolts += change.dot(&contact.normal()).abs();
        }
    }

    /// Notes a step in which the ground carried the ball as a whole. That ends its last bounce.
    pub fn carry(&mut self, impulse: Vec3, dt: f64, log: &mut Log) {
        self.force.read(impulse, dt);
        self.report(0.0, log);
        (self.open, self.deformation) = (None, 0.0);
    }

    /// Notes a step from `before` to `after` in which the part pushed. The ball is `height`
    /// high along `normal`.
    pub fn press(
        &mut self,
        hit: &Hit,
        normal: Vec3,
        height: f64,
        is_being_struck: bool,
        before: &Motion,
        after: &Motion,
    ) {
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
            arriving: Motion {
                velocity: before.velocity - hit.velocity,
                ..*before
            },
            leaving: Vec3::zeros(),
            pressing: Vec3::zeros(),
            jolts: 0.0,
            jolts_in_contact: 0.0,
            is_under_striker: is_being_struck,
            last: *after,
            rolling: false,
        });
        self.deformation = (contact.height - height).max(0.0);
        contact.squash.deformation = contact.squash.deformation.max(self.deformation);
        contact.squash.peak_force = contact.squash.peak_force.max(self.force.0.dot(&normal));
        contact.jolts_in_contact = contact.jolts;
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
        let approach = -contact.arriving.velocity.dot(&contact.normal());
        if approach < LEAST_APPROACH || contact.is_under_striker {
            return;
        }
        let squash = Squash {
            contact_time: contact.last.t - contact.began,
            peak_acceleration: (contact.bounce.part == Part::Striker)
                .then(|| contact.squash.peak_force / striker_mass),
            ..contact.squash
        };
        // Speed that came from another contact counts as brought in, and not as this one's doing.
        let brought = approach + contact.jolts_in_contact;
        let restitution = (contact.leaving.dot(&contact.normal()) / brought).max(0.0);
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
