//! What is everywhere in a world: gravity and air. And its sensors, which nothing touches.

use super::GRAVITY;
use super::aero::{Air, Wind};
use super::solid::{Bounds, Convex, Geometry};
use crate::Vec3;

/// Gravity, air and sensors.
#[derive(Debug, Clone, PartialEq)]
pub struct Environment {
    /// m/s², downward.
    pub gravity: f64,
    /// The atmosphere, which presses on a ball even where it drags on nothing.
    pub air: Air,
    /// How the air moves.
    pub wind: Wind,
    /// Whether the air drags on nets. Each ball has its own [`Aero`](super::aero::Aero), or none.
    pub drags_nets: bool,
    /// Planes that report the balls that cross them.
    pub gates: Vec<Gate>,
    /// Regions that take balls out of the world.
    pub sinks: Vec<Sink>,
}

/// A plane that makes an event whenever a ball's centre crosses it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gate {
    /// The event's kind.
    pub name: &'static str,
    /// A unit vector.
    pub normal: Vec3,
    /// From the origin, along that, m.
    pub offset: f64,
}

/// A hole. A ball whose centre enters it makes an event, and is laid aside below it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sink {
    pub(super) name: &'static str,
    region: Convex,
    bounds: Bounds,
}

impl Sink {
    /// One that fills a `region`, and whose events are of the kind `name`.
    pub fn new(name: &'static str, region: impl Into<Convex>) -> Self {
        let region: Convex = region.into();
        let bounds = region.bounds();
        Self {
            name,
            region,
            bounds,
        }
    }

    /// Whether `point` is in it, or within `margin` of it.
    #[inline]
    pub(super) fn holds(&self, point: Vec3, margin: f64) -> bool {
        self.bounds.overlaps(&Bounds::around(point, margin))
            && self.region.distance(point).0 <= margin
    }
}

/// Still air at sea level and 20 °C, on Earth.
impl Default for Environment {
    fn default() -> Self {
        Self {
            gravity: GRAVITY,
            air: Air::default(),
            wind: Wind::default(),
            drags_nets: true,
            gates: Vec::new(),
            sinks: Vec::new(),
        }
    }
}

impl Environment {
    pub(crate) fn free_fall(&self) -> Vec3 {
        Vec3::new(0.0, 0.0, -self.gravity)
    }
}

impl Gate {
    /// How far `point` is past it, m.
    pub(super) fn passed_by(&self, point: Vec3) -> f64 {
        point.dot(&self.normal) - self.offset
    }
}
