//! The tensions that hold a shell in its shape when it is pumped.
//!
//! A convex polyhedron of triangles is statically determinate: it has as many edges as its nodes have
//! freedoms, less the six of a rigid body. So one set of tensions balances a pressure at every node,
//! whatever the material. Conjugate gradients find it, starting from an even tension.

use super::Framework;
use crate::Vec3;

/// The share of the pressure's forces that may be left over.
const TOLERANCE: f64 = 1e-5;
const MOST_ROUNDS: usize = 500;

/// The tension of each edge, for a pressure of 1.
pub fn balance_pressure(framework: &Framework) -> Vec<f64> {
    let (nodes, edges) = (&framework.surface.nodes, &framework.edges);
    let spans = Vec::from_iter(edges.iter().map(|edge| {
        let [from, to] = edge.ends;
        (from, to, nodes[to] - nodes[from])
    }));
    // The unknowns are the tensions over the lengths.
    let pulls = |tautness: &[f64]| {
        let mut forces = vec![Vec3::zeros(); nodes.len()];
        for (&(from, to, span), &taut) in spans.iter().zip(tautness) {
            forces[from] += span * taut;
            forces[to] -= span * taut;
        }
        forces
    };
    let dot = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.dot(b)).sum::<f64>();
    let pushes = framework.area_vectors(nodes);
    // The edges lie nearly square to the normals, and so have far less hold along them.
    let preconditioned = |forces: &[Vec3]| {
        let boost = nodes.len() as f64 / 20.0;
        let boosted = |(force, push): (&Vec3, &Vec3)| {
            force + push * (boost * force.dot(push) / push.norm_squared())
        };
        Vec::from_iter(forces.iter().zip(&pushes).map(boosted))
    };

    let even = 1.5 * framework.volume / framework.areas.iter().sum::<f64>();
    let mut tautness = Vec::from_iter(edges.iter().map(|edge| even * edge.weight));
    let unmet = |(pull, push): (Vec3, &Vec3)| -(pull + push);
    let mut residual = Vec::from_iter(pulls(&tautness).into_iter().zip(&pushes).map(unmet));
    let mut direction = preconditioned(&residual);
    let mut size = dot(&residual, &direction);
    let enough = TOLERANCE * TOLERANCE * dot(&pushes, &pushes);
    for _ in 0..MOST_ROUNDS {
        if dot(&residual, &residual) < enough {
            break;
        }
        let shortening =
            |&(from, to, span): &(usize, usize, Vec3)| span.dot(&(direction[from] - direction[to]));
        let change = Vec::from_iter(spans.iter().map(shortening));
        let response = pulls(&change);
        let stride = size / dot(&direction, &response);
        (tautness.iter_mut().zip(change)).for_each(|(taut, change)| *taut += stride * change);
        (residual.iter_mut().zip(response)).for_each(|(left, force)| *left -= force * stride);
        let steepest = preconditioned(&residual);
        let old_size = std::mem::replace(&mut size, dot(&residual, &steepest));
        for (way, steepest) in direction.iter_mut().zip(steepest) {
            *way = steepest + *way * (size / old_size);
        }
    }
    Vec::from_iter((tautness.iter().zip(edges)).map(|(taut, edge)| taut * edge.length))
}
