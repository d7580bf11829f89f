//! When a net has nothing to do, and so is not simulated.

use super::{Net, NetState, Visitor};
use crate::physics::Environment;
use crate::physics::solid::Bounds;

/// A net is still while its knots move more slowly than this, m/s RMS: by 3 mm in a swing.
const STILL_SPEED: f64 = 0.01;
/// It is looked at this often, s, and sleeps once it has been still so many times running.
const CHECK_TIME: f64 = 0.1;
const STILL_CHECKS: u32 = 2;
/// A visitor that is slower than this, m/s, lies where it is.
const RESTING_SPEED: f64 = 1e-5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sleep {
    /// It is looked at from time to time while nothing disturbs it.
    Awake { checked_at: f64, still_checks: u32 },
    /// With the box round it, and what it holds, J.
    Asleep { bounds: Bounds, energy: f64 },
}

impl Default for Sleep {
    fn default() -> Self {
        Self::Awake {
            checked_at: f64::NEG_INFINITY,
            still_checks: 0,
        }
    }
}

impl Net {
    /// Lets it fall asleep at time `t` if it is still, bears no ball, and has nothing that moves among
    /// its strands. Returns the energy that this takes, J.
    pub(super) fn doze(
        &self,
        environment: &Environment,
        state: &mut NetState,
        is_disturbed: bool,
        t: f64,
    ) -> f64 {
        let Sleep::Awake {
            checked_at,
            still_checks,
        } = &mut state.sleep
        else {
            return 0.0;
        };
        if is_disturbed {
            (*checked_at, *still_checks, state.ease) = (t, 0, 1.0);
        }
        if t < *checked_at + CHECK_TIME {
            return 0.0;
        }
        state.ease = self.ease(&state.cloth, &mut state.tensors);
        let knots = &self.weave.knots;
        let squares = (knots.iter()).map(|knot| state.cloth.velocity(knot.cell).norm_squared());
        let is_still = squares.sum::<f64>() < STILL_SPEED * STILL_SPEED * knots.len() as f64
            && environment.wind.gust == 0.0
            && state.visits.iter().all(|visit| visit.hit.is_none());
        (*checked_at, *still_checks) = (t, if is_still { *still_checks + 1 } else { 0 });
        if *still_checks < STILL_CHECKS {
            return 0.0;
        }
        let before = self.energy(environment, state);
        self.put_to_sleep(environment, state);
        before - self.energy(environment, state)
    }

    pub(super) fn put_to_sleep(&self, environment: &Environment, state: &mut NetState) {
        state.cloth.stop();
        state.sleep = Sleep::Asleep {
            bounds: Bounds::of(self.knot_positions(state)),
            energy: self.energy(environment, state),
        };
    }
}

impl Visitor {
    pub(super) fn is_moving(&self) -> bool {
        self.velocity.norm_squared() > RESTING_SPEED * RESTING_SPEED
    }
}

impl NetState {
    pub fn is_awake(&self) -> bool {
        matches!(self.sleep, Sleep::Awake { .. })
    }

    pub fn wake(&mut self) {
        if !self.is_awake() {
            (self.sleep, self.ease) = (Sleep::default(), 1.0);
        }
    }

    /// Whether the net is awake, or a `visitor` could come to it within `dt`.
    pub(super) fn concerns(&self, visitor: &Visitor, dt: f64) -> bool {
        self.is_awake() || (visitor.is_moving() && self.is_within_reach(visitor, dt))
    }

    pub(super) fn is_within_reach(&self, visitor: &Visitor, dt: f64) -> bool {
        let Sleep::Asleep { bounds, .. } = self.sleep else {
            return true;
        };
        let reach = 1.5 * visitor.radius + visitor.velocity.abs().sum() * dt;
        bounds.overlaps(&Bounds::around(visitor.centre, reach))
    }
}
