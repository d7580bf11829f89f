//! What a world is made from.

use std::sync::Arc;

use nalgebra::UnitQuaternion;

use super::{Ball, Environment, Launch, Motion, NetSpec, Solid};

/// The most balls in a world.
pub const MAX_BALLS: usize = 1000;

/// Plain lists, to be checked into a [`Model`](super::Model).
#[derive(Debug, Clone, PartialEq)]
pub struct Blueprint {
    /// Gravity, air and sensors.
    pub environment: Environment,
    /// At least one.
    pub balls: Vec<Launch>,
    /// Fixed, driven or free.
    pub solids: Vec<Solid>,
    /// Each hangs at rest at the start.
    pub nets: Vec<NetSpec>,
    /// Multiplies the step that the solver picks.
    pub step_scale: f64,
    /// Whether a shell whose skin has nothing to do goes on as a rigid body.
    pub lets_skins_sleep: bool,
}

/// A place in the list of balls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BallId(pub usize);

/// A place in the list of solids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SolidId(pub usize);

/// A place in the list of nets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NetId(pub usize);

impl Default for Blueprint {
    fn default() -> Self {
        Self {
            environment: Environment::default(),
            balls: Vec::new(),
            solids: Vec::new(),
            nets: Vec::new(),
            step_scale: 1.0,
            lets_skins_sleep: true,
        }
    }
}

impl Blueprint {
    /// Adds a ball that starts with this `motion`.
    pub fn add_ball(&mut self, ball: impl Into<Arc<Ball>>, motion: Motion) -> BallId {
        self.balls.push(Launch {
            ball: ball.into(),
            motion,
            orientation: UnitQuaternion::identity(),
        });
        BallId(self.balls.len() - 1)
    }

    /// Adds a solid.
    pub fn add_solid(&mut self, solid: Solid) -> SolidId {
        self.solids.push(solid);
        SolidId(self.solids.len() - 1)
    }

    /// Adds a net.
    pub fn add_net(&mut self, net: NetSpec) -> NetId {
        self.nets.push(net);
        NetId(self.nets.len() - 1)
    }
}
