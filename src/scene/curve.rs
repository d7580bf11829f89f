//! The user's own drag and lift curves.

use std::path::Path;

use serde_json::{Value, json};

use super::Range;
use super::spreadsheet::heading::{Heading, RATIOS, SPEEDS, headings, only};
use super::spreadsheet::{Spreadsheet, source};
use crate::Result;
use crate::error::bad_input;
use crate::physics::aero::Air;

/// The headers of a wind tunnel's speed, which stands for a Reynolds number.
const SPEED_NAMES: [&str; 6] = ["speed", "velocity", "airspeed", "windspeed", "v", "u"];

/// What a curve is of.
#[derive(Debug)]
pub struct CurveSpec {
    /// The headers that x may have in a file, the likeliest first. The first is what is stored.
    pub(super) x: &'static [&'static str],
    x_limits: Range,
    pub(super) y: &'static [&'static str],
    y_limits: Range,
}

pub(super) static DRAG: CurveSpec = CurveSpec {
    x: &[
        "re",
        "reynolds",
        "reynolds_number",
        "speed",
        "velocity",
        "airspeed",
        "windspeed",
        "v",
        "u",
    ],
    // Lower numbers are speeds, or have lost their thousands.
    x_limits: [1000.0, 1e8],
    y: &["cd", "drag_coefficient"],
    y_limits: [0.0, 3.0],
};

pub(super) static LIFT: CurveSpec = CurveSpec {
    x: &["spin_parameter", "sp"],
    x_limits: [0.0, 100.0],
    y: &["cl", "lift_coefficient"],
    y_limits: [-2.0, 2.0],
};

impl CurveSpec {
    /// Reads the points of a CSV file or a workbook.
    pub(super) fn read(&self, path: &Path) -> Result<Value> {
        source::pick(&source::tables(path)?, None, |table| {
            self.parse(&table.text)
        })
    }

    fn parse(&self, text: &str) -> Result<Value> {
        let is_named = |heading: &Heading, name: &str| heading.is_any_of(&[&name.replace('_', "")]);
        let is_header = |cells: &csv::StringRecord| {
            let has = |name: &&str| cells.iter().any(|cell| is_named(&Heading::new(cell), name));
            self.x.iter().any(has) && self.y.iter().any(has)
        };
        let no_header = || {
            let [x, y] = [self.x, self.y].map(|names| names.join("` or `"));
            bad_input!("no header row names the columns; add one with `{x}`, and `{y}`")
        };
        let mut spreadsheet =
            Spreadsheet::find(text, is_header, |_| false).ok_or_else(no_header)?;
        let headings = headings(&mut spreadsheet);
        let column = |names: &[&str]| -> Result<_> {
            let found =
                |name: &&str| only(&headings, |heading| is_named(heading, name)).transpose();
            let column = names.iter().find_map(found).ok_or_else(no_header)??;
            let heading = &headings[column];
            let scale = if heading.is_any_of(&SPEED_NAMES) {
                heading.scale(SPEEDS)? * Air::tunnel_reynolds_per_speed()
            } else {
                heading.scale(RATIOS)?
            };
            Result::Ok((column, scale))
        };
        let ((x, x_scale), (y, y_scale)) = (column(self.x)?, column(self.y)?);
        let mut points = Vec::new();
        spreadsheet.read(&[x, y], false, |line, numbers| {
            if let [Some(x), Some(y)] = numbers {
                points.push((line, [x * x_scale, y * y_scale]));
            }
            Ok(())
        })?;
        if points.is_empty() {
            return Err(bad_input!(
                "there are no numbers under the header; add them"
            ));
        }
        self.sorted("line", points)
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
