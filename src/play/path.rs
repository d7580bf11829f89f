//! Where one stroke sends the ball, and what the rules make of that.

use super::launch::Launcher;
use super::{Call, Service, TICK};
use crate::physics::{Event, EventKind, Motion};
use crate::sport::{Outcome, Part};
use crate::{Result, Vec3};

/// A ball that is still in the air after this long, s, is out.
const LONGEST: f64 = 10.0;
/// The ball is followed this long after the point has ended, s.
const RUN_ON: f64 = 0.3;

#[derive(Debug, Clone)]
pub struct Path {
    /// One for each tick.
    motions: Vec<Motion>,
    /// If nobody hits the ball again, but for a winner.
    pub call: Call,
    /// Its first bounce across the net.
    pub landing: Option<Vec3>,
    /// The first tick after that.
    pub bounce: usize,
    /// The tick at which the point ends unless the ball is hit.
    pub dead: usize,
    is_table: bool,
}

impl Path {
    pub fn of(launcher: &Launcher, launch: &Motion, service: Option<Service>) -> Result<Self> {
        let (model, court) = (launcher.model_for(launch)?, launcher.court());
        let mut state = model.start()?;
        let mut path = Self {
            motions: vec![*launch],
            call: Call::Out,
            landing: None,
            bounce: usize::MAX,
            dead: (LONGEST / TICK) as usize,
            is_table: court.is_table,
        };
        let part = Part::touched_in;
        let is_contact =
            |event: &&Event| matches!(event.kind, EventKind::Bounce(_) | EventKind::Net(_));
        let (mut contacts, mut is_judged) = (0, false);
        while path.motions.len() <= path.dead + (RUN_ON / TICK) as usize {
            let tick = path.motions.len();
            while state.time() < tick as f64 * TICK - 1e-9 {
                model.step(&mut state, tick as f64 * TICK)?;
            }
            path.motions.push(*state.motion());
            let count = state.latest_events().filter(is_contact).count();
            if count == std::mem::replace(&mut contacts, count) || tick > path.dead {
                continue;
            }
            if is_judged {
                path.dead = tick;
                continue;
            }
            let events = state.events();
            // One of the scene's own nets is a fixture, as a solid is (ITF Rule 13).
            let is_fixture = |event: &Event| is_contact(&event) && part(event).is_none();
            let outcome = (model.outcome(&state, &events))
                .or_else(|| events.iter().any(is_fixture).then_some(Outcome::Out));
            let is_across = |event: &&Event| {
                part(event) == Some(Part::Ground)
                    && event.motion.position.y * launch.position.y < 0.0
            };
            path.landing = events
                .iter()
                .find(is_across)
                .map(|event| event.motion.position);
            let touched_net = events.iter().any(|event| part(event) == Some(Part::Net));
            path.call = Call::of(
                &court,
                launch.position,
                outcome,
                path.landing,
                touched_net,
                service,
            );
            is_judged = outcome.is_some();
            match path.call {
                Call::In => path.bounce = tick,
                _ if is_judged => path.dead = tick,
                _ => {}
            }
        }
        Ok(path)
    }

    pub fn at(&self, tick: usize) -> Motion {
        self.motions[tick.min(self.motions.len() - 1)]
    }

    /// Whether the rules let the receiver hit it at `tick`. Only tennis has volleys, and not of a serve.
    pub fn may_be_hit(&self, tick: usize, is_past_serve: bool) -> bool {
        tick >= self.bounce || (is_past_serve && !self.is_table)
    }
}
