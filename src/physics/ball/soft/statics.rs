//! A shell's energy and forces in any shape that it has been held in for long.

use super::nodes::Thrust;
use super::skin::Relaxation;
use super::{Nodes, Soft, Wall};
use crate::Vec3;
use crate::physics::ball::gas::Charge;

impl Soft {
    /// What a shell's skin and its sealed gas hold with the nodes at `points` round the origin, once
    /// the skin has relaxed, J. `None` for a lattice, or without a point for each node.
    pub fn lasting_energy(&self, points: &[Vec3]) -> Option<f64> {
        let (wall, charge) = self.sealed(points)?;
        let volume = self.framework.surface.volume(points);
        Some(wall.energy(&self.framework, points, None) + wall.gas.energy(charge, volume))
    }

    /// The force on each node then, N.
    pub fn lasting_forces(&self, points: &[Vec3]) -> Option<Vec<Vec3>> {
        let (wall, charge) = self.sealed(points)?;
        Some(self.forces_under(|node| points[node], |volume| wall.gas.gauge(charge, volume)))
    }

    /// The same with the nodes at `place(node)`, and a gauge pressure of `pressure(volume)`.
    pub(super) fn forces_under(
        &self,
        place: impl Fn(usize) -> Vec3,
        pressure: impl Fn(f64) -> f64,
    ) -> Vec<Vec3> {
        let mut nodes = Nodes::new(self, place);
        self.accelerate(&mut nodes, pressure);
        let force = |(node, mass): (usize, &f64)| nodes.flow_of(self, node) * *mass;
        self.masses.iter().enumerate().map(force).collect()
    }

    /// Puts the accelerations that those forces give in the place of the velocities. Returns the pressure.
    pub(super) fn accelerate(&self, nodes: &mut Nodes, pressure: impl Fn(f64) -> f64) -> f64 {
        nodes.velocity.fill(Default::default());
        self.wall().map_or(0.0, |wall| {
            nodes.drift_to_middle(self, 0.0);
            let pressure = pressure(wall.strain(self, nodes, Relaxation::COMPLETE).volume);
            wall.kick(self, nodes, pressure, Thrust::lasting(1.0));
            pressure
        })
    }

    fn sealed(&self, points: &[Vec3]) -> Option<(&Wall, Charge)> {
        let wall = self.wall().filter(|_| points.len() == self.masses.len())?;
        let round_volume = self.framework.volume * wall.radius.powi(3);
        Some((wall, wall.gas.charge(round_volume)))
    }
}
