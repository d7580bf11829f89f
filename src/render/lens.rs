//! The projection between the scene and a picture of it.

use crate::Vec3;

/// The tangent of half the angle from the top of the picture to the bottom.
pub(super) const HALF_HEIGHT: f64 = 0.36;
/// Nothing farther off than this is picked, m.
const FARTHEST_PICK: f64 = 500.0;

/// Where a camera is at one moment, and how it faces.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    /// m
    pub eye: Vec3,
    /// Ahead, right and up.
    pub axes: [Vec3; 3],
    /// Twine nearer than this is in the way, and fades, m.
    pub(super) clearing: f64,
}

impl Lens {
    /// Where `point` is seen, right and down from the middle in heights of the picture, and how
    /// many of those a metre is there. `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<([f64; 2], f64)> {
        let [ahead, right, up] = self.axes.map(|axis| axis.dot(&(point - self.eye)));
        let scale = 0.5 / (HALF_HEIGHT * ahead);
        (ahead > 0.0).then_some(([right * scale, -up * scale], scale))
    }

    /// The unit vector from the eye through such a place.
    pub fn ray(&self, [rightward, downward]: [f64; 2]) -> Vec3 {
        let [ahead, right, up] = self.axes;
        (ahead + (right * rightward - up * downward) * (2.0 * HALF_HEIGHT)).normalize()
    }

    /// The point that is seen at such a place, on the plane through `point` with this `normal`.
    pub fn pick(&self, place: [f64; 2], point: Vec3, normal: Vec3) -> Option<Vec3> {
        let ray = self.ray(place);
        let travel = (point - self.eye).dot(&normal) / ray.dot(&normal);
        (0.0..FARTHEST_PICK)
            .contains(&travel)
            .then(|| self.eye + ray * travel)
    }
}
