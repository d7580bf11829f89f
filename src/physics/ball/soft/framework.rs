//! A soft ball's nodes and edges before any size or material is put on them. It takes far longer
//! to find than the rest of the ball, so all balls of one mesh share it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::bending::Curvature;
use super::layout::Layout;
use super::membrane::Coupling;
use super::prestress::balance_pressure;
use crate::Vec3;
use crate::mesh::{Mesh, Surface};

/// A ball of radius 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Framework {
    /// Its nodes and triangles.
    pub surface: Surface,
    /// Each node's neighbours, anticlockwise as seen from outside.
    pub rings: Vec<Vec<usize>>,
    /// The triangles round each node.
    pub(super) fans: Vec<Vec<usize>>,
    /// Each node's part of the skin's area. A lattice's nodes have 1 each.
    pub areas: Vec<f64>,
    /// In rising order of their ends.
    pub edges: Vec<Edge>,
    /// For each node, where the edges begin of which it is the lower end.
    first_edges: Vec<usize>,
    /// For each edge of a shell.
    pub(super) couplings: Vec<Coupling>,
    /// For each node of a shell.
    pub(crate) curvatures: Vec<Curvature>,
    pub(super) layout: Layout,
    pub(crate) volume: f64,
    /// The largest eigenvalue of the edges' Laplacian, over the areas.
    pub(super) stiffest_mode: f64,
    /// Whether all of its nodes are at its radius.
    pub(super) is_sphere: bool,
    /// Whether it is its own image in the layout's mirrors, to the last digit.
    pub(super) is_mirrored: bool,
}

/// Where a spring goes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Edge {
    /// Its nodes, the lower first.
    pub ends: [usize; 2],
    /// As pumped.
    pub length: f64,
    /// In the Laplacian: for a shell, half the sum of the cotangents of the angles that face it.
    pub weight: f64,
    /// What holds a pressure of 1.
    pub tension: f64,
    /// Whether it runs between two panels.
    pub is_seam: bool,
}

impl Framework {
    /// A wall of triangles.
    pub fn shell(mesh: &Mesh, subdivisions: u32) -> Arc<Self> {
        static BUILT_IN: [OnceLock<Arc<Framework>>; 4] = [const { OnceLock::new() }; 4];
        // A sweep asks for the same shape in every row.
        static LATEST: Mutex<Option<Arc<Framework>>> = Mutex::new(None);

        let even = Mesh::truncated_icosahedron();
        let build = || {
            let surface = Surface::new(even, subdivisions);
            let layout = Layout::new(&surface.nodes, &surface.rings());
            Arc::new(Self::wall(surface, layout, true))
        };
        let round = (BUILT_IN.get(subdivisions as usize))
            .map_or_else(build, |shared| shared.get_or_init(build).clone());
        if std::ptr::eq(mesh, even) {
            return round;
        }
        let surface = Surface::new(mesh, subdivisions);
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|known| known.surface != surface);
        let shaped = || Arc::new(Self::wall(surface, round.layout.clone(), false));
        latest.get_or_insert_with(shaped).clone()
    }

    /// A mass at each corner of the truncated icosahedron and a spring along each edge.
    pub fn lattice() -> Arc<Self> {
        let mesh = Mesh::truncated_icosahedron();
        let mut rings = vec![Vec::new(); mesh.vertices.len()];
        for [a, b] in mesh.edges() {
            rings[a].push(b);
            rings[b].push(a);
        }
        let surface = Surface::unrefined(mesh);
        let layout = Layout::new(&surface.nodes, &rings);
        let mut framework = Self::new(surface, rings, layout);
        framework.areas.fill(1.0);
        (framework.edges.iter_mut()).for_each(|edge| edge.weight = 1.0);
        framework.stiffest_mode = framework.find_stiffest_mode();
        Arc::new(framework)
    }

    /// The index of the edge between two neighbours.
    pub fn edge_between(&self, a: usize, b: usize) -> usize {
        let first = self.first_edges[a.min(b)];
        let before = (self.edges[first..].iter()).take_while(|edge| edge.ends[1] < a.max(b));
        first + before.count()
    }

    /// Its nodes with each one's mirror images together, so that the octants take turns. Those on a mirror come last.
    #[cfg(feature = "gpu")]
    pub(crate) fn nodes_by_octant(&self) -> Vec<usize> {
        let Layout { homes, shares, .. } = &self.layout;
        let mut nodes = Vec::from_iter(0..homes.len());
        nodes.sort_by_key(|&node| (shares[homes[node].0] < 1.0, homes[node]));
        nodes
    }

    /// The edges of a triangle, each facing the corner that is in its place.
    pub(super) fn edges_of(&self, [a, b, c]: [usize; 3]) -> [usize; 3] {
        [[b, c], [c, a], [a, b]].map(|[from, to]| self.edge_between(from, to))
    }

    /// The gradient of the volume at each node, when they are at `points`.
    pub(crate) fn area_vectors(&self, points: &[Vec3]) -> Vec<Vec3> {
        let mut sums = vec![Vec3::zeros(); points.len()];
        for &corners in &self.surface.triangles {
            let [a, b, c] = corners.map(|node| points[node]);
            let third = (b - a).cross(&(c - a)) / 6.0;
            corners.iter().for_each(|&node| sums[node] += third);
        }
        sums
    }

    fn wall(surface: Surface, layout: Layout, is_mirrored: bool) -> Self {
        let rings = surface.rings();
        let mut framework = Self::new(surface, rings, layout);
        framework.is_mirrored = is_mirrored;
        framework.share_out_triangles();
        framework.couplings = Coupling::of_edges(&framework);
        framework.curvatures = Curvature::of_nodes(&framework);
        framework.stiffest_mode = framework.find_stiffest_mode();
        let tensions = balance_pressure(&framework);
        (framework.edges.iter_mut().zip(tensions)).for_each(|(edge, held)| edge.tension = held);
        framework
    }

    fn new(surface: Surface, rings: Vec<Vec<usize>>, layout: Layout) -> Self {
        let nodes = &surface.nodes;
        let (mut edges, mut first_edges) = (Vec::new(), Vec::new());
        for (node, ring) in rings.iter().enumerate() {
            let first = *first_edges.push_mut(edges.len());
            edges.extend(
                (ring.iter().filter(|&&other| other > node)).map(|&other| Edge {
                    ends: [node, other],
                    length: (nodes[other] - nodes[node]).norm(),
                    ..Edge::default()
                }),
            );
            edges[first..].sort_unstable_by_key(|edge| edge.ends);
        }
        let mut fans = vec![Vec::with_capacity(6); nodes.len()];
        for (index, corners) in surface.triangles.iter().enumerate() {
            corners.iter().for_each(|&node| fans[node].push(index));
        }
        Self {
            areas: vec![0.0; nodes.len()],
            couplings: Vec::new(),
            curvatures: Vec::new(),
            volume: surface.volume(nodes),
            stiffest_mode: 0.0,
            is_sphere: nodes.iter().all(|node| node.norm() > 0.995),
            is_mirrored: true,
            surface,
            rings,
            fans,
            edges,
            first_edges,
            layout,
        }
    }

    /// Finds the weights, the seams, and the nodes' mixed Voronoi areas (Meyer et al. 2003).
    fn share_out_triangles(&mut self) {
        let mut panels = vec![None; self.edges.len()];
        for (&corners, &panel) in self.surface.triangles.iter().zip(&self.surface.panels) {
            let [a, b, c] = corners.map(|node| self.surface.nodes[node]);
            let (sides, edges) = ([c - b, a - c, b - a], self.edges_of(corners));
            let area = sides[0].cross(&sides[1]).norm() / 2.0;
            let weights = [0, 1, 2].map(|at| -sides[(at + 1) % 3].dot(&sides[(at + 2) % 3]));
            let weights = weights.map(|product| product / (4.0 * area));
            let obtuse = weights.iter().position(|&weight| weight < 0.0);
            for at in 0..3 {
                let edge = &mut self.edges[edges[at]];
                edge.weight += weights[at];
                edge.is_seam = *panels[edges[at]].get_or_insert(panel) != panel;
                let beside = |side: usize| weights[side % 3] * sides[side % 3].norm_squared() / 4.0;
                self.areas[corners[at]] += match obtuse {
                    None => beside(at + 1) + beside(at + 2),
                    Some(corner) if corner == at => area / 2.0,
                    Some(_) => area / 4.0,
                };
            }
        }
    }

    /// By power iteration.
    fn find_stiffest_mode(&self) -> f64 {
        let mut mode: Vec<f64> = (self.areas.iter().enumerate())
            .map(|(node, area)| (node as f64 * 2.4).sin() / area)
            .collect();
        let (mut next, mut eigenvalue) = (mode.clone(), 0.0);
        for _ in 0..60 {
            next.fill(0.0);
            for edge in &self.edges {
                let [a, b] = edge.ends;
                let force = edge.weight * (mode[a] - mode[b]);
                next[a] += force;
                next[b] -= force;
            }
            let squares = (next.iter().zip(&self.areas)).map(|(force, area)| force * force / area);
            eigenvalue = squares.sum::<f64>().sqrt();
            for ((shift, force), area) in mode.iter_mut().zip(&next).zip(&self.areas) {
                *shift = force / (area * eigenvalue);
            }
        }
        eigenvalue
    }
}
