//! What a run came to.

use serde::Serialize;

use crate::physics::venue::pitch::Outcome;
use crate::physics::{Bounce, Event, EventKind, Model, Motion, NetHit, State};
use crate::{Result, Scene, Simulation, Vec3};

/// The outcome, the events and the end of a run.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Summary {
    /// `None` where there is no goal.
    pub outcome: Option<Outcome>,
    /// kg/m³
    pub air_density: f64,
    /// How far to the right of its launch line the ball first crossed the goal line, m.
    pub bend: Option<f64>,
    /// By how much the energy ledger fails to close, J.
    pub ledger_error: f64,
    /// In time order.
    pub events: Vec<Event>,
    /// The ball as the run ends.
    pub end: Motion,
}

impl Summary {
    /// Runs `scene` without keeping its frames.
    ///
    /// # Errors
    /// As [`Simulation::new`] and [`Simulation::step`].
    pub fn of(scene: &Scene) -> Result<Self> {
        Simulation::new(scene)?.finish()
    }

    pub(super) fn new(model: &Model, state: &State) -> Self {
        let events = state.events();
        let crossing = events
            .iter()
            .find(|event| event.kind == EventKind::GoalLine);
        let right = model.launch.velocity.cross(&Vec3::z()).try_normalize(1e-6);
        Self {
            outcome: state.outcome(),
            air_density: model.environment.air.density,
            bend: crossing.zip(right).map(|(crossing, right)| {
                (crossing.motion.position - model.launch.position).dot(&right)
            }),
            ledger_error: model.frame(state).ledger_error,
            end: *state.motion(),
            events,
        }
    }

    /// The ball's motion at each event of the `kind` that [`EventKind::name`] gives.
    pub fn motions_at<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Motion> {
        self.events
            .iter()
            .filter(move |event| event.kind.name() == kind)
            .map(|event| &event.motion)
    }

    /// Each contact with something solid.
    pub fn bounces(&self) -> impl Iterator<Item = &Bounce> {
        self.events.iter().filter_map(|event| {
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
