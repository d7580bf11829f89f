//! Things that do not deform: fixed, driven, or free.

mod list;
mod material;
mod movable;
mod placement;
mod shape;
mod tree;

use nalgebra::UnitQuaternion;

pub(crate) use list::{Piece, Solids};
pub use material::{Bed, Material};
pub(crate) use movable::{Movable, SolidState};
pub use placement::Placement;
pub use shape::{Capsule, Convex, Cuboid, Cylinder, Facet, HalfSpace, RingSector, Shape, Triangle};
pub(crate) use shape::{Geometry, Ridges};
pub use tree::Bounds;

use super::error::{Result, finite, named, not_negative, positive};
use super::{Error, Motion, Name};
use crate::Vec3;

/// Something that does not deform.
#[derive(Debug, Clone, PartialEq)]
pub struct Solid {
    /// What its bounces are known by.
    pub name: Name,
    /// Along its own axes.
    pub shape: Shape,
    /// Of its surface.
    pub material: Material,
    /// Of the shape's origin at the start, m.
    pub position: Vec3,
    /// How its axes are turned at the start.
    pub orientation: UnitQuaternion<f64>,
    /// At the start, m/s. A fixed solid has none.
    pub velocity: Vec3,
    /// About its centre at the start, rad/s. A fixed solid has none.
    pub spin: Vec3,
    /// What moves it.
    pub mobility: Mobility,
}

/// What moves a solid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mobility {
    /// Nothing.
    Fixed,
    /// It keeps its velocity and spin, whatever it hits.
    Driven,
    /// Its weight, and what it hits.
    Free(Free),
}

/// What a free solid has beside its shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Free {
    /// kg
    pub mass: f64,
    /// Its principal moments about its own axes, kg·m²; `None` for a uniform body's.
    pub inertia: Option<Vec3>,
    /// What ties it to its starting place, and carries its weight.
    pub mount: Option<Mount>,
    /// Someone holds it up and guides it: it does not fall, and meets only balls.
    pub is_held: bool,
}

/// Springs and dampers that tie a solid to its starting place and attitude.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Mount {
    /// Where they hold it, from its centre along its own axes, m.
    pub anchor: Vec3,
    /// N/m
    pub stiffness: f64,
    /// N·s/m
    pub damping: f64,
    /// N·m/rad
    pub turning_stiffness: f64,
    /// N·m·s/rad
    pub turning_damping: f64,
    /// Of what they are fixed to, m/s.
    pub velocity: Vec3,
}

impl Free {
    /// A uniform body of this mass, on no mount.
    pub fn uniform(mass: f64) -> Self {
        Self {
            mass,
            inertia: None,
            mount: None,
            is_held: false,
        }
    }
}

impl Solid {
    /// A fixed one at the origin.
    ///
    /// # Errors
    /// A name that is too long.
    pub fn new(name: &str, shape: Shape, material: Material) -> Result<Self> {
        Ok(Self::named(named(name)?, shape, material))
    }

    pub(crate) fn named(name: Name, shape: Shape, material: Material) -> Self {
        Self {
            name,
            shape,
            material,
            position: Vec3::zeros(),
            orientation: UnitQuaternion::identity(),
            velocity: Vec3::zeros(),
            spin: Vec3::zeros(),
            mobility: Mobility::Fixed,
        }
    }

    /// The same at `position`.
    #[must_use]
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// The same, driven at `velocity`.
    #[must_use]
    pub fn driven(self, velocity: Vec3) -> Self {
        Self {
            velocity,
            mobility: Mobility::Driven,
            ..self
        }
    }

    /// The same, free to move as a uniform body of this `mass`.
    #[must_use]
    pub fn free(self, mass: f64) -> Self {
        Self {
            mobility: Mobility::Free(Free::uniform(mass)),
            ..self
        }
    }

    /// Where its pieces are at the start.
    pub fn placement(&self) -> Placement {
        Placement::new(self.start().position, self.orientation)
    }

    /// The distance from it to a `point` at the start, below 0 inside, and the outward normal.
    pub(crate) fn distance(&self, point: Vec3) -> (f64, Vec3) {
        let placement = self.placement();
        let (distance, normal) = self.shape.distance(placement.to_local(point));
        (distance, placement.turn(normal))
    }

    /// Of its centre, at the start.
    pub fn start(&self) -> Motion {
        Motion {
            t: 0.0,
            position: self.position + self.orientation * self.shape.centre(),
            velocity: self.velocity,
            spin: self.spin,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        self.shape.check()?;
        self.start().check("a solid's motion")?;
        finite("a solid's orientation", self.orientation.coords.as_slice())?;
        let Material {
            friction, rolling, ..
        } = self.material;
        not_negative("a surface's friction", &[friction, rolling])?;
        let is_moving = self.velocity != Vec3::zeros() || self.spin != Vec3::zeros();
        match self.mobility {
            Mobility::Fixed if is_moving => Err(Error::Fixed { solid: self.name }),
            Mobility::Fixed => Ok(()),
            _ if !self.shape.bounds().is_finite() => Err(Error::Invalid {
                what: "an endless solid",
                rule: "fixed",
            }),
            Mobility::Driven => Ok(()),
            Mobility::Free(free) => free.check(&self.shape),
        }
    }
}

impl Free {
    fn check(&self, shape: &Shape) -> Result<()> {
        positive("a solid's mass", &[self.mass])?;
        let moments = self.inertia.unwrap_or(shape.gyration().diagonal());
        positive("a solid's inertia", moments.as_slice())?;
        let mount = self.mount.unwrap_or_default();
        finite("a mount's motion", &[(mount.anchor + mount.velocity).sum()])?;
        not_negative(
            "a mount's stiffness and damping",
            &[
                mount.stiffness,
                mount.damping,
                mount.turning_stiffness,
                mount.turning_damping,
            ],
        )
    }
}
