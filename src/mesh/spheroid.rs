//! An oval ball's proportions.

use crate::Vec3;

/// An ellipsoid of revolution about the origin.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spheroid {
    /// Of revolution; a unit vector.
    pub axis: Vec3,
    /// Along the axis.
    pub half_length: f64,
    /// Across it.
    pub half_width: f64,
}

impl Spheroid {
    /// Above 1 for a rugby ball, and below 1 for a lentil.
    pub fn aspect(&self) -> f64 {
        self.half_length / self.half_width
    }

    /// The same shape in another size.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            half_length: self.half_length * factor,
            half_width: self.half_width * factor,
            ..self
        }
    }

    /// The same shape along another `axis`.
    #[must_use]
    pub fn along(self, axis: Vec3) -> Self {
        Self { axis, ..self }
    }

    /// How far it reaches in a unit `direction`.
    pub fn extent(&self, direction: Vec3) -> f64 {
        let excess = self.half_length.powi(2) - self.half_width.powi(2);
        (self.half_width.powi(2) + excess * self.axis.dot(&direction).powi(2)).sqrt()
    }

    /// The centre and the radius of the largest sphere inside it that touches it where its outward
    /// normal is `normal`. The centre lies on its longest axis, or in its widest plane.
    pub fn inner_sphere(&self, normal: Vec3) -> (Vec3, f64) {
        let (extent, least) = (self.extent(normal), self.half_length.min(self.half_width));
        let along = self.axis * self.axis.dot(&normal);
        let point = along * self.half_length.powi(2) + (normal - along) * self.half_width.powi(2);
        let radius = least * least / extent;
        (point / extent - normal * radius, radius)
    }

    /// Its gap to a convex body, and the body's normal there. `distance` gives the same of a point.
    pub fn gap(&self, distance: impl Fn(Vec3) -> (f64, Vec3)) -> (f64, Vec3) {
        // The normal is that at the centre of the inner sphere which it picks. On a plane the first
        // guess is right; at a sharp corner the search swings, unless it is damped by this much.
        let damping = self.aspect().min(self.aspect().recip()).powi(2);
        let (mut normal, mut gap) = (distance(Vec3::zeros()).1, 0.0);
        for _ in 0..60 {
            let (centre, radius) = self.inner_sphere(-normal);
            let (far, next) = distance(centre);
            gap = far - radius;
            if (next - normal).norm() < 1e-7 {
                break;
            }
            normal = normal
                .lerp(&next, damping)
                .try_normalize(0.0)
                .unwrap_or(next);
        }
        (gap, normal)
    }
}
