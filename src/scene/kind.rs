//! The kinds of value that a parameter takes, and the checks on them.

use serde_json::{Value, json};

use super::curve::CurveSpec;
use super::{List, names};
use crate::Result;
use crate::error::bad_input;

/// The least and the greatest value.
pub type Range = [f64; 2];

/// What a parameter holds.
#[derive(Debug, Clone, Copy)]
pub enum Kind {
    /// A number.
    Number {
        /// Anything outside is refused.
        limits: Range,
        /// What is worth dragging through.
        slider: Range,
        /// Whether it has no fraction.
        whole: bool,
        /// Whether it may be `null`.
        optional: bool,
    },
    /// `[x, y, z]`, whose parts are keys too.
    Vector {
        /// Of each part.
        limits: Range,
        /// For x, y and z.
        sliders: [Range; 3],
        /// Whether it may be `null`.
        optional: bool,
    },
    /// `true` or `false`.
    Flag,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A list of `[x, y]` pairs.
    Curve(&'static CurveSpec),
    /// A [`Mesh`](crate::mesh::Mesh), or `null`.
    Mesh,
    /// Four points, each of which is a key too.
    Corners,
    /// A short text.
    Name,
    /// An object with keys of its own, or `null`.
    Group,
    /// Items, each with keys of its own.
    List(List),
}

pub(super) const fn number(limits: Range, slider: Range) -> Kind {
    Kind::Number {
        limits,
        slider,
        whole: false,
        optional: false,
    }
}

pub(super) const fn optional(limits: Range, slider: Range) -> Kind {
    Kind::Number {
        limits,
        slider,
        whole: false,
        optional: true,
    }
}

pub(super) const fn whole(limits: Range, slider: Range) -> Kind {
    Kind::Number {
        limits,
        slider,
        whole: true,
        optional: false,
    }
}

pub(super) const fn vector(limits: Range, sliders: [Range; 3]) -> Kind {
    Kind::Vector {
        limits,
        sliders,
        optional: false,
    }
}

pub(super) const fn optional_vector(limits: Range, sliders: [Range; 3]) -> Kind {
    Kind::Vector {
        limits,
        sliders,
        optional: true,
    }
}

/// What each of a net's corners holds.
pub(super) const CORNER: Kind = vector([-1e4, 1e4], [[-10.0, 10.0], [-30.0, 10.0], [0.0, 5.0]]);

impl Kind {
    /// The hard limits of a number, or of a vector's parts.
    pub fn limits(&self) -> Option<Range> {
        match *self {
            Self::Number { limits, .. } | Self::Vector { limits, .. } => Some(limits),
            Self::Corners => CORNER.limits(),
            _ => None,
        }
    }

    /// What it takes, in words that can follow "give".
    pub fn describe(&self) -> String {
        match *self {
            Self::Number {
                limits: [low, high],
                whole,
                optional,
                ..
            } => {
                let noun = if whole { "a whole number" } else { "a number" };
                format!(
                    "{}{noun} from {low} to {high}",
                    if optional { "null or " } else { "" }
                )
            }
            Self::Vector {
                limits: [low, high],
                optional,
                ..
            } => {
                format!(
                    "{}[x, y, z], each from {low} to {high}",
                    if optional { "null or " } else { "" }
                )
            }
            Self::Corners => format!("four points {}", CORNER.describe()),
            Self::Name => format!("text of at most {} bytes", names::MAX_NAME),
            Self::Group => "null, or an object of its keys".into(),
            Self::List(list) => format!("[{}, ...]", list.example()),
            Self::Flag => "true or false".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Curve(spec) => format!(
                "[[{}, {}], ...] or the path of a CSV file",
                spec.x[0], spec.y[0]
            ),
            Self::Mesh => "null, a mesh, or the path of an OBJ, STL, glTF or JSON file".into(),
        }
    }

    /// Returns `value` in its stored form, or says what is wrong with it.
    pub(super) fn check(&self, value: Value, unit: &str) -> Result<Value> {
        let within = |[low, high]: Range, value: &Value| {
            value.as_f64().is_some_and(|x| (low..=high).contains(&x))
        };
        let fault = match (*self, &value) {
            (
                Self::Number { optional: true, .. } | Self::Vector { optional: true, .. },
                Value::Null,
            )
            | (Self::Flag, Value::Bool(_))
            | (Self::Mesh | Self::Group, Value::Null | Value::Object(_)) => return Ok(value),
            (Self::Number { limits, .. }, Value::Number(_)) if !within(limits, &value) => {
                "is out of range"
            }
            (Self::Number { whole: false, .. }, Value::Number(_)) => return Ok(value),
            (Self::Number { .. }, Value::Number(number)) => {
                match number.as_f64().filter(|x| x.fract() == 0.0) {
                    Some(whole) => return Ok(json!(whole as u64)),
                    None => "has a fraction",
                }
            }
            (Self::Vector { limits, .. }, Value::Array(parts))
                if parts.len() == 3 && parts.iter().all(Value::is_number) =>
            {
                if parts.iter().all(|part| within(limits, part)) {
                    return Ok(value);
                }
                "is out of range"
            }
            (Self::Choice(words), Value::String(word)) if words.contains(&word.as_str()) => {
                return Ok(value);
            }
            (Self::Choice(_), Value::String(_)) => "is not known",
            (Self::Curve(_) | Self::List(_), Value::Null) => return Ok(json!([])),
            (Self::List(list), Value::Array(items)) => {
                return list.check_count(items.len()).map(|()| value);
            }
            (Self::Name, Value::String(name)) => return names::check(name).map(|()| value),
            (Self::Corners, Value::Array(points)) if points.len() == 4 => {
                return points
                    .iter()
                    .map(|point| CORNER.check(point.clone(), unit))
                    .collect();
            }
            (Self::Curve(spec), Value::Array(_)) => return spec.check(value),
            _ => "is the wrong kind of value",
        };
        let shown: String = value.to_string().chars().take(60).collect();
        let in_unit = if unit.is_empty() {
            String::new()
        } else {
            format!(" ({unit})")
        };
        let hint = match value.as_f64() {
            Some(pascals) if unit == "bar" && pascals >= 1000.0 => {
                format!("; if that was pascals, it is {} bar", pascals / 1e5)
            }
            _ => String::new(),
        };
        Err(bad_input!(
            "{shown} {fault}; give {}{in_unit}{hint}",
            self.describe()
        ))
    }
}
