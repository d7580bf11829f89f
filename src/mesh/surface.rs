//! A mesh cut into triangles and subdivided.

use std::collections::HashMap;

use super::{Mesh, sides};
use crate::Vec3;

/// A closed skin of triangles round the origin, with its farthest node at distance 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Surface {
    /// The mesh's own vertices come first, in their order.
    pub nodes: Vec<Vec3>,
    /// Anticlockwise as seen from outside.
    pub triangles: Vec<[usize; 3]>,
    /// For each triangle, the face of the mesh that it lies in.
    pub panels: Vec<usize>,
}

impl Surface {
    /// Fans each face about its centre, then splits every triangle in four `subdivisions`
    /// times. New nodes are pushed out to the radius of their parents.
    pub fn new(mesh: &Mesh, subdivisions: u32) -> Self {
        let mut surface = Self::corners_of(mesh);
        for (panel, face) in mesh.faces.iter().enumerate() {
            if let [a, b, c] = face[..] {
                surface.push([a, b, c], panel);
            } else {
                let centre = surface.add_node_between(face);
                sides(face).for_each(|[a, b]| surface.push([centre, a, b], panel));
            }
        }
        (0..subdivisions).for_each(|_| surface.subdivide());
        surface
    }

    /// The football at 0 or 1 `subdivisions`: what stands for a ball that has no nodes.
    pub fn sphere(subdivisions: usize) -> &'static Self {
        static SPHERES: std::sync::LazyLock<[Surface; 2]> = std::sync::LazyLock::new(|| {
            [0, 1].map(|level| Surface::new(Mesh::truncated_icosahedron(), level))
        });
        &SPHERES[subdivisions]
    }

    /// Cuts the faces into triangles without adding a node.
    pub fn unrefined(mesh: &Mesh) -> Self {
        let mut surface = Self::corners_of(mesh);
        for (panel, face) in mesh.faces.iter().enumerate() {
            for pair in face[1..].windows(2) {
                surface.push([face[0], pair[0], pair[1]], panel);
            }
        }
        surface
    }

    /// The volume that the triangles enclose when the nodes are at `positions`.
    pub fn volume(&self, positions: &[Vec3]) -> f64 {
        let cone = |&[a, b, c]: &[usize; 3]| positions[a].dot(&positions[b].cross(&positions[c]));
        self.triangles.iter().map(cone).sum::<f64>() / 6.0
    }

    /// The outward unit normal at each node, when they are at `points`.
    pub fn normals(&self, points: &[Vec3]) -> Vec<Vec3> {
        // Max's weights, 1999: exact for nodes on a sphere, however uneven the triangles.
        let mut normals = vec![Vec3::zeros(); points.len()];
        for &[a, b, c] in &self.triangles {
            for [here, next, previous] in [[a, b, c], [b, c, a], [c, a, b]] {
                let (ahead, behind) =
                    (points[next] - points[here], points[previous] - points[here]);
                normals[here] += ahead.cross(&behind)
                    / (ahead.norm_squared() * behind.norm_squared()).max(1e-30);
            }
        }
        normals
            .iter()
            .map(|normal| normal.try_normalize(0.0).unwrap_or_else(Vec3::z))
            .collect()
    }

    /// Each node's neighbours, in anticlockwise order as seen from outside.
    pub fn rings(&self) -> Vec<Vec<usize>> {
        let mut wedges = vec![Vec::with_capacity(6); self.nodes.len()];
        for &[a, b, c] in &self.triangles {
            wedges[a].push([b, c]);
            wedges[b].push([c, a]);
            wedges[c].push([a, b]);
        }
        let chain = |mut wedges: Vec<[usize; 2]>| {
            wedges.sort_unstable();
            let next = |node: &usize| {
                let found = wedges.binary_search_by_key(node, |wedge| wedge[0]);
                found.ok().map(|index| wedges[index][1])
            };
            let ring = std::iter::successors(Some(wedges[0][0]), next);
            ring.take(wedges.len()).collect()
        };
        wedges.into_iter().map(chain).collect()
    }

    fn corners_of(mesh: &Mesh) -> Self {
        let centre = mesh.centre();
        let offsets = mesh.vertices.iter().map(|&v| Vec3::from(v) - centre);
        let reach = offsets.clone().map(|v| v.norm()).fold(0.0, f64::max);
        Self {
            nodes: offsets.map(|v| v / reach).collect(),
            triangles: Vec::new(),
            panels: Vec::new(),
        }
    }

    fn push(&mut self, triangle: [usize; 3], panel: usize) {
        self.triangles.push(triangle);
        self.panels.push(panel);
    }

    fn add_node_between(&mut self, parents: &[usize]) -> usize {
        let points = parents.iter().map(|&node| self.nodes[node]);
        let radius = points.clone().map(|point| point.norm()).sum::<f64>() / parents.len() as f64;
        self.nodes.push(points.sum::<Vec3>().normalize() * radius);
        self.nodes.len() - 1
    }

    fn subdivide(&mut self) {
        let triangles = std::mem::take(&mut self.triangles);
        let panels = std::mem::take(&mut self.panels);
        let mut midpoints = HashMap::new();
        for ([a, b, c], panel) in triangles.into_iter().zip(panels) {
            let [ab, bc, ca] = [[a, b], [b, c], [c, a]].map(|[from, to]| {
                let edge = [from.min(to), from.max(to)];
                *midpoints
                    .entry(edge)
                    .or_insert_with(|| self.add_node_between(&edge))
            });
            for quarter in [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]] {
                self.push(quarter, panel);
            }
        }
    }
}
