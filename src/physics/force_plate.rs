//! A first-order low-pass filter on contact forces.

use crate::Vec3;

/// A contact force, N, as an instrument would read it. Skin and twine land node by node, and
/// the filter keeps the peak of those impulses from depending on the step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct ForcePlate(pub Vec3);

impl ForcePlate {
    /// s
    pub const TIME_CONSTANT: f64 = 0.25e-3;

    /// Takes the `impulse` of a step of `dt`.
    pub fn read(&mut self, impulse: Vec3, dt: f64) {
        self.read_over(Self::TIME_CONSTANT, impulse, dt);
    }

    /// The same, with another `time_constant`.
    pub fn read_over(&mut self, time_constant: f64, impulse: Vec3, dt: f64) {
        self.0 += (impulse - self.0 * dt) / (time_constant + dt / 2.0).max(dt);
        if self.0.norm_squared() < 1e-12 {
            self.0 = Vec3::zeros();
        }
    }
}
