//! A rigid body's impact on a fixed surface, where the normal misses its centre of mass.
//!
//! Friction then changes the normal speed too, and Newton's restitution can make energy. So the
//! impulse is added up in small parts (Routh), until the surface has given back the square of the
//! restitution of the work that it took (Stronge).

use nalgebra::Matrix3;

use crate::Vec3;
use crate::physics::Motion;
use crate::physics::motion::along_surface;

/// The parts of the impulse that would stop the approach without friction.
const PARTS: f64 = 32.0;
/// Friction can jam the contact, which takes several times that impulse.
const MOST_PARTS: usize = 1000;

/// Where a body touches a surface.
pub struct Contact {
    /// m
    pub gap: f64,
    /// Into the body.
    pub normal: Vec3,
    /// From the centre of mass, m.
    pub lever: Vec3,
    pub inverse_mass: f64,
    pub inverse_inertia: Matrix3<f64>,
}

impl Contact {
    /// m/s
    pub fn approach(&self, motion: &Motion) -> f64 {
        -motion.velocity_at(self.lever).dot(&self.normal)
    }

    /// Returns the normal impulse, N·s.
    pub fn collide(&self, motion: &mut Motion, restitution: f64, friction: f64) -> f64 {
        let (arrival, mobility) = (self.approach(motion), self.mobility(self.normal));
        if arrival <= 0.0 {
            return 0.0;
        }
        let (part, mut total, mut owed) = (arrival / (mobility * PARTS), 0.0, 0.0_f64);
        for _ in 0..MOST_PARTS {
            let approach = self.approach(motion);
            let is_closing = approach > 1e-9 * arrival;
            let rest = if is_closing {
                approach
            } else {
                approach + (approach * approach + 2.0 * mobility * owed.max(0.0)).sqrt()
            };
            let push = part.min(rest / mobility);
            if push < 1e-9 * part {
                break;
            }
            let work = push * (approach - 0.5 * mobility * push);
            owed += work * if is_closing { restitution.powi(2) } else { 1.0 };
            total += push;
            self.push(motion, self.normal * push);
            let slip = along_surface(motion.velocity_at(self.lever), self.normal);
            if let Some(along) = slip.try_normalize(0.0) {
                let rub = (slip.norm() / self.mobility(along)).min(friction * push);
                self.push(motion, along * -rub);
            }
        }
        total
    }

    /// Slows the spin by an angular impulse of at `most` this size, N·m·s, and does not reverse it.
    pub fn resist_spin(&self, motion: &mut Motion, most: f64) {
        if let Some(axis) = motion.spin.try_normalize(0.0) {
            let response = self.inverse_inertia * axis;
            motion.spin -= response * most.min(motion.spin.norm() / axis.dot(&response));
        }
    }

    /// How much a unit impulse along the unit `direction` speeds the point up that way.
    fn mobility(&self, direction: Vec3) -> f64 {
        let arm = self.lever.cross(&direction);
        self.inverse_mass + arm.dot(&(self.inverse_inertia * arm))
    }

    fn push(&self, motion: &mut Motion, impulse: Vec3) {
        motion.velocity += impulse * self.inverse_mass;
        motion.spin += self.inverse_inertia * self.lever.cross(&impulse);
    }
}
