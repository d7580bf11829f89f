//! Reads what users have measured: tracks of a ball, tables of drops or impacts, and squeezes.

mod impacts;
mod reading;
mod squeeze;
mod track;

use std::path::{Path, PathBuf};

pub use impacts::{Impact, Start};
pub use reading::{Reading, Up};
pub use squeeze::Load;
pub use track::{Preview, Sample, Track};

use crate::Result;
use crate::error::bad_input;
use crate::scene::spreadsheet::source::{self, Table};

/// What a data file holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Measured {
    /// Where a ball was, and when.
    Track(Track),
    /// How it bounced.
    Impacts(Vec<Impact>),
    /// What it took to squeeze it.
    Squeeze(Vec<Load>),
}

impl Measured {
    /// Reads a file.
    ///
    /// # Errors
    /// Names the file, the line and the mend.
    pub fn read(path: &Path) -> Result<Self> {
        MeasuredFile::open(path)?.read(&Reading::default())
    }

    /// Parses a file's text. The header says which kind it is.
    ///
    /// # Errors
    /// Names the line and the mend.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_as(text, &Reading::default())
    }

    /// The same, with what the user says of it.
    ///
    /// # Errors
    /// As [`Measured::parse`].
    pub fn parse_as(text: &str, reading: &Reading) -> Result<Self> {
        Self::of_tables(&source::of_text(text.into())?, reading)
    }

    fn of_tables(tables: &[Table], reading: &Reading) -> Result<Self> {
        let read = |table: &Table| Self::of_table(table, reading, &mut Preview::default());
        source::pick(tables, reading.table.as_deref(), read)
    }

    fn of_table(table: &Table, reading: &Reading, preview: &mut Preview) -> Result<Self> {
        let of_ball = || match squeeze::parse(&table.text)? {
            Some(loads) => Ok(Some(Self::Squeeze(loads))),
            None => impacts::parse(&table.text).map(|impacts| impacts.map(Self::Impacts)),
        };
        match reading
            .columns
            .is_empty()
            .then(of_ball)
            .transpose()?
            .flatten()
        {
            Some(_) if reading.is_of_track() => Err(bad_input!(
                "this is a table of bounces or squeezes, whose units go in its header; leave out --unit and --up"
            )),
            Some(measured) => Ok(measured),
            None => track::parse(&table.text, reading, preview).map(Self::Track),
        }
    }
}

/// A data file that has been opened, and can be read in one way after another.
#[derive(Debug, Clone)]
pub struct MeasuredFile {
    path: PathBuf,
    tables: Vec<Table>,
}

impl MeasuredFile {
    /// Opens a text file, a workbook or a Tracker project, as its extension says.
    ///
    /// # Errors
    /// A file that cannot be opened, is past the limits, or is of a kind that is not read.
    pub fn open(path: &Path) -> Result<Self> {
        let tables = source::tables(path).map_err(|error| error.within(path.display()))?;
        Ok(Self {
            path: path.into(),
            tables,
        })
    }

    /// One that is already in memory as `text`. Messages call it by this `name`.
    ///
    /// # Errors
    /// It is not text.
    pub fn of_text(name: &Path, text: String) -> Result<Self> {
        Ok(Self {
            tables: source::of_text(text).map_err(|error| error.within(name.display()))?,
            path: name.into(),
        })
    }

    /// Of its sheets or tracks.
    pub fn table_names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|table| table.name.as_str())
    }

    /// What it holds.
    ///
    /// # Errors
    /// Names the file, the line and the mend, or what has to be said of the file.
    pub fn read(&self, reading: &Reading) -> Result<Measured> {
        Measured::of_tables(&self.tables, reading)
            .map_err(|error| error.within(self.path.display()))
    }

    /// The top of the track that [`MeasuredFile::read`] takes, or of the longest table if it takes none.
    pub fn preview(&self, reading: &Reading) -> Preview {
        let look = |table: &Table| {
            let mut preview = Preview::default();
            let is_read = Measured::of_table(table, reading, &mut preview).is_ok();
            ((is_read, table.text.len()), preview)
        };
        let is_wanted = |table: &&Table| table.is_wanted(reading.table.as_deref());
        let previews = self.tables.iter().filter(is_wanted).map(look);
        previews.max_by_key(|(rank, _)| *rank).unwrap_or_default().1
    }
}
