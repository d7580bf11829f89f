//! Reads what users have measured: tracks of a ball, and tables of drops or impacts.

mod impacts;
mod track;

use std::path::Path;

pub use impacts::{Impact, Start};
pub use track::{Sample, Track};

use crate::Result;
use crate::scene::file;

/// What a data file holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Measured {
    /// Where a ball was, and when.
    Track(Track),
    /// How it bounced.
    Impacts(Vec<Impact>),
}

impl Measured {
    /// Reads a file.
    ///
    /// # Errors
    /// Names the file, the line and the mend.
    pub fn read(path: &Path) -> Result<Self> {
        file::read(path, file::DATA_LIMIT)
            .and_then(|text| Self::parse(&text))
            .map_err(|error| error.within(path.display()))
    }

    /// Parses a file's text. The header says which of the two it is.
    ///
    /// # Errors
    /// Names the line and the mend.
    pub fn parse(text: &str) -> Result<Self> {
        match impacts::parse(text)? {
            Some(impacts) => Ok(Self::Impacts(impacts)),
            None => track::parse(text).map(Self::Track),
        }
    }
}
