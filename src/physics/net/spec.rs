//! What a net is made of, and where it hangs.

use super::NetContact;
use crate::Vec3;
use crate::physics::Name;
use crate::physics::error::{Error, Result, at_most, finite, named, not_negative, positive};

/// The most knots that a world's nets may have in all.
pub const MAX_KNOTS: usize = 1_000_000;

/// A net.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NetSpec {
    /// What its events are known by.
    pub name: Name,
    /// Its shape with no slack.
    pub outline: Outline,
    /// What it is made of.
    pub twine: Twine,
}

/// A net's shape with no slack.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outline {
    /// The back, roof and sides of a box on z = 0, whose mouth is round the origin in the plane y = 0.
    /// It is tied round the mouth, where it leaves a ball to the frame, and along its top rear edge.
    Cage {
        /// Its width, depth and height, m.
        size: Vec3,
    },
    /// One sheet.
    Panel {
        /// In order round it.
        corners: [Vec3; 4],
        /// What holds it.
        tied: Tied,
        /// How far a strap pulls the middle of the first edge down, m.
        dip: f64,
    },
}

choice! {
    /// What holds a panel of netting.
    Tied {
        /// All four edges.
        Edges = "edges",
        /// The four corners alone.
        Corners = "corners",
        /// The first edge.
        Top = "top",
    }
}

/// What a net is made of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Twine {
    /// The side of a cell, m, rounded so that whole cells fit.
    pub mesh_size: f64,
    /// How much longer the strands are than a flat net's, as a share; below 0 they are strung.
    pub slack: f64,
    /// EA of the twine, N.
    pub stiffness: f64,
    /// The creep strain of the knots under a lasting load, over the elastic strain.
    pub creep_ratio: f64,
    /// How long they take to yield, s.
    pub creep_time: f64,
    /// How long they take to work loose again, s; `None` if they stay tight.
    pub recovery_time: Option<f64>,
    /// Of a weighted line along its foot, kg/m; without one a cage is pegged down.
    pub ground_line: Option<f64>,
    /// kg/m
    pub mass: f64,
    /// m
    pub diameter: f64,
    /// Against what it catches.
    pub friction: f64,
    /// Its resistance to a ball's turning: the torque over the normal force and the radius.
    pub rolling: f64,
    /// The netting's own friction as it flexes, over its weight.
    pub internal_friction: f64,
    /// What a ball meets.
    pub contact: NetContact,
}

/// Loose netting of 12 cm, whose knots tighten for good. All of it is assumed.
impl Default for Twine {
    fn default() -> Self {
        Self {
            mesh_size: 0.12,
            slack: 0.06,
            stiffness: 1e4,
            creep_ratio: 600.0,
            creep_time: 0.8,
            recovery_time: None,
            ground_line: None,
            mass: 0.006,
            diameter: 0.0035,
            friction: 0.5,
            rolling: 0.3,
            internal_friction: 0.05,
            contact: NetContact::Strands,
        }
    }
}

impl Twine {
    /// kg. Each knot has two strands to itself.
    pub(super) fn knot_mass(&self) -> f64 {
        2.0 * self.mesh_size * self.mass
    }
}

impl Outline {
    /// Its width, depth and height as a cloth, m. A panel has no depth.
    pub(super) fn size(&self) -> Vec3 {
        match *self {
            Self::Cage { size } => size,
            Self::Panel {
                corners: [a, b, c, d],
                ..
            } => {
                let longer = |one: Vec3, other: Vec3| one.norm().max(other.norm());
                Vec3::new(longer(b - a, c - d), 0.0, longer(d - a, c - b))
            }
        }
    }

    /// A point and a unit normal of the plane that a ball's depth is measured from.
    pub(super) fn plane(&self) -> [Vec3; 2] {
        match *self {
            Self::Cage { .. } => [Vec3::zeros(), Vec3::y()],
            Self::Panel {
                corners: [a, b, c, d],
                ..
            } => [(a + b + c + d) / 4.0, (c - a).cross(&(d - b)).normalize()],
        }
    }
}

impl NetSpec {
    /// A sheet of `twine` between four `corners`, in order round it.
    ///
    /// # Errors
    /// A name that is too long.
    pub fn panel(name: &str, corners: [Vec3; 4], tied: Tied, twine: Twine) -> Result<Self> {
        Ok(Self {
            name: named(name)?,
            outline: Outline::Panel {
                corners,
                tied,
                dip: 0.0,
            },
            twine,
        })
    }

    /// Across its width, depth and height.
    pub(super) fn cells(&self) -> [usize; 3] {
        let count = |length: f64| match (length / self.twine.mesh_size).round() {
            _ if length == 0.0 => 0,
            cells => cells.clamp(2.0, MAX_KNOTS as f64) as usize,
        };
        self.outline.size().map(count).into()
    }

    /// How many knots it would have.
    pub fn knot_count(&self) -> usize {
        let [across, deep, high] = self.cells();
        (across + 2 * deep + 1) * (high + 1) + across.saturating_sub(1) * deep
    }

    pub(crate) fn check(&self) -> Result<()> {
        let twine = &self.twine;
        let recovery_time = twine.recovery_time.unwrap_or(1.0);
        positive(
            "a twine's mesh size, length, stiffness, mass and times",
            &[
                twine.mesh_size,
                1.0 + twine.slack,
                twine.stiffness,
                twine.mass,
                twine.creep_time,
                recovery_time,
            ],
        )?;
        not_negative(
            "a twine's creep, ground line, diameter and friction",
            &[
                twine.creep_ratio,
                twine.ground_line.unwrap_or(0.0),
                twine.diameter,
                twine.friction,
                twine.rolling,
                twine.internal_friction,
            ],
        )?;
        match self.outline {
            Outline::Cage { size } => positive("a cage's size", size.as_slice())?,
            Outline::Panel { corners, dip, .. } => {
                check_corners(corners)?;
                let left = self.outline.size().z / 2.0 - dip;
                not_negative(
                    "a panel's dip, and what it lacks of half its height",
                    &[dip, left],
                )?;
            }
        }
        at_most("knots", self.knot_count(), MAX_KNOTS)
    }
}

/// Any other would have strands of next to no length, and so next to no step.
fn check_corners(corners: [Vec3; 4]) -> Result<()> {
    finite("a net's corners", &[corners.iter().sum::<Vec3>().sum()])?;
    let edges = [0, 1, 2, 3].map(|at| corners[(at + 1) % 4] - corners[at]);
    let normal = (corners[2] - corners[0]).cross(&(corners[3] - corners[1]));
    let is_sound = |at: usize| {
        edges[at].cross(&edges[(at + 1) % 4]).dot(&normal) > 0.0
            && edges[at].norm() > (0.05 * edges[(at + 2) % 4].norm()).max(1e-3)
    };
    (0..4).all(is_sound).then_some(()).ok_or(Error::Invalid {
        what: "a net's corners",
        rule: "in order round a convex shape, with no edge under a twentieth of the opposite one",
    })
}
