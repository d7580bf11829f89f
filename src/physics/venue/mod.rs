//! The places where a ball is played.

pub mod pitch;
