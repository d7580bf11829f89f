//! What happened during a run.

use serde::Serialize;

use super::contact::Part;
use super::ledger::Ledger;
use super::motion::{Motion, last_share};
use crate::Vec3;

/// A rise slower than this, m/s, is the skin or the net trembling, and has no apex.
const LEAST_RISE: f64 = 0.05;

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
            Self::Apex | Self::GoalLine | Self::Rolling => String::new(),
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

/// What a force plate and a camera record of a soft ball's bounce.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Squash {
    /// s
    pub contact_time: f64,
    /// Along the normal, N.
    pub peak_force: f64,
    /// The greatest loss of height along the normal, m.
    pub deformation: f64,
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
    pub events: Vec<Event>,
    pub ledger: Ledger,
    has_goal_line: bool,
    rising: bool,
}

impl Log {
    pub fn new(has_goal_line: bool) -> Self {
        Self {
            events: Vec::with_capacity(256),
            ledger: Ledger::default(),
            has_goal_line,
            rising: false,
        }
    }

    /// A contact is known to be over only some time after its end, hence the search.
    pub fn record(&mut self, kind: EventKind, motion: Motion) {
        let place = self
            .events
            .partition_point(|event| event.motion.t <= motion.t);
        self.events.insert(
            place,
            Event {
                kind,
                ball: 0,
                motion,
            },
        );
    }

    /// Something is pushing the ball, so the top of this rise is a bump and no apex.
    pub fn note_push(&mut self) {
        self.rising = false;
    }

    /// Finds the apex and the goal line on a smooth piece of the ball's path.
    pub fn follow(&mut self, from: &Motion, to: &Motion) {
        if to.t <= from.t {
            return;
        }
        let moment = |still: &dyn Fn(&Motion) -> bool| {
            from.toward(to, last_share(|share| still(&from.toward(to, share))))
        };
        self.rising |= from.velocity.z > LEAST_RISE;
        if self.rising && to.velocity.z <= 0.0 {
            self.rising = false;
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
