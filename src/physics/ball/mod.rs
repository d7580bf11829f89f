//! The ball models. One that keeps its shape is a file that implements `Law`, and a line in
//! `bodies!`. Those that deform share `soft/`.

mod arcade;
mod disc;
mod eccentric;
pub(crate) mod event_driven;
pub(crate) mod gas;
mod lattice;
mod oval;
mod proxy;
mod rigid;
pub(crate) mod soft;

use std::sync::Arc;

use nalgebra::UnitQuaternion;

pub use arcade::{Arcade, Prediction};
pub use disc::{Disc, Rim};
pub use gas::Gas;
pub use lattice::{Lattice, PressureLaw};
pub use oval::Oval;
pub(crate) use proxy::{Dent, Proxy, ProxyPush};
pub use rigid::Rigid;
pub use soft::{Failure, Gauges, Mode, Press, Specimen};
pub use soft::{Framework, Skin, Soft};

use super::aero::{Aero, AirLoad};
use super::error::{Result, not_negative, positive};
use super::solid::Solids;
use super::{Energy, Environment, Motion};
use crate::Vec3;
use crate::mesh::{Mesh, Spheroid, Surface};
use event_driven::Law;

/// A thin shell's moment of inertia over mr².
pub(crate) const THIN_SHELL: f64 = 2.0 / 3.0;
/// Of one ball on another, unless it is given. Assumed.
const USUAL_FRICTION: f64 = 0.4;

/// A kind of ball.
#[derive(Debug, Clone, PartialEq)]
pub struct Ball {
    /// kg
    pub mass: f64,
    /// To its farthest point, m.
    pub radius: f64,
    /// On another ball; `None` for that of polished balls, which falls with the slip.
    pub friction: Option<f64>,
    /// `None` if the air exerts no forces on it.
    pub aero: Option<Aero>,
    /// How it behaves.
    pub body: Body,
}

/// A ball, and how it starts.
#[derive(Debug, Clone, PartialEq)]
pub struct Launch {
    /// Balls of one kind share it.
    pub ball: Arc<Ball>,
    /// The first ball's time is the world's.
    pub motion: Motion,
    /// How its panels lie.
    pub orientation: UnitQuaternion<f64>,
}

impl Launch {
    /// How far the ball's underside is below its centre at the start, m.
    pub fn underside_depth(&self) -> f64 {
        -self.gap(|point| (point.z - self.motion.position.z, Vec3::z()))
    }

    /// The ball's gap to a convex body at the start, m. `distance` gives a point's, and its normal.
    pub(crate) fn gap(&self, distance: impl Fn(Vec3) -> (f64, Vec3)) -> f64 {
        let (ball, turn) = (&self.ball, self.orientation);
        let from_centre = |offset: Vec3| distance(self.motion.position + offset);
        match (ball.spheroid(), ball.soft()) {
            (None, _) => from_centre(Vec3::zeros()).0 - ball.radius,
            (Some(shape), None) => shape.along(turn * shape.axis).gap(from_centre).0,
            (Some(_), Some(soft)) => (soft.framework.surface.nodes.iter())
                .map(|node| from_centre(turn * node * ball.radius).0)
                .fold(from_centre(Vec3::zeros()).0, f64::min),
        }
    }
}

macro_rules! bodies {
    ($($law:ident,)+) => {
        /// How a ball behaves.
        #[derive(Debug, Clone, PartialEq)]
        pub enum Body {
            $(#[doc = concat!("It keeps its shape, and follows [`", stringify!($law), "`].")] $law($law),)+
            /// It deforms.
            Soft(Box<Soft>),
        }

        impl Body {
            #[inline]
            pub(crate) fn law(&self) -> Option<&dyn Law> {
                match self {
                    $(Self::$law(law) => Some(law),)+
                    Self::Soft(_) => None,
                }
            }
        }
    };
}

bodies! {
    Rigid,
    Oval,
    Arcade,
    Disc,
}

/// What can be measured on a soft ball alone.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SkinReadings {
    /// Gauge pressure, Pa.
    pub pressure: f64,
    /// m³
    pub volume: f64,
    /// The loss of height against what it touches, m.
    pub deformation: f64,
}

/// What can be measured on a ball, beside its motion.
pub(crate) struct Readings {
    pub energy: Energy,
    pub air: AirLoad,
    pub skin: Option<SkinReadings>,
}

/// A ball with all round it that never moves.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub ball: &'a Ball,
    pub environment: &'a Environment,
    pub solids: &'a Solids,
}

impl Ball {
    /// One that feels no air.
    pub fn new(mass: f64, radius: f64, body: Body) -> Self {
        Self {
            mass,
            radius,
            friction: Some(USUAL_FRICTION),
            aero: None,
            body,
        }
    }

    /// A sphere that does not deform.
    pub fn rigid(mass: f64, radius: f64, rigid: Rigid) -> Self {
        Self::new(mass, radius, Body::Rigid(rigid))
    }

    /// A `skin` of 1,442 nodes round a `gas`. [`Soft::shell`] takes any mesh.
    ///
    /// # Errors
    /// As [`Soft::shell`].
    pub fn shell(mass: f64, radius: f64, skin: Skin, gas: Gas) -> Result<Self> {
        let soft = Soft::shell(Mesh::truncated_icosahedron(), 2, mass, radius, skin, gas)?;
        Ok(Self::new(mass, radius, Body::Soft(Box::new(soft))))
    }

    /// The same, with drag and lift.
    #[must_use]
    pub fn in_air(self, aero: Aero) -> Self {
        Self {
            aero: Some(aero),
            ..self
        }
    }

    /// Its masses and springs, if it has any.
    pub fn soft(&self) -> Option<&Soft> {
        match &self.body {
            Body::Soft(soft) => Some(soft),
            _ => None,
        }
    }

    /// Its triangles at a radius of 1, unless it is a rigid sphere.
    pub fn surface(&self) -> Option<&Surface> {
        match &self.body {
            Body::Soft(soft) => Some(&soft.framework.surface),
            Body::Oval(oval) => Some(&oval.surface),
            _ => None,
        }
    }

    /// Its proportions before it is turned, m, unless it is round.
    #[inline]
    pub fn spheroid(&self) -> Option<Spheroid> {
        Some(self.surface()?.spheroid?.scaled(self.radius))
    }

    /// What the air does to it. An oval ball's own `axis` has this direction in the world; a round
    /// one needs none.
    #[inline]
    pub fn air_load(&self, environment: &Environment, motion: &Motion, axis: Vec3) -> AirLoad {
        let Environment { air, wind, .. } = environment;
        let load = |aero: &Aero| match self.spheroid() {
            Some(shape) => aero.load_on_oval(air, wind, &shape.along(axis), motion),
            None => aero.load(air, wind, self.radius, motion),
        };
        self.aero.as_ref().map(load).unwrap_or_default()
    }

    /// Coulomb's coefficient on an `other` ball at this `slip`, m/s: the mean of the two's own.
    pub(crate) fn friction_on(&self, other: &Self, slip: f64) -> f64 {
        // Alciatore's fit to Marlow's measurements.
        let polished = || 9.951e-3 + 0.108 * (-1.088 * slip).exp();
        match (self.friction, other.friction) {
            (None, None) => polished(),
            (ours, theirs) => {
                (ours.unwrap_or_else(polished) + theirs.unwrap_or_else(polished)) / 2.0
            }
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        positive("a ball's mass and radius", &[self.mass, self.radius])?;
        not_negative("a ball's friction", self.friction.as_slice())?;
        self.body.law().map_or(Ok(()), Law::check)
    }
}

impl Site<'_> {
    fn energy_of_centre(&self, motion: &Motion) -> Energy {
        Energy {
            motion: 0.5 * self.ball.mass * motion.velocity.norm_squared(),
            height: self.ball.mass * self.environment.gravity * motion.position.z,
            ..Energy::default()
        }
    }

    /// The name of the sink that holds `centre`, or is within `margin` of it.
    #[inline]
    pub fn sink_at(&self, centre: Vec3, margin: f64) -> Option<&'static str> {
        let sink = (self.environment.sinks.iter()).find(|sink| sink.holds(centre, margin));
        sink.map(|sink| sink.name)
    }

    /// Where the ball with this `index` lies once a sink has taken it: each at a depth of its own.
    pub fn laid_aside(&self, index: usize, motion: &Motion) -> Motion {
        let depth = self.ball.radius * (3.0 + 2.0 * index as f64);
        Motion {
            t: motion.t,
            ..Motion::at(motion.position.xy().push(-depth))
        }
    }
}
