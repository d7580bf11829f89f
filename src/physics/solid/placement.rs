//! Where a solid's own axes lie in the world.

use nalgebra::{Matrix3, UnitQuaternion};

use super::Bounds;
use crate::Vec3;

/// Where a solid's own axes lie in the world.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Placement {
    /// Of their origin, m.
    pub position: Vec3,
    /// `None` if they are the world's, which is common and saves the products.
    rotation: Option<Matrix3<f64>>,
}

impl Placement {
    /// At `position`, turned by `orientation`.
    pub fn new(position: Vec3, orientation: UnitQuaternion<f64>) -> Self {
        let is_turned = orientation.imag() != Vec3::zeros();
        Self {
            position,
            rotation: is_turned.then(|| orientation.to_rotation_matrix().into_inner()),
        }
    }

    /// A direction along the solid's axes, in the world's.
    #[inline(always)]
    pub fn turn(&self, direction: Vec3) -> Vec3 {
        self.rotation
            .as_ref()
            .map_or(direction, |turn| turn * direction)
    }

    /// A point of the solid, in the world.
    #[inline(always)]
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.position + self.turn(point)
    }

    /// A point of the world, along the solid's axes.
    #[inline(always)]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        let offset = point - self.position;
        self.rotation
            .as_ref()
            .map_or(offset, |turn| turn.tr_mul(&offset))
    }

    pub(crate) fn rotation(&self) -> Matrix3<f64> {
        self.rotation.unwrap_or_else(Matrix3::identity)
    }

    /// A box in the world round one of the solid's.
    pub(crate) fn bounds_in_world(&self, bounds: Bounds) -> Bounds {
        match self.rotation {
            None => Bounds {
                low: bounds.low + self.position,
                high: bounds.high + self.position,
            },
            Some(_) if !bounds.is_finite() => Bounds::around(Vec3::zeros(), f64::INFINITY),
            Some(_) => Bounds::of((0..8).map(|corner| self.to_world(bounds.corner(corner)))),
        }
    }

    /// A box along the solid's axes round a finite one of the `other`'s.
    pub(crate) fn bounds_from(&self, other: &Self, bounds: Bounds) -> Bounds {
        Bounds::of((0..8).map(|corner| self.to_local(other.to_world(bounds.corner(corner)))))
    }
}
