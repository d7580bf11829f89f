//! Follows a soft ball's contact with one solid or ball, and reports it as an event.

use crate::Vec3;
use crate::physics::event::{Bounce, EventKind, Log, Squash};
use crate::physics::motion::along_surface;
use crate::physics::solid::Solids;
use crate::physics::{ForcePlate, Motion, Party};

/// A contact is over once the skin is this far off, m: a ringing skin may touch again.
pub const RELEASE_GAP: f64 = 1e-3;
/// A contact that begins slower than this, m/s, is no bounce: the ball lay there.
const LEAST_APPROACH: f64 = 0.15;
/// A contact this long, s, carries the ball, which may start to roll.
const CARRYING_TIME: f64 = 0.03;
/// A ball rolls while it slips by less than this share of its speed.
const ROLLING_SLIP: f64 = 0.03;

/// What one party did to the ball in one step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub with: Party,
    /// From its nearest point to the ball's centre in the middle of the step: how far, m, and which way.
    pub distance: f64,
    pub normal: Vec3,
    /// Whether the skin lies flat on it.
    pub is_flat: bool,
    /// N·s
    pub impulse: Vec3,
    /// From the nearest node, m.
    pub gap: f64,
    /// After the step: of a ball's centre, or of a solid's nearest point.
    pub other: Motion,
    /// Whether it is a ball that keeps no contacts of its own.
    pub is_whole_ball: bool,
    /// A free solid's acceleration and angular acceleration.
    pub felt: Option<[f64; 2]>,
}

impl Hit {
    /// One that has not pushed yet, and stands still.
    pub fn new(with: Party, (distance, normal): (f64, Vec3), is_flat: bool) -> Self {
        Self {
            with,
            distance,
            normal,
            is_flat,
            impulse: Vec3::zeros(),
            gap: f64::INFINITY,
            other: Motion::default(),
            is_whole_ball: false,
            felt: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Touch {
    pub with: Party,
    pub force: ForcePlate,
    /// The time constant of that, s.
    reading_time: f64,
    /// m
    pub deformation: f64,
    open: Option<OpenContact>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct OpenContact {
    /// On a solid.
    bounce: Option<Bounce>,
    /// At the first push and the last, of a ball that needs this contact's event too.
    whole_ball: Option<[Motion; 2]>,
    squash: Squash,
    /// When the skin arrived.
    began: f64,
    /// The ball's height along the normal then.
    height: f64,
    /// Its centre's distance then.
    distance: f64,
    /// The ball's motion relative to the surface before, and its velocity after.
    arriving: Motion,
    leaving: Vec3,
    /// The sum of each step's normal times its impulse. The normal turns as the ball wraps round a post.
    pressing: Vec3,
    /// The speed along the normal that other contacts have given the ball meanwhile, either way.
    jolts: f64,
    /// The same up to the last push.
    jolts_in_contact: f64,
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
    pub fn new(with: Party, reading_time: f64) -> Self {
        Self {
            with,
            reading_time,
            force: ForcePlate::default(),
            deformation: 0.0,
            open: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether it is over, and its force has died away.
    pub fn is_spent(&self) -> bool {
        self.open.is_none() && self.force.0 == Vec3::zeros()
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
        self.force.read_over(self.reading_time, impulse, dt);
        self.report(log);
        (self.open, self.deformation) = (None, 0.0);
    }

    /// Notes a step from `before` to `after` in which the party pushed. The ball is `height`
    /// high along the normal.
    pub fn press(
        &mut self,
        hit: &Hit,
        solids: &Solids,
        height: f64,
        before: &Motion,
        after: &Motion,
    ) {
        let (normal, dt) = (hit.normal, after.t - before.t);
        self.force.read_over(self.reading_time, hit.impulse, dt);
        let contact = self.open.get_or_insert_with(|| OpenContact {
            bounce: match hit.with {
                Party::Solid(solid) => Some(&solids[solid]),
                _ => None,
            }
            .map(|solid| Bounce::instant(solid.name, solid.material.name, before.velocity, 0.0)),
            whole_ball: None,
            squash: Squash {
                position_in: after.position,
                velocity_in: before.velocity,
                ..Squash::default()
            },
            began: after.t,
            height,
            distance: hit.distance,
            arriving: Motion {
                velocity: before.velocity - hit.other.velocity,
                ..*before
            },
            leaving: Vec3::zeros(),
            pressing: Vec3::zeros(),
            jolts: 0.0,
            jolts_in_contact: 0.0,
            last: *after,
            rolling: false,
        });
        self.deformation = (contact.height - height).max(0.0);
        contact.squash.deformation = contact.squash.deformation.max(self.deformation);
        contact.squash.peak_force = contact.squash.peak_force.max(self.force.0.dot(&normal));
        if let Some([linear, angular]) = hit.felt {
            let squash = &mut contact.squash;
            for (peak, now) in [
                (&mut squash.peak_acceleration, linear),
                (&mut squash.peak_angular_acceleration, angular),
            ] {
                *peak = Some(now.max(peak.unwrap_or(0.0)));
            }
        }
        let first = contact.whole_ball.map_or(hit.other, |[first, _]| first);
        contact.whole_ball = hit.is_whole_ball.then_some([first, hit.other]);
        contact.jolts_in_contact = contact.jolts;
        contact.pressing += normal * hit.impulse.dot(&normal).abs();
        (contact.last, contact.leaving) = (*after, after.velocity - hit.other.velocity);
    }

    /// Notes a step of `dt`, up to the time `t`, in which the party did not push. It may be `near`.
    pub fn rest(&mut self, near: Option<Hit>, t: f64, dt: f64, log: &mut Log) {
        self.force.read_over(self.reading_time, Vec3::zeros(), dt);
        let (gap, distance) =
            near.map_or((f64::INFINITY, f64::INFINITY), |it| (it.gap, it.distance));
        // A crumpled skin may lift off long before the ball is back where it landed.
        let is_over = |contact: &OpenContact| {
            let is_back = distance > contact.distance - RELEASE_GAP;
            (is_back && contact.leaving.dot(&contact.normal()) > 0.0)
                || t - contact.last.t > CARRYING_TIME
        };
        if self.open.as_ref().is_none_or(is_over) {
            self.deformation = 0.0;
            if gap > RELEASE_GAP {
                self.report(log);
                self.open = None;
            }
        }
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
    pub fn report(&self, log: &mut Log) {
        let Some(contact) = &self.open else { return };
        let approach = -contact.arriving.velocity.dot(&contact.normal());
        if approach < LEAST_APPROACH {
            return;
        }
        let own = Squash {
            contact_time: contact.last.t - contact.began,
            ..contact.squash
        };
        let squash = Some(own);
        // Speed that came from another contact counts as brought in, and not as this one's doing.
        let brought = approach + contact.jolts_in_contact;
        let restitution = (contact.leaving.dot(&contact.normal()) / brought).max(0.0);
        let kind = match (self.with, contact.bounce, contact.whole_ball) {
            (Party::Ball(other), _, Some([first, last])) => {
                let both = [(log.ball, contact.last), (other, last)];
                let others = Squash {
                    position_in: first.position,
                    velocity_in: first.velocity,
                    ..own
                };
                return log.record_meeting(both, restitution, Some([own, others]));
            }
            (Party::Ball(other), ..) => EventKind::Ball {
                other,
                restitution,
                squash,
            },
            (_, Some(bounce), _) => EventKind::Bounce(Bounce {
                restitution,
                squash,
                ..bounce
            }),
            _ => return,
        };
        log.record(kind, contact.last);
    }
}
