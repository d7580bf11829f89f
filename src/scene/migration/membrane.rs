//! How the ball of version 1 bounced: a membrane of springs and dashpots, with no bending.

use nalgebra::UnitQuaternion;

use crate::Vec3;
use crate::physics::ball::Framework;
use crate::physics::tolerances::PUSH_OUT;
use crate::physics::{Gas, Material};

/// A ball that is still on the ground after this long, s, has not bounced.
pub const LONGEST_CONTACT: f64 = 0.1;
/// Enough for any bounce but that of a skin so viscous that it hardly has one.
const MOST_NODE_STEPS: usize = 50_000_000;

pub struct Membrane<'a> {
    pub framework: &'a Framework,
    pub mass: f64,
    pub radius: f64,
    /// N/m
    pub stiffness: f64,
    /// N·s/m
    pub damping: f64,
    pub gas: Gas,
}

impl Membrane<'_> {
    /// On steel, at this `speed`.
    pub fn restitution(&self, speed: f64, orientation: UnitQuaternion<f64>) -> f64 {
        let (surface, edges, radius) =
            (&self.framework.surface, &self.framework.edges, self.radius);
        let (masses, weights) = self.masses_and_weights();
        let viscosity = 2.0 / 3.0 * self.damping;
        let dt = self.step(&masses, &weights);
        let mut places = Vec::from_iter(surface.nodes.iter().map(|at| orientation * at * radius));
        let lowest = places.iter().map(|at| at.z).fold(0.0, f64::min);
        places.iter_mut().for_each(|at| at.z -= lowest);
        let mut velocities = vec![-Vec3::z() * speed; places.len()];
        let charge = self.gas.charge(surface.volume(&places));
        let mut leaving = 0.0;
        for _ in 0..((LONGEST_CONTACT / dt) as usize).min(MOST_NODE_STEPS / places.len()) {
            let pressure = self.gas.gauge(charge, surface.volume(&places));
            let mut forces = self.framework.area_vectors(&places);
            forces.iter_mut().for_each(|force| *force *= pressure);
            for (edge, weight) in edges.iter().zip(&weights) {
                let [from, to] = edge.ends;
                let span = places[to] - places[from];
                let tension = self.stiffness * weight * (span.norm() - edge.length * radius)
                    + self.gas.pressure * edge.tension * radius * radius;
                let pull = span.normalize() * tension
                    + (velocities[to] - velocities[from]) * (viscosity * weight);
                forces[from] += pull;
                forces[to] -= pull;
            }
            let (mut is_pushed, mut rising, mut gap) = (false, 0.0, f64::INFINITY);
            for (node, (at, velocity)) in places.iter_mut().zip(&mut velocities).enumerate() {
                *velocity += forces[node] * (dt / masses[node]);
                let push = -at.z.max(at.z * PUSH_OUT) / dt - velocity.z;
                if push > 0.0 {
                    let rubbed = velocity.xy().cap_magnitude(push * Material::STEEL.friction);
                    *velocity += (-rubbed).push(push);
                    is_pushed = true;
                }
                *at += *velocity * dt;
                (rising, gap) = (
                    rising + velocity.z * masses[node] / self.mass,
                    gap.min(at.z),
                );
            }
            if is_pushed {
                leaving = rising;
            } else if gap > 0.01 * radius && leaving > 0.0 {
                break;
            }
        }
        leaving / speed
    }

    /// Each node's mass, and each edge's stiffness over the membrane's (Van Gelder 1998).
    fn masses_and_weights(&self) -> (Vec<f64>, Vec<f64>) {
        let (framework, nodes) = (self.framework, &self.framework.surface.nodes);
        let (mut areas, mut weights) = (vec![0.0; nodes.len()], vec![0.0; framework.edges.len()]);
        for &[a, b, c] in &framework.surface.triangles {
            let area = (nodes[b] - nodes[a]).cross(&(nodes[c] - nodes[a])).norm() / 2.0;
            for [from, to] in [[a, b], [b, c], [c, a]] {
                areas[from] += area;
                weights[framework.edge_between(from, to)] +=
                    area / (nodes[to] - nodes[from]).norm_squared();
            }
        }
        let density = self.mass / areas.iter().sum::<f64>();
        (areas.iter().map(|area| area * density).collect(), weights)
    }

    /// Most of the stability limit of a node between neighbours that move against it, s.
    fn step(&self, masses: &[f64], weights: &[f64]) -> f64 {
        let of_node = |(node, ring): (usize, &Vec<usize>)| {
            let weight = |&other: &usize| weights[self.framework.edge_between(node, other)];
            1.5 * ring.iter().map(weight).sum::<f64>() / masses[node]
        };
        let nodes = self.framework.rings.iter().enumerate();
        let top = nodes.map(of_node).fold(0.0, f64::max);
        let decay = top * self.damping / 3.0;
        let stiffness = 0.6 * self.stiffness + self.gas.pressure * self.radius;
        1.6 / (decay + (decay * decay + top * stiffness).sqrt())
    }
}
