//! A goalkeeper, as a reach that grows once the shot has been seen.

use super::Part;
use super::venue::pitch::Goal;
use crate::Vec3;
use crate::physics::{BallId, Bounce, Error, Event, EventKind, Model, Motion, State};

/// The keeper stands this far in front of the line, m.
const STAND_OFF: f64 = 0.6;
/// The height from which the reach is measured, m.
const CHEST: f64 = 1.1;
/// The share of its speed that a parried ball keeps. Assumed.
const PARRY: f64 = 0.15;

/// Parries any shot on target that passes within reach.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Keeper {
    /// From the middle of the goal, m.
    pub x: f64,
    /// From the kick to the first move, s.
    pub reaction_time: f64,
    /// Without moving, m.
    pub reach: f64,
    /// At which the reach grows from then on, m/s.
    pub speed: f64,
}

impl Keeper {
    /// The middle of the reach.
    pub fn chest(&self) -> Vec3 {
        Vec3::new(self.x, -STAND_OFF, CHEST)
    }

    /// The reach at time `t`, m.
    pub fn reach_at(&self, t: f64) -> f64 {
        self.reach + self.speed * (t - self.reaction_time).max(0.0)
    }

    /// Whether the ball passes within reach in this step, on its way into the goal.
    pub(super) fn saves(&self, goal: &Goal, from: &Motion, to: &Motion) -> bool {
        let (start, travel) = (from.position, to.position - from.position);
        if !(start.y < -STAND_OFF && to.position.y >= -STAND_OFF) {
            return false;
        }
        let share = (-STAND_OFF - start.y) / travel.y;
        let at_line = start - travel * (start.y / travel.y);
        at_line.x.abs() < goal.width / 2.0
            && at_line.z < goal.height
            && (start + travel * share - self.chest()).norm()
                < self.reach_at(from.t + (to.t - from.t) * share)
    }
}

/// Knocks the launched ball back.
pub(super) fn parry(model: &Model, state: &mut State) -> Result<(), Error> {
    let velocity_in = state.motion().velocity;
    let velocity = Vec3::new(velocity_in.x, -velocity_in.y, velocity_in.z) * PARRY;
    let impulse = (velocity - velocity_in) * model.balls()[0].ball.mass;
    model.apply_impulse(state, BallId(0), impulse, None)?;
    let bounce = Bounce::instant(Part::Keeper.name(), Part::Keeper.word(), velocity_in, PARRY);
    state.record(Event {
        kind: EventKind::Bounce(bounce),
        ball: 0,
        motion: *state.motion(),
    });
    Ok(())
}
