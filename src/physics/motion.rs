//! Where a body is and how it moves, and the small pieces of geometry that the contacts share.

use serde::Serialize;

use super::error::{Result, finite};
use crate::Vec3;

/// A ball or a solid as a whole, at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Motion {
    /// s
    pub t: f64,
    /// Of the centre of mass, m.
    pub position: Vec3,
    /// m/s
    pub velocity: Vec3,
    /// rad/s
    pub spin: Vec3,
}

impl Motion {
    /// At rest at `position`, at t = 0.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    /// Of the point at `lever` from the centre.
    pub(crate) fn velocity_at(&self, lever: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(&lever)
    }

    pub(super) fn check(&self, what: &'static str) -> Result<()> {
        let sum = self.position + self.velocity + self.spin;
        finite(what, &[self.t, sum.sum()])
    }

    /// The motion a `share` of the way to `end`, on the (Hermite) cubic that has both ends' positions
    /// and velocities.
    pub(crate) fn toward(&self, end: &Self, share: f64) -> Self {
        let dt = end.t - self.t;
        let [square, cube] = self.bend_toward(end);
        Self {
            t: self.t + dt * share,
            position: self.position
                + (self.velocity + (square + cube * share) * share) * (share * dt),
            velocity: self.velocity + (square * 2.0 + cube * (3.0 * share)) * share,
            spin: self.spin.lerp(&end.spin, share),
        }
    }

    /// What that cubic's mean velocity gains with the share, and with its square.
    pub(crate) fn bend_toward(&self, end: &Self) -> [Vec3; 2] {
        let mean_velocity = (end.position - self.position) / (end.t - self.t);
        [
            mean_velocity * 3.0 - self.velocity * 2.0 - end.velocity,
            self.velocity + end.velocity - mean_velocity * 2.0,
        ]
    }

    /// The velocity, along a surface with this `normal`, of the point where a ball of
    /// `radius` touches it.
    pub(crate) fn slip(&self, normal: Vec3, radius: f64) -> Vec3 {
        along_surface(self.velocity, normal) - self.spin.cross(&normal) * radius
    }

    pub(crate) fn is_finite(&self) -> bool {
        (self.position.sum() + self.velocity.sum() + self.spin.sum()).is_finite()
    }
}

/// The unit vectors ahead, to the right and above, for a direction in radians: an azimuth from
/// +y toward +x, and an elevation.
pub(crate) fn axes(azimuth: f64, elevation: f64) -> [Vec3; 3] {
    let ((x, y), (rise, run)) = (azimuth.sin_cos(), elevation.sin_cos());
    let (ahead, right) = (Vec3::new(x * run, y * run, rise), Vec3::new(y, -x, 0.0));
    [ahead, right, right.cross(&ahead)]
}

/// The part of `vector` that is perpendicular to `normal`.
pub(crate) fn along_surface(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * vector.dot(&normal)
}

/// By bisection, the greatest share from 0 to 1 at which `still` holds. It must hold at 0 and not at 1.
pub(crate) fn last_share(still: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..36 {
        let middle = (low + high) / 2.0;
        *(if still(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// How far along a segment, from 0 to 1, it comes nearest to `point`.
pub(crate) fn nearest_share(from: Vec3, to: Vec3, point: Vec3) -> f64 {
    let axis = to - from;
    ((point - from).dot(&axis) / axis.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The barycentric weights of the point of a triangle that is nearest to `point`.
pub(crate) fn nearest_weights(corners: [Vec3; 3], point: Vec3) -> [f64; 3] {
    use parry3d_f64::math::Vector;
    use parry3d_f64::query::PointQueryWithLocation;
    let [a, b, c] = corners.map(|corner| Vector::from_array((corner - point).into()));
    let triangle = parry3d_f64::shape::Triangle::new(a, b, c);
    let (_, place) = triangle.project_local_point_and_get_location(Vector::ZERO, true);
    place.barycentric_coordinates().unwrap_or([1.0, 0.0, 0.0])
}
