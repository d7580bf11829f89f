//! What happened during a run.

mod log;

use serde::Serialize;

use super::{Motion, Name};
use crate::Vec3;
pub(crate) use log::Log;

/// A run lists no more events than this, and counts the rest.
pub const MAX_EVENTS: usize = 200_000;

/// One side of a contact, by its place in its list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Party {
    /// A solid.
    Solid(usize),
    /// A net.
    Net(usize),
    /// A ball.
    Ball(usize),
}

/// Something that happened to a ball.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Event {
    /// What it was.
    #[serde(flatten)]
    pub kind: EventKind,
    /// Its place in the list of balls.
    pub ball: usize,
    /// At the exact time; for a contact, as it ends.
    #[serde(flatten)]
    pub motion: Motion,
}

impl Event {
    /// The ball as the event began, but for its spin.
    pub fn arrival(&self) -> Motion {
        let began = |squash: Squash| Motion {
            t: self.motion.t - squash.contact_time,
            position: squash.position_in,
            velocity: squash.velocity_in,
            ..self.motion
        };
        match &self.kind {
            EventKind::Bounce(bounce) => Motion {
                velocity: bounce.velocity_in,
                ..bounce.squash.map_or(self.motion, began)
            },
            EventKind::Ball { squash, .. } => squash.map_or(self.motion, began),
            EventKind::Net(hit) => hit.arrival,
            _ => self.motion,
        }
    }
}

/// The kinds of [`Event`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum EventKind {
    /// A contact with something solid.
    Bounce(Bounce),
    /// The top of a rise.
    Apex,
    /// A contact with a net.
    Net(NetHit),
    /// The ball has stopped sliding.
    Rolling,
    /// Two balls meet. Each has an event of its own.
    Ball {
        /// The ball that it hit.
        other: usize,
        /// The ratio of their speeds along the line of centres.
        restitution: f64,
        /// If either is soft.
        #[serde(flatten)]
        squash: Option<Squash>,
    },
    /// The centre crosses a [`Gate`](super::Gate), or enters a [`Sink`](super::Sink).
    #[serde(untagged)]
    Sensor {
        /// The sensor's name.
        kind: &'static str,
    },
}

impl EventKind {
    /// The `kind` of the summary.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bounce(_) => "bounce",
            Self::Apex => "apex",
            Self::Net(_) => "net",
            Self::Rolling => "rolling",
            Self::Ball { .. } => "ball",
            Self::Sensor { kind } => kind,
        }
    }

    /// What was measured, in a line for people; empty if nothing was.
    pub fn details(&self) -> String {
        let soft = |squash: &Option<Squash>| squash.map(Squash::details).unwrap_or_default();
        match self {
            Self::Bounce(bounce) => format!(
                "{}: restitution {:.3}{}",
                bounce.label(),
                bounce.restitution,
                soft(&bounce.squash)
            ),
            Self::Net(hit) => format!(
                "{}: depth {:.3} m, strain {:.1}%, tension {:.0} N",
                hit.net,
                hit.depth,
                hit.peak_strain * 100.0,
                hit.peak_tension
            ),
            Self::Ball {
                other,
                restitution,
                squash,
            } => format!(
                "hit ball {other}: restitution {restitution:.3}{}",
                soft(squash)
            ),
            Self::Apex | Self::Rolling | Self::Sensor { .. } => String::new(),
        }
    }
}

/// A contact with something solid.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Bounce {
    /// What was hit.
    pub solid: Name,
    /// The name of its material.
    pub surface: &'static str,
    /// m/s, as the contact began.
    pub velocity_in: Vec3,
    /// The ratio of the centre's normal speeds, relative to the surface.
    pub restitution: f64,
    /// For a soft ball.
    #[serde(flatten)]
    pub squash: Option<Squash>,
}

impl Bounce {
    /// What was hit and what that is made of, for people.
    fn label(&self) -> String {
        match (&*self.solid, self.surface) {
            (solid, surface) if solid == surface => solid.into(),
            (solid, surface) => format!("{solid} ({surface})"),
        }
    }

    /// One that takes no time.
    pub fn instant(
        solid: Name,
        surface: &'static str,
        velocity_in: Vec3,
        restitution: f64,
    ) -> Self {
        Self {
            solid,
            surface,
            velocity_in,
            restitution,
            squash: None,
        }
    }
}

/// What a force plate and a camera record of a soft ball's bounce.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Squash {
    /// s
    pub contact_time: f64,
    /// Along the normal, N.
    pub peak_force: f64,
    /// The greatest loss of height along the normal, m.
    pub deformation: f64,
    /// The centre as the contact began, m.
    #[serde(skip)]
    pub position_in: Vec3,
    /// Its velocity then, m/s.
    #[serde(skip)]
    pub velocity_in: Vec3,
    /// Of a free solid, m/s².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_acceleration: Option<f64>,
    /// Of a free solid, rad/s².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_angular_acceleration: Option<f64>,
}

impl Squash {
    fn details(self) -> String {
        let felt = self.peak_acceleration.zip(self.peak_angular_acceleration);
        let felt = felt
            .map(|(peak, turning)| format!(", and it felt {peak:.0} m/s² and {turning:.0} rad/s²"));
        format!(
            ", {:.2} ms, {:.0} N, squashed {:.1} mm{}",
            self.contact_time * 1e3,
            self.peak_force,
            self.deformation * 1e3,
            felt.unwrap_or_default()
        )
    }
}

/// A contact with a net.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct NetHit {
    /// Which.
    pub net: Name,
    /// When the twine first pushed, s.
    pub start: f64,
    /// The ball then.
    #[serde(skip)]
    pub arrival: Motion,
    /// How far the centre went past a cage's mouth, or through a panel's plane, m.
    pub depth: f64,
    /// The greatest stretch of any strand, over its length.
    pub peak_strain: f64,
    /// The greatest tension of any strand, N.
    pub peak_tension: f64,
}
