//! Tables on disk. Frames, sweeps and strokes all go through here.

pub(crate) mod csv;
mod parquet;

use std::io::{self, Write};
use std::path::Path;

use super::extension;
use crate::error::bad_input;
use crate::{Result, Vec3};

/// The extensions of the formats that hold any table.
pub const TABLE_FORMATS: [&str; 2] = ["csv", "parquet"];

/// A column, or for points a group of them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Field {
    /// Its name, and its unit if it has one.
    Number(String, &'static str),
    Text(String),
    /// What one point is called, and how many there are.
    Points(String, usize),
}

impl Field {
    pub fn name(&self) -> &str {
        match self {
            Self::Number(name, _) | Self::Text(name) | Self::Points(name, _) => name,
        }
    }
}

/// What a row holds in one [`Field`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Cell<'a> {
    Number(f64),
    Text(&'a str),
    Points(&'a [Vec3]),
    Empty,
}

impl From<Option<f64>> for Cell<'_> {
    fn from(number: Option<f64>) -> Self {
        // Adding zero turns −0 into 0.
        number.map_or(Self::Empty, |number| Self::Number(number + 0.0))
    }
}

/// Writes the rows of one table, and holds only a bounded number of them.
pub(crate) enum Table {
    /// The text that has not been written yet.
    Csv(Vec<u8>),
    Parquet(Box<parquet::Parquet>),
}

impl Table {
    /// In the format that `extension` names, if it names a table's.
    pub fn new(extension: &str, fields: &[Field]) -> Option<Self> {
        match extension {
            "csv" => Some(Self::Csv(csv::header(fields))),
            "parquet" => Some(Self::Parquet(Box::new(parquet::Parquet::new(fields)))),
            _ => None,
        }
    }

    /// In the format that the extension of `path` names.
    pub fn for_file(path: &Path, fields: &[Field]) -> Result<Self> {
        Self::new(&extension(path), fields).ok_or_else(|| {
            bad_input!(
                "{}: this is a table; end the name in .{}",
                path.display(),
                TABLE_FORMATS.join(" or .")
            )
        })
    }

    pub fn row<'a>(
        &mut self,
        out: &mut dyn Write,
        cells: impl IntoIterator<Item = Cell<'a>>,
    ) -> io::Result<()> {
        match self {
            Self::Csv(text) => {
                csv::push_row(text, cells);
                out.write_all(text).map(|()| text.clear())
            }
            Self::Parquet(table) => table.row(out, cells),
        }
    }

    pub fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Csv(text) => out.write_all(text),
            Self::Parquet(table) => table.end(out),
        }
    }
}
