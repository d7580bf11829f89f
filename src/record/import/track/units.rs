//! The units of a track's columns: the user's, the headings', or those of a line above them.

use crate::Result;
use crate::error::bad_input;
use crate::record::import::Reading;
use crate::scene::spreadsheet::Spreadsheet;
use crate::scene::spreadsheet::heading::{Heading, LENGTHS, TIMES};
use crate::scene::spreadsheet::source::KINOVEA_TEXT;

/// In a title, one of these words is surely a unit, where `in` or `m` need not be.
const TELLING_UNITS: [&str; 9] = [
    "cm",
    "mm",
    "ft",
    "feet",
    "inches",
    "px",
    "pixels",
    "centimetres",
    "centimeters",
];

/// What the lines above a table, and its headings, say of where it came from.
pub struct Origin {
    /// Kinovea's exports seldom name their unit, which is centimetres unless it was changed.
    pub is_kinovea: bool,
    /// As in an older Kinovea's `Coords (x,y:cm; t:time)`.
    stated: Option<String>,
    /// A unit that a title mentions in any other way.
    mentioned: Option<String>,
}

impl Origin {
    pub fn of(spreadsheet: &Spreadsheet, headings: &[Heading]) -> Self {
        let titles = spreadsheet.titles().to_lowercase();
        let words = |text: &str| {
            Vec::from_iter(
                text.split(|letter: char| !letter.is_alphabetic())
                    .filter(|word| !word.is_empty())
                    .map(String::from),
            )
        };
        let stated = titles
            .split_once("coords")
            .and_then(|(_, rest)| match &words(rest)[..] {
                [x, y, unit, ..] if x == "x" && y == "y" => Some(unit.clone()),
                _ => None,
            });
        // It names a point's column for its track, its number and its axis.
        let is_point = |heading: &Heading| {
            let mut parts = heading.text.rsplit('/');
            parts.next() == Some("X")
                && parts
                    .next()
                    .is_some_and(|point| point.parse::<u32>().is_ok())
        };
        Self {
            is_kinovea: stated.is_some()
                || titles.contains(&KINOVEA_TEXT.to_lowercase())
                || headings.iter().any(is_point),
            mentioned: words(&titles)
                .into_iter()
                .find(|word| TELLING_UNITS.contains(&word.as_str())),
            stated,
        }
    }

    /// The unit of each position that has one of these `headings`; `None` for metres by default.
    pub fn length_units(
        &self,
        headings: &[&Heading],
        reading: &Reading,
    ) -> Result<Option<Vec<(String, f64)>>> {
        let unit_of = |heading: &&Heading| {
            let unit = reading
                .length_unit
                .map(String::from)
                .or(heading.unit.clone())
                .or(self.stated.clone())?;
            Some(heading.size_of(&unit, LENGTHS).map(|size| (unit, size)))
        };
        let units = headings
            .iter()
            .filter_map(unit_of)
            .collect::<Result<Vec<_>>>()?;
        match &self.mentioned {
            _ if units.len() == headings.len() => Ok(Some(units)),
            _ if units.iter().any(|(_, size)| *size != 1.0) => Err(bad_input!(
                "one position column has a unit and another has none; give each its unit, as in `x (cm)`"
            )),
            _ if self.is_kinovea => Err(bad_input!(
                "this is Kinovea's export, which names no unit; give it, as in --unit cm, which is Kinovea's default. If the video was never calibrated they are pixels, so calibrate it and export again"
            )),
            Some(unit) if units.is_empty() => Err(bad_input!(
                "a line above the table mentions `{unit}`, and the columns name no unit; give it, as in --unit cm or --unit m"
            )),
            _ => Ok(None),
        }
    }
}

/// The unit of the time that has this `heading`; `None` for seconds by default.
pub fn time_unit(heading: &Heading, reading: &Reading) -> Result<Option<(String, f64)>> {
    let unit = reading.time_unit.map(String::from).or(heading.unit.clone());
    let sized = |unit: String| heading.size_of(&unit, TIMES).map(|size| (unit, size));
    unit.map(sized).transpose()
}
