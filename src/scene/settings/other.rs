//! The keys of the balls in `others`.

use super::BallSettings;
use crate::Vec3;
use crate::scene::group::prelude::*;

group! {
    /// `others.N`
    OtherSettings {
        /// The ball's centre at the start. Required.
        position: Vec3 = Vec3::zeros() => "position", "m", vector([-1e4, 1e4], [[-10.0, 10.0], [-30.0, 10.0], [0.0, 5.0]]), Restart, [];
        /// Its velocity at the start.
        velocity: Vec3 = Vec3::zeros() => "velocity", "m/s", vector([-150.0, 150.0], [[-20.0, 20.0]; 3]), Restart, [];
        /// Its spin at the start.
        spin: Vec3 = Vec3::zeros() => "spin", "rad/s", vector([-2000.0, 2000.0], [[-100.0, 100.0]; 3]), Restart, [];
        /// Its own kind. Keys left out follow the launched ball, or its own preset if that differs. Unset: it is of the launched ball's kind.
        ball: Option<Box<BallSettings>> = None => "ball", "", Kind::Group, Restart, [];
    }
}
