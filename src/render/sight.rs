//! What is read off a run to draw one moment of it.

use std::sync::Arc;

use crate::physics::solid::Placement;
use crate::physics::{ContactForce, Frame, Motion, Pose};
use crate::sport::Arena;
use crate::{Result, Simulation};

/// One moment of one run.
#[derive(Debug, Clone)]
pub struct Sight {
    /// What is run.
    pub model: Arc<Arena>,
    /// Its measurements.
    pub frame: Frame,
    /// Where everything is.
    pub pose: Pose,
    /// Of each ball.
    pub motions: Vec<Motion>,
    /// On each soft ball; a rigid one's list is empty.
    pub contacts: Vec<Vec<ContactForce>>,
    /// Of the nets' strands, N.
    pub tensions: Vec<f64>,
}

impl Sight {
    /// Takes `simulation` on to the time `t`, and looks at it.
    ///
    /// # Errors
    /// Divergence.
    pub fn at(simulation: &mut Simulation, t: f64) -> Result<Self> {
        let (model, state) = simulation.look_at(t)?;
        let mut frame = model.checked_frame(&state)?;
        frame.motion.t = t;
        let contacts = |ball: usize| match model.balls()[ball].ball.soft() {
            Some(_) => model.contact_forces(&state, ball),
            None => Vec::new(),
        };
        Ok(Self {
            model: model.clone(),
            frame,
            pose: model.pose(&state),
            motions: state.balls().copied().collect(),
            contacts: (0..model.balls().len()).map(contacts).collect(),
            tensions: model.tensions(&state),
        })
    }

    /// Where the `solid` at this place in the model's list is; `None` once it is withdrawn.
    pub fn placement(&self, solid: usize) -> Option<Placement> {
        let moved = self.pose.solids.binary_search_by_key(&solid, |it| it.solid);
        match moved.map(|place| &self.pose.solids[place]) {
            Ok(now) if now.is_withdrawn => None,
            Ok(now) => Some(Placement::new(now.position, now.orientation)),
            Err(_) => Some(self.model.solids()[solid].placement()),
        }
    }
}
