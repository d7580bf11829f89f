//! How a venue and its people look. The renderer and the glTF export share it.

mod fixtures;
mod ground;
mod livery;
mod people;

#[cfg(feature = "gpu")]
pub use fixtures::{RUBBER_FOOT, cushion_colour};
pub use fixtures::{RUBBER_WIDTH, striker};
pub use ground::{MOWN, PLATES, field, pitch_areas, pocketed_table, solid_look, surface_look};
pub use livery::Livery;
#[cfg(feature = "gpu")]
pub use people::{BOOT, SHORTS, SKIN};
pub use people::{KEEPER, person};

use bytemuck::{Pod, Zeroable};

use crate::Vec3;
use crate::mesh::Mesh;
use crate::sport::Arena;

/// Red, green and blue, as a display takes them.
pub type Srgb = [u8; 3];
/// Linear red, green and blue, and opacity.
pub type Colour = [f32; 4];

pub const PAINT: Colour = [1.0, 1.0, 1.0, 1.0];
/// Of poles and legs.
pub const STAY: Colour = [0.08, 0.09, 0.1, 1.0];
pub const TWINE: Colour = [0.9, 0.9, 0.88, 1.0];

pub fn linear(colour: Srgb, opacity: f32) -> Colour {
    // Squaring is near enough to the display's curve, and there are thousands of strands.
    let [red, green, blue] = colour.map(|part| (f32::from(part) / 255.0).powi(2));
    [red, green, blue, opacity]
}

/// Something with two ends and a radius.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Rod {
    pub start: [f32; 3],
    pub end: [f32; 3],
    pub radius: f32,
    /// A line is at least this many pixels wide.
    pub pixels: f32,
    pub colour: Colour,
}

impl Rod {
    pub fn new(start: Vec3, end: Vec3, radius: f64, colour: Colour) -> Self {
        Self {
            start: start.cast().into(),
            end: end.cast().into(),
            radius: radius as f32,
            pixels: 0.0,
            colour,
        }
    }
}

/// What stands on the ground and does not move.
#[derive(Default)]
pub struct Scenery {
    /// Each from its least corner to its greatest.
    pub blocks: Vec<Rod>,
    pub capsules: Vec<Rod>,
    /// Threads.
    pub lines: Vec<Rod>,
}

impl Scenery {
    pub fn of(model: &Arena) -> Self {
        let mut scenery = Self::default();
        fixtures::add_venue(&mut scenery, model);
        scenery
    }
}

/// Each panel's plane, whose product with a point in it is 1, and whether it is black.
pub fn football_panels() -> impl Iterator<Item = (Vec3, bool)> {
    let football = Mesh::truncated_icosahedron();
    let radius = Vec3::from(football.vertices[0]).norm();
    football.faces.iter().map(move |face| {
        let corners = face
            .iter()
            .map(|&corner| Vec3::from(football.vertices[corner]));
        let middle = corners.sum::<Vec3>() / (face.len() as f64 * radius);
        (middle / middle.norm_squared(), face.len() == 5)
    })
}
