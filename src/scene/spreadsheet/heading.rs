//! A column's heading, as a name and a unit: `t`, `Time (ms)`, `x_cm`, `y / m`,
//! `VideoAnalysis: X (m)`, `Position, Ch 1 (m) Run #2`.

use super::{Spreadsheet, number};
use crate::Result;
use crate::error::bad_input;

/// The units of one quantity, in lower case, each with its size in SI.
pub type Units = &'static [(&'static str, f64)];

#[rustfmt::skip]
pub const TIMES: Units = &[("s", 1.0), ("sec", 1.0), ("secs", 1.0), ("seconds", 1.0), ("ms", 1e-3), ("msec", 1e-3), ("milliseconds", 1e-3), ("us", 1e-6), ("µs", 1e-6), ("μs", 1e-6), ("ns", 1e-9), ("min", 60.0)];
#[rustfmt::skip]
pub const LENGTHS: Units = &[("m", 1.0), ("metres", 1.0), ("meters", 1.0), ("cm", 0.01), ("mm", 1e-3), ("km", 1e3), ("ft", 0.3048), ("feet", 0.3048), ("in", 0.0254), ("inches", 0.0254), ("yd", 0.9144)];
#[rustfmt::skip]
pub const SPEEDS: Units = &[("m/s", 1.0), ("mps", 1.0), ("km/h", 1.0 / 3.6), ("kmh", 1.0 / 3.6), ("mph", 0.44704)];
#[rustfmt::skip]
pub const PRESSURES: Units = &[("bar", 1e5), ("pa", 1.0), ("kpa", 1e3), ("psi", 6894.757), ("atm", 101_325.0)];
pub const FORCES: Units = &[("n", 1.0), ("kn", 1e3)];
pub const RATIOS: Units = &[("-", 1.0), ("1", 1.0), ("%", 0.01)];
/// They need the video's scale or frame rate, which a file does not hold.
const UNCALIBRATED: Units = &[
    ("px", 0.0),
    ("pixel", 0.0),
    ("pixels", 0.0),
    ("frame", 0.0),
    ("frames", 0.0),
];

pub struct Heading {
    pub text: String,
    /// In lower case, without the unit.
    pub words: Vec<String>,
    pub unit: Option<String>,
}

fn is_unit(word: &str) -> bool {
    [TIMES, LENGTHS, SPEEDS, PRESSURES, FORCES, UNCALIBRATED]
        .iter()
        .any(|units| units.iter().any(|(name, _)| *name == word))
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let lower = text
            .to_lowercase()
            .replace("_m_s", "(m/s)")
            .replace("_km_h", "(km/h)")
            .replace(" m/s", "(m/s)")
            .replace(" km/h", "(km/h)");
        let (name, mut unit) = match lower.split_once(['(', '[']) {
            Some((name, unit)) => (
                name,
                unit.split([')', ']'])
                    .next()
                    .map(|unit| unit.trim().to_owned()),
            ),
            None => (lower.as_str(), None),
        };
        // Logger Pro puts the data set's name in front, and Pasco the channel and the run behind.
        let name = name
            .rsplit_once(": ")
            .map(|(_, own)| own)
            .filter(|own| !is_unit(own.trim()))
            .unwrap_or(name);
        let name = [", ch", " run #"]
            .iter()
            .fold(name, |name, tail| name.split(tail).next().unwrap_or(name));
        let mut words: Vec<String> = name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect();
        if unit.is_none() && words.len() > 1 && words.last().is_some_and(|word| is_unit(word)) {
            unit = words.pop();
            words.pop_if(|word| word == "in");
        }
        Self {
            text: text.into(),
            words,
            unit: unit.filter(|unit| !unit.is_empty()),
        }
    }

    pub fn is_any_of(&self, names: &[&str]) -> bool {
        names.contains(&self.words.concat().as_str())
    }

    /// The size of its unit among `units`; the first of them if it names none.
    pub fn scale(&self, units: Units) -> Result<f64> {
        (self.unit.as_deref()).map_or(Ok(units[0].1), |unit| self.size_of(unit, units))
    }

    /// The size among `units` of a `unit` that its column is taken to have.
    pub fn size_of(&self, unit: &str, units: Units) -> Result<f64> {
        if UNCALIBRATED.iter().any(|(name, _)| *name == unit) {
            return Err(bad_input!(
                "`{}` is in {unit}; calibrate the video's scale and frame rate, and export it again",
                self.text
            ));
        }
        let known = || {
            units
                .iter()
                .map(|(name, _)| *name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let size = units
            .iter()
            .find(|(name, _)| *name == unit)
            .map(|(_, size)| *size);
        size.ok_or_else(|| {
            bad_input!(
                "`{}`: the unit `{unit}` is not known here; use one of {}",
                self.text,
                known()
            )
        })
    }
}

/// The spreadsheet's headings. A row of units under the names is taken into them, and out of the body.
pub fn headings(spreadsheet: &mut Spreadsheet) -> Vec<Heading> {
    let mut headings: Vec<Heading> = spreadsheet.header.iter().map(Heading::new).collect();
    let unit = |cell: &str| cell.trim_matches(['(', ')', '[', ']']).to_lowercase();
    let next_row = spreadsheet.body().next();
    if let Some((line, units)) = next_row.filter(|(_, cells)| {
        cells
            .iter()
            .any(|cell| is_unit(&unit(cell)) || unit(cell) == "-")
            && cells.iter().all(|cell| number(cell).is_none())
    }) {
        for (heading, cell) in headings
            .iter_mut()
            .zip(&units)
            .filter(|(_, cell)| !["", "-"].contains(cell))
        {
            heading.unit = Some(unit(cell));
        }
        spreadsheet.header_line = line;
    }
    headings
}

/// The one column that passes `test`, if any does.
pub fn only(headings: &[Heading], test: impl Fn(&Heading) -> bool) -> Result<Option<usize>> {
    let mut found = (0..headings.len()).filter(|&index| test(&headings[index]));
    match (found.next(), found.next()) {
        (Some(a), Some(b)) => Err(bad_input!(
            "columns {} and {}, `{}` and `{}`, hold the same quantity; keep one",
            a + 1,
            b + 1,
            headings[a].text,
            headings[b].text
        )),
        (first, _) => Ok(first),
    }
}
