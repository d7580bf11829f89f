//! The keys of the solids in `solids`.

use std::sync::Arc;

use crate::Vec3;
use crate::mesh::Mesh;
use crate::scene::group::prelude::*;
use crate::scene::{Ground, SolidShape};

group! {
    /// `solids.N`
    SolidSettings {
        /// What events call it. No other solid or net may have the same.
        name: String = "solid-N".into() => "name", "", Kind::Name, Restart, [];
        /// A capsule or a cylinder lies along its own z, and a ring round it.
        shape: SolidShape = SolidShape::Box => "shape", "", Kind::Choice(SolidShape::WORDS), Restart, [];
        /// The box's three edges.
        size: Vec3 = Vec3::repeat(1.0) => "size", "m", vector([1e-4, 1e4], [[0.01, 10.0]; 3]), Restart, [Boxed];
        /// Its radius; for a ring, to the axis of its bar.
        radius: f64 = 0.25 => "radius", "m", number([1e-4, 1e4], [0.01, 2.0]), Restart, [Round];
        /// A cylinder's length, or that of a capsule's straight part.
        length: f64 = 1.0 => "length", "m", number([1e-4, 1e4], [0.01, 10.0]), Restart, [Long];
        /// The radius of the ring's bar.
        bar_radius: f64 = 0.01 => "bar_radius", "m", number([1e-4, 1e4], [0.002, 0.1]), Restart, [Ring];
        /// Its surface, in metres from its position: the path of an OBJ, STL, glTF or JSON file. It may be open.
        mesh: Option<Arc<Mesh>> = None => "mesh", "", Kind::Mesh, Restart, [Meshed];
        /// The solid's centre at the start.
        position: Vec3 = Vec3::zeros() => "position", "m", vector([-1e4, 1e4], [[-10.0, 10.0], [-30.0, 10.0], [0.0, 5.0]]), Restart, [];
        /// Its roll, pitch and yaw: turns about x, then y, then z.
        orientation_deg: Vec3 = Vec3::zeros() => "orientation_deg", "°", vector([-360.0, 360.0], [[-180.0, 180.0]; 3]), Restart, [];
        /// What the solid is made of.
        surface: Ground = Ground::Steel => "surface", "", Kind::Choice(Ground::SURFACES), Restart, [];
        /// Coulomb friction, in place of its surface's own.
        friction: Option<f64> = None => "friction", "", optional([0.0, 2.0], [0.0, 1.2]), Live, [];
        /// The solid's velocity at the start. Without a mass it keeps it, whatever it hits.
        velocity: Option<Vec3> = None => "velocity", "m/s", optional_vector([-150.0, 150.0], [[-20.0, 20.0]; 3]), Restart, [];
        /// The solid's spin at the start. Without a mass it keeps it, whatever it hits.
        spin: Option<Vec3> = None => "spin", "rad/s", optional_vector([-2000.0, 2000.0], [[-30.0, 30.0]; 3]), Restart, [];
        /// With a mass the solid is free to move. Unset: it is fixed, or driven.
        mass: Option<f64> = None => "mass", "kg", optional([1e-3, 1e6], [0.1, 20.0]), Restart, [];
        /// The principal moments of inertia, about its own axes. Unset: a uniform body's.
        inertia: Option<Vec3> = None => "inertia", "kg·m²", optional_vector([1e-12, 1e12], [[1e-3, 1.0]; 3]), Restart, [Free];
        /// Springs and dampers that tie it to its starting place and attitude. Any object, even `{}`, turns them on.
        mount: Option<MountSettings> = None => "mount", "", Kind::Group, Restart, [Free];
    }
}

impl SolidSettings {
    /// Whether it is driven or free.
    pub fn is_movable(&self) -> bool {
        self.mass.is_some() || self.velocity.or(self.spin).is_some()
    }
}

group! {
    /// `solids.N.mount`
    MountSettings {
        /// The mount's force for each metre that the anchor moves.
        stiffness: f64 = 1e4 => "stiffness", "N/m", number([0.0, 1e9], [100.0, 1e6]), Restart, [];
        /// The mount's force for each m/s of the anchor's speed.
        damping: f64 = 50.0 => "damping", "N·s/m", number([0.0, 1e6], [0.0, 500.0]), Restart, [];
        /// The mount's torque for each radian that the solid turns.
        turning_stiffness: f64 = 100.0 => "turning_stiffness", "N·m/rad", number([0.0, 1e9], [1.0, 1e4]), Restart, [];
        /// The mount's torque for each rad/s of the solid's spin.
        turning_damping: f64 = 1.0 => "turning_damping", "N·m·s/rad", number([0.0, 1e6], [0.0, 20.0]), Restart, [];
        /// Where the mount holds the solid: from its centre, along its own axes.
        anchor: Vec3 = Vec3::zeros() => "anchor", "m", vector([-1e4, 1e4], [[-1.0, 1.0]; 3]), Restart, [];
    }
}
