//! What an oval ball's attitude does to its drag, lift and moment. All of it vanishes as the
//! ball becomes round.

use std::f64::consts::PI;

use super::{Aero, Air, AirLoad, Coefficients, Wind};
use crate::mesh::Spheroid;
use crate::physics::Motion;

/// The drag coefficient of a disc, and of a long cylinder across the flow.
const BLUFF_DRAG: f64 = 1.17;
/// On its broad side a spheroid's coefficient lacks (short axis / long axis) to this power of that
/// one. Fitted to an American football's 0.80 (Rae & Streit 2002; Alam 2012).
const BLUFFNESS: f64 = 0.72;
/// The share of potential flow's moment that is left once the flow has separated. Assumed: with
/// all of it, a pass at 27 m/s and 10 rev/s would tumble.
const MUNK_SHARE: f64 = 0.25;

impl Aero {
    /// The load on a ball of this `shape`, which is in metres and in the world's axes.
    pub fn load_on_oval(
        &self,
        air: &Air,
        wind: &Wind,
        shape: &Spheroid,
        motion: &Motion,
    ) -> AirLoad {
        let (width, aspect) = (shape.half_width, shape.aspect());
        // Coefficients go by the section across the axis, so this is the sphere of that girth.
        let mut load = self.load(air, wind, width, motion);
        let through_air = motion.velocity - load.wind;
        let Some(heading) = through_air.try_normalize(1e-9) else {
            return load;
        };
        let pressure = 0.5 * air.density * through_air.norm_squared();
        let round = load.drag.norm();
        let excess = match self.coefficients {
            Coefficients::Constant { .. } => 0.0,
            Coefficients::Measured { .. } => BLUFF_DRAG * pressure * PI * width * width - round,
        };
        let drag = |slenderness: f64| round + excess * (1.0 - slenderness.min(1.0).powf(BLUFFNESS));
        let (end_on, broadside) = (drag(aspect), aspect * drag(aspect.recip()));

        // Each part of the heading meets its own resistance, so their sum leans off the heading.
        let cosine = heading.dot(&shape.axis);
        let force = shape.axis * (cosine * (broadside - end_on)) - heading * broadside;
        load.drag = heading * force.dot(&heading);
        load.lift += force - load.drag;
        let volume = 4.0 / 3.0 * PI * shape.half_length * width * width;
        let [along, across] = added_masses(aspect);
        let peak = MUNK_SHARE * pressure * volume * (across - along);
        load.torque += heading.cross(&shape.axis) * (2.0 * cosine * peak);
        load
    }
}

/// Lamb's coefficients of added mass, along the axis and across it.
fn added_masses(aspect: f64) -> [f64; 2] {
    // The eccentricity's square, which is negative for a flattened shape.
    let square = 1.0 - aspect.powi(-2);
    let root = square.abs().sqrt();
    let tail = if square.abs() < 1e-4 {
        // The closed forms cancel to nothing here; this is their series.
        1.0 / 3.0 + square / 5.0
    } else if square > 0.0 {
        (root.atanh() / root - 1.0) / square
    } else {
        (root.atan() / root - 1.0) / square
    };
    let along = (1.0 - square) * tail;
    [along, (1.0 - along) / 2.0].map(|share| share / (1.0 - share))
}
