//! What a run came to.

use serde::Serialize;

use crate::physics::{Bounce, Event, EventKind, Frame, Motion, Name, NetHit, SolidId};
use crate::sport::{Arena, ArenaState, GOAL_LINE, Outcome, ends_flight};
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
    /// The launched ball's, m. An oval one's is straight down, as it starts.
    #[serde(skip)]
    pub radius: f64,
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
    /// Of the scene's own solids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub solids: Vec<SolidMotion>,
}

/// One of a scene's solids at one moment.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SolidMotion {
    /// What the scene calls it.
    pub name: Name,
    /// Of its centre.
    #[serde(flatten)]
    pub motion: Motion,
    /// Its roll, pitch and yaw.
    pub orientation_deg: Vec3,
}

impl SolidMotion {
    /// Of one `solid` in a `state`.
    pub fn of(model: &Arena, state: &ArenaState, solid: SolidId) -> Self {
        let (motion, orientation) = model.solid(state, solid);
        let (roll, pitch, yaw) = orientation.euler_angles();
        Self {
            name: model.solids()[solid.0].name,
            motion,
            orientation_deg: Vec3::new(roll, pitch, yaw).map(|angle| angle.to_degrees() + 0.0),
        }
    }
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

    pub(crate) fn new(model: &Arena, state: &ArenaState, frame: &Frame) -> Self {
        let events = state.events();
        let crossing = events
            .iter()
            .find(|event| event.ball == 0 && event.kind.name() == GOAL_LINE);
        let right = model
            .launch()
            .velocity
            .cross(&Vec3::z())
            .try_normalize(1e-6);
        Self {
            outcome: model.outcome(state, &events),
            air_density: model.environment.air.density,
            bend: crossing.zip(right).map(|(crossing, right)| {
                (crossing.motion.position - model.launch().position).dot(&right)
            }),
            ledger_error: frame.ledger_error,
            wall_clearance: state.wall_clearance(),
            flight_time: events
                .iter()
                .find(|event| ends_flight(event))
                .map(|event| event.arrival().t),
            unlisted_events: state.unlisted_events(),
            end: End {
                motion: *state.motion(),
                others: state.others().copied().collect(),
                solids: model
                    .own_solids()
                    .map(|solid| SolidMotion::of(model, state, solid))
                    .collect(),
            },
            events,
            radius: model.balls()[0].underside_depth(),
        }
    }

    /// The launched ball's motion at each event of the `kind` that [`EventKind::name`] gives.
    pub fn motions_at<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Motion> {
        self.launched_ball_events()
            .filter(move |event| event.kind.name() == kind)
            .map(|event| &event.motion)
    }

    /// Each of the launched ball's contacts with something solid.
    pub fn bounces(&self) -> impl Iterator<Item = &Bounce> {
        (self.launched_ball_events()).filter_map(|event| match &event.kind {
            EventKind::Bounce(bounce) => Some(bounce),
            _ => None,
        })
    }

    /// Each of the launched ball's contacts with a net.
    pub fn net_hits(&self) -> impl Iterator<Item = &NetHit> {
        (self.launched_ball_events()).filter_map(|event| match &event.kind {
            EventKind::Net(hit) => Some(hit),
            _ => None,
        })
    }

    fn launched_ball_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| event.ball == 0)
    }
}
