//! The user's own drag and lift curves.

use std::path::Path;

use serde_json::{Value, json};

use super::{Range, file, table};
use crate::Result;
use crate::error::bad_input;
use crate::physics::aero::Air;

/// What a curve is of.
#[derive(Debug)]
pub struct CurveSpec {
    /// The headers that x may have in a file. The first is what is stored.
    pub(super) x: &'static [&'static str],
    /// Those of them, at the end, that are a wind tunnel's speed.
    speeds: usize,
    x_limits: Range,
    pub(super) y: &'static [&'static str],
    y_limits: Range,
}

pub(super) static DRAG: CurveSpec = CurveSpec {
    x: &[
        "re",
        "reynolds",
        "reynolds_number",
        "speed_mps",
        "speed (m/s)",
        "speed",
    ],
    speeds: 3,
    // Lower numbers are speeds, or have lost their thousands.
    x_limits: [1000.0, 1e8],
    y: &["cd", "drag_coefficient"],
    y_limits: [0.0, 3.0],
};

pub(super) static LIFT: CurveSpec = CurveSpec {
    x: &["spin_parameter", "sp"],
    speeds: 0,
    x_limits: [0.0, 100.0],
    y: &["cl", "lift_coefficient"],
    y_limits: [-2.0, 2.0],
};

impl CurveSpec {
    /// Reads the points of a CSV file.
    pub(super) fn read(&self, path: &Path) -> Result<Value> {
        let ([x_name, _], rows) =
            table::read(&file::read(path, file::DATA_LIMIT)?, [self.x, self.y])?;
        if rows.is_empty() {
            return Err(bad_input!(
                "there are no numbers under the header; add them"
            ));
        }
        let scale = if x_name >= self.x.len() - self.speeds {
            Air::tunnel_reynolds_per_speed()
        } else {
            1.0
        };
        self.sorted(
            "line",
            rows.iter()
                .map(|row| (row.line, [row.numbers[0] * scale, row.numbers[1]]))
                .collect(),
        )
    }

    /// Checks the points of a scene.
    pub(super) fn check(&self, value: Value) -> Result<Value> {
        let points: Vec<[f64; 2]> = serde_json::from_value(value)
            .map_err(|error| bad_input!("{error}; give [[{}, {}], ...]", self.x[0], self.y[0]))?;
        self.sorted("pair", (1..).zip(points).collect())
    }

    /// `points` are numbered by `place`, for the messages.
    fn sorted(&self, place: &str, mut points: Vec<(usize, [f64; 2])>) -> Result<Value> {
        for (number, point) in &points {
            for (value, (name, [low, high])) in point
                .iter()
                .zip([(self.x[0], self.x_limits), (self.y[0], self.y_limits)])
            {
                if !(low..=high).contains(value) {
                    return Err(bad_input!(
                        "{place} {number}: {name} = {value} is out of range; give {low} to {high}"
                    ));
                }
            }
        }
        points.sort_by(|(_, a), (_, b)| a[0].total_cmp(&b[0]));
        points.dedup_by_key(|(_, point)| *point);
        if let Some([(first, _), (second, _)]) =
            points.array_windows().find(|[(_, a), (_, b)]| a[0] == b[0])
        {
            return Err(bad_input!(
                "{place}s {first} and {second} give two values at one {}; keep one curve",
                self.x[0]
            ));
        }
        Ok(points.iter().map(|(_, point)| json!(point)).collect())
    }
}
