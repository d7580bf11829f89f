//! What each governing body asks of its ball. All figures are second-hand; docs/laboratory.md has their
//! sources.

use crate::sport::{Ground, Preset, Sport};

/// °C
pub const ROOM_TEMPERATURE: f64 = 20.0;

/// What a test measures.
#[derive(Clone, Copy)]
pub enum Measure {
    Mass,
    /// From the mean radius.
    Circumference,
    Diameter,
    /// The greatest radius less the least, over the mean.
    Sphericity,
    /// From the centre of the volume to the centre of mass.
    Balance,
    /// Of the underside, which falls from this `height`, m.
    Rebound {
        height: f64,
        ground: Ground,
        temperature_c: f64,
    },
}

impl Measure {
    /// The unit that rules give it in, and its size in SI.
    pub fn unit(self) -> (&'static str, f64) {
        match self {
            Self::Mass => ("g", 1e-3),
            Self::Circumference | Self::Rebound { .. } => ("cm", 0.01),
            Self::Diameter | Self::Balance => ("mm", 1e-3),
            Self::Sphericity => ("%", 0.01),
        }
    }

    /// Whether a rigid ball has nothing to say of it.
    pub fn needs_skin(self) -> bool {
        matches!(self, Self::Sphericity | Self::Balance)
    }
}

pub struct Rule {
    pub name: &'static str,
    pub measure: Measure,
    /// The least and the most that pass, in SI.
    pub limits: [Option<f64>; 2],
}

pub struct Rules {
    pub title: &'static str,
    /// What the ball is pumped to, if the rules say.
    pub pressure_bar: Option<f64>,
    pub tests: &'static [Rule],
}

const fn shown(name: &'static str, measure: Measure) -> Rule {
    Rule {
        name,
        measure,
        limits: [None; 2],
    }
}

const fn within(name: &'static str, measure: Measure, low: f64, high: f64) -> Rule {
    Rule {
        limits: [Some(low), Some(high)],
        ..shown(name, measure)
    }
}

const fn drop_at(temperature_c: f64, height: f64, ground: Ground) -> Measure {
    Measure::Rebound {
        height,
        ground,
        temperature_c,
    }
}

const fn drop_from(height: f64, ground: Ground) -> Measure {
    drop_at(ROOM_TEMPERATURE, height, ground)
}

#[rustfmt::skip]
const FOOTBALL: Rules = Rules { title: "FIFA Quality Pro, size 5", pressure_bar: Some(0.8), tests: &[
    within("mass", Measure::Mass, 0.420, 0.445),
    within("circumference", Measure::Circumference, 0.685, 0.695),
    within("sphericity", Measure::Sphericity, 0.0, 0.015),
    within("rebound at 20 °C", drop_from(2.0, Ground::Steel), 1.35, 1.55),
    Rule { limits: [Some(1.25), None], ..shown("rebound at 5 °C", drop_at(5.0, 2.0, Ground::Steel)) },
    shown("balance", Measure::Balance),
] };

#[rustfmt::skip]
const TENNIS: Rules = Rules { title: "ITF, type 2", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.0560, 0.0594),
    within("diameter", Measure::Diameter, 0.0654, 0.0686),
    within("rebound", drop_from(2.54, Ground::Concrete), 1.35, 1.47),
] };

#[rustfmt::skip]
const TABLE_TENNIS: Rules = Rules { title: "ITTF, a plastic ball", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.00267, 0.00277),
    shown("diameter", Measure::Diameter),
    within("rebound", drop_from(0.305, Ground::Steel), 0.240, 0.265),
] };

impl Rules {
    pub fn of(preset: Preset) -> Option<Self> {
        match preset.sport() {
            Sport::Football => Some(FOOTBALL),
            Sport::Tennis => Some(TENNIS),
            Sport::TableTennis => Some(TABLE_TENNIS),
            _ => None,
        }
    }
}
