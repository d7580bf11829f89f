//! The sports: venues that fill a world's lists, and the people in them.
//!
//! An [`Arena`] is a [`Model`](crate::physics::Model) with its venue. Its wall, keeper, striker and
//! referee use the physics as any program does.

mod arena;
mod keeper;
mod outcome;
mod part;
mod preset;
mod referee;
mod striker;
mod stroke;
pub mod surfaces;
pub mod venue;
mod wall;

pub use arena::{Arena, ArenaState};
pub use keeper::Keeper;
pub use outcome::Outcome;
pub use part::{GOAL_LINE, POCKET, Part, ends_flight};
pub use preset::{Make, Preset, Sport};
pub use striker::Striker;
pub use stroke::{Implement, RUBBER_FRICTION, Stroke};
pub use surfaces::Ground;
pub use venue::Venue;
pub use wall::Wall;
