//! When a net has nothing to do, and so is not simulated.

use super::{Net, NetState, Visit, Visitor};
use crate::physics::Environment;
use crate::physics::solid::Bounds;

/// A net is still while its knots move more slowly than this, m/s RMS: by 3 mm in a swing.
const STILL_SPEED: f64 = 0.01;
/// It is looked at this often, s, and sleeps once it has been still so many times running.
const CHECK_TIME: f64 = 0.1;
const STILL_CHECKS: u32 = 3;
/// The first look comes this long after it was last disturbed, s.
const FIRST_CHECK_TIME: f64 = 0.02;
/// A visitor that is slower than this, m/s, lies where it is.
const RESTING_SPEED: f64 = 1e-5;
/// A ball that is slower than this, m/s, lets the net sleep, until it has crept this far, m.
const CREEPING_SPEED: f64 = 1e-3;
const MOST_CREEP: f64 = 1e-3;
/// The net bears a ball if it holds up this share of its weight.
const BORNE_SHARE: f64 = 0.25;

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
            (*checked_at, *still_checks) = (t + FIRST_CHECK_TIME - CHECK_TIME, 0);
        }
        if t < *checked_at + CHECK_TIME {
            return 0.0;
        }
        state.pace.look_at(self, &state.cloth);
        let knots = &self.weave.knots;
        let squares = (knots.iter()).map(|knot| state.cloth.velocity(knot.cell).norm_squared());
        let is_still = squares.sum::<f64>() < STILL_SPEED * STILL_SPEED * knots.len() as f64
            && environment.wind.gust == 0.0;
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
        (state.visits.iter_mut()).for_each(|visit| visit.force = Default::default());
        state.sleep = Sleep::Asleep {
            bounds: Bounds::of(self.knot_positions(state)),
            energy: self.energy(environment, state),
        };
    }
}

impl NetState {
    /// A ball that only leans on it stays where it is without it.
    pub(super) fn is_kept_awake_by(&self, visitor: &Visitor) -> bool {
        let is_borne = |visit: &Visit| visit.force.0.z > BORNE_SHARE * visitor.weight;
        visitor.velocity.norm() > CREEPING_SPEED
            || self.visits.get(visitor.place).is_none_or(is_borne)
    }

    pub fn is_awake(&self) -> bool {
        matches!(self.sleep, Sleep::Awake { .. })
    }

    pub fn wake(&mut self) {
        if !self.is_awake() {
            self.sleep = Sleep::default();
        }
    }

    /// Whether a `visitor` that moves could come to it within `dt`.
    pub(super) fn is_roused_by(&self, visitor: &Visitor, dt: f64) -> bool {
        let speed = visitor.velocity.norm();
        let has_stayed = |visit: &Visit| (visitor.centre - visit.centre).norm() < MOST_CREEP;
        let creeps =
            || speed <= CREEPING_SPEED && self.visits.get(visitor.place).is_some_and(has_stayed);
        speed > RESTING_SPEED && !creeps() && self.is_within_reach(visitor, dt)
    }

    pub(super) fn is_within_reach(&self, visitor: &Visitor, dt: f64) -> bool {
        let Sleep::Asleep { bounds, .. } = self.sleep else {
            return true;
        };
        bounds.overlaps(&Bounds::around(visitor.centre, visitor.reach(dt)))
    }
}
