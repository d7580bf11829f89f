//! Flags that show the wind.

use super::picture::Picture;
use crate::Vec3;
use crate::scenery::{Colour, PAINT, Rod, surface_look};

const CLOTH: Colour = [0.95, 0.3, 0.02, 1.0];
/// m
const POLE_HEIGHT: f64 = 1.8;
const FLY: f64 = 0.7;
const HOIST: f64 = 0.42;
/// In this wind a flag stands half way out, m/s.
const LIFTING_WIND: f64 = 2.0;
const PANELS: u32 = 8;

impl Picture<'_> {
    /// Adds a flag each side of a goal, and one beside the ball if there is a wind.
    pub fn add_flags(&mut self, t: f64) {
        let (model, start) = (self.model, self.model.launch().position);
        if model.venue.table_top().is_some() || surface_look(model) == [0.0; 4] {
            return;
        }
        let wind = model.environment().wind.at(POLE_HEIGHT, t);
        if let Some(goal) = model.goal {
            for side in [-1.0, 1.0] {
                self.add_flag(
                    Vec3::new(side * (goal.width / 2.0 + 3.0), 2.0, 0.0),
                    wind,
                    t,
                );
            }
        }
        if wind != Vec3::zeros() {
            let beside = match model.venue.court() {
                Some(court) => Vec3::x() * -(court.half_size[0] + 3.0),
                None => (start + Vec3::new(-2.5, 4.0, 0.0)).xy().push(0.0),
            };
            self.add_flag(beside, wind, t);
        }
    }

    fn add_flag(&mut self, foot: Vec3, wind: Vec3, t: f64) {
        let (top, speed) = (foot + Vec3::z() * POLE_HEIGHT, wind.xy().norm());
        self.capsules.push(Rod::new(foot, top, 0.015, PAINT));
        let downwind = (wind.xy().push(0.0).try_normalize(0.0)).unwrap_or(Vec3::x());
        let lift = speed / (speed + LIFTING_WIND);
        let (out, down) = (0.25 + 1.3 * lift).sin_cos();
        let edge = |panel: u32| {
            let share = f64::from(panel) / f64::from(PANELS);
            let ripple = 0.08 * share * (7.0 * share - 9.0 * t * f64::from(speed > 0.0)).sin();
            let upper = top
                + (downwind * out - Vec3::z() * down) * (FLY * share)
                + downwind.cross(&Vec3::z()) * ripple;
            [upper, upper - Vec3::z() * (HOIST * (1.0 - 0.6 * share))]
        };
        for panel in 0..PANELS {
            let ([a, b], [d, c]) = (edge(panel), edge(panel + 1));
            self.add_face(&[a, b, c, d], CLOTH);
        }
    }
}
