//! A ball physics sandbox: a pressurised soft football, air, and a cloth goal net.
//!
//! A [`Scene`] is what a user edits. It is checked into a constant [`Model`](physics::Model),
//! which steps a [`State`](physics::State). A [`Simulation`] holds the three together, and a
//! [`Recording`] is what came out.
//!
//! ```
//! use kicklab::{Recording, Scene};
//!
//! let mut scene = Scene::experiment("drop-test")?;
//! scene.set("ball.pressure_bar", 1.1)?;
//! let recording = Recording::of(&scene)?;
//! let bounce = recording.summary.bounces().next().expect("the ball reaches the plate");
//! assert!(bounce.restitution > 0.857);
//! # Ok::<(), kicklab::Error>(())
//! ```
//!
//! Axes are right-handed with z up, and units are SI unless a name says otherwise.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[macro_use]
mod choice;
#[cfg(feature = "app")]
pub mod app;
pub mod cli;
mod error;
#[cfg(feature = "gpu")]
mod gpu;
pub mod mesh;
pub mod physics;
pub mod play;
pub mod record;
#[cfg(feature = "gpu")]
pub mod render;
pub mod scene;
mod scenery;
#[cfg(all(test, feature = "gpu"))]
mod shader_portability;
pub mod sport;
pub mod study;

pub use error::{Error, Result};
pub use record::{Recording, Simulation, Summary};
pub use scene::Scene;

/// A point or a direction.
pub type Vec3 = nalgebra::Vector3<f64>;
