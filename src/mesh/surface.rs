//! The truncated icosahedron cut into triangles, subdivided, and laid over a ball's shape.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::{Mesh, Outline, Spheroid, sides};
use crate::Vec3;

/// A closed skin of triangles round the origin, with its farthest node at distance 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Surface {
    /// The truncated icosahedron's corners come first, in their order.
    pub nodes: Vec<Vec3>,
    /// Anticlockwise as seen from outside.
    pub triangles: Vec<[usize; 3]>,
    /// For each triangle, the face of the truncated icosahedron that it lies in.
    pub panels: Vec<usize>,
    /// Where each node is on the round ball.
    pub directions: Vec<Vec3>,
    /// Its proportions, unless it is round.
    pub spheroid: Option<Spheroid>,
    /// Pairs of nodes at the two ends of that spheroid's axis.
    tips: Vec<[usize; 2]>,
}

impl Surface {
    /// The truncated icosahedron, with each face fanned about its centre and every triangle split
    /// in four `subdivisions` times, laid evenly over the [`Outline`] of `mesh`. The order of
    /// nodes and triangles is the same for every mesh. One that has no outline gives the sphere.
    pub fn new(mesh: &Mesh, subdivisions: u32) -> Self {
        match (mesh != Mesh::truncated_icosahedron()).then(|| Outline::of(mesh)) {
            Some(Ok(outline)) => Self::clone(&outline.surface(subdivisions)),
            _ => Self::round(subdivisions),
        }
    }

    fn round(subdivisions: u32) -> Self {
        let mesh = Mesh::truncated_icosahedron();
        let mut surface = Self::corners_of(mesh);
        for (panel, face) in mesh.faces.iter().enumerate() {
            let centre = surface.add_node_between(face);
            sides(face).for_each(|[a, b]| surface.push([centre, a, b], panel));
        }
        (0..subdivisions).for_each(|_| surface.subdivide());
        surface.directions.clone_from(&surface.nodes);
        surface
    }

    /// The football at 0, 1 or 2 `subdivisions`: what stands for a ball that has no nodes.
    pub fn sphere(subdivisions: usize) -> &'static Self {
        static SPHERES: [OnceLock<Surface>; 3] = [const { OnceLock::new() }; 3];
        SPHERES[subdivisions].get_or_init(|| Self::round(subdivisions as u32))
    }

    /// The direction of its spheroid's axis when each node is at its `position`; zero if it is round.
    pub fn axis(&self, position: impl Fn(usize) -> Vec3) -> Vec3 {
        let span = |&[nose, tail]: &[usize; 2]| position(nose) - position(tail);
        let sum: Vec3 = self.tips.iter().map(span).sum();
        sum.try_normalize(0.0).unwrap_or_default()
    }

    /// Notes that it has the shape of `spheroid`, whose axis is the direction `pole` of the round ball.
    pub(super) fn mark_oval(&mut self, spheroid: Spheroid, pole: Vec3) {
        let heights: Vec<f64> = self.directions.iter().map(|at| at.dot(&pole)).collect();
        let top = heights.iter().copied().fold(0.0, f64::max);
        let at = |height: f64| {
            let heights = &heights;
            (0..heights.len()).filter(move |&node| (heights[node] - height).abs() < 1e-9)
        };
        self.tips = at(top).zip(at(-top)).map(Into::into).collect();
        self.spheroid = Some(spheroid);
    }

    /// Cuts the faces of a `mesh` round the origin into triangles, without adding a node.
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
        self.volume_at(|node| positions[node])
    }

    /// The same with each node at its `position`.
    pub fn volume_at(&self, position: impl Fn(usize) -> Vec3) -> f64 {
        let cone = |&[a, b, c]: &[usize; 3]| position(a).dot(&position(b).cross(&position(c)));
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
        let corners = mesh.vertices.iter().map(|&corner| Vec3::from(corner));
        let reach = corners.clone().map(|at| at.norm()).fold(0.0, f64::max);
        let nodes: Vec<Vec3> = corners.map(|corner| corner / reach).collect();
        Self {
            directions: nodes.clone(),
            nodes,
            triangles: Vec::new(),
            panels: Vec::new(),
            spheroid: None,
            tips: Vec::new(),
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
