//! A skin against itself, round a bar or an edge that has cut deep into the ball.
//!
//! The gas presses the two sides of such a crease together. If they crossed they would lock round
//! the bar, as a loop does.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::meet::Skinned;
use super::nearest::{MOST_STRETCH, least_square};
use super::{Nodes, Soft};
use crate::Vec3;
use crate::physics::Party;
use crate::physics::contact::{Side, Solver};
use crate::physics::simd::eight::{Wide3, splat};
use crate::physics::simd::run_kernel;
use crate::physics::solid::Material;

/// Two layers of skin stay this share of the nodes' spacing apart, which tells a node's side.
const THICKNESS: f64 = 0.06;
/// A crease can close once its floor is within this share of the radius from the centre.
const DEEP: f64 = 0.5;

impl Skinned<'_> {
    /// Adds the contacts of nodes with the triangles that face them, if a probe lies deep in the ball.
    pub fn meet_itself(&self, solver: &mut Solver) {
        let (soft, nodes, party) = (
            self.model.soft,
            &self.state.nodes,
            Party::Ball(self.state.index),
        );
        let is_deep = |sides: &[Side; 2]| match sides[0] {
            Side::Particles([(node, _), (other, _), _]) if node != other => {
                nodes.offset(soft, solver.particles[node].index).norm()
                    < DEEP * self.model.ball.radius
            }
            _ => false,
        };
        let mut own = (solver.contacts.iter()).filter(|contact| contact.key.parties[0] == party);
        if !own.any(|contact| is_deep(&contact.sides)) {
            return;
        }
        let thickness = THICKNESS * soft.node_spacing;
        let (within, frictionless) = (
            thickness + self.margin(0.0),
            Material {
                friction: 0.0,
                ..Material::STEEL
            },
        );
        for node in 0..soft.framework.masses.len() {
            let (slot, lane) = soft.framework.layout.homes[node];
            let (offset, outward) = (
                nodes.offset(soft, node),
                nodes.outward(soft, slot).lane(lane),
            );
            let (facing, distance) = run_kernel!(nearest_facing(soft, nodes, offset, outward));
            if distance > within + MOST_STRETCH * soft.node_spacing {
                continue;
            }
            for &triangle in &soft.framework.fans[facing] {
                let point = nodes.on_triangle(soft, triangle, offset);
                if point.distance.abs() < within && !point.nodes.contains(&node) {
                    let sides = [self.at_point(solver, &point), self.at_node(solver, node)];
                    let normal = point.outward * -point.distance.signum();
                    let contact =
                        solver.add(sides, normal, (point.distance.abs() - thickness).max(0.0));
                    self.give_law(contact, &frictionless, node);
                }
            }
        }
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
            let is_facing = nodes
                .outward(soft, slot)
                .load(simd)
                .dot(outward)
                .simd_lt(0.0);
            is_facing.select(apart.dot(apart), splat(simd, f64::INFINITY))
        },
    )
}
