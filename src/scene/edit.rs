//! What is changed or done in the middle of a run.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, List, Scene, Settings, as_typed};
use crate::error::bad_input;
use crate::physics::BallId;
use crate::physics::ball::Body;
use crate::sport::{Arena, ArenaState};
use crate::{Result, Vec3};

/// No impulse changes a ball's speed, or that of its skin, by more, m/s: it reverses the fastest launch.
const HARDEST_PUSH: f64 = 300.0;

/// A change in the middle of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// s
    pub t: f64,
    /// What happens then.
    pub change: Change,
}

/// What an [`Edit`] does.
#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    /// Gives a live parameter a new value.
    Set {
        /// The parameter, or a vector's part.
        key: String,
        /// Its value from then on.
        value: Value,
    },
    /// Pushes a ball, or moves a solid.
    Act(Action),
}

/// Something done to a body. A `ball` is 0 for the launched one, then come `others` and the crowd.
/// A `solid` is an index into the scene's `solids`, and must be driven or free.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(missing_docs, reason = "each action explains its fields")]
pub enum Action {
    /// An `impulse`, N·s, along a line through the point `at`, or else through the ball's centre.
    ApplyImpulse {
        ball: usize,
        impulse: Vec3,
        at: Option<Vec3>,
    },
    /// A new `velocity`, m/s, and `spin`, rad/s.
    DriveSolid {
        solid: usize,
        velocity: Vec3,
        #[serde(default)]
        spin: Vec3,
    },
    /// A new `position`, and perhaps a new roll, pitch and yaw. The way there is not swept.
    PlaceSolid {
        solid: usize,
        position: Vec3,
        orientation_deg: Option<Vec3>,
    },
}

impl Edit {
    pub(super) fn to_json(&self) -> Value {
        let mut moment = json!({ "t": self.t });
        let change = match &self.change {
            Change::Set { key, value } => json!({ "set": { key: value } }),
            Change::Act(action) => json!(action),
        };
        if let (Value::Object(moment), Value::Object(change)) = (&mut moment, change) {
            moment.extend(change);
        }
        moment
    }
}

impl Change {
    /// Follows the removal of an item. Returns false if the change was to that one.
    pub(super) fn renumber(&mut self, list: List, removed: usize) -> bool {
        let (index, removed) = match (self, list) {
            (Self::Set { key, .. }, _) => {
                return match List::split(key) {
                    Some((named, place, rest)) if named == list && place > removed => {
                        *key = format!("{}.{}{rest}", list.word(), place - 1);
                        true
                    }
                    Some((named, place, _)) => (named, place) != (list, removed),
                    None => true,
                };
            }
            (Self::Act(Action::ApplyImpulse { ball, .. }), List::Others) => (ball, removed + 1),
            (
                Self::Act(Action::DriveSolid { solid, .. } | Action::PlaceSolid { solid, .. }),
                List::Solids,
            ) => (solid, removed),
            _ => return true,
        };
        let is_kept = *index != removed;
        *index -= usize::from(*index > removed);
        is_kept
    }

    /// Whether the item that it changes, if any, is in `settings`.
    pub(super) fn has_target(&self, settings: &Settings) -> bool {
        match self {
            Self::Set { key, .. } => {
                List::split(key).is_none_or(|(list, index, _)| index < settings.count(list))
            }
            Self::Act(Action::ApplyImpulse { ball, .. }) => *ball < settings.ball_count(),
            Self::Act(Action::DriveSolid { solid, .. } | Action::PlaceSolid { solid, .. }) => {
                *solid < settings.solids.len()
            }
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Set { key, value } => write!(out, "{key}={}", as_typed(value)),
            Self::Act(Action::ApplyImpulse { ball, impulse, .. }) => {
                write!(out, "{:.3} N·s on ball {ball}", impulse.norm())
            }
            Self::Act(Action::DriveSolid {
                solid, velocity, ..
            }) => write!(out, "solids.{solid} driven at {:.2} m/s", velocity.norm()),
            Self::Act(Action::PlaceSolid { solid, .. }) => write!(out, "solids.{solid} placed"),
        }
    }
}

impl Action {
    /// Makes sure that its body is there and can be moved, and that its numbers are in range.
    pub(crate) fn check(&self, settings: &Settings) -> Result<()> {
        let (solid, vectors) = match *self {
            Self::ApplyImpulse { ball, impulse, at } => {
                let count = settings.ball_count();
                if ball >= count {
                    return Err(bad_input!(
                        "there is no ball {ball}, as the scene has {count}, counted from 0"
                    ));
                }
                check_finite("impulse", impulse)?;
                return at.map_or(Ok(()), |at| check_finite("at", at));
            }
            Self::DriveSolid {
                solid,
                velocity,
                spin,
            } => (solid, [("velocity", Some(velocity)), ("spin", Some(spin))]),
            Self::PlaceSolid {
                solid,
                position,
                orientation_deg,
            } => (
                solid,
                [
                    ("position", Some(position)),
                    ("orientation_deg", orientation_deg),
                ],
            ),
        };
        settings.check_item(List::Solids, solid)?;
        if !settings.solids[solid].is_movable() {
            return Err(bad_input!(
                "`solids.{solid}` is fixed; give it a `mass`, or a `velocity`, if only [0, 0, 0]"
            ));
        }
        for (name, vector) in vectors {
            if let Some(vector) = vector {
                check_finite(name, vector)?;
                Key::find(&format!("solids.{solid}.{name}"))?.check(json!(vector))?;
            }
        }
        Ok(())
    }

    /// Does it, once it has passed [`Action::check`]. If it is refused, the state stays as it was.
    pub(crate) fn apply(&self, arena: &Arena, state: &mut ArenaState) -> Result<()> {
        let own = |solid: usize| {
            (arena.own_solids().nth(solid))
                .ok_or_else(|| bad_input!("there is no `solids.{solid}`"))
        };
        match *self {
            Self::ApplyImpulse { ball, impulse, at } => {
                let kind = &arena.balls()[ball].ball;
                // A disc never leaves its table, and has no spin.
                let (impulse, at) = match kind.body {
                    Body::Disc(_) => (impulse.xy().push(0.0), None),
                    _ => (impulse, at),
                };
                let lever = at.map_or(Vec3::zeros(), |at| at - state.ball(ball).position);
                let most = HARDEST_PUSH * kind.mass;
                if impulse.norm() > most {
                    return Err(bad_input!(
                        "`impulse` would change the ball's speed by over {HARDEST_PUSH} m/s; keep it under {most:.3} N·s"
                    ));
                }
                if lever.cross(&impulse).norm() > most * kind.radius {
                    return Err(bad_input!(
                        "`at` is too far from the ball for this impulse; give a point on the ball, in the scene's axes"
                    ));
                }
                arena.apply_impulse(state, BallId(ball), impulse, at)?;
            }
            Self::DriveSolid {
                solid,
                velocity,
                spin,
            } => arena.drive_solid(state, own(solid)?, velocity, spin)?,
            Self::PlaceSolid {
                solid,
                position,
                orientation_deg,
            } => {
                let solid = own(solid)?;
                let attitude = orientation_deg
                    .map_or_else(|| arena.solid(state, solid).1, super::build::orientation);
                arena.place_solid(state, solid, position, attitude)?;
            }
        }
        Ok(())
    }
}

impl Scene {
    /// Pushes a ball or moves a solid at time `t`, after the edits that it already has then.
    ///
    /// # Errors
    /// A body that is not there, a fixed solid, or a number that is out of range.
    pub fn act(&mut self, t: f64, action: Action) -> Result<()> {
        action.check(&self.settings)?;
        self.add_edit(t, Change::Act(action))
    }

    /// Keeps a checked `change` in time order.
    pub(crate) fn add_edit(&mut self, t: f64, change: Change) -> Result<()> {
        if !(t >= 0.0 && t.is_finite()) {
            return Err(bad_input!(
                "`{change}` is edited at t = {t}; give a time of 0 s or more"
            ));
        }
        let index = self.edits.partition_point(|edit| edit.t <= t);
        self.edits.insert(index, Edit { t, change });
        Ok(())
    }
}

impl Settings {
    /// How many balls there are: the launched one, `others` and the crowd.
    pub fn ball_count(&self) -> usize {
        let crowd = self.venue.cue_table().map_or(0, |_| self.crowd.balls);
        1 + self.others.len() + crowd as usize
    }
}

fn check_finite(name: &str, vector: Vec3) -> Result<()> {
    if vector.iter().all(|part| part.is_finite()) {
        return Ok(());
    }
    Err(bad_input!(
        "`{name}` is {:?}; give three finite numbers",
        vector.as_slice()
    ))
}
