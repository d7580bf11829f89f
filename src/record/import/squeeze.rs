//! A user's own table of force against squeeze.

use csv::StringRecord;

use super::impacts;
use crate::Result;
use crate::error::bad_input;
use crate::scene::spreadsheet::Spreadsheet;
use crate::scene::spreadsheet::heading::{FORCES, Heading, LENGTHS, PRESSURES, headings, only};

#[rustfmt::skip]
const SQUEEZE: &[&str] = &["squeeze", "compression", "deformation", "deflection", "displacement", "extension", "travel"];
const FORCE: &[&str] = &["force", "load"];
/// No ball is squeezed farther, m, or pumped harder, Pa.
const DEEPEST: f64 = 0.5;
const HARDEST: f64 = 5e5;
/// A pressure without a unit that is over this can only be in Pa, as `kicklab squeeze` gives it.
const LEAST_PASCALS: f64 = 5000.0;

/// One measured point of a squeeze between two plates, in SI.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Load {
    /// How far the plates have closed in all.
    pub squeeze: f64,
    /// On either plate.
    pub force: f64,
    /// Gauge pressure before the squeeze, unless it is the scene's.
    pub pressure: Option<f64>,
}

/// `None` if the text is not such a table.
pub(super) fn parse(text: &str) -> Result<Option<Vec<Load>>> {
    let is_header = |cells: &StringRecord| {
        let has = |names| cells.iter().any(|cell| Heading::new(cell).is_any_of(names));
        let is_of_bounces = |cell: &str| {
            let heading = Heading::new(cell);
            let is_shared = [SQUEEZE, FORCE, impacts::PRESSURE].map(|it| heading.is_any_of(it));
            impacts::is_known(&heading) && !is_shared.contains(&true)
        };
        has(SQUEEZE) && has(FORCE) && !cells.iter().any(is_of_bounces)
    };
    let Some(mut spreadsheet) = Spreadsheet::find(text, is_header, |_| false) else {
        return Ok(None);
    };
    let (headings, mut columns, mut sizes) = (headings(&mut spreadsheet), Vec::new(), Vec::new());
    for (names, units) in [
        (SQUEEZE, LENGTHS),
        (FORCE, FORCES),
        (impacts::PRESSURE, PRESSURES),
    ] {
        if let Some(column) = only(&headings, |heading| heading.is_any_of(names))? {
            columns.push(column);
            sizes.push(headings[column].scale(units)?);
        }
    }
    let mut loads = Vec::new();
    spreadsheet.read(&columns, true, |line, numbers| {
        let out_of_range = |place: usize, example: &str| {
            bad_input!(
                "line {line}: {} under `{}` is out of range for a ball; correct it, or put its unit in the header, as in `{example}`",
                numbers[place].unwrap_or_default(),
                headings[columns[place]].text
            )
        };
        let [Some(squeeze), Some(force), ..] = *numbers else {
            return Ok(());
        };
        let pressure = match numbers.get(2) {
            None => None,
            Some(None) => return Err(bad_input!("line {line} has no pressure; give one in every row")),
            Some(&Some(bare)) if headings[columns[2]].unit.is_none() && bare > LEAST_PASCALS => Some(bare),
            Some(Some(pressure)) => Some(pressure * sizes[2]),
        };
        if (squeeze * sizes[0]).abs() > DEEPEST {
            return Err(out_of_range(0, "squeeze (mm)"));
        }
        if pressure.is_some_and(|pressure| !(0.0..=HARDEST).contains(&pressure)) {
            return Err(out_of_range(2, "pressure (kPa)"));
        }
        loads.push(Load { squeeze: squeeze * sizes[0], force: force * sizes[1], pressure });
        Ok(())
    })?;
    make_positive(&mut loads);
    take_pressure_as_pumped(&mut loads)?;
    Ok(Some(loads))
}

/// A testing machine may count compression as negative.
fn make_positive(loads: &mut [Load]) {
    let sign = |part: fn(&Load) -> f64| loads.iter().map(part).sum::<f64>().signum();
    let (inward, pushing) = (sign(|load| load.squeeze), sign(|load| load.force));
    for load in loads {
        (load.squeeze, load.force) = (load.squeeze * inward, load.force * pushing);
    }
}

/// A pressure that changes in most rows, and with the squeeze, was read during the test.
fn take_pressure_as_pumped(loads: &mut [Load]) -> Result<()> {
    let follows = |[from, to]: &&[Load; 2]| {
        let rise = to.pressure.unwrap_or(0.0) - from.pressure.unwrap_or(0.0);
        rise * (to.squeeze - from.squeeze) > 0.0
    };
    if 2 * loads.array_windows().filter(follows).count() <= loads.len() {
        return Ok(());
    }
    let first = loads[0];
    if first.squeeze > 0.0 {
        return Err(bad_input!(
            "the pressure rises with the squeeze, so it was read during the test; start with a row at no squeeze, or give the pressure as pumped"
        ));
    }
    (loads.iter_mut()).for_each(|load| load.pressure = first.pressure);
    Ok(())
}
