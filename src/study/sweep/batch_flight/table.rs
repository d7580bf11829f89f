//! Drag and lift, tabled over Reynolds number and spin.

use nalgebra::Vector2;

use crate::physics::aero::Coefficients;
use crate::physics::ball::Body;
use crate::sport::Arena;
use crate::sport::venue::Venue;
use crate::study::sweep::single::company;

/// The table's points along each side.
pub const SIDE: usize = 384;
/// The spin parameter and the Reynolds number in the middle of its sides.
pub const MIDDLE_SPIN: f64 = 0.3;
pub const MIDDLE_REYNOLDS: f64 = 1.5e5;

/// Drag and lift, in rows of one Reynolds number. Each side is spaced evenly in x/(x + middle).
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub points: Vec<[f32; 2]>,
    law: Option<Coefficients>,
}

impl Table {
    /// For the balls that have the curves of `model`, or constant coefficients, or no air.
    pub fn new(model: &Arena) -> Self {
        let law = model
            .ball()
            .aero
            .as_ref()
            .map(|aero| aero.coefficients.clone());
        let law = law.filter(|law| matches!(law, Coefficients::Measured { .. }));
        let at = |index: usize, middle: f64| {
            middle * index as f64 / ((SIDE - 1 - index) as f64).max(1e-3)
        };
        let point = |index: usize| {
            let (drag, lift) = law.as_ref().map_or((0.0, 0.0), |law| {
                law.at(
                    at(index / SIDE, MIDDLE_REYNOLDS),
                    at(index % SIDE, MIDDLE_SPIN),
                )
            });
            Vector2::new(drag, lift)
        };
        let exact: Vec<Vector2<f64>> = (0..SIDE * SIDE).map(point).collect();
        // A chord lies to one side of its curve, which adds up over a flight. Less a twelfth of
        // the second difference, it lies as much to either side.
        let balanced = |index: usize| {
            let bend = |stride: usize| match index / stride % SIDE {
                place if place == 0 || place == SIDE - 1 => Vector2::zeros(),
                _ => exact[index - stride] - 2.0 * exact[index] + exact[index + stride],
            };
            (exact[index] - (bend(1) + bend(SIDE)) / 12.0).cast().into()
        };
        Self {
            points: (0..SIDE * SIDE).map(balanced).collect(),
            law,
        }
    }

    /// What keeps `model` out of the lanes, if anything does.
    pub fn hindrance(&self, model: &Arena) -> Option<&'static str> {
        let (environment, aero) = (&model.environment, model.ball().aero.as_ref());
        let law = aero
            .map(|aero| &aero.coefficients)
            .filter(|law| matches!(law, Coefficients::Measured { .. }));
        let checks = [
            (model.ball().spheroid().is_none(), "an oval ball"),
            (
                matches!(model.ball().body, Body::Rigid(_)),
                "a `ball.model` other than rigid or shell",
            ),
            (model.venue == Venue::Open, "a `venue` other than open"),
            (model.stroke.is_none(), "a `striker.shape`"),
            (environment.wind.gust == 0.0, "`air.gust`"),
            (environment.wind.shear == 0.0, "`air.wind_shear`"),
            (
                aero.is_none_or(|aero| aero.knuckle == 0.0),
                "`aero.knuckle`",
            ),
            (
                law.is_none() || law == self.law.as_ref(),
                "drag or lift curves that change from run to run",
            ),
        ];
        checks
            .into_iter()
            .find(|(holds, _)| !holds)
            .map(|(_, name)| name)
            .or_else(|| company(model))
    }
}
