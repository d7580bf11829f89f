//! The slow loop round one event.

use super::trace::{Trace, is_contact};
use crate::physics::{Event, EventKind};
use crate::sport::{Arena, Part};

/// One turn of the loop takes this long on screen, s.
const LOOP_TIME: f64 = 3.5;
/// A net stops a shot within this, s. Its event goes on until the ball has dropped out.
const LONGEST_CONTACT: f64 = 0.3;
/// The loop starts and ends this share of the contact's time outside it.
const LEAD: f64 = 0.4;
/// A contact that takes no time is shown while the ball travels this many radii each side of it.
const LEAD_RADII: f64 = 2.5;

/// A part of a run that is played again and again.
#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    /// What it shows.
    pub event: Event,
    /// Its start and its end, s.
    pub span: [f64; 2],
    /// Simulated seconds for each real one.
    pub speed: f64,
}

impl Replay {
    /// Of an `event` in a run of this `duration`.
    pub fn of(event: &Event, model: &Arena, duration: f64) -> Self {
        let arrival = event.arrival();
        let (start, contact_time) = match event.kind {
            EventKind::Ball {
                squash: Some(squash),
                ..
            } => (arrival.t - squash.contact_time, squash.contact_time),
            _ => (arrival.t, (event.motion.t - arrival.t).min(LONGEST_CONTACT)),
        };
        let speed = arrival.velocity.norm().max(event.motion.velocity.norm());
        let lead = if contact_time > 0.0 {
            LEAD * contact_time
        } else {
            LEAD_RADII * model.balls()[event.ball].ball.radius / speed.max(0.5)
        };
        let span = [start - lead, start + contact_time + lead].map(|t| t.clamp(0.0, duration));
        Self {
            event: event.clone(),
            span,
            speed: ((span[1] - span[0]) / LOOP_TIME).min(0.25),
        }
    }
}

impl Trace {
    /// The contact that is most worth seeing again: with a net, else with anything but the ground,
    /// else the first. A blow that is over before the run starts is none.
    pub fn highlight(&self) -> Option<&Event> {
        let events = self.summary.events.iter();
        let contacts = events.filter(|event| is_contact(event) && event.motion.t > 0.0);
        contacts.min_by_key(|event| {
            let rank = match (&event.kind, Part::touched_in(event)) {
                (EventKind::Net(_), _) => 0,
                (_, Some(Part::Ground | Part::Floor)) => 2,
                _ => 1,
            };
            (event.ball != 0, rank)
        })
    }
}
