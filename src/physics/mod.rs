//! The simulation: lists of balls, solids and nets. It knows no sport, and nothing here touches a
//! file, a clock or a GPU.
//!
//! Fill a [`Blueprint`], and step the [`World`] that it makes.
//!
//! ```
//! use kicklab::Vec3;
//! use kicklab::physics::{Ball, Blueprint, Material, Motion, Rigid, Shape, Solid, World};
//!
//! let mut blueprint = Blueprint::default();
//! blueprint.add_solid(Solid::new("floor", Shape::half_space(0.0), Material::STEEL)?);
//! let ball = Ball::rigid(0.43, 0.11, Rigid::thin_shell(0.8));
//! let ball = blueprint.add_ball(ball, Motion::at(Vec3::new(0.0, 0.0, 1.11)));
//!
//! let mut world = World::new(blueprint)?;
//! let saved = world.clone();
//! world.advance(0.8)?;
//! assert!((world.ball(ball).position.z - 0.75).abs() < 0.01);
//! world = saved;
//! assert_eq!(world.time(), 0.0);
//! # Ok::<(), kicklab::physics::Error>(())
//! ```

pub mod aero;
pub mod ball;
mod blueprint;
mod contact;
mod control;
mod environment;
mod error;
mod event;
mod force_plate;
mod frame;
pub(crate) mod halves;
mod ledger;
mod model;
mod motion;
mod name;
pub mod net;
mod pose;
mod scratch;
pub(crate) mod simd;
pub mod solid;
mod state;
mod step;
pub(crate) mod tolerances;
mod world;

pub use ball::{Ball, Gas, Launch, Rigid, Skin};
pub use blueprint::{BallId, Blueprint, MAX_BALLS, NetId, SolidId};
pub use environment::{Environment, Gate, Sink};
pub use error::{Error, Symptom};
pub use event::{Bounce, Event, EventKind, MAX_EVENTS, NetHit, Party, Squash};
pub(crate) use force_plate::ForcePlate;
pub use frame::{ContactForce, Frame};
pub use ledger::{Energy, Ledger};
pub use model::Model;
pub use motion::Motion;
pub(crate) use motion::{along_surface, axes, nearest_share};
pub use name::Name;
pub use net::{NetSpec, Outline, Tied, Twine};
pub use pose::{BallPose, Pose, SolidPose};
pub use solid::{Free, Material, Mobility, Mount, Shape, Solid};
pub use state::State;
pub use world::World;

/// On Earth, m/s².
pub(crate) const GRAVITY: f64 = 9.81;
