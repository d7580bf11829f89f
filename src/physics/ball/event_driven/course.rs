//! When two balls on their legs meet.

use crate::Vec3;
use crate::physics::Motion;

/// Balls this near, m, touch.
pub const TOUCH: f64 = 1e-8;
/// Touching balls that close more slowly than this, m/s, are moving together.
pub const LEAST_APPROACH: f64 = 1e-9;

/// A leg as a cubic in time.
pub struct Course {
    start: f64,
    /// Of the powers of the time since then.
    terms: [Vec3; 4],
}

impl Course {
    pub fn new(from: &Motion, to: &Motion) -> Self {
        let rate = 1.0 / (to.t - from.t).max(f64::MIN_POSITIVE.sqrt());
        let [square, cube] = if to.t > from.t {
            from.bend_toward(to)
        } else {
            [Vec3::zeros(); 2]
        };
        Self {
            start: from.t,
            terms: [
                from.position,
                from.velocity,
                square * rate,
                cube * rate * rate,
            ],
        }
    }

    /// Position, velocity and acceleration.
    pub fn at(&self, t: f64) -> [Vec3; 3] {
        let ([a, b, c, d], t) = (self.terms, t - self.start);
        [
            a + (b + (c + d * t) * t) * t,
            b + (c * 2.0 + d * (3.0 * t)) * t,
            c * 2.0 + d * (6.0 * t),
        ]
    }

    pub fn relative_to(&self, other: &Self, t: f64) -> [Vec3; 3] {
        let ([a, b, c], [x, y, z]) = (self.at(t), other.at(t));
        [a - x, b - y, c - z]
    }

    /// Conservative advancement: the first time from `t` to `end` at which the two are `reach`
    /// apart and closing. Each advance is as far as they could not touch under their
    /// greatest relative acceleration.
    pub fn meets(&self, other: &Self, reach: f64, mut t: f64, end: f64) -> Option<f64> {
        let last_pull = self.relative_to(other, end)[2].norm();
        while t <= end {
            let [offset, velocity, acceleration] = self.relative_to(other, t);
            let distance = offset.norm();
            let (gap, closing) = (distance - reach, -velocity.dot(&offset) / distance);
            if gap < TOUCH && closing > LEAST_APPROACH {
                return Some(t);
            }
            let (room, pull) = (
                gap.max(0.0) + TOUCH / 2.0,
                acceleration.norm().max(last_pull).max(1e-9),
            );
            let root = (closing * closing + 2.0 * pull * room).sqrt();
            let advance = if closing > 0.0 {
                2.0 * room / (root + closing)
            } else {
                (root - closing) / pull
            };
            t = (t + advance).max(t.next_up());
        }
        None
    }
}
