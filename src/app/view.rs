//! Between the scene and the window.

use eframe::egui::{Pos2, Rect, vec2};

use crate::Vec3;
use crate::render::Lens;

/// A lens, and the part of the window that it fills.
#[derive(Clone, Copy)]
pub struct View {
    pub lens: Lens,
    pub rect: Rect,
}

impl View {
    /// Where `point` is in the window, and how many points of that a metre is there.
    pub fn project(&self, point: Vec3) -> Option<(Pos2, f32)> {
        let ([right, down], scale) = self.lens.project(point)?;
        Some((
            self.rect.center() + vec2(right as f32, down as f32) * self.rect.height(),
            scale as f32 * self.rect.height(),
        ))
    }

    pub fn place_of(&self, point: Vec3) -> Option<Pos2> {
        Some(self.project(point)?.0)
    }

    /// The unit vector from the eye through `place`.
    pub fn ray(&self, place: Pos2) -> Vec3 {
        self.lens.ray(self.in_picture(place))
    }

    /// What is seen at `place`, on the plane through `point` with this `normal`.
    pub fn pick(&self, place: Pos2, point: Vec3, normal: Vec3) -> Option<Vec3> {
        self.lens.pick(self.in_picture(place), point, normal)
    }

    /// What is seen at `place` on the ground.
    pub fn pick_ground(&self, place: Pos2) -> Option<Vec3> {
        self.pick(place, Vec3::zeros(), Vec3::z())
    }

    fn in_picture(&self, place: Pos2) -> [f64; 2] {
        let offset = (place - self.rect.center()) / self.rect.height();
        [offset.x, offset.y].map(f64::from)
    }
}
