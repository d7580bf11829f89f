//! What a program can read of single bodies, and do to them, between two steps.

use nalgebra::UnitQuaternion;

use super::ball::ProxyPush;
use super::ball::soft::SoftState;
use super::error::{Error, Result, finite};
use super::solid::{Placement, SolidState};
use super::state::BallState;
use super::{BallId, Launch, Model, Motion, NetId, SolidId, State};
use crate::Vec3;

/// A solid may be put this share of a ball's radius inside it.
const PLACING_OVERLAP: f64 = 0.02;

/// Each of these panics on an id that is not this model's. What they add to the energy is booked as
/// outside work.
impl Model {
    /// Where a soft `ball`'s nodes are, in the order of its surface. Nothing is copied.
    pub fn nodes<'a>(&'a self, state: &'a State, ball: BallId) -> impl Iterator<Item = Vec3> {
        (soft_state(state, ball).into_iter())
            .flat_map(|soft| self.soft(soft).soft.node_positions(soft))
    }

    /// Their velocities.
    pub fn node_velocities<'a>(
        &'a self,
        state: &'a State,
        ball: BallId,
    ) -> impl Iterator<Item = Vec3> {
        (soft_state(state, ball).into_iter())
            .flat_map(|soft| self.soft(soft).soft.node_velocities(soft))
    }

    /// Where a `net`'s knots are. Nothing is copied.
    pub fn knots<'a>(
        &'a self,
        state: &'a State,
        net: NetId,
    ) -> impl ExactSizeIterator<Item = Vec3> {
        self.nets[net.0].knot_positions(&state.nets[net.0])
    }

    /// How a `solid`'s centre moves, and how its axes are turned.
    pub fn solid(&self, state: &State, solid: SolidId) -> (Motion, UnitQuaternion<f64>) {
        let (t, at_start) = (state.time(), &self.solids[solid.0]);
        match self
            .solids
            .slot_of(solid.0)
            .map(|place| &state.solids[place])
        {
            Some(solid) => (solid.motion, solid.orientation),
            None => (
                Motion {
                    t,
                    ..at_start.start()
                },
                at_start.orientation,
            ),
        }
    }

    /// Gives a `ball` an `impulse`, N·s, along a line through the point `at`, or else through its
    /// centre. A soft ball takes it as a whole.
    ///
    /// # Errors
    /// A vector that is not finite.
    pub fn apply_impulse(
        &self,
        state: &mut State,
        ball: BallId,
        impulse: Vec3,
        at: Option<Vec3>,
    ) -> Result<()> {
        let lever = at.map_or(Vec3::zeros(), |point| point - state.ball(ball.0).position);
        finite("an impulse and its point", &[(impulse + lever).sum()])?;
        let push = ProxyPush {
            impulse,
            twist: lever.cross(&impulse),
            ..ProxyPush::default()
        };
        state.log.ledger.outside_work += self.push_ball(state, ball.0, &push);
        self.survey(state);
        Ok(())
    }

    /// Gives a driven or a free `solid` a new `velocity` and `spin`. That is how to steer one, as what it
    /// hits then feels its speed.
    ///
    /// # Errors
    /// A fixed solid, or a vector that is not finite.
    pub fn drive_solid(
        &self,
        state: &mut State,
        solid: SolidId,
        velocity: Vec3,
        spin: Vec3,
    ) -> Result<()> {
        finite("a solid's velocity and spin", &[(velocity + spin).sum()])?;
        self.change_solid(state, solid, |solid| {
            (solid.motion.velocity, solid.motion.spin) = (velocity, spin)
        })
    }

    /// Puts the centre of a driven or a free `solid` at `position`, without sweeping the way there.
    ///
    /// # Errors
    /// A fixed solid, or a place that is not finite or that a ball is in.
    pub fn place_solid(
        &self,
        state: &mut State,
        solid: SolidId,
        position: Vec3,
        orientation: UnitQuaternion<f64>,
    ) -> Result<()> {
        finite(
            "a solid's place",
            &[position.sum() + orientation.coords.sum()],
        )?;
        let (placement, moved) = (Placement::new(position, orientation), &self.solids[solid.0]);
        let is_in_the_way = |(launch, ball): (&Launch, &Motion)| {
            let distance = moved.shape.distance(placement.to_local(ball.position)).0;
            distance < (1.0 - PLACING_OVERLAP) * launch.ball.radius
        };
        let ball = self.balls.iter().zip(state.balls()).position(is_in_the_way);
        if let Some(ball) = ball.filter(|_| self.solids.slot_of(solid.0).is_some()) {
            let solid = moved.name;
            return Err(Error::Occupied { solid, ball });
        }
        self.change_solid(state, solid, |solid| {
            (solid.motion.position, solid.orientation) = (position, orientation);
            solid.placement = placement;
        })
    }

    /// Lets a driven or a free `solid` pass through everything from now on.
    ///
    /// # Errors
    /// A fixed solid.
    pub fn withdraw_solid(&self, state: &mut State, solid: SolidId) -> Result<()> {
        self.change_solid(state, solid, |solid| solid.is_withdrawn = true)
    }

    /// Carries a state over from an `old` model with the same lists, after a live edit.
    pub fn adopt(&self, old: &Self, state: &mut State) {
        let before = old.energy(state).total();
        for ball in &mut state.soft {
            self.soft(ball).adopt(&old.soft(ball), ball);
        }
        let is_same_air = self.environment == old.environment;
        for ((net, was), hanging) in self.nets.iter().zip(&old.nets).zip(&mut state.nets) {
            if !is_same_air || net != was {
                hanging.wake();
            }
        }
        state.solids.iter_mut().for_each(|solid| solid.wake());
        state.log.ledger.outside_work += self.energy(state).total() - before;
        self.survey(state);
    }

    fn change_solid(
        &self,
        state: &mut State,
        solid: SolidId,
        change: impl FnOnce(&mut SolidState),
    ) -> Result<()> {
        let fixed = Error::Fixed {
            solid: self.solids[solid.0].name,
        };
        let place = self.solids.slot_of(solid.0).ok_or(fixed)?;
        let energy = |now: &SolidState| {
            self.solids.movable[place].energy(
                &self.solids[solid.0],
                now,
                self.environment.free_fall(),
            )
        };
        let before = energy(&state.solids[place]);
        change(&mut state.solids[place]);
        state.log.ledger.outside_work += energy(&state.solids[place]) - before;
        // Any of them may have been lying on this one.
        state.solids.iter_mut().for_each(|solid| solid.wake());
        self.survey(state);
        Ok(())
    }
}

fn soft_state(state: &State, ball: BallId) -> Option<&SoftState> {
    match state.ball_state(ball.0) {
        BallState::Soft(soft) => Some(soft),
        BallState::Whole(_) => None,
    }
}
