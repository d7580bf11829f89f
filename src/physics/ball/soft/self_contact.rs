//! A skin against itself: the two sides of a crease, or a dent that reaches the far wall.
//!
//! Where two layers meet they face opposite ways, so one of them does not face away from the centre.
//! Only such nodes are watched, and each only when the skin has moved far enough to close its gap
//! (conservative advancement).

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::nearest::{SkinPoint, each_node, least_square};
use super::{Nodes, Soft, SoftBall, SoftState};
use crate::Vec3;
use crate::physics::contact::Solver;
use crate::physics::simd::eight::{Wide3, splat};
use crate::physics::simd::run_kernel;
use crate::physics::solid::Material;

/// Two layers stay this share of the nodes' spacing apart: enough that two creases cannot cross between
/// their nodes, and too little to stiffen a fold.
const THICKNESS: f64 = 0.45;
/// A node is looked at again once the skin has moved by this share of that spacing, at the latest:
/// as it turns, other nodes come to face it.
const LONGEST_UNWATCHED: f64 = 0.5;
/// Contacts may speed the nodes up by this factor within a step.
const SPEEDING_UP: f64 = 2.0;

/// What is known of the gaps in a skin's folds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Folds {
    /// How far any two nodes can have moved toward each other, in all, m.
    travel: f64,
    /// For each node, the travel up to which it is clear.
    clear_until: Vec<f64>,
}

impl SoftBall<'_> {
    /// Adds the contacts of nodes with the triangles that face them. True if there are any.
    pub fn meet_itself(&self, state: &mut SoftState, solver: &mut Solver, dt: f64) -> bool {
        let (soft, spacing) = (self.soft, self.soft.node_spacing);
        if soft.wall().is_none() {
            return false;
        }
        let thickness = THICKNESS * spacing;
        let closing = 2.0 * state.moments.top_speed * dt.max(soft.step);
        let within = thickness + SPEEDING_UP * closing;
        state.folds.travel = (state.folds.travel + closing).next_up();
        if state.stride.least_height > within {
            return false;
        }
        let mut folds = std::mem::take(&mut state.folds);
        folds.clear_until.resize(soft.masses.len(), 0.0);
        let (known, skinned) = (solver.contacts.len(), self.skinned(state, dt));
        let mut meet = |node: usize, point: &SkinPoint| {
            let sides = [
                skinned.at_point(solver, point),
                skinned.at_node(solver, node),
            ];
            let normal = point.outward * -point.distance.signum();
            let contact = solver.add(sides, normal, point.distance.abs() - thickness);
            skinned.give_law(contact, &SMOOTH, node);
        };
        // Gives the nearest node of another layer, if one is near.
        let mut watch = |node: usize, clear_until: &mut [f64]| {
            if clear_until[node] > folds.travel {
                return None;
            }
            let mut gap = LONGEST_UNWATCHED * spacing;
            let facing = state.nodes.facing(soft, node, within + gap + spacing);
            for point in facing
                .iter()
                .flat_map(|&hub| state.nodes.on_fan(soft, hub, node))
            {
                if point.distance.abs() < within {
                    meet(node, &point);
                }
                gap = gap.min(point.distance.abs() - within);
            }
            clear_until[node] = (folds.travel + gap.max(0.0)).next_up();
            facing
        };
        run_kernel!(facing_inward(soft, &state.nodes, within, &mut |node| {
            // The other layer's nodes may poke between this one's.
            let clear_until = &mut folds.clear_until[..];
            if let Some(other) = watch(node, clear_until) {
                watch(other, clear_until);
                clear_until[node] = clear_until[node].min(clear_until[other]);
            }
        }));
        state.folds = folds;
        solver.contacts.len() > known
    }
}

/// Friction across the thickness would be a couple from nowhere.
const SMOOTH: Material = Material {
    friction: 0.0,
    ..Material::STEEL
};

impl Nodes {
    /// The nearest node that faces against this `node`, if it is `within` reach.
    fn facing(&self, soft: &Soft, node: usize, within: f64) -> Option<usize> {
        let (slot, lane) = soft.framework.layout.homes[node];
        let (offset, outward) = (self.offset(soft, node), self.work.outward[slot].lane(lane));
        let (facing, distance) = run_kernel!(nearest_facing(soft, self, offset, outward));
        (distance < within).then_some(facing)
    }

    /// The point of each triangle round a `hub` that is nearest to a `node` which is none of its corners.
    fn on_fan(&self, soft: &Soft, hub: usize, node: usize) -> impl Iterator<Item = SkinPoint> {
        (soft.framework.fans[hub].iter())
            .filter(move |&&triangle| !soft.framework.surface.triangles[triangle].contains(&node))
            .map(move |&triangle| self.on_triangle(soft, triangle, self.offset(soft, node)))
    }
}

/// Gives each node whose tangent plane has the centre less than this `height` behind it.
#[simd]
fn facing_inward<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &Nodes,
    height: f64,
    take: &mut dyn FnMut(usize),
) {
    for (slot, (position, outward)) in nodes.position.iter().zip(&nodes.work.outward).enumerate() {
        let outward = outward.load(simd);
        let is_low = (position.load(simd).dot(outward)).simd_lt(outward.length() * height as f32);
        each_node(soft, slot, is_low.to_bitmask(), take);
    }
}

/// The nearest node to one at `offset` whose skin faces against `outward`, and its distance.
#[simd]
fn nearest_facing<S: Simd>(
    simd: S,
    soft: &Soft,
    nodes: &Nodes,
    offset: Vec3,
    outward: Vec3,
) -> (usize, f64) {
    let (point, outward) = (Wide3::splat(simd, offset), Wide3::splat(simd, outward));
    least_square(
        simd,
        soft,
        #[inline(always)]
        |slot| {
            let apart = nodes.position[slot].load(simd) - point;
            let is_facing = (nodes.work.outward[slot].load(simd).dot(outward)).simd_lt(0.0);
            is_facing.select(apart.dot(apart), splat(simd, f64::INFINITY))
        },
    )
}
