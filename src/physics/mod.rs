//! The simulation. Nothing here touches a file, a clock, a thread or a GPU.

pub mod aero;
pub mod ball;
pub mod contact;
mod environment;
mod event;
mod frame;
mod lanes;
mod ledger;
mod motion;
pub mod net;
mod striker;
mod stroke;
pub mod venue;
pub(crate) mod volley;
mod world;

pub use environment::Environment;
pub use event::{Bounce, Event, EventKind, MAX_EVENTS, NetHit, Squash};
pub use frame::{Frame, OtherBall, Pose};
pub use ledger::{Energy, Ledger};
pub use motion::Motion;
pub(crate) use motion::axes;
pub use striker::Striker;
pub use stroke::{Implement, RUBBER_FRICTION, Stroke};
pub use world::{Model, State};

/// On Earth, m/s².
pub(crate) const GRAVITY: f64 = 9.81;
