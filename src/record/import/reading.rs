//! What a user says of a measured file that the file does not say itself.

use crate::Result;
use crate::error::bad_input;
use crate::scene::spreadsheet::heading::{LENGTHS, TIMES, Units};

choice! {
    /// Which of a track's own axes points up.
    Up {
        /// Its x.
        X = "x",
        /// Its y, as in most video tools.
        Y = "y",
        /// Its z, as in kicklab.
        Z = "z",
        /// Its x points down.
        MinusX = "-x",
        /// Its y points down, as a picture's rows do.
        MinusY = "-y",
        /// Its z points down.
        MinusZ = "-z",
    }
}

impl Up {
    /// From 0 for x to 2 for z.
    pub(super) fn axis(self) -> usize {
        self as usize % 3
    }

    pub(super) fn sign(self) -> f64 {
        if self as usize >= 3 { -1.0 } else { 1.0 }
    }
}

/// How to read a measured file. What is left out is taken from the file, or asked for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// The sheet of a workbook, or the track of a project.
    pub table: Option<String>,
    /// A track's time and then its x, y and z, each by its heading or its number from 1.
    pub columns: Vec<String>,
    /// Of a track's positions.
    pub length_unit: Option<&'static str>,
    /// Of its times.
    pub time_unit: Option<&'static str>,
    /// Its upward axis.
    pub up: Option<Up>,
}

impl Reading {
    /// The units of length that are offered in a menu.
    pub const LENGTH_UNITS: [&str; 6] = ["m", "cm", "mm", "ft", "in", "yd"];
    /// Those of time.
    pub const TIME_UNITS: [&str; 3] = ["s", "ms", "µs"];

    /// Takes a unit of length or of time.
    ///
    /// # Errors
    /// Any other word.
    pub fn set_unit(&mut self, word: &str) -> Result<()> {
        let word = word.trim().to_lowercase();
        let among = |units: Units| {
            units
                .iter()
                .map(|(name, _)| *name)
                .find(|name| *name == word)
        };
        match (among(LENGTHS), among(TIMES)) {
            (None, None) => {
                return Err(bad_input!(
                    "`{word}` is no unit of length or time; use one of {}, {}. Pixels and frames need the video to be calibrated",
                    Self::LENGTH_UNITS.join(", "),
                    Self::TIME_UNITS.join(", ")
                ));
            }
            (length, time) => {
                (self.length_unit, self.time_unit) =
                    (length.or(self.length_unit), time.or(self.time_unit))
            }
        }
        Ok(())
    }

    /// Whether it says anything that only a track has.
    pub(super) fn is_of_track(&self) -> bool {
        let table = self.table.clone();
        *self
            != Self {
                table,
                ..Self::default()
            }
    }
}
