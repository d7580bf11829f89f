//! A soft ball's nodes and edges before any size or material is put on them. It takes far longer
//! to find than the rest of the ball, so all balls of one mesh share it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::layout::Layout;
use crate::mesh::{Mesh, Surface};

/// A ball of radius 1, mass 1 and stiffness 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Framework {
    /// Its nodes and triangles.
    pub surface: Surface,
    /// Each node's neighbours, anticlockwise as seen from outside.
    pub rings: Vec<Vec<usize>>,
    /// The triangles round each node.
    pub(super) fans: Vec<Vec<usize>>,
    /// Each node's share of the mass.
    pub masses: Vec<f64>,
    /// In rising order of their ends.
    pub edges: Vec<Edge>,
    pub(super) layout: Layout,
    /// Each eight springs that join two slots, or a slot and a ghost: those two, and the edge.
    pub(super) bundles: Vec<[u32; 3]>,
    /// For each end of each spring, slot after slot: the other end's slot, and the bundle.
    pub(super) links: Vec<[u32; 2]>,
    pub(super) volume: f64,
    /// The square of the fastest mode's rate.
    pub(super) rate_squared: f64,
    /// Whether all of its nodes are at its radius.
    pub(super) is_sphere: bool,
}

/// Where a spring goes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Edge {
    /// Its nodes, the lower first.
    pub ends: [usize; 2],
    /// As pumped.
    pub length: f64,
    /// Its stiffness over the skin's.
    pub stiffness: f64,
    /// In proportion to its tension over its length, when pumped.
    pub tension: f64,
}

impl Framework {
    /// A membrane of triangles.
    pub fn shell(mesh: &Mesh, subdivisions: u32) -> Arc<Self> {
        static BUILT_IN: [OnceLock<Arc<Framework>>; 4] = [const { OnceLock::new() }; 4];
        let build = || Arc::new(Self::membrane(Surface::new(mesh, subdivisions)));
        match BUILT_IN
            .get(subdivisions as usize)
            .filter(|_| std::ptr::eq(mesh, Mesh::truncated_icosahedron()))
        {
            Some(shared) => shared.get_or_init(build).clone(),
            None => build(),
        }
    }

    /// A mass at each corner of the truncated icosahedron and a spring along each edge.
    pub fn lattice() -> Arc<Self> {
        let mesh = Mesh::truncated_icosahedron();
        let mut rings = vec![Vec::new(); mesh.vertices.len()];
        let mut edges = BTreeMap::new();
        for [a, b] in mesh.edges() {
            rings[a].push(b);
            rings[b].push(a);
            edges.insert(
                [a, b],
                Edge {
                    stiffness: 1.0,
                    tension: 1.0,
                    ..Edge::default()
                },
            );
        }
        Arc::new(Self::new(
            Surface::unrefined(mesh),
            rings,
            vec![1.0; mesh.vertices.len()],
            edges,
        ))
    }

    /// The index of the edge between two neighbours.
    pub fn edge_between(&self, a: usize, b: usize) -> usize {
        self.edges
            .partition_point(|edge| edge.ends < [a.min(b), a.max(b)])
    }

    fn membrane(surface: Surface) -> Self {
        let mut weights = vec![0.0; surface.nodes.len()];
        let mut edges: BTreeMap<_, Edge> = BTreeMap::new();
        for &[a, b, c] in &surface.triangles {
            for [from, to, across] in [[a, b, c], [b, c, a], [c, a, b]] {
                let [leg, other_leg] =
                    [from, to].map(|end| surface.nodes[end] - surface.nodes[across]);
                let area = leg.cross(&other_leg).norm() / 2.0;
                weights[across] += area;
                let edge = edges.entry([from.min(to), from.max(to)]).or_default();
                // Van Gelder 1998: √3/2 on a mesh of equal triangles.
                edge.stiffness += area / (leg - other_leg).norm_squared();
                // The cotangent weights are how an even tension pulls on the edges.
                edge.tension += leg.dot(&other_leg) / area;
            }
        }
        let rings = surface.rings();
        Self::new(surface, rings, weights, edges)
    }

    fn new(
        surface: Surface,
        rings: Vec<Vec<usize>>,
        weights: Vec<f64>,
        edges: BTreeMap<[usize; 2], Edge>,
    ) -> Self {
        let total: f64 = weights.iter().sum();
        let masses: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let placed = |(ends, edge): ([usize; 2], Edge)| Edge {
            ends,
            length: (surface.nodes[ends[0]] - surface.nodes[ends[1]]).norm(),
            ..edge
        };
        let edges: Vec<Edge> = edges.into_iter().map(placed).collect();
        let mut fans = vec![Vec::new(); surface.nodes.len()];
        for (index, corners) in surface.triangles.iter().enumerate() {
            corners.iter().for_each(|&node| fans[node].push(index));
        }
        let mut framework = Self {
            fans,
            layout: Layout::new(&surface.nodes, &rings),
            bundles: Vec::new(),
            links: Vec::new(),
            volume: surface.volume(&surface.nodes),
            rate_squared: fastest_rate_squared(&edges, &masses),
            is_sphere: surface.nodes.iter().all(|node| node.norm() > 0.995),
            surface,
            rings,
            masses,
            edges,
        };
        let Layout {
            members,
            neighbours,
            ..
        } = &framework.layout;
        let mut bundle_between = std::collections::HashMap::new();
        for (slot, (&[node, ..], places)) in members.iter().zip(neighbours).enumerate() {
            for (&other, &place) in framework.rings[node].iter().zip(places) {
                let edge = framework.edge_between(node, other);
                let ends_and_edge =
                    [slot.min(place), slot.max(place), edge].map(|index| index as u32);
                let bundle = *bundle_between.entry(ends_and_edge).or_insert_with(|| {
                    framework.bundles.push(ends_and_edge);
                    framework.bundles.len() as u32 - 1
                });
                framework.links.push([place as u32, bundle]);
            }
        }
        framework
    }
}

/// However the ball is folded, no mode is faster than the fastest one of the same springs
/// all laid along one line. Power iteration finds that one.
fn fastest_rate_squared(edges: &[Edge], masses: &[f64]) -> f64 {
    let mut mode: Vec<f64> = (0..masses.len())
        .map(|node| (node as f64 * 2.4).sin() / masses[node])
        .collect();
    let mut next = mode.clone();
    let mut rate_squared = 0.0;
    for _ in 0..60 {
        next.fill(0.0);
        for &Edge {
            ends: [a, b],
            stiffness,
            ..
        } in edges
        {
            let force = stiffness * (mode[a] - mode[b]);
            next[a] += force;
            next[b] -= force;
        }
        next.iter_mut()
            .zip(masses)
            .for_each(|(force, mass)| *force /= mass);
        rate_squared = next
            .iter()
            .zip(masses)
            .map(|(x, mass)| mass * x * x)
            .sum::<f64>()
            .sqrt();
        mode.iter_mut()
            .zip(&next)
            .for_each(|(old, new)| *old = new / rate_squared);
    }
    rate_squared
}
