//! Ball meshes: the panels as they are stored, and the triangles that are simulated.

mod polygon;
mod repair;
mod surface;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use surface::Surface;

/// The most nodes that a ball may have, after subdivision.
pub const MAX_NODES: usize = 200_000;

/// A closed polyhedron, in any unit of length. Each face is one panel of the ball.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, from 0, anticlockwise as seen from outside.
    pub faces: Vec<Vec<usize>>,
}

impl Mesh {
    /// The truncated icosahedron: 12 pentagons and 20 hexagons.
    pub fn truncated_icosahedron() -> &'static Self {
        static FOOTBALL: LazyLock<Mesh> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../meshes/truncated-icosahedron.json"))
                .expect("the built-in mesh is valid JSON")
        });
        &FOOTBALL
    }

    /// Its faces, cut into triangles. A face may be concave.
    pub fn triangles(&self) -> impl Iterator<Item = [crate::Vec3; 3]> {
        let corners = |face: &Vec<usize>| face.iter().map(|&at| self.vertices[at].into()).collect();
        self.faces.iter().map(corners).flat_map(polygon::triangles)
    }

    /// Every side of every face once, as `[lower index, higher index]`.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        let sides = self.faces.iter().flat_map(|face| sides(face));
        sides.filter(|[from, to]| from < to).collect()
    }

    /// The nodes of the [`Surface`] that `subdivisions` would give.
    pub fn node_count(&self, subdivisions: u32) -> usize {
        let fan = |face: &Vec<usize>| if face.len() == 3 { 1 } else { face.len() };
        let triangles: usize = self.faces.iter().map(fan).sum();
        // Euler's formula for a sphere of triangles.
        triangles * 4usize.pow(subdivisions) / 2 + 2
    }
}

/// The directed sides of a polygon.
pub(crate) fn sides(face: &[usize]) -> impl Iterator<Item = [usize; 2]> + '_ {
    (0..face.len()).map(|corner| [face[corner], face[(corner + 1) % face.len()]])
}
