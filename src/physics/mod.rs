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
pub mod venue;
mod world;

pub use environment::Environment;
pub use event::{Bounce, Event, EventKind, NetHit, Squash};
pub use frame::{Frame, Pose};
pub use ledger::{Energy, Ledger};
pub use motion::Motion;
pub(crate) use motion::axes;
pub use striker::Striker;
pub use world::{Model, State};
