//! Drag and lift, tabled over Reynolds number and spin.

use std::sync::{Arc, Mutex, PoisonError};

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
    /// The last one is kept, as it takes as long to make as ten thousand flights.
    pub fn of(model: &Arena) -> Arc<Self> {
        static LAST: Mutex<Option<Arc<Table>>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let law = curves(model);
        let kept = last().clone().filter(|table| table.law.as_ref() == law);
        let table = kept.unwrap_or_else(|| Arc::new(Self::new(law.cloned())));
        last().insert(table).clone()
    }

    fn new(law: Option<Coefficients>) -> Self {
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
        let is_tabled = curves(model).is_none_or(|law| Some(law) == self.law.as_ref());
        let changing = (!is_tabled).then_some("drag or lift curves that change from run to run");
        hindrance(model).or(changing)
    }
}

/// The coefficients of the launched ball, if they are not constant.
fn curves(model: &Arena) -> Option<&Coefficients> {
    let law = &model.ball().aero.as_ref()?.coefficients;
    matches!(law, Coefficients::Measured { .. }).then_some(law)
}

/// What keeps `model` from flying in long steps, if anything does.
pub fn hindrance(model: &Arena) -> Option<&'static str> {
    let (environment, aero) = (&model.environment, model.ball().aero.as_ref());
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
    ];
    checks
        .into_iter()
        .find(|(holds, _)| !holds)
        .map(|(_, name)| name)
        .or_else(|| company(model))
}
