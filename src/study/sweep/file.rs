//! A sweep's table on disk. Finished rows go to `FILE.partial`, which takes the name only when
//! it is whole. The same sweep, run again, goes on from there.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Backend, Engine, Row, Sweep};
use crate::error::bad_input;
use crate::record::sidecar::sidecar_for;
use crate::record::table::{
    Cell, Field, Table,
    csv::{end_row, header, push_cell},
};
use crate::record::whole_file::{WholeFile, failure};
use crate::record::{Progress, Results, extension, refuse_inputs, write_whole};
use crate::scene::Parameter;
use crate::{Error, Result};

/// One of several equal runs of rows, for one machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// All the rows.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// From `I/N`, with I from 0.
    ///
    /// # Errors
    /// Other text.
    pub fn parse(text: &str) -> Result<Self> {
        let parts = text.split_once('/').and_then(|(index, count)| {
            Some(Self {
                index: index.trim().parse().ok()?,
                count: count.trim().parse().ok()?,
            })
        });
        parts
            .filter(|shard| shard.index < shard.count)
            .ok_or_else(|| {
                bad_input!("`{text}` is no shard; write I/N with I from 0 to N − 1, as in 0/4")
            })
    }

    fn rows(self, total: u64) -> std::ops::Range<u64> {
        let start =
            |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        start(self.index)..start(self.index + 1)
    }
}

/// What [`Sweep::write`] did.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Written {
    /// In the table.
    pub rows: u64,
    /// Of those, how many an interrupted sweep had finished.
    pub resumed: u64,
    /// How many of the others were refused or failed. Their `error` says why.
    pub failed: u64,
    /// The first of those errors.
    pub first_error: Option<String>,
    /// What made them.
    pub backend: Backend,
    /// How a graphics card failed, if it did. The CPU made the rest of the rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu_failure: Option<String>,
}

/// Cuts off a last line that is not whole, and counts the others.
fn whole_lines(file: &mut File) -> io::Result<u64> {
    let (mut reader, mut line, mut lines, mut length) = (BufReader::new(&*file), Vec::new(), 0, 0);
    while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") && !line.contains(&0) {
        (lines, length) = (lines + 1, length + line.len() as u64);
        line.clear();
    }
    file.set_len(length)?;
    file.seek(io::SeekFrom::End(0)).map(|_| lines)
}

impl Sweep {
    /// Makes the runs of one `shard` into a `.csv` or `.parquet` table, with a description in a
    /// JSON file beside it.
    ///
    /// # Errors
    /// As [`Sweep::run`], and a file that cannot be written. The finished rows are kept.
    pub fn write(
        &self,
        path: &Path,
        shard: Shard,
        backend: Backend,
        progress: &Progress,
    ) -> Result<Written> {
        let (plan, fields, format) = (self.plan(true)?, self.fields(), extension(path));
        let mut table = Table::for_file(path, &fields)?;
        let partial = path.with_added_extension("partial");
        let (described, marker) = (sidecar_for(path)?, sidecar_for(&partial)?);
        // These hold every file that an axis names.
        let examples = plan.examples()?;
        refuse_inputs(
            [path, &described, &partial, &marker],
            examples.iter().flat_map(crate::Scene::sources),
        )?;
        let engine = Engine::new(&plan, backend)?;
        let backend = engine.backend();
        let mut whole = WholeFile::create(path)?;
        let description = format!("{:#}\n", self.description(shard, backend));
        let failed = |error: io::Error| failure(&partial, &error);

        let is_ours = std::fs::read_to_string(&marker).is_ok_and(|text| text == description);
        if partial.exists() && !is_ours {
            return Err(bad_input!(
                "{} holds the rows of a different, unfinished sweep; finish that one, delete the file, or write under another name",
                partial.display()
            ));
        }
        write_whole(&marker, |out| out.write_all(description.as_bytes()))?;
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&partial)
            .map_err(failed)?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Error::Failed(format!(
                "another sweep is writing {}; give each shard a name of its own",
                path.display()
            )));
        }
        let lines = whole_lines(&mut file).map_err(failed)?;
        if lines == 0 {
            file.write_all(&header(&fields)).map_err(failed)?;
        }
        let rows = shard.rows(self.count()?);
        let mut written = Written {
            rows: rows.end - rows.start,
            resumed: lines.saturating_sub(1),
            failed: 0,
            first_error: None,
            backend,
            gpu_failure: None,
        };
        // Another format is made from the CSV as that grows, beginning with the rows that it has.
        let is_converted = format != "csv";
        if is_converted {
            file.rewind().map_err(failed)?;
            whole
                .write(|out| convert(csv::Reader::from_reader(&file), &fields, &mut table, out))?;
        }
        progress.expect(written.rows);
        progress.advance(written.resumed)?;
        plan.stream(
            &engine,
            rows.start + written.resumed..rows.end,
            progress,
            &|rows| self.lines(&rows),
            &mut |(text, errors)| {
                written.failed += errors.len() as u64;
                written.first_error = written.first_error.take().or(errors.into_iter().next());
                file.write_all(&text).map_err(failed)?;
                if is_converted {
                    let lines = csv::ReaderBuilder::new()
                        .has_headers(false)
                        .from_reader(&text[..]);
                    whole.write(|out| convert(lines, &fields, &mut table, out))?;
                }
                Ok(())
            },
        )?;

        if !is_converted {
            file.sync_all()
                .and_then(|()| std::fs::rename(&partial, crate::record::whole_file::resolve(path)))
                .map_err(failed)?;
        } else {
            whole.write(|out| table.end(out))?;
            whole.commit()?;
            std::fs::remove_file(&partial).map_err(failed)?;
        }
        std::fs::rename(&marker, &described).map_err(|error| failure(&described, &error))?;
        Ok(Written {
            backend: engine.backend(),
            gpu_failure: engine.gpu_failure(),
            ..written
        })
    }

    pub(super) fn fields(&self) -> Vec<Field> {
        let input = |(place, key): (usize, &str)| match self
            .axes
            .get(place)
            .and_then(|axis| axis.words())
        {
            Some(_) => Field::Text(key.into()),
            None => Field::Number(key.into(), Parameter::unit_of(key)),
        };
        let numbers = Results::NAMES
            .iter()
            .map(|(name, unit)| Field::Number((*name).into(), unit));
        let inputs = self.keys().into_iter().enumerate().map(input);
        inputs
            .chain([Field::Text("outcome".into())])
            .chain(numbers)
            .chain([Field::Text("error".into())])
            .collect()
    }

    /// The rows as CSV, and the errors among them.
    fn lines(&self, rows: &[Row]) -> (Vec<u8>, Vec<String>) {
        // A path is text that the user typed, and `./` keeps it from being read as a formula.
        let word = |value: &Value| {
            value.as_str().map_or_else(
                || value.to_string(),
                |text| {
                    if text.starts_with(['=', '+', '-', '@']) {
                        format!("./{text}")
                    } else {
                        text.into()
                    }
                },
            )
        };
        let words: Vec<Option<Vec<String>>> = self
            .axes
            .iter()
            .map(|axis| Some(axis.words()?.iter().map(word).collect()))
            .collect();
        let (mut text, mut errors, width) = (
            Vec::with_capacity(rows.len() * 200),
            Vec::new(),
            self.keys().len(),
        );
        for Row { inputs, results } in rows {
            let input = |place: usize| match (inputs.get(place), words.get(place)) {
                (Some(&index), Some(Some(words))) => Cell::Text(&words[index as usize]),
                (number, _) => Cell::from(number.copied()),
            };
            let (error, results) = (
                results.as_ref().err().map(Error::to_string),
                results.as_ref().unwrap_or(&Results::NONE),
            );
            let outcome = results
                .outcome
                .map_or(Cell::Empty, |outcome| Cell::Text(outcome.word()));
            (0..width).for_each(|place| push_cell(&mut text, input(place)));
            push_cell(&mut text, outcome);
            for &number in &results.numbers() {
                push_cell(&mut text, number.into());
            }
            push_cell(&mut text, error.as_deref().map_or(Cell::Empty, Cell::Text));
            end_row(&mut text);
            errors.extend(error);
        }
        (text, errors)
    }

    /// All that decides the rows. Only a sweep with the same description goes on from them.
    fn description(&self, shard: Shard, backend: Backend) -> Value {
        let scatter: serde_json::Map<_, _> = self
            .scatter
            .iter()
            .map(|scatter| (scatter.variable.key.clone(), json!(scatter.sd)))
            .collect();
        json!({
            "kicklab": env!("CARGO_PKG_VERSION"),
            "sweep": {
                "vary": Vec::from_iter(self.axes.iter().map(|axis| axis.to_json())),
                "scatter": scatter,
                "samples": self.samples,
                "until": self.until,
                "shard": [shard.index, shard.count],
                "backend": backend,
            },
            "scene": self.scene.to_json(),
        })
    }
}

/// Copies rows of CSV into another `table`.
fn convert(
    mut reader: csv::Reader<impl io::Read>,
    fields: &[Field],
    table: &mut Table,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record)? {
        let cell = |(text, field)| match field {
            &Field::Text(_) if !str::is_empty(text) => Cell::Text(text),
            _ => Cell::from(str::parse(text).ok()),
        };
        table.row(out, record.iter().zip(fields).map(cell))?;
    }
    Ok(())
}
