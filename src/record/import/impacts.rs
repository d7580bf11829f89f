//! A user's own table of drops or impacts.

use csv::StringRecord;

use crate::Result;
use crate::error::bad_input;
use crate::scene::spreadsheet::heading::{
    FORCES, Heading, LENGTHS, PRESSURES, RATIOS, SPEEDS, TIMES, Units, headings, only,
};
use crate::scene::spreadsheet::{Spreadsheet, number};

pub(super) const PRESSURE: &[&str] = &["pressure", "gaugepressure", "p"];
/// Each quantity's names, its units, the SI range outside which its unit must be wrong, and the likely one then.
#[rustfmt::skip]
const QUANTITIES: [(&[&str], Units, [f64; 2], &str); 8] = [
    (&["speed", "impactspeed", "velocity", "impactvelocity", "v"], SPEEDS, [0.3, 100.0], "km/h"),
    (&["dropheight", "drop", "height", "h"], LENGTHS, [0.01, 30.0], "cm"),
    (PRESSURE, PRESSURES, [0.0, 5e5], "psi"),
    (&["restitution", "cor", "e", "coefficientofrestitution"], RATIOS, [0.01, 1.0], "%"),
    (&["rebound", "reboundheight", "bounceheight"], LENGTHS, [0.001, 30.0], "cm"),
    (&["contacttime", "contact", "contactduration"], TIMES, [1e-4, 0.1], "ms"),
    (&["deformation", "compression"], LENGTHS, [1e-5, 0.5], "mm"),
    (&["peakforce", "force"], FORCES, [1.0, 1e6], "kN"),
];
/// So many of them, from the first, say how a bounce began.
const STARTS: usize = 2;
/// The first of them that is a result.
const FIRST_RESULT: usize = 3;
/// A room drifts by this many degrees in one sitting.
const SAME_TEMPERATURE: f64 = 3.0;

/// How a ball was sent at the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Start {
    /// Straight down at this speed, m/s.
    Speed(f64),
    /// From rest, with its underside this high, m.
    Height(f64),
}

/// One measured bounce, in SI.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Impact {
    /// How it began, unless that is as in the scene.
    pub start: Option<Start>,
    /// Gauge pressure, unless it is the scene's.
    pub pressure: Option<f64>,
    /// Those of [`Impact::RESULTS`] that were measured.
    pub results: [Option<f64>; 5],
}

impl Impact {
    /// What can be measured. The rebound is the underside's height.
    pub const RESULTS: [&str; 5] = [
        "restitution",
        "rebound",
        "contact_time",
        "deformation",
        "peak_force",
    ];
}

/// Whether such a table may have this `heading`.
pub(super) fn is_known(heading: &Heading) -> bool {
    QUANTITIES
        .iter()
        .any(|(names, ..)| heading.is_any_of(names))
}

/// A material is fitted at one temperature. A cell that gives none, such as `room`, is passed over.
fn check_temperature(spreadsheet: &Spreadsheet, headings: &[Heading]) -> Result<()> {
    let is_temperature = |heading: &Heading| heading.is_any_of(&["temperature", "temp"]);
    let column = headings.iter().position(is_temperature);
    let mut readings = spreadsheet.body().filter_map(|(line, cells)| {
        let degrees = cells.get(column?)?.trim_end_matches([' ', '°', 'C', 'F']);
        Some((line, number(degrees)?))
    });
    let first = readings.next().map_or(0.0, |(_, degrees)| degrees);
    match readings.find(|(_, degrees)| (degrees - first).abs() > SAME_TEMPERATURE) {
        Some((line, _)) => Err(bad_input!(
            "line {line} is at another temperature; fit one temperature at a time, and give it as `ball.temperature_c`"
        )),
        None => Ok(()),
    }
}

/// `None` if the text is not such a table.
pub(super) fn parse(text: &str) -> Result<Option<Vec<Impact>>> {
    let is_header = |cells: &StringRecord, needs_start: bool| {
        let has = |(names, ..): &(&[&str], _, _, _)| {
            cells.iter().any(|cell| Heading::new(cell).is_any_of(names))
        };
        let is_track =
            (cells.iter()).any(|cell| Heading::new(cell).is_any_of(&["t", "time", "y", "z"]));
        let has_start = QUANTITIES[..STARTS].iter().any(has);
        let has_result = QUANTITIES[FIRST_RESULT..].iter().any(has);
        let is_all_known =
            (cells.iter()).all(|cell| cell.is_empty() || is_known(&Heading::new(cell)));
        !is_track && has_result && if needs_start { has_start } else { is_all_known }
    };
    let find =
        |needs_start| Spreadsheet::find(text, |cells| is_header(cells, needs_start), |_| false);
    // Results alone make a header only right above their numbers, as `Rebound` may be a title.
    let is_above_numbers = |spreadsheet: &Spreadsheet| {
        spreadsheet.body().next().is_some_and(|(_, cells)| {
            cells.len() <= spreadsheet.header.len()
                && cells.iter().any(|cell| number(cell).is_some())
        })
    };
    let Some(mut spreadsheet) = find(false).filter(is_above_numbers).or_else(|| find(true)) else {
        return Ok(None);
    };
    let headings = headings(&mut spreadsheet);
    let mut found = Vec::new();
    for (quantity, (names, units, ..)) in QUANTITIES.iter().enumerate() {
        if let Some(column) = only(&headings, |heading| heading.is_any_of(names))? {
            found.push((quantity, column, headings[column].scale(units)?));
        }
    }
    check_temperature(&spreadsheet, &headings)?;
    let columns = Vec::from_iter(found.iter().map(|(_, column, _)| *column));
    let mut impacts = Vec::new();
    spreadsheet.read(&columns, true, |line, numbers| {
        let mut values = [None; QUANTITIES.len()];
        for (&(quantity, column, size), number) in found.iter().zip(numbers) {
            let (names, _, [low, high], likely_unit) = QUANTITIES[quantity];
            if let Some(number) = number.filter(|number| !(low..=high).contains(&(number * size))) {
                return Err(bad_input!(
                    "line {line}: {number} under `{}` is outside {} to {}; correct it, or put its unit in the header, as in `{} ({likely_unit})`",
                    headings[column].text, low / size, high / size, names[0]
                ));
            }
            values[quantity] = number.map(|number| number * size);
        }
        let [speed, height, pressure, results @ ..] = values;
        let start = speed.map(Start::Speed).or(height.map(Start::Height));
        if start.is_none() && found.iter().any(|(quantity, ..)| *quantity < STARTS) {
            return Err(bad_input!("line {line} has no speed and no drop height; give one"));
        }
        if let (Some(Start::Height(drop)), Some(rebound)) = (start, results[1]) && rebound > drop {
            return Err(bad_input!("line {line}: the rebound of {rebound} m is above the drop of {drop} m; check the columns' order and units, and measure both to the ball's underside"));
        }
        impacts.push(Impact { start, pressure, results });
        Ok(())
    })?;
    Ok(Some(impacts))
}
