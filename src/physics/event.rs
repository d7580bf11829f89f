//! What happened during a run.

use std::sync::Arc;

use serde::Serialize;

use super::contact::Part;
use super::ledger::Ledger;
use super::motion::{Motion, last_share};
use crate::Vec3;

/// A rise slower than this, m/s, is the skin or the net trembling, and has no apex.
const LEAST_RISE: f64 = 0.05;

/// A run lists no more events than this, and counts the rest.
pub const MAX_EVENTS: usize = 200_000;
/// Events are shared between copies of a run in lots of this many.
const LOT: usize = 128;

/// Something that happened to a ball.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Event {
    /// What it was.
    #[serde(flatten)]
    pub kind: EventKind,
    /// 0 is the launched ball.
    pub ball: usize,
    /// At the exact time; for a contact, as it ends.
    #[serde(flatten)]
    pub motion: Motion,
}

impl Event {
    /// The ball as the event began, but for its spin.
    pub fn arrival(&self) -> Motion {
        let EventKind::Bounce(bounce) = self.kind else {
            return self.motion;
        };
        let (t, position) = bounce
            .squash
            .map_or((self.motion.t, self.motion.position), |squash| {
                (self.motion.t - squash.contact_time, squash.position_in)
            });
        Motion {
            t,
            position,
            velocity: bounce.velocity_in,
            ..self.motion
        }
    }

    /// Whether the launched ball has reached the goal line, or hit something other than its striker.
    pub fn ends_flight(&self) -> bool {
        self.ball == 0
            && match self.kind {
                EventKind::Bounce(bounce) => bounce.part != Part::Striker,
                EventKind::Apex | EventKind::Rolling => false,
                _ => true,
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
    /// The centre crosses y = 0.
    GoalLine,
    /// A contact with the net.
    Net(NetHit),
    /// The ball has stopped sliding.
    Rolling,
    /// Two balls meet. Each has an event of its own.
    Ball {
        /// The ball that it hit.
        other: usize,
    },
    /// The ball drops into a pocket.
    Pocket,
}

impl EventKind {
    /// The `kind` of the summary.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bounce(_) => "bounce",
            Self::Apex => "apex",
            Self::GoalLine => "goal_line",
            Self::Net(_) => "net",
            Self::Rolling => "rolling",
            Self::Ball { .. } => "ball",
            Self::Pocket => "pocket",
        }
    }

    /// What was measured, in a line for people; empty if nothing was.
    pub fn details(&self) -> String {
        match self {
            Self::Bounce(Bounce {
                surface,
                restitution,
                squash,
                ..
            }) => {
                let soft = squash.map(
                    |Squash {
                         contact_time,
                         peak_force,
                         deformation,
                         peak_acceleration,
                         ..
                     }| {
                        let felt = peak_acceleration
                            .map(|peak| format!(", {peak:.0} m/s² on the {surface}"))
                            .unwrap_or_default();
                        format!(
                            ", {:.2} ms, {peak_force:.0} N, squashed {:.1} mm{felt}",
                            contact_time * 1e3,
                            deformation * 1e3
                        )
                    },
                );
                format!(
                    "{surface}: restitution {restitution:.3}{}",
                    soft.unwrap_or_default()
                )
            }
            Self::Net(NetHit {
                depth,
                peak_strain,
                peak_tension,
            }) => {
                format!(
                    "depth {depth:.3} m, strain {:.1}%, tension {peak_tension:.0} N",
                    peak_strain * 100.0
                )
            }
            Self::Ball { other } => format!("hit ball {other}"),
            Self::Apex | Self::GoalLine | Self::Rolling | Self::Pocket => String::new(),
        }
    }
}

/// A contact with something solid.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Bounce {
    /// What was hit.
    #[serde(skip)]
    pub part: Part,
    /// Its name.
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
    /// One that takes no time.
    pub(crate) fn instant(
        part: Part,
        surface: &'static str,
        velocity_in: Vec3,
        restitution: f64,
    ) -> Self {
        Self {
            part,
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
    /// Of a striker, m/s².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_acceleration: Option<f64>,
}

/// A contact with the net.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct NetHit {
    /// The centre's greatest y, m.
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
    has_goal_line: bool,
    /// For each ball.
    rising: Vec<bool>,
}

impl Log {
    pub fn new(has_goal_line: bool, balls: usize) -> Self {
        Self {
            ledger: Ledger::default(),
            ball: 0,
            unlisted: 0,
            lots: Vec::new(),
            latest: Vec::with_capacity(LOT),
            has_goal_line,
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

    /// Finds the apex and the goal line on a smooth piece of the ball's path.
    pub fn follow(&mut self, from: &Motion, to: &Motion) {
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
        let in_front = from.position.y < 0.0;
        // A ball that starts on the line has not crossed it.
        if self.has_goal_line
            && in_front != (to.position.y < 0.0)
            && from.position.y.abs() + from.t > 0.0
        {
            self.record(
                EventKind::GoalLine,
                moment(&|motion| (motion.position.y < 0.0) == in_front),
            );
        }
    }
}
