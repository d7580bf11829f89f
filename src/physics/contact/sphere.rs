//! A sphere that does not deform, against a surface: the impulse laws of bouncing and rolling.

use super::coulomb;
use crate::Vec3;
use crate::physics::Motion;
use crate::physics::motion::along_surface;
use crate::physics::solid::Material;
use crate::physics::tolerances::GRIP;

/// The greatest share of its level speed that a ball without spin loses by ploughing. Assumed: a
/// rigid ball then keeps as much of a steep bounce as a shell does.
const MOST_PLOUGHED_SLIDING: f64 = 0.2;

#[derive(Debug, Clone, Copy)]
pub struct Sphere {
    /// m
    pub radius: f64,
    /// The moment of inertia over mr².
    pub inertia: f64,
}

impl Sphere {
    /// Adds `push` m/s along the normal, and Coulomb friction. True if the ball grips.
    #[inline]
    pub fn press(self, motion: &mut Motion, normal: Vec3, push: f64, material: &Material) -> bool {
        // An impulse along the surface changes the slip by 1 + 1/inertia times its own Δv.
        let (slip, mobility) = (motion.slip(normal, self.radius), 1.0 + 1.0 / self.inertia);
        let friction = coulomb(Vec3::zeros(), slip, mobility, material.friction * push);
        motion.velocity += normal * push + friction;
        motion.spin -= normal.cross(&friction) * (self.inertia * self.radius).recip();
        (slip / mobility + friction).norm() < GRIP / 10.0
    }

    /// The share of its level velocity and spin that ploughing leaves a ball which made this
    /// `landing`, once it has had `push` m/s along the normal.
    ///
    /// The front of the ball's own dent holds it back in proportion to the push. A ball that
    /// lands steeply hardly reaches that front, so the loss levels off at a share of its level
    /// speed: a small one if it slides, and if it rolls, what its spin saves it from friction.
    #[inline]
    pub fn kept_by_ploughing(
        self,
        landing: &Motion,
        normal: Vec3,
        push: f64,
        material: &Material,
    ) -> f64 {
        let level = along_surface(landing.velocity, normal);
        if material.ploughing * level.norm_squared() == 0.0 {
            return 1.0;
        }
        let rim = landing.spin.cross(&normal) * self.radius;
        let rolling = (rim.dot(&level) / level.norm_squared()).clamp(0.0, 1.0);
        let most_rolling = self.inertia / (1.0 + self.inertia);
        let most = MOST_PLOUGHED_SLIDING + (most_rolling - MOST_PLOUGHED_SLIDING) * rolling;
        // The hyperbolic tangent, by a call that takes a third as long.
        let fading = (push * (-2.0 * material.ploughing / (most * level.norm()))).exp();
        1.0 - most * (1.0 - fading) / (1.0 + fading)
    }

    /// As [`Sphere::press`], with the resistance to pivoting, and to rolling once friction has taken up
    /// the `slip` that the ball began with, m/s. Neither reverses what it slows.
    pub fn carry(
        self,
        motion: &mut Motion,
        normal: Vec3,
        push: f64,
        material: &Material,
        slip: f64,
    ) -> bool {
        let gripped = self.press(motion, normal, push, material);
        if gripped {
            let sliding_push = slip / (material.friction * (1.0 + 1.0 / self.inertia)).max(GRIP);
            let most = material.rolling * (push - sliding_push).max(0.0);
            let slowing = along_surface(motion.velocity, normal).cap_magnitude(most);
            motion.velocity -= slowing;
            motion.spin -= normal.cross(&slowing) / self.radius;
        }
        let pivot = normal * motion.spin.dot(&normal);
        motion.spin -= pivot.cap_magnitude(material.rolling * push / (self.inertia * self.radius));
        gripped
    }
}
