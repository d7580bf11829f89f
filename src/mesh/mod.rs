//! Meshes as they are stored, the shape that one gives a ball, and the triangles that are simulated.

mod ellipsoid;
mod envelope;
mod outline;
mod polygon;
mod regression;
mod spheroid;
mod surface;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use outline::Outline;
pub use spheroid::Spheroid;
pub use surface::Surface;

use crate::error::bad_input;
use crate::{Result, Vec3};

/// The most nodes that a ball may have, after subdivision.
pub const MAX_NODES: usize = 200_000;
/// The most triangles of a mesh that gives a ball its shape.
pub const MAX_TRIANGLES: usize = 2_000_000;

/// Polygons, in any unit of length.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, from 0.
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

    /// An oval along y, whose length and two girths are the middles of the rules' 28–28.6 cm,
    /// 53–54 cm and 71–72 cm.
    pub fn american_football() -> &'static Self {
        /// The profile is a superellipse. With this exponent, and not 2, it has the long girth.
        const EXPONENT: f64 = 1.85;
        const ASPECT: f64 = 28.3 * std::f64::consts::PI / 53.5;
        static OVAL: LazyLock<Mesh> = LazyLock::new(|| {
            let point = |at: &Vec3| {
                let level = at.y.abs().powf(EXPONENT) + at.xz().norm().powf(EXPONENT);
                Vec3::new(at.x, at.y * ASPECT, at.z) / level.powf(EXPONENT.recip())
            };
            let sphere = Surface::sphere(1);
            Mesh::through(&sphere.triangles, sphere.nodes.iter().map(point))
        });
        &OVAL
    }

    fn through(triangles: &[[usize; 3]], points: impl Iterator<Item = Vec3>) -> Self {
        Self {
            vertices: points.map(Into::into).collect(),
            faces: triangles.iter().map(Vec::from).collect(),
        }
    }

    /// Makes sure that it has faces, of at `most` so many triangles, between points that it has.
    ///
    /// # Errors
    /// Names the first vertex or face that is wrong.
    pub fn check(&self, most: usize) -> Result<()> {
        let triangles: usize = self
            .faces
            .iter()
            .map(|face| face.len().saturating_sub(2))
            .sum();
        if triangles > most {
            return Err(bad_input!(
                "{triangles} triangles are past the limit of {most}; simplify the mesh"
            ));
        }
        let is_lost = |&vertex: &[f64; 3]| !Vec3::from(vertex).norm().is_finite();
        if let Some(place) = self.vertices.iter().position(is_lost) {
            return Err(bad_input!(
                "vertex {place} is not finite; export the mesh again"
            ));
        }
        let count = self.vertices.len();
        let is_broken = |face: &Vec<usize>| face.len() < 3 || face.iter().any(|&at| at >= count);
        if let Some(place) = self.faces.iter().position(is_broken) {
            return Err(bad_input!(
                "face {place} needs three or more of the {count} vertices, counted from 0; correct it"
            ));
        }
        if !(self.triangles()).any(|[a, b, c]| (b - a).cross(&(c - a)).norm() > 0.0) {
            return Err(bad_input!(
                "the mesh has no face with any area; export it with its faces"
            ));
        }
        Ok(())
    }

    /// Its faces, cut into triangles. A face may be concave.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let corners = |face: &Vec<usize>| face.iter().map(|&at| self.vertices[at].into()).collect();
        self.faces.iter().map(corners).flat_map(polygon::triangles)
    }

    /// Each edge of a closed mesh once, as `[lower index, higher index]`.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        let sides = self.faces.iter().flat_map(|face| sides(face));
        sides.filter(|[from, to]| from < to).collect()
    }

    /// The nodes of the [`Surface`] that `subdivisions` would give, which are as many for any mesh.
    pub fn node_count(&self, subdivisions: u32) -> usize {
        // Euler's formula, for 180 triangles and their quarters.
        4usize
            .saturating_pow(subdivisions)
            .saturating_mul(90)
            .saturating_add(2)
    }
}

/// The directed sides of a polygon.
fn sides(face: &[usize]) -> impl Iterator<Item = [usize; 2]> + '_ {
    (0..face.len()).map(|corner| [face[corner], face[(corner + 1) % face.len()]])
}
