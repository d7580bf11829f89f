//! Reads a sweep's rows from a table whose headers are keys.

use std::path::Path;

use csv::StringRecord;

use super::Axis;
use crate::Result;
use crate::error::bad_input;
use crate::scene::spreadsheet::{Spreadsheet, source};
use crate::scene::{Key, Variable, typed_value};

/// A [column](Axis::column) for each header of a text table, or of a workbook's first sheet that has
/// any. A column without a header, such as a data frame's index, is left out.
///
/// # Errors
/// Names the file, and the header or the line that is wrong.
pub fn read_rows(path: &Path) -> Result<Vec<Axis>> {
    let read = || {
        let tables = source::tables(path)?;
        let find = |is_header: &dyn Fn(&StringRecord) -> bool| {
            (tables.iter()).find_map(|table| Spreadsheet::find(&table.text, is_header, |_| false))
        };
        let spreadsheet = find(&|cells| cells.iter().any(|cell| Key::find(cell).is_ok()))
            .or_else(|| find(&|_| true))
            .ok_or_else(|| {
                bad_input!("it is empty; give a header of keys, and a row for each run")
            })?;
        columns(&spreadsheet)
    };
    read().map_err(|error| error.within(path.display()))
}

fn columns(spreadsheet: &Spreadsheet) -> Result<Vec<Axis>> {
    let headers = spreadsheet.header.iter().enumerate();
    let column = |(place, key): (usize, &str)| {
        Key::find(key)?;
        if Variable::find(key).is_ok() {
            let mut numbers = Vec::new();
            spreadsheet.read(&[place], false, |_, cell| {
                numbers.extend(cell[0]);
                Ok(())
            })?;
            return Axis::number_column(key, numbers);
        }
        let value = |(_, cells): (usize, StringRecord)| match cells.get(place).unwrap_or_default() {
            // Spreadsheets write TRUE, and pandas True.
            flag if flag.eq_ignore_ascii_case("true") => true.into(),
            flag if flag.eq_ignore_ascii_case("false") => false.into(),
            text => typed_value(text),
        };
        Axis::column(key, spreadsheet.body().map(value).collect())
    };
    headers
        .filter(|(_, key)| !key.is_empty())
        .map(column)
        .collect()
}
