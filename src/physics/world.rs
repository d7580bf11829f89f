//! A model with its state: all that a program needs to hold.

use std::sync::Arc;

use nalgebra::UnitQuaternion;

use super::error::{Result, not_negative};
use super::halves::pooled;
use super::{BallId, Blueprint, ContactForce, Event, Frame, Model, Motion, NetId, SolidId, State};
use crate::Vec3;

/// A world that can be stepped without end. A clone is a saved state: it shares the model, and goes
/// on bit for bit as the original does.
///
/// A method that takes an id panics if that is not from this world's [`Blueprint`].
#[derive(Debug, Clone, PartialEq)]
pub struct World {
    model: Arc<Model>,
    state: State,
}

impl World {
    /// Pumps the balls, hangs the nets and stands at the start.
    ///
    /// # Errors
    /// As [`Model::new`] and [`Model::start`].
    pub fn new(blueprint: Blueprint) -> Result<Self> {
        let model = Model::new(blueprint)?;
        Ok(Self {
            state: model.start()?,
            model: Arc::new(model),
        })
    }

    /// What never changes.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What does.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// s
    pub fn time(&self) -> f64 {
        self.state.time()
    }

    /// Goes on for exactly `dt` seconds, in as many steps as that takes.
    ///
    /// # Errors
    /// A time below 0, and divergence.
    pub fn advance(&mut self, dt: f64) -> Result<()> {
        not_negative("the time to advance by", &[dt])?;
        let end = self.time() + dt;
        pooled(self.model.has_halves(), || {
            while self.time() < end {
                self.model.step(&mut self.state, end)?;
            }
            Ok(())
        })
    }

    /// A `ball` as a whole.
    pub fn ball(&self, ball: BallId) -> &Motion {
        self.state.ball(ball.0)
    }

    /// As [`Model::nodes`].
    pub fn nodes(&self, ball: BallId) -> impl Iterator<Item = Vec3> {
        self.model.nodes(&self.state, ball)
    }

    /// As [`Model::knots`].
    pub fn knots(&self, net: NetId) -> impl ExactSizeIterator<Item = Vec3> {
        self.model.knots(&self.state, net)
    }

    /// As [`Model::solid`].
    pub fn solid(&self, solid: SolidId) -> (Motion, UnitQuaternion<f64>) {
        self.model.solid(&self.state, solid)
    }

    /// The first ball's readings, and the energies.
    pub fn frame(&self) -> Frame {
        self.model.frame(&self.state)
    }

    /// As [`Model::contact_forces`].
    pub fn contact_forces(&self, ball: BallId) -> Vec<ContactForce> {
        self.model.contact_forces(&self.state, ball.0)
    }

    /// Hands over the events that have ended since this was last called, so that a run without end
    /// keeps none.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.state.log.take()
    }

    /// As [`Model::apply_impulse`].
    ///
    /// # Errors
    /// A vector that is not finite.
    pub fn apply_impulse(&mut self, ball: BallId, impulse: Vec3, at: Option<Vec3>) -> Result<()> {
        self.model.apply_impulse(&mut self.state, ball, impulse, at)
    }

    /// As [`Model::drive_solid`].
    ///
    /// # Errors
    /// A fixed solid, or a vector that is not finite.
    pub fn drive_solid(&mut self, solid: SolidId, velocity: Vec3, spin: Vec3) -> Result<()> {
        self.model
            .drive_solid(&mut self.state, solid, velocity, spin)
    }

    /// As [`Model::place_solid`].
    ///
    /// # Errors
    /// A fixed solid, or a place that is not finite or that a ball is in.
    pub fn place_solid(
        &mut self,
        solid: SolidId,
        position: Vec3,
        orientation: UnitQuaternion<f64>,
    ) -> Result<()> {
        (self.model).place_solid(&mut self.state, solid, position, orientation)
    }
}
