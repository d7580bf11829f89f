//! Finds the nodes that are near a surface, and the point of the skin that is nearest to another.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::{Nodes, Soft};
use crate::Vec3;
use crate::physics::motion::nearest_weights;
use crate::physics::simd::eight::{Wide3, splat};
use crate::physics::simd::run_kernel;

/// Nearer to the skin than this, m, the way to it is lost in the rounding of the nodes.
const ON_SKIN: f64 = 1e-5;

/// A point of the skin.
#[derive(Debug, Clone, Copy)]
pub struct SkinPoint {
    /// The corners of its triangle, and their barycentric weights.
    pub nodes: [usize; 3],
    pub weights: [f64; 3],
    /// From the centre.
    pub offset: Vec3,
    pub outward: Vec3,
    /// To the point that it is nearest to; below 0 if that is inside the ball.
    pub distance: f64,
}

impl Nodes {
    /// The point of the skin that is nearest to one at `offset` from the centre, unless that is
    /// farther off than `within`.
    pub fn nearest_point(&self, soft: &Soft, offset: Vec3, within: f64) -> Option<SkinPoint> {
        let (node, distance) = run_kernel!(nearest_node(soft, self, offset));
        if distance > within + soft.node_spacing {
            return None;
        }
        let framework = &soft.framework;
        let on_triangle = |&triangle: &usize| {
            let nodes = framework.surface.triangles[triangle];
            let corners = nodes.map(|node| self.offset(soft, node));
            let weights = nearest_weights(corners, offset);
            let point: Vec3 = (0..3).map(|at| corners[at] * weights[at]).sum();
            (
                (offset - point).norm_squared(),
                nodes,
                corners,
                weights,
                point,
            )
        };
        let in_fan = |node: usize| {
            let points = framework.fans[node].iter().map(on_triangle);
            points.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        // The nearest triangle need not be at the nearest node. Then the fan's best is on its rim.
        let (mut hub, mut best) = (node, in_fan(node)?);
        loop {
            let weight_of_hub = (0..3).find(|&at| best.1[at] == hub).map(|at| best.3[at]);
            let next = best.1[Vec3::from(best.3).imax()];
            match (weight_of_hub == Some(0.0)).then(|| in_fan(next)).flatten() {
                Some(better) if better.0 < best.0 => (hub, best) = (next, better),
                _ => break,
            }
        }
        let (square, nodes, [a, b, c], weights, point) = best;
        let face = (b - a).cross(&(c - a)).try_normalize(0.0)?;
        let side = (offset - point).dot(&face).signum();
        let distance = square.sqrt() * side;
        (distance < within).then(|| SkinPoint {
            nodes,
            weights,
            offset: point,
            outward: if distance.abs() > ON_SKIN {
                (offset - point) / distance
            } else {
                face
            },
            distance,
        })
    }
}

/// The node that is nearest to `offset` from the centre, and its distance.
#[simd]
fn nearest_node<S: Simd>(simd: S, soft: &Soft, nodes: &Nodes, offset: Vec3) -> (usize, f64) {
    let point = Wide3::splat(simd, offset);
    let (mut least, mut slots) = (splat(simd, f64::INFINITY), splat(simd, 0.0));
    for (slot, position) in nodes.position[..soft.slots.len()].iter().enumerate() {
        let apart = position.load(simd) - point;
        let square = apart.dot(apart);
        slots = square
            .simd_lt(least)
            .select(splat(simd, slot as f64), slots);
        least = least.min(square);
    }
    let square = least.reduce_min();
    let (squares, slots) = (least.to_array(), slots.to_array());
    let lane = squares.iter().position(|&it| it == square).unwrap_or(0);
    let node = soft.framework.layout.members[slots[lane] as usize][lane];
    (node, f64::from(square).sqrt())
}

/// Gives each node that is farther than `least` from the centre along `direction`.
#[simd]
pub fn nodes_beyond<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &Nodes,
    direction: Vec3,
    least: f64,
    take: &mut dyn FnMut(usize),
) {
    let (layout, direction) = (&soft.framework.layout, Wide3::splat(simd, direction));
    for (members, position) in layout.members.iter().zip(&nodes.position) {
        let along = position.load(simd).dot(direction);
        let mut lanes = along.simd_gt(least as f32).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            // A node on a mirror fills several lanes.
            if layout.homes[members[lane]].1 == lane {
                take(members[lane]);
            }
            lanes &= lanes - 1;
        }
    }
}
