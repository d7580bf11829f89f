//! A sweep's table in memory, column by column.

use std::collections::HashMap;

use super::{Backend, Row, Sweep};
use crate::Result;
use crate::error::bad_input;
use crate::record::{MOST_NUMBERS_IN_MEMORY, Progress, Results};
use crate::scene::as_typed;
use crate::sport::Outcome;

/// One column.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cells {
    /// One for each row; NaN for what did not happen. A result that no row has is left empty.
    pub numbers: Vec<f64>,
    /// For a column of text: each number is a place among these, and the first is the empty text.
    pub words: Option<Vec<String>>,
}

/// What [`Sweep::write`] would write.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// Each under its header.
    pub columns: Vec<(String, Cells)>,
    /// How a graphics card failed, if it did. The CPU made the rest of the rows.
    pub gpu_failure: Option<String>,
}

fn with_empty_text(words: impl Iterator<Item = String>) -> Option<Vec<String>> {
    Some([String::new()].into_iter().chain(words).collect())
}

/// The cell for a `place` among the words that follow the empty text.
fn word(place: Option<f64>) -> f64 {
    place.map_or(0.0, |place| place + 1.0)
}

/// Adding zero turns −0 into 0.
fn number(value: Option<f64>) -> f64 {
    value.map_or(f64::NAN, |value| value + 0.0)
}

impl Sweep {
    /// Makes every run, into columns.
    ///
    /// # Errors
    /// As [`Sweep::run`], and more rows than fit in memory.
    pub fn table(&self, backend: Backend, progress: &Progress) -> Result<Table> {
        let (fields, count, inputs) = (self.fields(), self.count()?, self.keys().len());
        let most = MOST_NUMBERS_IN_MEMORY / fields.len() as u64;
        if count > most {
            return Err(bad_input!(
                "{count} runs are past this sweep's limit of {most} in memory; write them to a file with `kicklab sweep`"
            ));
        }
        let room = |_| Cells {
            numbers: Vec::with_capacity(count as usize),
            words: None,
        };
        let mut columns: Vec<Cells> = fields.iter().map(room).collect();
        for (cells, axis) in columns.iter_mut().zip(&self.axes) {
            cells.words =
                (axis.words()).and_then(|words| with_empty_text(words.iter().map(as_typed)));
        }
        columns[inputs].words = with_empty_text(Outcome::WORDS.iter().map(|&word| word.into()));
        let (mut errors, mut error_places) = (Vec::new(), HashMap::new());
        let gpu_failure = self.run_into(backend, progress, &mut |rows| {
            let (given, found) = columns.split_at_mut(inputs);
            for (place, cells) in given.iter_mut().enumerate() {
                let values = rows.iter().map(|row| row.inputs.get(place).copied());
                let cell = if cells.words.is_some() { word } else { number };
                cells.numbers.extend(values.map(cell));
            }
            let [outcomes, numbers @ .., failures] = found else {
                unreachable!("a table has an outcome and an error")
            };
            let mut block = Vec::with_capacity(rows.len());
            for Row { results, .. } in &rows {
                let error = results.as_ref().err().map(|error| {
                    *error_places.entry(error.to_string()).or_insert_with(|| {
                        errors.push(error.to_string());
                        (errors.len() - 1) as f64
                    })
                });
                let results = results.as_ref().unwrap_or(&Results::NONE);
                let outcome = results.outcome.map(|outcome| outcome as usize as f64);
                outcomes.numbers.push(word(outcome));
                failures.numbers.push(word(error));
                block.push(results.numbers().map(number));
            }
            // One column at a time is kinder to the cache than a number for each.
            let before = outcomes.numbers.len() - rows.len();
            for (place, cells) in numbers.iter_mut().enumerate() {
                let column = || block.iter().map(|row| row[place]);
                if !(cells.numbers.is_empty() && column().all(f64::is_nan)) {
                    cells.numbers.resize(before, f64::NAN);
                    cells.numbers.extend(column());
                }
            }
            Ok(())
        })?;
        columns[fields.len() - 1].words = with_empty_text(errors.into_iter());
        let headers = fields.iter().map(|field| field.name().into());
        Ok(Table {
            columns: headers.zip(columns).collect(),
            gpu_failure,
        })
    }
}
