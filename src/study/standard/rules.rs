//! What each governing body asks of its ball. All figures are second-hand, from summaries of the rules.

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
    /// Of an oval ball: from tip to tip, and round it across and along.
    Length,
    ShortGirth,
    LongGirth,
    /// Gauge.
    Pressure,
    /// How far the plates close between these two loads, N.
    Squeeze([f64; 2]),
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
            Self::Circumference
            | Self::Length
            | Self::ShortGirth
            | Self::LongGirth
            | Self::Rebound { .. } => ("cm", 0.01),
            Self::Pressure => ("bar", 1e5),
            Self::Diameter | Self::Balance | Self::Squeeze(_) => ("mm", 1e-3),
            Self::Sphericity => ("%", 0.01),
        }
    }

    /// Whether a rigid ball has nothing to say of it.
    pub fn needs_skin(self) -> bool {
        matches!(
            self,
            Self::Sphericity | Self::Balance | Self::Pressure | Self::Squeeze(_)
        )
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
const FOOTBALL_4: Rules = Rules { title: "FIFA, size 4", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.350, 0.390),
    within("circumference", Measure::Circumference, 0.635, 0.660),
    within("pressure", Measure::Pressure, 0.6e5, 1.1e5),
    shown("sphericity", Measure::Sphericity),
    shown("rebound", drop_from(2.0, Ground::Steel)),
] };

#[rustfmt::skip]
const FUTSAL: Rules = Rules { title: "FIFA, futsal", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.400, 0.440),
    within("circumference", Measure::Circumference, 0.62, 0.64),
    within("pressure", Measure::Pressure, 0.608e5, 0.912e5),
    within("rebound", drop_from(2.0, Ground::Steel), 0.50, 0.65),
] };

#[rustfmt::skip]
const BASKETBALL: Rules = Rules { title: "FIBA, size 7", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.580, 0.620),
    within("circumference", Measure::Circumference, 0.75, 0.77),
    within("rebound", drop_from(1.8, Ground::Wood), 1.035, 1.085),
] };

#[rustfmt::skip]
const VOLLEYBALL: Rules = Rules { title: "FIVB, indoors", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.260, 0.280),
    within("circumference", Measure::Circumference, 0.65, 0.67),
    within("pressure", Measure::Pressure, 0.294e5, 0.319e5),
    shown("rebound", drop_from(1.0, Ground::Wood)),
] };

#[rustfmt::skip]
const AMERICAN_FOOTBALL: Rules = Rules { title: "NFL", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.397, 0.425),
    within("length", Measure::Length, 0.280, 0.286),
    within("short circumference", Measure::ShortGirth, 0.53, 0.54),
    within("long circumference", Measure::LongGirth, 0.71, 0.72),
    within("pressure", Measure::Pressure, 0.86e5, 0.93e5),
] };

#[rustfmt::skip]
const TENNIS: Rules = Rules { title: "ITF, type 2", pressure_bar: None, tests: &[
    within("mass", Measure::Mass, 0.0560, 0.0594),
    within("diameter", Measure::Diameter, 0.0654, 0.0686),
    within("rebound", drop_from(2.54, Ground::Concrete), 1.35, 1.47),
    within("forward deformation", Measure::Squeeze([15.57, 95.64]), 0.0056, 0.0074),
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
            _ if preset == Preset::Football4 => Some(FOOTBALL_4),
            _ if preset == Preset::Futsal => Some(FUTSAL),
            Sport::Football => Some(FOOTBALL),
            Sport::Basketball => Some(BASKETBALL),
            Sport::Volleyball => Some(VOLLEYBALL),
            Sport::AmericanFootball => Some(AMERICAN_FOOTBALL),
            Sport::Tennis => Some(TENNIS),
            Sport::TableTennis => Some(TABLE_TENNIS),
            _ => None,
        }
    }
}
