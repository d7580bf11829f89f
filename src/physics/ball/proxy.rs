//! The sphere that stands in for a ball against the net.
//!
//! A soft ball's proxy keeps the ball's radius, so it never fits through a mesh, and moves
//! back by the depth of the dent on the side that the net presses. The dent is one more degree
//! of freedom of the contact: the impulse on it goes into the skin on that side by the same
//! weights that measure it, so the net's work on the proxy is exactly its work on the ball.

use nalgebra::Matrix3;

use super::Ball;
use crate::Vec3;
use crate::physics::Motion;

/// The dent that the net presses into a soft ball.
#[derive(Debug, Clone, Copy, Default)]
pub struct Dent {
    /// The mean direction from the centre to the contacts; shorter than 1 if they are spread.
    pub toward: Vec3,
    /// m
    pub depth: f64,
    /// m/s
    pub rate: f64,
    /// Of the skin that moves with it, 1/kg.
    pub inverse_mass: f64,
    /// The sum of that skin's masses times their weights, kg.
    pub patch_mass: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Proxy {
    pub motion: Motion,
    pub radius: f64,
    pub inverse_mass: f64,
    pub inverse_inertia: Matrix3<f64>,
    pub dent: Dent,
}

/// All that the net did to a proxy in one step.
#[derive(Debug, Clone, Copy, Default)]
pub struct ProxyPush {
    /// N·s
    pub impulse: Vec3,
    /// About the centre of mass, N·m·s.
    pub twist: Vec3,
    /// Where it pressed, and with what force in all, N.
    pub dent: Dent,
    pub load: f64,
}

impl Proxy {
    pub fn new(ball: &Ball, motion: &Motion, inverse_inertia: Matrix3<f64>, dent: Dent) -> Self {
        Self {
            motion: *motion,
            radius: ball.radius,
            inverse_mass: 1.0 / ball.mass,
            inverse_inertia,
            dent,
        }
    }

    pub fn centre(&self) -> Vec3 {
        self.motion.position - self.dent.toward * self.dent.depth
    }

    /// Of the point at `lever` from the centre of mass.
    pub fn velocity_at(&self, lever: Vec3) -> Vec3 {
        self.motion.velocity_at(lever) - self.dent.toward * self.dent.rate
    }

    /// How much a unit impulse at `lever` along the unit `direction` speeds that point up.
    pub fn mobility(&self, lever: Vec3, direction: Vec3) -> f64 {
        let arm = lever.cross(&direction);
        self.inverse_mass
            + arm.dot(&(self.inverse_inertia * arm))
            + self.dent.toward.dot(&direction).powi(2) * self.dent.inverse_mass
    }

    /// The angular impulse, of at `most` this size, that slows the spin and does not reverse it.
    pub fn twist_against_spin(&self, most: f64) -> Vec3 {
        let axis = self.motion.spin.try_normalize(0.0).unwrap_or_default();
        let to_stop = self.motion.spin.norm() / axis.dot(&(self.inverse_inertia * axis));
        axis * -most.min(to_stop)
    }

    pub fn push(&mut self, lever: Vec3, impulse: Vec3) {
        self.motion.velocity += impulse * self.inverse_mass;
        self.motion.spin += self.inverse_inertia * lever.cross(&impulse);
        self.dent.rate -= impulse.dot(&self.dent.toward) * self.dent.inverse_mass;
    }
}
