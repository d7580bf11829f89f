//! What happened during a run.

use std::sync::Arc;

use serde::Serialize;

use super::Name;
use super::environment::Gate;
use super::ledger::Ledger;
use super::motion::{Motion, last_share};
use crate::Vec3;

/// A rise slower than this, m/s, is the skin or the net trembling, and has no apex.
const LEAST_RISE: f64 = 0.05;

/// A run lists no more events than this, and counts the rest.
pub const MAX_EVENTS: usize = 200_000;
/// Events are shared between copies of a run in lots of this many.
const LOT: usize = 128;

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
    /// The centre crosses a [`Gate`], or enters a [`Sink`](super::Sink).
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

/// The events so far, and where the energy went.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Log {
    pub ledger: Ledger,
    /// The ball that is being reported on.
    pub ball: usize,
    /// Past [`MAX_EVENTS`].
    pub unlisted: u64,
    /// Looking between two steps copies the log, so all but the latest events are shared.
    lots: Vec<Arc<[Event]>>,
    latest: Vec<Event>,
    /// For each ball.
    rising: Vec<bool>,
}

impl Log {
    pub fn new(balls: usize) -> Self {
        Self {
            ledger: Ledger::default(),
            ball: 0,
            unlisted: 0,
            lots: Vec::new(),
            latest: Vec::with_capacity(LOT),
            rising: vec![false; balls],
        }
    }

    pub fn record(&mut self, kind: EventKind, motion: Motion) {
        if self.lots.len() * LOT + self.latest.len() >= MAX_EVENTS {
            self.unlisted += 1;
            return;
        }
        if self.latest.len() == LOT {
            self.lots.push(self.latest.drain(..).collect());
        }
        self.latest.push(Event {
            kind,
            ball: self.ball,
            motion,
        });
    }

    /// Gives each of two balls, with its motion, the event of their meeting.
    pub fn record_meeting(
        &mut self,
        [first, second]: [(usize, Motion); 2],
        restitution: f64,
        squashes: Option<[Squash; 2]>,
    ) {
        let current = self.ball;
        for ((ball, motion), other, side) in [(first, second.0, 0), (second, first.0, 1)] {
            self.ball = ball;
            let kind = EventKind::Ball {
                other,
                restitution,
                squash: squashes.map(|both| both[side]),
            };
            self.record(kind, motion);
        }
        self.ball = current;
    }

    /// Removes all events, and returns them.
    pub fn take(&mut self) -> Vec<Event> {
        let events = self.events().cloned().collect();
        self.lots.clear();
        self.latest.clear();
        events
    }

    /// In the order of recording. A contact is known to be over only some time after its end.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.lots
            .iter()
            .flat_map(|lot| lot.iter())
            .chain(&self.latest)
    }

    /// Something is pushing the ball, so the top of this rise is a bump and no apex.
    pub fn note_push(&mut self) {
        self.rising[self.ball] = false;
    }

    /// Finds the apex and the crossings of `gates` on a smooth piece of the ball's path.
    pub fn follow(&mut self, gates: &[Gate], from: &Motion, to: &Motion) {
        if to.t <= from.t {
            return;
        }
        let moment = |still: &dyn Fn(&Motion) -> bool| {
            from.toward(to, last_share(|share| still(&from.toward(to, share))))
        };
        let rising = &mut self.rising[self.ball];
        *rising |= from.velocity.z > LEAST_RISE;
        if *rising && to.velocity.z <= 0.0 {
            *rising = false;
            self.record(EventKind::Apex, moment(&|motion| motion.velocity.z > 0.0));
        }
        for gate in gates {
            let is_short = |motion: &Motion| gate.passed_by(motion.position) < 0.0;
            // A ball that starts in a gate has not crossed it.
            if is_short(from) != is_short(to) && gate.passed_by(from.position).abs() + from.t > 0.0
            {
                let crossing = moment(&|motion| is_short(motion) == is_short(from));
                self.record(EventKind::Sensor { kind: gate.name }, crossing);
            }
        }
    }
}
