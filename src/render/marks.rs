//! Lines that are drawn in the scene: paths, rings, crosses and arrows.

use nalgebra::UnitQuaternion;

use super::picture::Picture;
use crate::Vec3;
use crate::scenery::{Colour, Rod, Srgb, linear};

const FORECAST: Colour = [0.9, 0.95, 1.0, 0.8];

impl Rod {
    /// As wide at any distance.
    pub fn stroke(start: Vec3, end: Vec3, pixels: f32, colour: Colour) -> Self {
        Self {
            pixels,
            ..Self::new(start, end, 0.0, colour)
        }
    }
}

impl Picture<'_> {
    /// Adds the path that a ball has taken, up to where it is. It is drawn wider for each path that is
    /// still `to_come` over it, so that none hides another.
    pub fn add_trail(&mut self, path: &[Vec3], ball: Vec3, colour: Srgb, to_come: usize) {
        let pixels = 2.0 + 2.5 * to_come as f32;
        let clear = path
            .iter()
            .rposition(|point| (point - ball).norm() > self.model.ball().radius)
            .map_or(0, |last| last + 1);
        let (points, colour) = (path[..clear].iter().chain([&ball]), linear(colour, 0.9));
        self.lines.extend(
            points
                .clone()
                .zip(points.skip(1))
                .map(|(from, to)| Rod::stroke(*from, *to, pixels, colour)),
        );
    }

    /// Adds, faintly, the path of an earlier shot.
    pub fn add_ghost(&mut self, path: &[Vec3], colour: Srgb) {
        let colour = linear(colour, 0.55);
        self.lines.extend(
            path.array_windows()
                .map(|[from, to]| Rod::stroke(*from, *to, 1.5, colour)),
        );
    }

    /// Adds, dashed, the path that the ball is expected to take.
    pub fn add_forecast(&mut self, path: &[Vec3]) {
        self.lines.extend(
            path.chunks_exact(2)
                .map(|dash| Rod::stroke(dash[0], dash[1], 2.0, FORECAST)),
        );
    }

    /// Adds a circle about `centre`, square to `axis`.
    pub fn add_ring(&mut self, centre: Vec3, axis: Vec3, radius: f64, colour: Srgb) {
        const SIDES: u32 = 48;
        let turn = UnitQuaternion::rotation_between(&Vec3::z(), &axis).unwrap_or_default();
        let point = |side: u32| {
            centre
                + turn
                    * crate::physics::axes(
                        std::f64::consts::TAU * f64::from(side) / f64::from(SIDES),
                        0.0,
                    )[0]
                    * radius
        };
        self.lines.extend(
            (0..SIDES)
                .map(|side| Rod::stroke(point(side), point(side + 1), 2.0, linear(colour, 0.9))),
        );
    }

    /// Adds a small cross at each of the `points`, but for those that would crowd each other or hide
    /// the ball.
    pub fn add_marks(&mut self, points: &[Vec3], colour: Srgb) {
        let (mut points, room) = (points.to_vec(), 3.0 * self.model.ball().radius);
        points.dedup_by(|next, kept| (*next - *kept).norm() < room);
        points.retain(|point| (point - self.focus).norm() > room);
        let arms =
            [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| axis * (0.4 * self.model.ball().radius));
        self.lines.extend(points.iter().flat_map(|point| {
            arms.map(|arm| Rod::stroke(point - arm, point + arm, 1.5, linear(colour, 1.0)))
        }));
    }

    /// Adds an arrow whose head is at most `head` long.
    pub(super) fn add_arrow(&mut self, [tail, tip]: [Vec3; 2], head: f64, colour: Srgb) {
        let along = (tip - tail).normalize();
        let side = along.cross(&Vec3::new(0.3, 0.5, 0.8)).normalize();
        let barbs = [side, -side, side.cross(&along), along.cross(&side)]
            .map(|side| tip + (side * 0.4 - along) * head.min((tip - tail).norm()));
        let stroke = |from| Rod::stroke(from, tip, 3.0, linear(colour, 1.0));
        (self.lines).extend([tail].into_iter().chain(barbs).map(stroke));
    }
}
