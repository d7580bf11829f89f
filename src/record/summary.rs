//! What a run came to.

use serde::Serialize;

use crate::physics::venue::Outcome;
use crate::physics::{Bounce, Event, EventKind, Model, Motion, NetHit, State};
use crate::{Result, Scene, Simulation, Vec3};

/// The outcome, the events and the end of a run.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Summary {
    /// `None` where there is no goal or court, and on a court until the ball lands.
    pub outcome: Option<Outcome>,
    /// kg/m³
    pub air_density: f64,
    /// How far to the right of its launch line the ball first crossed the goal line, m.
    pub bend: Option<f64>,
    /// The least gap between the ball and the wall, m.
    pub wall_clearance: Option<f64>,
    /// Until the ball first crosses the goal line or hits something, s.
    pub flight_time: Option<f64>,
    /// By how much the energy ledger fails to close, J.
    pub ledger_error: f64,
    /// In time order.
    pub events: Vec<Event>,
    /// How many more there were, past [`MAX_EVENTS`](crate::physics::MAX_EVENTS).
    #[serde(skip_serializing_if = "is_zero")]
    pub unlisted_events: u64,
    /// The balls as the run ends.
    pub end: End,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The balls as a run ends. It reads as the launched ball's motion.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct End {
    /// Of the launched ball.
    #[serde(flatten)]
    pub motion: Motion,
    /// Of the other balls.
    pub others: Vec<Motion>,
}

impl std::ops::Deref for End {
    type Target = Motion;

    fn deref(&self) -> &Motion {
        &self.motion
    }
}

impl Summary {
    /// Runs `scene` without keeping its frames.
    ///
    /// # Errors
    /// As [`Simulation::new`] and [`Simulation::step`].
    pub fn of(scene: &Scene) -> Result<Self> {
        Simulation::new(scene)?.finish()
    }

    pub(crate) fn new(model: &Model, state: &State) -> Self {
        let events = state.events();
        let crossing = events
            .iter()
            .find(|event| event.kind == EventKind::GoalLine);
        let right = model.launch.velocity.cross(&Vec3::z()).try_normalize(1e-6);
        Self {
            outcome: model.outcome(state, &events),
            air_density: model.environment.air.density,
            bend: crossing.zip(right).map(|(crossing, right)| {
                (crossing.motion.position - model.launch.position).dot(&right)
            }),
            ledger_error: model.frame(state).ledger_error,
            wall_clearance: state.wall_clearance(),
            flight_time: events
                .iter()
                .find(|event| event.ends_flight())
                .map(|event| event.arrival().t),
            unlisted_events: state.unlisted_events(),
            end: End {
                motion: *state.motion(),
                others: state.others().copied().collect(),
            },
            events,
        }
    }

    /// The launched ball's motion at each event of the `kind` that [`EventKind::name`] gives.
    pub fn motions_at<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Motion> {
        self.events
            .iter()
            .filter(move |event| event.ball == 0 && event.kind.name() == kind)
            .map(|event| &event.motion)
    }

    /// Each of the launched ball's contacts with something solid.
    pub fn bounces(&self) -> impl Iterator<Item = &Bounce> {
        self.events
            .iter()
            .filter(|event| event.ball == 0)
            .filter_map(|event| {
                if let EventKind::Bounce(bounce) = &event.kind {
                    Some(bounce)
                } else {
                    None
                }
            })
    }

    /// Each contact with the net.
    pub fn net_hits(&self) -> impl Iterator<Item = &NetHit> {
        self.events.iter().filter_map(|event| {
            if let EventKind::Net(hit) = &event.kind {
                Some(hit)
            } else {
                None
            }
        })
    }
}
