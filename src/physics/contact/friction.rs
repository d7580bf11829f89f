//! Coulomb's law, as impulses. The SIMD kernels of the skin and the cloth hold it lane by lane.

use crate::Vec3;

/// The whole impulse along a surface, of at `most` this size, that comes nearest to stopping a
/// `slip`. It has been `so_far` until now, and each unit more changes the slip by `mobility`.
/// The contact grips if the result is under the limit, and slides otherwise.
pub fn coulomb(so_far: Vec3, slip: Vec3, mobility: f64, most: f64) -> Vec3 {
    (so_far - slip * mobility.recip()).cap_magnitude(most)
}

/// What `mobility` gives for the direction of `slip`; with no slip, any number will do.
pub fn mobility_along(slip: Vec3, mobility: impl FnOnce(Vec3) -> f64) -> f64 {
    slip.try_normalize(0.0).map_or(1.0, mobility)
}
